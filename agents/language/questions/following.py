"""Parts of a question, whose other parts are those of the last one."""

from guanjia.agents.language.matching import Fit
from guanjia.agents.language.questions.measures import MEASURES, UNITS, dated, measured
from guanjia.agents.language.questions.mood import corrects
from guanjia.agents.language.questions.requests import AskLedger, Book
from guanjia.agents.language.questions.subjects import KINDS, MONEY, side_of, subjects_of
from guanjia.agents.language.questions.tagging import IDLE, Tagged
from guanjia.agents.language.scene import Scene
from guanjia.core.patterns import regex

_ELLIPTIC = (
    *("呢", "嘞", "喃", "咧", "我是问", "我问的是", "换成", "只看", "只算", "其中", "里面"),
    *("what about", "how about", "just", "only", "of that"),
)
_EVERYTHING = ("总共", "一共", "总的", "全部", "总体", "total", "overall", "in total")
_COUNTS_DAYS = regex("(?:几|多少)天|how many (?:days|weeks)")


def follows_on(clause: Tagged, book: Book | None, scene: Scene) -> bool:
    """那吃饭呢, 上个月呢, 明细, 平均每天多少: a part of a question, whose other parts are the last one's."""
    if corrects(clause):
        return False
    is_a_part = clause.says("其中", "里面", "of that") and not clause.has(*MONEY)
    if (
        not is_a_part
        and clause.has("amount")
        and (clause.has(*MONEY, "time", *KINDS) or _COUNTS_DAYS.search(clause.text))
    ):
        return False
    if clause.says(*_ELLIPTIC):
        return (bool(clause.stretches) or not clause.only(*IDLE)) and _names_one_thing(clause, scene)
    is_whole = book is not None and clause.has(*MONEY, "length") and not clause.has("again")
    if is_whole or clause.has("unknown", "how", "review", "uses", "does", "buy", "when") or _is_small_talk(clause):
        return False
    if clause.has("subject", *KINDS, *MONEY):
        is_fragment = clause.only("subject", *KINDS, *MONEY, "again", "asks", "amount") or clause.says(
            "on", "for", "的"
        )
        return is_fragment and clause.has("again", "amount", "asks")
    if clause.has("left"):
        return clause.has("amount")
    return (clause.has(*MEASURES, *UNITS) and not clause.says("那个", "这个")) or (
        bool(clause.stretches) and _only_shifts(clause)
    )


def _only_shifts(clause: Tagged) -> bool:
    """再看看上个月的, ok and last week. A day that could be to come may as well ask for its tasks."""
    if clause.only("again", "asks", "amount", "past", "looks"):
        return True
    is_going_on = clause.has("again") or clause.says("再", "也", "的")
    return is_going_on and clause.only(*IDLE, "amount", "looks") and not clause.says("有", "do", "have")


def _names_one_thing(clause: Tagged, scene: Scene) -> bool:
    """猫粮呢 goes on from the last question, and 六级报名呢 has turned to a task."""
    unknown = clause.having("unknown")
    is_alone = len(clause.having("unknown", "subject")) == 1
    return not clause.has("csv") and (not unknown or (is_alone and scene.fit(unknown[0].text) == Fit.NONE))


def _is_small_talk(clause: Tagged) -> bool:
    """还是算了吧, or what day it is."""
    return (clause.says("了") or clause.has("day")) and not clause.has("amount", "most", "least", "average", "again")


def followed(clause: Tagged, scene: Scene, before: AskLedger, book: Book) -> AskLedger:
    if before.book == "money" and not clause.has("time", "length", "reading", "exercise"):
        book = "money"  # after a question about money, 学习 is a category
    asked = (
        before.model_copy(update={"offset": 0}) if book == before.book else AskLedger(book=book, periods=before.periods)
    )
    asked.side = side_of(clause) or ("expense" if clause.has(*KINDS) else before.side)
    subjects = subjects_of(clause, book, asked.side, scene)
    if subjects or asked.side != before.side or clause.says(*_EVERYTHING):
        asked.subjects = subjects
    if (subjects and asked.measure in ("breakdown", "summary")) or (clause.stretches and asked.measure == "compare"):
        asked.measure = "total"
    return measured(clause, dated(clause, asked))
