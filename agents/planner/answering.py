"""The user's next message, after a question. A short answer finishes the whole of the earlier message."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from guanjia.agents.desks.registry import desk_of_slot
from guanjia.agents.language.answers import Answer, read_answer, undo_refers_to
from guanjia.agents.language.choices import Choice, read_choice, read_new_task, read_values, read_year
from guanjia.agents.language.lookups import LOOKUP_SLOT, answer_lookup
from guanjia.agents.language.matching import Fit, best_matches
from guanjia.agents.language.plans import MakePlan, answer_plan
from guanjia.agents.language.references import Target
from guanjia.agents.language.requests import (
    AddTask,
    AnswerProposal,
    Command,
    EditTask,
    ListTasks,
    Remark,
    Request,
    Unsure,
    at_places,
    target_of,
)
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.times import parse_time
from guanjia.agents.language.understanding import understand
from guanjia.agents.planner.sifting import firm
from guanjia.agents.scheduler.dates import WHEN_SLOT
from guanjia.agents.task_ops.operations import CHANGE_SLOT, TITLE_SLOT
from guanjia.agents.task_ops.references import TARGET_SLOT
from guanjia.agents.task_ops.stored_plans import PLAN_SLOT, words_for
from guanjia.agents.work import Question, Step
from guanjia.core.records import Task

READING_SLOT = "reading"
UNDO_SLOT = "undo_or_drop"


@dataclass(frozen=True)
class _Reply:
    question: Question
    text: str
    scene: Scene
    waiting: str  # the kind of proposal that waits, if any

    @property
    def step(self) -> Step:
        return self.question.steps[self.question.index]

    @cached_property
    def answer(self) -> Answer:
        request = self.step.request
        verb = (request.readings[0] if isinstance(request, Unsure) else request).kind.partition("_")[0]
        return read_answer(self.text, verb if verb in ("add", "delete") else "change")

    @cached_property
    def requests(self) -> list[Request]:
        """What the text asks for, if it is a request in its own right."""
        return firm(understand(self.text, self.scene))

    def says(self, verdict: str) -> bool:
        return self.answer.verdict == verdict and not self.answer.rest

    def changed(self, request: Request, **fields: object) -> list[Step]:
        return [Step(request=request.model_copy(update=fields))]


def answered(question: Question, text: str, scene: Scene, waiting: str = "") -> list[Step] | None:
    """The earlier message's steps with the answer filled in, or None if the text is no answer."""
    reply = _Reply(question, text, scene, waiting)
    desk = desk_of_slot(question.slot)
    filled = desk.answer(question, text, scene) if desk else _FILLERS.get(question.slot, _plan)(reply)
    if filled is not None:
        return [*question.steps[: question.index], *filled, *question.steps[question.index + 1 :]]
    is_a_no = reply.answer.verdict == "no" and all(
        request.kind == "undo" and reply.says("no") for request in reply.requests
    )
    if is_a_no and not isinstance(reply.step.request, AnswerProposal):
        return [Step(request=Remark(topic="dropped"))]
    return None


def _target(reply: _Reply) -> list[Step] | None:
    request, options = reply.step.request, reply.question.task_ids
    if reply.says("yes") and len(options) == 1:
        targets = [Target(id=options[0])]
    elif reply.says("no") or any(
        other.kind != request.kind
        for other in reply.requests
        if target_of(other) or (other.kind != "add_task" and other.kind != "list_tasks")
    ):
        return None
    else:
        targets = _chosen(reply, read_choice(reply.text, reply.scene))
    if not targets:
        return None
    if (
        len(reply.requests) == 1
        and isinstance(again := reply.requests[0], EditTask)
        and not again.changes_nothing
        and again.target.is_named
    ):
        return [Step(request=again.model_copy(update={"target": target})) for target in targets]
    dates = reply.step.dates and reply.step.dates.model_copy(update={"window": None})
    return [Step(request=request.model_copy(update={"target": target}), dates=dates) for target in targets]


def _chosen(reply: _Reply, choice: Choice) -> list[Target]:
    options = reply.question.task_ids
    offered = [task for task in reply.scene.tasks if task.id in options]
    if choice.ids or choice.numbers or choice.places:
        ids = [*choice.ids, *at_places(options, *choice.places)]
        ids += [options[n - 1] if n not in options and n <= len(options) else n for n in choice.numbers]
        return [Target(id=task_id) for task_id in ids]
    if choice.all:
        return [Target(id=task_id) for task_id in options]
    if others := _but_for(choice.refused, offered):
        return others
    if choice.undated:
        return [Target(id=task.id) for task in offered if task.due_date is None][:1]
    if choice.days:
        offered = [task for task in offered if task.due_date and choice.days[0] <= task.due_date <= choice.days[1]]
        if len(offered) == 1 and (not choice.words or not reply.requests):
            return [Target(id=offered[0].id)]
    if any(request.kind in ("add_task", "list_tasks") for request in reply.requests):
        return []
    matches = best_matches(choice.words, offered) if choice.words else []
    if len(options) == 1:
        matches = [match for match in matches if match.fit > Fit.NEAR]
    if len(matches) == 1:
        return [Target(id=matches[0].task.id)]
    return [Target(words=choice.words)] if reply.scene.fit(choice.words) > Fit.NEAR else []


