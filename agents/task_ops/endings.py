"""How a model's part in a turn ends: with its last word, or with its failure."""

from guanjia.agents.language.requests import READS, Remark, Request, Unsure
from guanjia.agents.model.dialogue import Dialogue
from guanjia.agents.model.faults import ModelError
from guanjia.agents.model.prose import Prose
from guanjia.agents.work import Work
from guanjia.core.turn import Fault
from guanjia.core.words import Words

_NOTHING_SAVED = Words("这条消息没有保存或改动任何内容。", "Nothing was saved or changed for this message.")
_FALSE_CLAIM = Words(
    "模型说它做了改动，但实际上没有保存任何内容。", "The model said that it made a change, but nothing was saved."
)
_ONLY_RECEIPTS = Words("只有上面列出的改动保存了，其他的都没有。", "Only the changes listed above were saved.")
_INVENTED = Words(
    "（模型的回答里有记录中查不到的数字或出处，已略去。）",
    "(Part of the model's answer gave a figure or a source that is not in your records, and was left out.)",
)
_CUT_OFF = Words("（模型的回答被截断了。）", "(The model's answer was cut off.)")
_WITHOUT_MODEL = Words("{cause}下面是不用模型的结果。", "{cause} What follows was done without the model.")
_BEYOND_RULES = ("not_understood", "unsupported")


def close(work: Work, prose: Prose, *, is_whole: bool) -> None:
    """The model has answered in words. What they say of writes is checked against the receipts."""
    dialogue = work.open_dialogue
    work.show_lists()
    work.steps, work.delegate = [], "reply"
    if not is_whole:
        work.tell(_CUT_OFF)
    if prose.has_invented:
        work.tell(_INVENTED)
    if dialogue.rejection:
        work.status = "rejected"
        work.paragraphs.append(dialogue.rejection)
    elif dialogue.written or dialogue.written_before:
        _check_against_receipts(work, prose)
    elif _skipped_a_sure_read(dialogue) or ((prose.claims or dialogue.unmended) and _rules_saw_a_write(dialogue)):
        dialogue.handed_back = True
    else:
        _close_unwritten(work, prose)


def give_up(work: Work, error: ModelError) -> None:
    """The rules serve what they can, unless that could repeat a write."""
    dialogue = work.open_dialogue
    work.steps, work.outside_calls, work.delegate = [], [], "reply"
    work.status, work.error = "ok", None
    if dialogue.rules_are_sure and _is_all_done(dialogue):
        work.show_lists()
        work.tell(error.words)
    elif not (dialogue.written or dialogue.written_before) and any(map(_rules_can_serve, dialogue.rules)):
        work.forget_lists()
        work.tell(_WITHOUT_MODEL.format(cause=error.words))
        dialogue.handed_back = True
    else:
        work.show_lists()
        work.tell(error.words)
        work.status, work.error = "failed", Fault(code=error.code, message=work.paragraphs[-1])
        work.tell(_ONLY_RECEIPTS if dialogue.written or dialogue.written_before else _NOTHING_SAVED)


def _check_against_receipts(work: Work, prose: Prose) -> None:
    dialogue = work.open_dialogue
    done = {*dialogue.done_kinds, *(receipt.tool for receipt in (*dialogue.written, *dialogue.written_before))}
    done |= {"add_task"} if done & {"add_transaction", "add_activity"} else set()  # 已记录 is worded alike for all
    is_partial = dialogue.unmended or (dialogue.rules_are_sure and not _is_all_done(dialogue))
    if prose.claims - done or prose.is_doubtful or is_partial:
        work.tell(_ONLY_RECEIPTS)


def _close_unwritten(work: Work, prose: Prose) -> None:
    """No list of phrases catches every claim, so wherever a write may have been meant, its absence is stated."""
    dialogue = work.open_dialogue
    is_unserved = any(map(_is_unread, dialogue.rules)) and not dialogue.done_kinds
    # Any bare phrase might be a task, but one that a lookup has answered was a question.
    looked_up = any(kind not in ("list_tasks", "show_task") for kind in dialogue.done_kinds)
    may_want_a_write = dialogue.asks_for_a_write or is_unserved or (_rules_saw_a_write(dialogue) and not looked_up)
    work.memory.model_asked = prose.shown.endswith(("?", "？"))
    if prose.claims - set(dialogue.done_kinds):
        work.tell(_FALSE_CLAIM)
    elif dialogue.unmended or may_want_a_write or prose.is_doubtful:
        work.tell(_NOTHING_SAVED)
    if work.memory.model_asked and may_want_a_write:
        work.status = "needs_input"


def _skipped_a_sure_read(dialogue: Dialogue) -> bool:
    """The model answered from its own head what a tool would have told."""
    only_reads = all(request.kind in READS for request in dialogue.rules)
    return dialogue.rules_are_sure and only_reads and not dialogue.done_kinds


def _rules_saw_a_write(dialogue: Dialogue) -> bool:
    return dialogue.asks_for_a_write or any(isinstance(request, Unsure) for request in dialogue.rules)


def _is_unread(request: Request) -> bool:
    return isinstance(request, Remark) and request.topic in (
        "not_understood",
        "no_match",
        "agreed",
        "unsupported_record",
    )


def _is_all_done(dialogue: Dialogue) -> bool:
    asked = [request.kind for request in dialogue.rules if not isinstance(request, Remark)]
    done = [*dialogue.done_kinds, *(receipt.tool for receipt in dialogue.written_before)]
    return bool(asked) and all(done.count(kind) >= asked.count(kind) for kind in asked)


def _rules_can_serve(request: Request) -> bool:
    return not (isinstance(request, Remark) and request.topic in _BEYOND_RULES)
