"""What the agents hand to each other during one turn, and what they remember between turns."""

from datetime import date, datetime
from typing import Literal

from pydantic import BaseModel, Field

from guanjia.agents.language.requests import READS, AnswerProposal, Remark, Request, target_of
from guanjia.agents.model.dialogue import Dialogue, OutsideCall
from guanjia.agents.unsettled import Unsettled
from guanjia.core.errors import ToolError
from guanjia.core.operations import Caller, Consent, Json, Proposal, Recalled, RecordRef
from guanjia.core.turn import Branch, Call, Fault, Pending, Timing, Tokens, TurnStatus
from guanjia.core.words import Language, Words

Window = tuple[date | None, date]


class Dates(BaseModel):
    """What the scheduler made of one request's quoted phrases."""

    day: date | None = None
    clock: str | None = None
    day_stated: bool = False  # otherwise the day only follows from the clock time
    half_day_stated: bool = False  # otherwise 8点 may be 08:00 or 20:00
    repeat: str | None = None
    workdays: bool = False
    window: Window | None = None  # the due dates that a filter admits
    notes: list[str] = []


class Step(BaseModel):
    """One request on its way through the graph."""

    request: Request
    dates: Dates | None = None
    plan: Json | None = None  # a drafted plan
    settled: Json = {}  # what its desk has worked out, kept across a question or a proposal
    call_id: str = ""  # of the model's call that it came from

    @property
    def writes(self) -> bool:
        return not (isinstance(self.request, Remark) or self.request.kind in READS)

    @property
    def signature(self) -> str:
        return self.request.model_dump_json()


def words_of(steps: list[Step]) -> str:
    """What the steps call their tasks."""
    return "\n".join(target.words for step in steps if (target := target_of(step.request)))


class Question(BaseModel):
    """What the last reply asked, with all of the message's requests, so that the answer can finish them."""

    slot: str
    steps: list[Step]
    index: int
    said: str
    asked_at: datetime
    task_ids: list[int] = []  # the choices that were listed
    days: list[date] = []
    choices: list[Json] = []  # whatever else a desk offered
    outside_calls: list[OutsideCall] = []
    needs_consent: bool = False


class Listing(BaseModel):
    """Where a list stopped."""

    filters: Json
    offset: int
    total: int


class Memory(BaseModel):
    language: Language = "zh"
    focus: list[int] = []  # the tasks just spoken of
    listed: list[int] = []  # the tasks last shown, in order
    listing: Listing | None = None
    records: list[RecordRef] = []  # in place of those three, when the last records spoken of were no tasks
    next_page: Request | None = None  # what 下一页 asks of such a list
    last_request: Request | None = None  # what the last turn did, for 不对，是后天 and 英语作业也一样
    last_result: str | None = None  # of the last calculation
    question: Question | None = None
    pending: Pending | None = None
    pending_is_latest: bool = False  # the last reply asked about it, so a bare 好的 answers it
    model_asked: bool = False  # the last reply ended in a model's own question
    outside_text_turns: int = 0  # for how many more turns a model is shown text from outside
    outside_problems: list[str] = []  # what the user has been told of their MCP servers


class Work(BaseModel):
    caller: Caller
    text: str
    decision: Literal["approve", "reject", "unreadable"] | None = None
    given: list[Request] = []  # by a front end, in place of words: a file to import, a click on a proposal
    about: Consent | None = None  # the proposal that the click was on
    memory: Memory = Field(default_factory=Memory)
    delegate: Literal["scheduler", "task_ops", "reply"] = "reply"
    route: list[str] = []

    said: str = ""  # the message that the steps came from: an earlier one, if `text` answers a question
    is_answer: bool = False
    recalled: Recalled = Field(default_factory=lambda: Recalled(tasks=[]))
    steps: list[Step] = []
    outside_calls: list[OutsideCall] = []
    needs_consent: bool = False  # even the writes that are usually made at once
    commit_step: int = 0  # a model's loop numbers its commits from 1

    dialogue: Dialogue | None = None
    model_requests: int = 0
    model_seconds: float = 0
    tokens: Tokens = Field(default_factory=Tokens)
    timings: list[Timing] = []

    reply_id: str = ""
    streamed: int = 0  # how many characters of the reply have been sent
    status: TurnStatus = "ok"
    paragraphs: list[str] = []
    calls: list[Call] = []
    tree: Branch | None = None
    error: Fault | None = None

    @property
    def today(self) -> date:
        return self.caller.now.date()

    @property
    def reply(self) -> str:
        return "\n\n".join(self.paragraphs)

    @property
    def open_dialogue(self) -> Dialogue:
        assert self.dialogue
        return self.dialogue

    @property
    def is_led_by_model(self) -> bool:
        return self.dialogue is not None and not self.dialogue.handed_back

    def show_lists(self) -> None:
        """Puts the lists that a model asked for into the reply."""
        if self.dialogue:
            self.paragraphs += self.dialogue.unshown
            self.dialogue.unshown = []

    def forget_lists(self) -> None:
        """第二个 must not point into a list that the user never saw."""
        if self.dialogue and self.dialogue.unshown:
            self.memory.listed, self.memory.listing, self.memory.focus = self.dialogue.listed_before, None, []
            self.dialogue.unshown = []

    def tell(self, words: Words) -> None:
        self.paragraphs.append(words[self.memory.language])

    def speak_of(self, records: list[RecordRef], next_page: Request | None = None) -> None:
        """它 and 第二个 now mean these records, and no longer any task."""
        memory = self.memory
        memory.records, memory.next_page = records, next_page
        memory.focus, memory.listed, memory.listing = [], [], None

    def proposal_for(self, answer: AnswerProposal) -> Proposal:
        proposal = self.recalled.replaced if answer.verdict == "call_back" else self.recalled.proposal
        assert proposal
        return proposal

    def steps_of(self, answer: AnswerProposal) -> list[Step]:
        """The steps that the answered proposal was made from."""
        return [Step.model_validate(step) for step in self.proposal_for(answer).source["steps"]]

    def fail(self, error: ToolError) -> None:
        """A tool's refusal rejects the request. A tool that is out of reach fails the turn, so it can be retried."""
        self.status, self.delegate = "rejected", "reply"
        self.tell(error.words)
        if error.code in ("tool_unavailable", "unknown_tool"):
            self.status, self.error = "failed", Fault(code=error.code, message=self.paragraphs[-1])

    def stop(self, index: int, problem: Unsettled) -> None:
        """End the turn at an unsettled step, with nothing written."""
        self.status, self.delegate = problem.status, "reply"
        self.tell(problem.words)
        if problem.slot:
            self.memory.question = Question(
                slot=problem.slot,
                steps=self.steps,
                index=index,
                said=self.said,
                asked_at=self.caller.now,
                task_ids=list(problem.task_ids),
                days=list(problem.days),
                choices=list(problem.choices),
                outside_calls=self.outside_calls,
                needs_consent=self.needs_consent,
            )
