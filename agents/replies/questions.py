"""What is asked when a reading is likely but not sure."""

from guanjia.agents.desks.registry import desk_for
from guanjia.agents.language.references import Target
from guanjia.agents.language.requests import AddTask, EditTask, MarkTask, Request, Unsure
from guanjia.agents.replies.receipts import clipped
from guanjia.agents.replies.tasks import joined, verbatim
from guanjia.core.words import Words

_ACTIONS = {
    "add_task": Words("把「{name}」添加为任务", "add “{name}” as a task"),
    "edit_task": Words("修改「{name}」", "change “{name}”"),
    "complete_task": Words("把「{name}」标记为完成", "mark “{name}” as done"),
    "reopen_task": Words("把「{name}」恢复为待办", "reopen “{name}”"),
    "delete_task": Words("删除「{name}」", "delete “{name}”"),
    "undo": Words("撤销上一步", "undo the last change"),
    "export_tasks": Words("导出任务", "export your tasks"),
}
_OFFER = Words("要{action}吗？回复「好」或「不用」。", "Shall I {action}? Say “yes” or “no”.")
_OFFER_TASK = Words(
    "要{action}吗？回复「好」，或者告诉我截止日期。", "Shall I {action}? Say “yes”, or give me its due date."
)
_CHOICE = Words(
    "「{text}」我不太确定，你是想：\n{choices}\n回复序号即可。",
    "I'm not sure about “{text}”. Do you want to:\n{choices}\nReply with a number.",
)


def ask_which_reading(unsure: Unsure) -> Words:
    actions = [_action(reading) for reading in unsure.readings]
    if len(actions) > 1:
        choices = (
            Words("{n}. {action}", "{n}. {action}").format(n=n, action=action) for n, action in enumerate(actions, 1)
        )
        return _CHOICE.format(text=clipped(unsure.text), choices=joined(choices, "\n"))
    reading = unsure.readings[0]
    is_undated = isinstance(reading, AddTask) and not (reading.when or reading.repeat)
    return (_OFFER_TASK if is_undated else _OFFER).format(action=actions[0])


def _action(request: Request) -> Words:
    if desk := desk_for(request):
        return desk.offer(request)
    action = _ACTIONS[request.kind]
    if isinstance(request, AddTask):
        action = action.format(name=clipped(request.title))
        when = f"{request.repeat} {request.when}".strip()
        return Words("{action}（{when}）", "{action} ({when})").format(action=action, when=when) if when else action
    if isinstance(request, EditTask):
        values = (request.title, request.when, request.shift, request.priority)
        change = " ".join(value for value in values if value)
        return (
            joined([action.format(name=target_name(request.target)), verbatim(change)], " → ")
            if change
            else action.format(name=target_name(request.target))
        )
    return action.format(name=target_name(request.target)) if isinstance(request, MarkTask) else action


def target_name(target: Target) -> Words:
    if target.id is not None:
        return Words(f"任务{target.id}", f"task {target.id}")
    said = clipped(target.words.replace("|", " ") or target.among.due)
    return verbatim(said) if said else Words("刚才那条", "that one")
