"""What drafting says to the user."""

from collections.abc import Mapping, Sequence
from datetime import date

from guanjia.core.calendar import WEEKDAYS, day_words
from guanjia.core.limits import PLAN_DAYS, PLAN_LEAVES, TITLE_CHARACTERS
from guanjia.core.words import Words

_DAYS_NAMED = 6


def listed(items: Sequence[Words | str]) -> Words:
    words = [item if isinstance(item, Words) else Words(item, item) for item in items]
    return Words("、".join(item.zh for item in words), ", ".join(item.en for item in words))


def time_words(minutes: int) -> Words:
    hours, rest = divmod(minutes, 60)
    if not hours:
        return Words(f"{rest}分钟", f"{rest} min")
    return Words(f"{hours}小时{rest}分钟", f"{hours} h {rest} min") if rest else Words(f"{hours}小时", f"{hours} h")


def days_words(count: int) -> Words:
    return Words("{count}天", "{count} days").format(count=count)


def named_days(days: Sequence[date], today: date) -> Words:
    named = listed([day_words(day, today) for day in days[:_DAYS_NAMED]])
    return _MANY_DAYS.format(days=named, count=len(days)) if len(days) > _DAYS_NAMED else named


def weekday_times(times: Mapping[int, int]) -> Words:
    """周六、周日每天3小时."""
    parts = [
        _ON_WEEKDAYS.format(
            days=listed([WEEKDAYS[day] for day in sorted(times) if times[day] == minutes]), time=time_words(minutes)
        )
        for minutes in dict.fromkeys(times.values())
    ]
    return Words("，".join(part.zh for part in parts), ", ".join(part.en for part in parts))


_MANY_DAYS = Words("{days} 等{count}天", "{days} and others, {count} days in all")
_ON_WEEKDAYS = Words("{days}最多{time}", "up to {time} on {days}")

