"""Answers to words that ask for nothing to be stored or looked up."""

from datetime import datetime

from guanjia.agents.language.requests import Remark, Topic
from guanjia.agents.replies.receipts import clipped
from guanjia.core.calendar import day_words
from guanjia.core.words import Words

_HELP = Words(
    """我是管家，帮你记任务、花销和学习时间，排学习计划。像平时说话那样告诉我就行：
- 添加：「周五晚上八点前交实验报告，很重要」「每周四交作业」，也可以直接粘贴作业清单或群通知
- 查看：「今天有什么要做的」「逾期的任务」「搜索 英语」
- 修改：「实验报告推迟两天」「任务2改成高优先级」「不对，是后天」
- 完成、删除：「实验报告交了」「删除任务3」（删除前会先问你）
- 计划：「五天复习完操作系统的内存管理，周末不学」，或粘贴大纲（你同意后才加入）
- 进度：「来得及吗」「这两天没学」
- 课表、习惯：「明天有什么课」「我每天最多学3小时」
- 提醒：「明早八点提醒我带学生证」
- 记账、记时间：「午饭32」「昨天跑步40分钟」「刚才那笔其实是35」「每月预算1500」
- 统计：「这个月花了多少」「还能花多少」「这周学了多久」「这周怎么样」「导出账单」
- 笔记：「记个笔记：进程是资源分配的单位」「搜笔记 进程」
- 导入：把微信、支付宝账单或课表文件拖进来，或运行 guanjia import 文件名
- 查询：「(86+91)/2」「离元旦还有几天」「杭州明天天气」
- 其他：「撤销」「操作记录」「导出为CSV」（还有 Markdown、ICS、JSON）""",
    """I'm guanjia. I keep your tasks, spending and study time, and lay out study plans. Just say it:
- Add: “lab report due Friday 8pm, urgent”, “gym every Tuesday”, or paste a homework list
- See: “what's due today?”, “overdue tasks”, “search essay”
- Change: “push the lab report back two days”, “make task 2 high priority”
- Finish or delete: “finished the lab report”, “delete task 3” (I ask before deleting)
- Plan: “plan 300 pages over 10 days, skip weekends”, or paste an outline (added once you agree)
- Progress: “am I on track?”, “I didn't study yesterday”
- Classes and habits: “what classes do I have tomorrow?”, “I can study at most 3 hours a day”
- Reminders: “remind me to bring my ID tomorrow at 8am”
- Money and time: “lunch 32”, “ran 40 min yesterday”, “actually it was 35”, “monthly budget 1500”
- Totals: “how much did I spend this month?”, “how was my week?”
- Notes: “take a note: a process owns its memory”, “search my notes for process”
- Import: drop in a WeChat Pay or Alipay bill or a timetable, or run guanjia import FILE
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
        "这个我答不了，也没有改动任何东西。我能记任务、花销和学习时间，排学习计划；说「帮助」看例子。",
        "I can't help with that, and nothing changed. I keep tasks, money, time and plans; say “help” for examples.",
    ),
    "unsupported_format": Words(
        "不能导出为 {text}，可以选 Markdown、CSV、ICS 或 JSON。",
        "I can't export as {text}: choose Markdown, CSV, ICS or JSON.",
    ),
    "unsupported_record": Words(
        "「{text}」没有记下来。我能记已经发生的收支（「午饭花了20」）和学习、阅读、运动的用时（「跑步30分钟」）。",
        "“{text}” was not recorded. I keep money spent or received (“lunch 20”) and time spent on study, reading "
        "or exercise (“ran for 30 min”).",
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
