"""Answers to words that ask for nothing to be stored or looked up."""

from datetime import datetime

from guanjia.agents.language.requests import Remark, Topic
from guanjia.agents.replies.receipts import clipped
from guanjia.core.calendar import day_words
from guanjia.core.words import Words

_HELP = Words(
    """我是管家，帮你记任务、排学习计划。像平时说话那样告诉我就行：
- 添加：「周五晚上八点前交实验报告，很重要」「每周四交作业」，也可以直接粘贴作业清单或群通知
- 查看：「今天有什么要做的」「逾期的任务」「搜索 英语」
- 修改：「实验报告推迟两天」「任务2改成高优先级」「不对，是后天」
- 完成、删除：「实验报告交了」「删除任务3」（删除前会先问你）
- 计划：「五天复习完操作系统的内存管理，周末不学」，或粘贴大纲（你同意后才加入）
- 查询：「(86+91)/2」「离元旦还有几天」「杭州明天天气」
- 其他：「撤销」「操作记录」「导出为CSV」（还有 Markdown、ICS、JSON）""",
    """I'm guanjia. I keep your tasks and lay out study plans. Just say it:
- Add: “lab report due Friday 8pm, urgent”, “gym every Tuesday”, or paste a homework list
- See: “what's due today?”, “overdue tasks”, “search essay”
- Change: “push the lab report back two days”, “make task 2 high priority”
- Finish or delete: “finished the lab report”, “delete task 3” (I ask before deleting)
- Plan: “plan 300 pages over 10 days, skip weekends”, or paste an outline (added once you agree)
- Look up: “15% of 240”, “how many days until Christmas”, “weather in Hangzhou tomorrow”
- More: “undo”, “change history”, “export as CSV” (or Markdown, ICS, JSON)""",
)

_ALONE: dict[Topic, Words] = {
    "help": _HELP,
    "greeting": Words(
        "你好！有什么要记的，直接说就行；说「帮助」看我能做什么。", "Hello! Tell me what needs doing, or say “help”."
    ),
    "thanks": Words("不客气。", "You're welcome."),
    "goodbye": Words("再见，有事随时说。", "See you."),
    "agreed": Words(
        "好。现在没有等你确认的事，所以没有改动。",
        "All right. Nothing is waiting for your consent, so nothing changed.",
    ),
    "dropped": Words("好，没有做任何改动。", "All right, nothing changed."),
    "advice": Words(
        "具体的建议我给不了，通用的有三条：先做最早截止的；把大任务拆成一次能做完的小块；合上书自测比重读记得牢。"
        "告诉我科目和天数，我可以排一份计划。这次没有创建任务。",
        "I can only give general advice: do what is due first, cut big jobs into single sittings, and test yourself "
        "rather than reread. Give me a subject and a number of days, and I'll lay out a plan. Nothing was added.",
    ),
    "today": Words("现在是 {today} {clock}。", "It is {today}, {clock}."),
    "unsupported": Words(
        "这个我答不了，也没有改动任何东西。我能记任务、查任务、排学习计划；说「帮助」看例子。",
        "I can't help with that, and nothing changed. I keep tasks and study plans; say “help” for examples.",
    ),
    "unsupported_format": Words(
        "不能导出为 {text}，可以选 Markdown、CSV、ICS 或 JSON。",
        "I can't export as {text}: choose Markdown, CSV, ICS or JSON.",
    ),
    "unsupported_record": Words(
        "「{text}」像是花销、用时或笔记，这些我还不会记，所以没有保存。",
        "“{text}” looks like money, time spent or a note, which I can't record yet, so it was not saved.",
    ),
    "no_match": Words(
        "待办里没有找到和「{text}」对应的任务，没有改动。", "No task matches “{text}”, so nothing changed."
    ),
    "left_alone": Words("知道了，没有做任何改动。", "Noted. Nothing changed."),
    "small_talk": Words("嗯，我在。有要记的事随时说。", "I'm here. Tell me when there is something to note."),
    "not_understood": Words(
        "没看懂「{text}」，所以没有改动。可以换个说法，比如「明天交报告」；说「帮助」看更多例子。",
        "I didn't understand “{text}”, so nothing changed. Try something like “essay due tomorrow”, or say “help”.",
    ),
}
_PASSED_OVER = Words("「{text}」这句没有引起改动。", "Nothing was changed for “{text}”.")
_NEEDS_NO_ANSWER = ("greeting", "thanks", "goodbye", "small_talk", "agreed")
_ALWAYS_IN_FULL = ("help", "advice", "today", "unsupported_format", "unsupported_record", "no_match")


def tell_remarks(remarks: list[Remark], now: datetime, *, beside_requests: bool) -> list[Words]:
    """Alone, the weightiest one is answered. Beside requests, each is named, so that none is dropped in silence."""
    weighty = [remark for remark in remarks if remark.topic not in _NEEDS_NO_ANSWER]
    if not beside_requests:
        in_full = [remark for remark in weighty if remark.topic in _ALWAYS_IN_FULL]
        understood = [remark for remark in remarks if remark.topic != "not_understood"]
        weighty = (
            in_full[:1] or [remark for remark in weighty if remark in understood][:1] or understood[:1] or remarks[:1]
        )
    values = {"today": day_words(now.date(), now.date()), "clock": f"{now:%H:%M}"}
    return [
        (_PASSED_OVER if beside_requests and remark.topic not in _ALWAYS_IN_FULL else _ALONE[remark.topic]).format(
            text=clipped(remark.text), **values
        )
        for remark in weighty
    ]
