"""What a message asks for. Dates are quoted, never computed, and records are described, never looked up."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, Field

from guanjia.agents.language.campus import requests as campus
from guanjia.agents.language.imports import requests as imports
from guanjia.agents.language.ledger import requests as ledger
from guanjia.agents.language.lookups.requests import Calculate, DateQuestion, GetWeather, SearchWeb
from guanjia.agents.language.notes import requests as notes
from guanjia.agents.language.plans.requests import MakePlan, PlanWishes
from guanjia.agents.language.progress import requests as progress
from guanjia.agents.language.questions import requests as questions
from guanjia.agents.language.references import Selection, Target
from guanjia.agents.language.reminders import requests as reminders
from guanjia.core.operations import Json
from guanjia.core.records import ExportFormat, StatusFilter

T = TypeVar("T")


class AddTask(BaseModel):
    kind: Literal["add_task"] = "add_task"
    title: str
    when: str = ""
    repeat: str = ""  # quoted: 每周四
    priority: str | None = None  # as said, so that an unknown one can be refused by name
    effort_minutes: int | None = None
    reminder: str | None = None  # as `core.reminders` writes it


class EditTask(BaseModel):
    kind: Literal["edit_task"] = "edit_task"
    target: Target
    title: str | None = None
    replaces: str = ""  # the part of the old title that `title` stands in for, if it is not the whole
    when: str = ""
    shift: str = ""  # quoted: 两天
    earlier: bool = False
    repeat: str = ""
    priority: str | None = None
    priority_step: int = 0  # 1 for 调高一点, -1 for 调低一点
    effort_minutes: int | None = None
    reminder: str | None = None  # "" cancels it
    applies_to: Literal["occurrence", "series"] | None = None  # 这次, 以后
    clear: list[Literal["due_date", "due_time", "repeat", "effort_minutes"]] = []

    @property
    def changes_nothing(self) -> bool:
        return not self.model_dump(exclude_defaults=True, exclude={"target", "earlier", "applies_to"})


class MarkTask(BaseModel):
    kind: Literal["complete_task", "reopen_task", "delete_task"]
    target: Target


class ListTasks(BaseModel):
    kind: Literal["list_tasks"] = "list_tasks"
    selection: Selection = Field(default_factory=Selection)
    soonest: bool = False  # 最早截止的是哪个


class ShowTask(BaseModel):
    kind: Literal["show_task"] = "show_task"
    target: Target


class Export(BaseModel):
    kind: Literal["export_tasks"] = "export_tasks"
    format: ExportFormat = "markdown"
    status: StatusFilter = "all"


class Command(BaseModel):
    kind: Literal["undo", "history", "next_page"]
    sure: bool = False  # the user has said that 撤销 means the last write, not the waiting proposal
    turn_id: str | None = None  # the turn whose undo button was pressed


Verdict = Literal["approve", "refuse", "revise", "show", "wait", "call_back"]


class AnswerProposal(BaseModel):
    kind: Literal["answer_proposal"] = "answer_proposal"
    verdict: Verdict
    of_plan: bool = False
    leaving_out: list[int] = []  # the ids of tasks that the proposal should no longer touch
    wishes: PlanWishes = Field(default_factory=PlanWishes)
    amendment: Json = {}  # changes that the proposal's own desk reads, said in a sentence or made on its card


Topic = Literal[
    "help",
    "greeting",
    "thanks",
    "goodbye",
    "agreed",  # 好的, with nothing to agree to
    "dropped",  # 算了
    "advice",
    "today",  # 今天几号
    "unsupported",
    "unsupported_format",
    "unsupported_record",  # money spent, time studied
    "no_match",  # news of something done that is on no list
    "left_alone",  # a negation, a daydream, someone else's doing
    "small_talk",
    "not_understood",
]


class Remark(BaseModel):
    """Words that ask for nothing to be stored or looked up."""

    kind: Literal["remark"] = "remark"
    topic: Topic
    text: str = ""


class Unsure(BaseModel):
    """Words with one or more likely readings, none sure enough to act on."""

    kind: Literal["unsure"] = "unsure"
    text: str
    readings: list["Request"]


Request = Annotated[
    AddTask
    | EditTask
    | MarkTask
    | ListTasks
    | ShowTask
    | Export
    | Command
    | MakePlan
    | Calculate
    | DateQuestion
    | GetWeather
    | SearchWeb
    | ledger.Requests
    | questions.Requests
    | notes.Requests
    | imports.Requests
    | campus.Requests
    | progress.Requests
    | reminders.Requests
    | AnswerProposal
    | Remark
    | Unsure,
    Field(discriminator="kind"),
]
Unsure.model_rebuild()

LOOKUPS = ("calculate", "date_question", "get_weather", "search_web")
# They change no record.
READS = (
    *("list_tasks", "show_task", "export_tasks", "history", "next_page"),
    *LOOKUPS,
    *ledger.READS,
    *questions.READS,
    *notes.READS,
    *imports.READS,
    *campus.READS,
    *progress.READS,
    *reminders.READS,
)


def target_of(request: Request) -> Target | None:
    return request.target if isinstance(request, EditTask | MarkTask | ShowTask | reminders.OfTask) else None


def at_places(listed: Sequence[T], *places: int) -> list[T]:
    """1 is the first and -1 the last. A place that the list doesn't have is left out."""
    return [listed[place - (place > 0)] for place in places if 0 < abs(place) <= len(listed)]
