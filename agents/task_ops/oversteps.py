"""When a model's writes go beyond what the message asked for, so that they wait for consent."""

from collections import Counter
from datetime import datetime

from guanjia.agents.language.ledger.requests import AddActivity, AddTransaction
from guanjia.agents.language.references import Target
from guanjia.agents.language.requests import Request, Unsure, target_of
from guanjia.agents.language.times import find_times
from guanjia.agents.model.dialogue import Dialogue
from guanjia.agents.model.figures import lengths_in, sums_in
from guanjia.agents.work import Work
from guanjia.core.ledger import to_fen


def oversteps(work: Work) -> bool:
    """With no sure reading to go by, any write might be a way round a waiting proposal."""
    dialogue = work.open_dialogue
    writes = [step.request for step in work.steps if step.writes]
    if dialogue.rules_block_writes or dialogue.has_read_notes or _changes_a_set(dialogue, _targets(writes)):
        return True
    if _records_more_than_was_said(work, writes):
        return True
    if dialogue.rules_are_sure:
        return not all(any(_allows(asked, write, work.caller.now) for asked in dialogue.rules) for write in writes)
    return work.memory.pending is not None


def _allows(asked: Request, write: Request, now: datetime) -> bool:
    if asked.kind != write.kind or _entry(asked, now) != _entry(write, now):
        return False
    said, chosen = target_of(asked), target_of(write)
    return not (said and chosen and said.id and chosen.id) or said.id == chosen.id


def _entry(request: Request, now: datetime) -> tuple[object, ...]:
    """What a record of money or time comes to, however its day was worded."""
    if not isinstance(request, AddTransaction | AddActivity):
        return ()
    days = [found.start for found in find_times(request.when, now, "past", certain=True) if found.form != "none"]
    size = (to_fen(request.amount or "0"), request.flow) if isinstance(request, AddTransaction) else (request.minutes,)
    return (*size, days[0] if days else now.date())


def _records_more_than_was_said(work: Work, writes: list[Request]) -> bool:
    """A sum or a length that is not in this very message, or that is recorded more often than it is there."""
    earlier, now = [receipt.args for receipt in work.open_dialogue.written], work.caller.now
    amounts = [each.amount for each in writes if isinstance(each, AddTransaction)]
    lengths = [each.minutes for each in writes if isinstance(each, AddActivity)]
    if not (amounts or lengths):
        return False
    fen = Counter(to_fen(each) for each in (*amounts, *(args.get("amount") for args in earlier)) if each)
    minutes = Counter(each for each in (*lengths, *(args.get("minutes") for args in earlier)) if each)
    return bool(fen - Counter(sums_in(work.text, now)) or minutes - Counter(lengths_in(work.text, now)))


def _changes_a_set(dialogue: Dialogue, chosen: list[Target]) -> bool:
    """A model has no filter to pass, so it changes "all overdue ones" task by task, perhaps over several rounds."""
    readings = [each for r in dialogue.rules for each in (r.readings[:1] if isinstance(r, Unsure) else [r])]
    said = _targets(readings)
    if not chosen:
        return False
    if any(target.every for target in said):
        return not all(target.recent for target in said if target.every)
    earlier = {receipt.args["task_id"] for receipt in dialogue.written if "task_id" in receipt.args}
    return len(earlier | {target.id or target.words for target in chosen}) > max(1, len(said))


def _targets(requests: list[Request]) -> list[Target]:
    return [target for request in requests if (target := target_of(request))]