def _but_for(refused: str, offered: list[Task]) -> list[Target]:
    """不是物理那个 leaves one of two."""
    matches = best_matches(refused, offered) if refused and len(offered) == 2 else []
    return [Target(id=task.id) for task in offered if task is not matches[0].task] if len(matches) == 1 else []


def _which_plan(reply: _Reply) -> list[Step] | None:
    request, options, choice = reply.step.request, reply.question.task_ids, read_choice(reply.text, reply.scene)
    picked = options if choice.all else at_places(options, *choice.numbers, *choice.places)
    name = "" if reply.requests else choice.words.removesuffix("计划").removesuffix("的")
    target, words = target_of(request), words_for(picked) or name
    if not (target and words) or reply.says("no"):
        return None
    chosen = request.model_copy(update={"target": target.model_copy(update={"words": words})})
    return [Step(request=chosen, dates=reply.step.dates)]


def _reading(reply: _Reply) -> list[Step] | None:
    unsure = reply.step.request
    assert isinstance(unsure, Unsure)
    first, choice = unsure.readings[0], read_choice(reply.text, reply.scene)
    if reply.says("no"):
        return [Step(request=Remark(topic="dropped", text=unsure.text))]
    if len(unsure.readings) > 1:
        picked = [unsure.readings[n - 1] for n in (*choice.numbers, *choice.places) if 0 < n <= len(unsure.readings)]
        return [Step(request=picked[0])] if picked else None
    if reply.says("yes"):
        return [Step(request=first)]
    values = read_values(reply.answer.rest, reply.scene)
    accepts = reply.answer.verdict in ("yes", "none") and not reply.text.rstrip("?？ ").endswith("呢")  # 今天呢 asks
    if isinstance(first, AddTask) and values and not values.shift and accepts:
        return reply.changed(first, **values.model_dump(include={"when", "priority", "repeat"}, exclude_defaults=True))
    return None


def _when(reply: _Reply) -> list[Step] | None:
    request, values = reply.step.request, read_values(reply.text, reply.scene)
    when = values.when if values else ""
    if isinstance(request, AddTask | EditTask) and (
        day := read_year(reply.text, reply.question.days, reply.scene.today)
    ):
        clocks = [f"{found.time:%H:%M}" for found in parse_time(request.when, reply.scene.now) if found.time]
        when = " ".join([day.isoformat(), *clocks])
    if not when:
        return None
    if isinstance(request, AddTask):
        return reply.changed(request, when=when)
    if isinstance(request, ListTasks):
        return reply.changed(request, selection=request.selection.model_copy(update={"due": when}))
    return reply.changed(request, when=when, shift="") if isinstance(request, EditTask) else None


def _title(reply: _Reply) -> list[Step] | None:
    task = read_new_task(reply.text, reply.scene)
    is_a_nod = reply.answer.verdict != "none" and not reply.answer.rest
    stands_alone = len(reply.requests) > 1 or any(request.kind != "add_task" for request in reply.requests)
    if task is None or is_a_nod or stands_alone:
        return None
    return reply.changed(reply.step.request, **task.model_dump(exclude_defaults=True))


def _change(reply: _Reply) -> list[Step] | None:
    request = reply.step.request
    again = [other for other in reply.requests if isinstance(other, EditTask) and not other.target.is_named]
    values = again[0] if again else read_values(reply.text, reply.scene)
    return reply.changed(request, **values.model_dump(exclude_defaults=True, exclude={"target"})) if values else None


def _undo_or_drop(reply: _Reply) -> list[Step] | None:
    choice = read_choice(reply.text, reply.scene)
    place = next(iter((*choice.numbers, *choice.places)), 0)
    meant = {1: "proposal", 2: "write", -1: "write"}.get(place) or undo_refers_to(reply.text, reply.waiting)
    if meant == "proposal" or (not meant and reply.says("no")):
        return [Step(request=AnswerProposal(verdict="refuse"))]
    if meant == "write":
        return [Step(request=Command(kind="undo", sure=True))]
    is_unclear = choice.last_action or any(request.kind == "undo" for request in reply.requests)
    return [reply.step] if is_unclear else None  # the same step asks again


def _lookup(reply: _Reply) -> list[Step] | None:
    """A city, or what to search for. Almost any words could be the second, so a request of its own comes first."""
    filled = None if reply.says("no") or reply.requests else answer_lookup(reply.step.request, reply.text)
    return [Step(request=filled)] if filled else None


def _plan(reply: _Reply) -> list[Step] | None:
    request = reply.step.request
    assert isinstance(request, MakePlan | AnswerProposal)
    asked = request if isinstance(request, MakePlan) else MakePlan(wishes=request.wishes)
    plan = None if reply.says("no") else answer_plan(asked, reply.question.slot, reply.text, reply.scene.now)
    if plan is None:
        return None
    return [Step(request=plan)] if request is asked else reply.changed(request, wishes=plan.wishes)


_FILLERS: dict[str, Callable[[_Reply], list[Step] | None]] = {
    TARGET_SLOT: _target,
    PLAN_SLOT: _which_plan,
    READING_SLOT: _reading,
    WHEN_SLOT: _when,
    TITLE_SLOT: _title,
    CHANGE_SLOT: _change,
    UNDO_SLOT: _undo_or_drop,
    LOOKUP_SLOT: _lookup,
}
