"""Closing a turn."""

from guanjia.agents.language.requests import Remark
from guanjia.agents.replies.remarks import tell_remarks
from guanjia.agents.work import Work
from guanjia.core.turn import Turn
from guanjia.core.words import Words

_NOTHING_YET = Words(
    "这条消息里的其他事项也还没有写入，回答后一起完成。", "The rest of your message waits for this answer too."
)
_NOTHING_WRITTEN = Words("这条消息里的其他事项也没有写入。", "Nothing else in your message was written either.")
_STILL_WAITS = {
    "plan": Words(
        "刚才的计划还在等你确认：说「加入计划」或「算了」。", "The plan still waits: say “add the plan” or “cancel”."
    ),
    "add": Words(
        "刚才的添加还在等你确认：说「确认添加」或「算了」。",
        "The addition still waits: say “confirm, add” or “cancel”.",
    ),
    "delete": Words(
        "刚才的删除还在等你确认：说「确认删除」或「算了」。",
        "The deletion still waits: say “confirm, delete” or “cancel”.",
    ),
    "change": Words(
        "刚才的批量修改还在等你确认：说「确认修改」或「算了」。",
        "The change still waits: say “confirm the change” or “cancel”.",
    ),
    "note": Words(
        "刚才的笔记草稿还在等你确认：说「保存草稿」或「算了」。",
        "The draft note still waits: say “save the draft” or “cancel”.",
    ),
    "import": Words(
        "刚才的导入还在等你确认：说「确认导入」或「算了」。",
        "The import still waits: say “confirm the import” or “cancel”.",
    ),
    "repair": Words(
        "刚才的计划调整还在等你确认：说「确认调整」或「算了」。",
        "The change to the plan still waits: say “confirm the change” or “cancel”.",
    ),
    "mixed": Words(
        "刚才的提案还在等你确认：说「确认提案」或「算了」。",
        "The proposal still waits: say “confirm the proposal” or “cancel”.",
    ),
}


def compose(work: Work) -> Turn:
    """Answers the remarks, says what still waits, and closes the turn."""
    remarks = [step.request for step in work.steps if isinstance(step.request, Remark)]
    requests = len(work.steps) - len(remarks)
    if work.status in ("ok", "needs_approval"):
        _answer_remarks(work, remarks, beside_requests=bool(requests))
    elif requests > 1 and work.status != "failed" and not work.calls:
        work.tell(_NOTHING_YET if work.memory.question else _NOTHING_WRITTEN)
    pending = work.memory.pending
    if pending and not work.memory.pending_is_latest:
        work.tell(_STILL_WAITS[pending.kind])
    return Turn(
        id=work.caller.request_id or "",
        status=work.status,
        reply=work.reply,
        calls=work.calls,
        pending=pending and pending.model_copy(update={"tree": work.tree}),
        error=work.error,
        model_requests=work.model_requests,
        tokens=work.tokens,
    )


def _answer_remarks(work: Work, remarks: list[Remark], beside_requests: bool) -> None:
    if work.status == "needs_approval":
        return  # the reply must end with its question
    for words in tell_remarks(remarks, work.caller.now, beside_requests=beside_requests):
        work.tell(words)
    topics = {remark.topic for remark in remarks}
    if not beside_requests and topics == {"not_understood"}:
        work.status = "needs_input"
    elif not beside_requests and "unsupported_format" in topics:
        work.status = "rejected"