ASK_CONTENT = Words(
    "想学什么？可以说一门课（{known}），贴一份大纲，或者给个数量（第1到8章、300页）。",
    "What will you study? Name a subject ({known}), paste an outline, or give a quantity (chapters 1-8, 300 pages).",
)
UNKNOWN_SUBJECT = Words(
    "我没有「{goal}」的大纲。请把大纲或目录贴给我，或者给个数量（第1到8章、300页）。现成的有：{known}。",
    'I have no outline for "{goal}". Paste one, or give a quantity (chapters 1-8, 300 pages). I do have: {known}.',
)
ASK_EFFORT = Words("「{title}」一共大概要几个小时？", 'About how many hours will "{title}" take in all?')
TASK_STAYS = Words(
    "任务 #{id} 留着提醒你截止，它的用时改由这几次来算。",
    "Task #{id} stays to mark the deadline, and these sittings count in place of its hours.",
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
PASSED_OVER = Words(
    "大纲里没有「{words}」，所以没有按它筛选。只想学一部分的话，可以说「只学…」。",
    'The outline has no "{words}", so that narrowed nothing. For one part, say “only …”.',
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
NO_TOTAL = Words(
    "这份计划的总时长由内容决定，所以没有改。可以说「每天2小时」或「改成6天」。",
    'This plan\'s total time follows from its content, so nothing changed. Say "2 hours a day" or "make it 6 days".',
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
UNREAD_TERMS = Words(
    "「{phrase}」该怎么排，我没看懂。请换个说法，比如「周四不学」「周五开始」「隔一天」；不影响计划就说「不管它」。",
    'I cannot tell what "{phrase}" means for the plan. Put it another way, such as "skip Thursday", "start Friday" '
    'or "every other day", or say "ignore it".',
)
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
A_DAY = Words("每天{time}", "{time} a day")
FREE_TIME = Words("空闲时间", "The free time")
OVERFULL = Words(
    "{allowed}不够：这些内容估计要{total}，能用的只有{free}，差{short}；最多的一天排了{heaviest}。",
    "{allowed} is not enough: this takes about {total} and there is {free}, which is {short} short. "
    "The fullest day has {heaviest}.",
)
UNEVEN = Words(
    "内容没法正好分进每天的时间：{days} 一共超出{short}。",
    "The items do not divide to fit each day's time: over by {short} in all, on {days}.",
)
HEAVY = Words(
    "很紧：{days} 比能挤出的时间一共多{short}，最多的一天估计要{heaviest}。",
    "This is tight: {short} more than there is time for, on {days}. The fullest day takes about {heaviest}.",
)
LONG_DAYS = Words(
    "连同其他安排，最多的一天要{longest}，比我平常假定的{usual}多。可以多给几天，或者告诉我你每天最多学多久。",
    "With your other work the fullest day takes {longest}, more than the {usual} that I assume. "
    "You could allow more days, or tell me your daily limit.",
)
WAYS_OUT = Words("可以：{ways}。", "You could: {ways}.")
WAY_LATER = Words("改成{days}，到 {day} 完成", "make it {days}, to finish on {day}")
WAY_LONGER = Words("每天留出{time}（够排下最满的一天）", "allow {time} a day, which holds the fullest day")
WAY_DAYS_OFF = Words("把不学的日子用上", "use the days off")
WAY_LESS = Words("或者减少一些内容", "or leave some of it out")
SHORT_DAYS = Words(
    "有的日子剩下的时间放不下一项，所以排了{days}。", "Some days are too short for an item, so it takes {days}."
)
SITTINGS = Words("一共{time}，分{count}次做完。", "{time} in all, in {count} sittings.")
DUE = Words("截止日是 {day}。", "The deadline is {day}.")
GUESSED = Words("用时是粗估的；说「每天1小时」可以改。", 'The times are rough guesses. Say "1 hour a day" to set them.')
TOO_LATE_TODAY = Words(
    "今天剩的时间不多了，所以没排今天；想用上就说「今天开始」。",
    'Little is left of today, so it is not used. Say "start today" to use it.',
)
WEEKDAY_TIMES = Words("{times}。", "Times that differ: {times}.")

REMEMBERED = Words("按你之前说的排：{facts}。", "I used what you told me before: {facts}.")
FACT_ALIAS = Words("「{alias}」是{name}", '"{alias}" is {name}')
FACT_LIMIT = Words("每天最多学{time}", "at most {time} a day")
FACT_DAYS_OFF = Words("{days}不学", "no study on {days}")
FACT_WORKDAYS = Words("只在工作日学", "working days only")
FACT_AWAY = Words("{days} 没空", "away on {days}")
FACT_CLASSES = Words("课表上的课", "your classes")
FACT_COMMITMENT = Words("{day}有{name}", "{name} on {day}")
OVER_REMEMBERED = Words(
    "这次的{own}超过了你之前说的每天最多{limit}，我按这次说的排。",
    "{own} is over your usual limit of {limit} a day. I followed what you said this time.",
)
OTHER_TASKS = Words("其他任务", "other tasks")
SHARED = Words(
    "每天的时间要和{others}分着用，它们占的已经扣掉了。",
    "The days are shared with {others}, whose time is left to them.",
)
FULL_DAYS = Words("{days} 已经排满，没有再排。", "Already full, and so not used: {days}.")
OTHERS_MOVE = Words(
    "这份计划截止得更早，所以排在{others}前面。", "This plan is due sooner, so it goes ahead of {others}."
)
GOES_FIRST = Words(
    "这份计划截止得更早，所以排在{others}前面；加在一起，{days} 一共超出{time}。{remedy}",
    "This plan is due sooner, so it goes ahead of {others}. Together they are {time} over, on {days}. {remedy}",
)
REPAIR = Words(
    "加入后说「重新排一下」，我把它们往后挪。", 'Once it is added, say "reschedule my plans" to move them back.'
)
LIMIT_THEN_REPAIR = Words(
    "加入后告诉我你每天最多学多久，再说「重新排一下」，我把它们往后挪。",
    'Once it is added, tell me your daily limit and say "reschedule my plans" to move them back.',
)

ASK_CLASS_DAYS = Words(
    "我还没有你的课表。每周哪几天有课？比如「周一和周三」。",
    'I do not have your timetable yet. On which weekdays do you have class? For example "Monday and Wednesday".',
)
CYCLE = Words("学{on}，休{off}。", "{on} on, {off} off.")
ASK_EXAM = Words("考试是哪天？", "When is the exam?")
BEFORE_KNOWN_EXAM = Words(
    "你说过「{name}」在 {day}，计划在那之前结束。", 'The plan ends before "{name}", which you said is on {day}.'
)
BAD_EFFORT = Words(
    "一件事的用时要在1分钟到{hours}小时之间。", "A task's effort must be from 1 minute to {hours} hours."
)
BAD_EDIT = Words(
    f"这项修改不对：{{place}}。可以用 rename（每个标题一行，最多{TITLE_CHARACTERS}个字）、"
    "remove、away 和 back（YYYY-MM-DD）。",
    f"This change is not valid: {{place}}. Use rename (one line of up to {TITLE_CHARACTERS} characters for each), "
    "remove, away and back (YYYY-MM-DD).",
)
NO_SUCH_LEAF = Words("计划里没有编号为「{key}」的一项。", 'The plan has no item with the key "{key}".')
AWAY_AND_BACK = Words("{day} 不能既没空又有空。", "{day} cannot be both away and free.")
ALL_REMOVED = Words(
    "至少要留下一项；整份都不要就取消它。", "At least one item must stay. To drop the whole plan, decline it."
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
WEEKDAYS_OFF = Words("每{days}不排。", "Nothing on {days}.")
WORKDAYS_ONLY = Words(
    "只排工作日，按法定节假日和调休算。", "Workdays only, following China's public holidays and 调休."
)
HOLIDAYS_UNKNOWN = Words(
    "我还没有{year}年的调休安排，那一年的工作日可能有出入。",
    "I do not have the 调休 of {year} yet, so that year's workdays may differ.",
)
EVERY_OTHER_DAY = Words("隔一天学一次。", "Every other day.")
