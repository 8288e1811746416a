"""When a model's writes go beyond what the message asked for, so that they wait for consent."""

from guanjia.agents.language.requests import Request, Target, Unsure, target_of
from guanjia.agents.model.dialogue import Dialogue
from guanjia.agents.work import Work


def oversteps(work: Work) -> bool:
    """With no sure reading to go by, any write might be a way round a waiting proposal."""
    dialogue = work.open_dialogue
    writes = [step.request for step in work.steps if step.writes]
    if dialogue.rules_block_writes or _changes_a_set(dialogue, _targets(writes)):
        return True
    if dialogue.rules_are_sure:
        return not all(any(_allows(asked, write) for asked in dialogue.rules) for write in writes)
    return work.memory.pending is not None


def _allows(asked: Request, write: Request) -> bool:
    if asked.kind != write.kind:
        return False
    said, chosen = target_of(asked), target_of(write)
    return not (said and chosen and said.id and chosen.id) or said.id == chosen.id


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
