"""Whether a clause asks about the records at all."""

from guanjia.agents.language.matching import Fit
from guanjia.agents.language.questions.measures import MEASURES, UNITS
from guanjia.agents.language.questions.requests import Book
from guanjia.agents.language.questions.subjects import KINDS, MONEY, ends_in_a_fee, queries_a_period
from guanjia.agents.language.questions.tagging import Tagged
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.times import find_durations
from guanjia.core.patterns import regex

_MOST_UNKNOWN_LETTERS, _MOST_UNKNOWN_WORDS = 10, 2
_TELLING = (
    "了",
    "过",
    "花",
    "花钱",
    "付",
    "充",
    "剁手",
    "赚",
    "挣",
    "收",
    "收到",
    "到账",
    "领",
    "退",
    "记账",
    "记帐",
    "pay",
    "paid",
)
_NUMBER = regex("[0-9]|[一二两三四五六七八九十百千万]{2}|^[一二两三四五六七八九十半]$")
_HANDS_IN = regex("之?前?[要得]?提?交(?![了过的通])")
_DONE_HOW_MUCH = regex("了(?:多少|多久|多长|几)")
_CORRECTS = regex(
    "[这那](?:一?[笔个条])?(?:不?是|算)|应该是|(?:类别|分类)[换改算]|记一?[个笔下]账|[看对查翻]了一?下?.{0,4}账"
    "|(?:that|it)(?:'s| is| was) "
    "|^(?:请|帮我|麻烦)*(?:记录|登记|录入|补录)(?:一[下笔条次]|:|运动|学习|阅读|支出|收入|退款|消费)"
)
_HEADS_A_REPORT = regex(r"(?:[今昨]日|本[周月]|上月)(?:学习|阅读|运动)\W*")
_IN_COMPANY = ("和", "跟", "与", "给", "请", "陪", "with ", "with my ", "on my ")
_VAGUE = regex("好几|好多|很多|[十百]几|几[十百千万]|几.{1,4}就|没(?:花|学)?多[少久]|多少有")


def is_foreign(clause: Tagged, scene: Scene) -> bool:
    """A number makes it a record or a sum, and a day to come makes it a task."""
    unknown = [word.text for word in clause.having("unknown") if "pursuit" not in word.senses]
    letters = sum(len(text.split()) * 3 if text.isascii() else len(text) for text in unknown)
    is_wordy = letters > _MOST_UNKNOWN_LETTERS or len(unknown) > _MOST_UNKNOWN_WORDS
    is_not_ours = clause.has("foreign") or _is_yet_to_happen(clause) or _is_of_others(clause)
    ahead = [stretch for stretch in clause.stretches if stretch.exists and stretch.start > scene.today]
    is_of_a_budget_ahead = clause.has("budget") and clause.has("amount")
    return is_not_ours or bool(ahead and not is_of_a_budget_ahead) or is_wordy or any(map(_NUMBER.search, unknown))


def _is_yet_to_happen(clause: Tagged) -> bool:
    is_past = _DONE_HOW_MUCH.search(clause.text) is not None
    return clause.has("modal") and not (
        is_past or clause.has("export", "looks") or clause.says("预算", "超支", "超预算")
    )


def _is_of_others(clause: Tagged) -> bool:
    return any(not clause.text[: word.start].endswith(_IN_COMPANY) for word in clause.having("others"))


def could_be_a_task(clause: Tagged) -> bool:
    """周五统计一下开销."""
    is_question = clause.has("amount", "asks", "which", "how") or any(
        word.start < clause.stretches[0].span[0] for word in clause.words
    )
    return (
        not is_question and clause.stretches[0].could_be_ahead and clause.has("works_out", "review", "export", "looks")
    )


def _hands_something_in(clause: Tagged) -> bool:
    """周四交财务报表分析 has only the words of a report on money."""
    is_dated = any(_HANDS_IN.match(clause.text, stretch.span[1]) for stretch in clause.stretches)
    return is_dated and not clause.has("amount", "asks", "which", "how", "looks")


def corrects(clause: Tagged) -> bool:
    """那是收入 and 看了下账单 tell, though all their words could ask."""
    return bool(_CORRECTS.search(clause.text)) and not clause.has("amount", "asks", "which", "how")


