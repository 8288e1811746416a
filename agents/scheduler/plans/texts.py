"""What drafting says to the user."""

from collections.abc import Sequence

from guanjia.core.limits import PLAN_DAYS, PLAN_LEAVES, TITLE_CHARACTERS
from guanjia.core.words import Words


def listed(items: Sequence[Words | str]) -> Words:
    words = [item if isinstance(item, Words) else Words(item, item) for item in items]
    return Words("、".join(item.zh for item in words), ", ".join(item.en for item in words))


def time_words(minutes: int) -> Words:
    hours, rest = divmod(minutes, 60)
    if not hours:
        return Words(f"{rest}分钟", f"{rest} min")
    return Words(f"{hours}小时{rest}分钟", f"{hours} h {rest} min") if rest else Words(f"{hours}小时", f"{hours} h")


def days_words(count: int) -> Words:
    return Words(f"{count}天", "1 day" if count == 1 else f"{count} days")


ASK_CONTENT = Words(
    "想学什么？可以说一门课（{known}），贴一份大纲，或者给个数量（第1到8章、300页）。",
    "What will you study? Name a subject ({known}), paste an outline, or give a quantity (chapters 1-8, 300 pages).",
)
UNKNOWN_SUBJECT = Words(
    "我没有「{goal}」的大纲。请把大纲或目录贴给我，或者给个数量（第1到8章、300页）。现成的有：{known}。",
    'I have no outline for "{goal}". Paste one, or give a quantity (chapters 1-8, 300 pages). I do have: {known}.',
)
ASK_CHAPTERS = Words(
    "没有大纲也行。一共有几章？说「8章」就可以，页数也行（300页）。",
    'No outline is needed. How many chapters are there? Say "8 chapters", or give the pages (300 pages).',
)
UNKNOWN_PART = Words(
    "{subject}的大纲里没有「{part}」。请贴一份大纲、给个数量（第1到8章、300页），或者从这些里选：{chapters}。",
    'My outline of {subject} has no "{part}". Paste an outline, give a quantity, or choose from: {chapters}.',
)
NO_SUCH_PART = Words(
    "计划里没找到「{parts}」，这一点没有照办。可以用上面列出的名称再说一次。",
    'I found no "{parts}" in the plan, so that was not applied. Try a name as it is listed above.',
)
NOTHING_LEFT = Words(
    "去掉「{part}」就什么都不剩了，所以没有改。整份都不要就说「算了」。",
    'Without "{part}" nothing would be left, so nothing changed. Say "cancel" to drop the whole plan.',
)
CANNOT_SWAP = Words(
    "我没有「{goal}」的大纲，所以计划没有改。要学它，请带上大纲或数量重新说，比如「5天学完{goal}第1到8章」。",
    'I have no outline for "{goal}", so the plan is unchanged. Ask for a new plan with an outline or a quantity.',
)
NO_QUANTITY = Words(
    "这份计划是按知识点排的，没有数量可改。可以说「去掉…」「只学…」或「改成6天」。",
    'This plan is made of topics, so it has no quantity to change. Say "skip …", "only …" or "make it 6 days".',
)
ASK_LENGTH = Words(
    "想用几天学完，或者哪天之前学完？比如「5天」或「下周五前」。",
    'Over how many days, or by when? For example "5 days" or "by next Friday".',
)
PAST_START = Words(
    "{day} 已经过去了，计划不能排在过去。从哪天开始？",
    "{day} has passed, and a plan cannot use a past day. When should it start?",
)
PAST_DEADLINE = Words("{day} 已经过去了。想在哪天之前学完？", "{day} has passed. By when do you want to finish?")
UNREAD_DATE = Words(
    "我没看懂「{phrase}」是哪天，请说个日期。", 'I cannot tell which day "{phrase}" is. Please give a date.'
)

NO_SUCH_DAY = Words("没有「{phrase}」这一天。", 'There is no such day as "{phrase}".')
TOO_FAR = Words("「{phrase}」离今天超过十年，没法排。", '"{phrase}" is more than ten years from today.')
NO_FREE_DAY = Words("按这些条件，没有一天可以学习。", "Those conditions leave no day to study.")
ENDS_BEFORE_START = Words(
    "计划从 {start} 开始，却要在 {end} 学完，没有一天可以学习。",
    "The plan would start on {start} but must end by {end}, which leaves no day to study.",
)
BAD_LENGTH = Words(f"计划的天数要在1到{PLAN_DAYS}之间。", f"A plan takes from 1 to {PLAN_DAYS} days.")
BAD_DAILY_TIME = Words("每天的学习时间要在1分钟到24小时之间。", "The daily time must be from 1 minute to 24 hours.")
BAD_QUANTITY = Words(
    "数量要在1到一百万之间，范围要从小到大。", "A quantity must be from 1 to a million, and a range must run upwards."
)
TOO_MANY_LEAVES = Words(
    f"大纲有{{count}}项，一个计划最多{PLAN_LEAVES}项。",
    f"The outline has {{count}} items, and a plan holds at most {PLAN_LEAVES}.",
)
LONG_TITLE = Words(
    f"「{{opening}}…」太长了，每一项最多{TITLE_CHARACTERS}个字。",
    f'"{{opening}}…" is too long: an item holds at most {TITLE_CHARACTERS} characters.',
)

DEFAULT_PACE = Words(
    "你没说学几天，我按每天最多{time}排了{days}；可以说「改成10天」或「每天1小时」。",
    "You gave no length, so I allowed up to {time} a day, which takes {days}. "
    'Say "10 days" or "1 hour a day" to change it.',
)
OVERFULL = Words(
    "每天{allowed}不够：这些内容估计要{total}，最多的一天要{heaviest}。按每天{allowed}需要{days}。",
    "{allowed} a day is not enough: this takes about {total}, and {heaviest} on the fullest day. "
    "At {allowed} a day it needs {days}.",
)
UNEVEN = Words(
    "内容没法正好均分，最多的一天要{heaviest}，超过了每天{allowed}。",
    "The items do not divide evenly: the fullest day takes {heaviest}, which is over {allowed}.",
)
HEAVY = Words(
    "最多的一天估计要{heaviest}，很紧；可以多给几天，或者只学其中几章。",
    "The fullest day takes about {heaviest}. You could allow more days, or choose fewer chapters.",
)
FEWER_LEAVES = Words(
    "内容只有{count}项，所以只排了{days}，没有凑数。", "There is only enough for {days}, and I did not pad it."
)
CUT_SHORT = Words(
    "到 {end} 只有{days}可以学，所以内容都排在了这{days}里。",
    "That leaves only {days} up to {end}, so everything is fitted into that time.",
)
BEFORE_EXAM = Words("{day} 考试，计划在那之前结束。", "The plan ends before the exam on {day}.")
DEADLINE_DROPPED = Words(
    "按新的天数，会晚于原定的 {day} 学完。", "The new length runs past the earlier deadline, {day}."
)
SKIPPED = Words("跳过：{days}。", "Skipped: {days}.")
SKIPPED_MANY = Words("跳过：{days} 等{count}天。", "Skipped: {days} and others, {count} days in all.")
WEEKDAYS_OFF = Words("每{days}不排。", "Nothing on {days}.")
WORKDAYS_ONLY = Words(
    "只排工作日，按法定节假日和调休算。", "Workdays only, following China's public holidays and 调休."
)
HOLIDAYS_UNKNOWN = Words(
    "我还没有{year}年的调休安排，那一年的工作日可能有出入。",
    "I do not have the 调休 of {year} yet, so that year's workdays may differ.",
)
EVERY_OTHER_DAY = Words("隔一天学一次。", "Every other day.")
