"""Short answers to this desk's questions: 15, 半小时, 上周三, 记吧, 第二个."""

from guanjia.agents.desks.ledger import slots
from guanjia.agents.desks.ledger.references import Stored, fitting
from guanjia.agents.language.answers import read_answer
from guanjia.agents.language.choices import read_choice
from guanjia.agents.language.ledger import replies
from guanjia.agents.language.ledger.finding import find
from guanjia.agents.language.ledger.requests import AddActivity, AddTransaction, DeleteRecord, EditRecord, RecordTarget
from guanjia.agents.language.requests import at_places
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.times import parse_time
from guanjia.agents.work import Question, Step


def answered(question: Question, text: str, scene: Scene) -> list[Step] | None:
    step = question.steps[question.index]
    if question.slot == slots.RECORD:
        return [_aimed(step, each) for each in _chosen(question, text, scene)] or None
    if question.slot == slots.CHANGE:
        edit = replies.change_in(text, scene)
        return [Step(request=step.request.model_copy(update=edit.changes))] if edit else None
    if question.slot == slots.DAY:
        when = replies.day_in(text, scene)
        return [Step(request=step.request.model_copy(update={"when": when}))] if when else None
    filled = _filled(question.slot, step, text, scene)
    if not filled:
        return _with_more_records(question, text, scene)
    return [step.model_copy(update={"request": step.request.model_copy(update=filled)})]


def _with_more_records(question: Question, text: str, scene: Scene) -> list[Step] | None:
    """15，还有蛋糕20 answers, and goes on."""
    answer, comma, rest = text.replace("，", ",").partition(",")
    more = (find(rest, scene) or []) if comma and question.slot == slots.AMOUNT else []
    records = [Step(request=each) for each in more if isinstance(each, AddTransaction | AddActivity)]
    steps = answered(question, answer, scene) if records and len(records) == len(more) else None
    return [*steps, *records] if steps else None


def _filled(slot: str, step: Step, text: str, scene: Scene) -> dict[str, object] | None:
    request = step.request
    if slot == slots.MINUTES:
        minutes = replies.minutes_in(text, scene)
        return {"minutes": minutes} if minutes else None
    if slot == slots.COUNTS:
        answer, flow = read_answer(text, "add"), replies.flow_agreed_to(text)
        agrees = (answer.verdict == "yes" and not answer.rest) or replies.says_to_record(text)
        return {"doubt": None} | ({"flow": flow} if flow else {}) if agrees or flow else None
    amount, note = replies.amount_in(text, scene, getattr(request, "note", None))
    if amount is None:
        return None
    if not isinstance(request, AddTransaction):
        return {"amount": amount, "monthly": True}
    doubt = request.doubt if request.doubt in ("loan", "transfer") else None
    return {"amount": amount, "doubt": doubt, "note": request.note or note}


def _chosen(question: Question, text: str, scene: Scene) -> list[Stored]:
    offered = [Stored(choice["kind"], choice["record"]) for choice in question.choices]
    target = replies.choice_in(text, scene)
    if target is None:
        return []
    choice = read_choice(text, scene)
    if picked := at_places(offered, *([target.place] if target.place else [*choice.places, *choice.numbers])):
        return picked
    if target.id is not None:
        return [each for each in offered if each.record["id"] == target.id]
    if not target.is_described:
        return offered if choice.all or target.every else []
    days = next(((found.start, found.end) for found in parse_time(target.when, scene.now, "past")), None)
    fit = fitting(offered, target, days)
    return fit if len(fit) == 1 or target.every else []


def _aimed(step: Step, chosen: Stored) -> Step:
    assert isinstance(step.request, EditRecord | DeleteRecord)
    target = RecordTarget(of=chosen.kind, id=chosen.record["id"])
    return step.model_copy(update={"request": step.request.model_copy(update={"target": target})})