def is_asked(clause: Tagged, book: Book, scene: Scene) -> bool:
    if corrects(clause) or _hands_something_in(clause):
        return False
    if (clause.stretches and could_be_a_task(clause)) or (
        clause.has("when") and not clause.has("latest", "most", "least")
    ):
        return False
    if book == "time" and not _looks_back(clause):
        return False
    if clause.has("amount"):
        return not _is_vague(clause)
    if is_asked_in_other_words(clause, scene) or (clause.has("pursuit") and clause.words[-1].senses & {"time"}):
        return True
    if clause.has("unknown"):
        return (
            clause.has("looks", "most", "latest") and clause.has(*MONEY, "length") and not names_a_task(clause, scene)
        )
    if names_a_task(clause, scene):
        return False
    return _asks_without_a_number(clause, book) or _is_a_heading(clause)


def is_asked_in_other_words(clause: Tagged, scene: Scene) -> bool:
    """这个月收支平衡吗: plainly a question of the records, whatever its unknown words mean."""
    is_put = clause.has("asks", "how") and not clause.has("amount", "looks", "most", "latest")
    is_of_the_past = bool(clause.stretches) or clause.has("past", "budget")
    is_of_records = clause.has(*MONEY, "length") or (clause.has(*KINDS) and bool(clause.stretches))
    return clause.has("unknown") and is_put and is_of_the_past and is_of_records and not names_a_task(clause, scene)


def _is_vague(clause: Tagged) -> bool:
    """The 几 of 花了好几百 and of 学了几个小时就累了 asks nothing."""
    return _VAGUE.search(clause.text) is not None and not clause.says("是不是", "吗")


def _looks_back(clause: Tagged) -> bool:
    """学英语多久能过四级 asks for advice."""
    is_past = clause.has(
        "past", "length", "list", "streak", "latest", "average", "most", "summary", "trend", "breakdown"
    )
    return (is_past or bool(clause.stretches)) and not clause.has("left")


def names_a_task(clause: Tagged, scene: Scene) -> bool:
    """今天跑步了吗, with 跑步 on the list."""
    named = clause.having("subject", "unknown", "accounts", *KINDS)
    is_of_records = clause.has("spend", "length", "streak", "list") and not clause.says("pay", "paid", "付", "充")
    return not is_of_records and any(scene.fit(word.text) > Fit.NONE for word in named)


def _asks_without_a_number(clause: Tagged, book: Book) -> bool:
    if queries_a_period(clause):
        return True
    if book == "time" and not clause.has("time", "length", *MEASURES):
        return (
            (clause.has("past", "how") or clause.says("有", "没怎么"))
            and clause.has("asks", "which", "how")
            and bool(clause.stretches)
        )
    is_bare_verb = book == "time" and not clause.has("time", "length", *KINDS, "streak", "list", "latest")
    return clause.has("asks", "which", "how", "looks", "works_out", "when", "review", "most") and not is_bare_verb


def _is_a_heading(clause: Tagged) -> bool:
    """本月支出, 消费明细, study time this week. 今天花钱了 tells, and 记账 is a thing to do."""
    if clause.has("accounts") and clause.has("list") and not clause.says("了"):
        return True
    if any(length.minutes for length in find_durations(clause.text)):
        return False
    if clause.says(*_TELLING, "received", "earned", "made", "make") or clause.has("buy", "uses", "does"):
        return False
    if clause.has(*MONEY, "length"):
        return clause.has(*MEASURES, *UNITS, "left", "bound") or bool(clause.stretches) or not clause.has("subject")
    if clause.stretches and clause.has("subject") and clause.words[-1].text == "钱":
        return True
    if clause.stretches and ends_in_a_fee(clause) and clause.text.startswith("的", clause.stretches[0].span[1]):
        return clause.only("subject", "money", "filler")  # 上周的车费
    if _HEADS_A_REPORT.fullmatch(clause.text):
        return True  # 今日学习 is how a report is headed, and 今天学习 how a task is said
    if clause.has("sum") and clause.stretches and not clause.has(*KINDS):
        return True
    if clause.has("streak"):
        return clause.has("list") or clause.says("streak", "打卡天数", "连续天数")
    is_dated_total = (
        bool(clause.stretches)
        and clause.has("summary", "time")
        and clause.words[-1].senses.isdisjoint(("subject", *KINDS))
    )
    return (
        is_dated_total
        or clause.has("list", "trend", "most", "latest", "breakdown")
        or clause.says("统计", "情况", "stats")
    )
