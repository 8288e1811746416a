"""Which figure a clause asks for, and over which periods."""

from typing import get_args

from guanjia.agents.language.questions.requests import AskLedger, Measure, Unit
from guanjia.agents.language.questions.subjects import KINDS
from guanjia.agents.language.questions.tagging import Tagged

UNITS: tuple[Unit, ...] = get_args(Unit)
MEASURES = (
    "breakdown",
    "list",
    "average",
    "compare",
    "trend",
    "most",
    "least",
    "streak",
    "summary",
    "review",
    "latest",
)
_RATES = ("一天", "一周", "一个月", "a day", "a week", "a month", "per day", "per week", "per month")


def dated(clause: Tagged, asked: AskLedger) -> AskLedger:
    """In 比上周多吗 the period is only what the other is held against."""
    quoted = [clause.quote(stretch) for stretch in clause.stretches]
    if len(quoted) == 1 and clause.has("compare"):
        start = clause.stretches[0].span[0]
        if any(not clause.text[word.end : start].strip() for word in clause.having("than") if word.end <= start):
            return asked.model_copy(update={"against": quoted[0]})
    return asked.model_copy(update={"periods": quoted, "against": ""}) if quoted else asked


def measured(clause: Tagged, asked: AskLedger) -> AskLedger:
    per = next((unit for unit in UNITS if clause.has(unit)), None)
    measure = _measure(clause, asked, per)
    if measure is None:
        return asked
    order = "largest" if clause.has("most") else "smallest" if clause.has("least") else "newest"
    limit = clause.limit or (1 if clause.has("latest", "most", "least") and not clause.has("list") else None)
    asked.year_on_year = clause.has("year_on_year")
    bounds = {"least_fen": clause.least_fen, "most_fen": clause.most_fen}
    asked.against = asked.against if measure == "compare" else ""
    return asked.model_copy(update={"measure": measure, "per": per, "order": order, "limit": limit, **bounds})


def _measure(clause: Tagged, asked: AskLedger, per: Unit | None) -> Measure | None:
    is_extreme, is_money = clause.has("most", "least"), asked.book == "money"
    rules: tuple[tuple[Measure, bool], ...] = (
        ("budget", is_money and clause.has("budget", "left") and asked.side != "refund"),
        ("rest", clause.has("except") and bool(asked.subjects)),
        (
            "streak",
            not is_money
            and clause.has("streak")
            and not (asked.periods and clause.says("打卡") and clause.says("多久")),
        ),
        ("list", clause.has("latest", "bound")),
        ("peak", is_extreme and per is not None),
        ("list", is_extreme and clause.has("single") and not clause.has("breakdown")),
        ("breakdown", is_extreme and len(asked.subjects) < 2),
        ("average", clause.has("average") or clause.says(*_RATES)),
        ("compare", clause.has("compare") and len(asked.subjects) < 2 and not clause.has("trend")),
        ("trend", clause.has("trend") or (per is not None and not clause.has("review", "summary"))),
        (
            "total",
            len(asked.subjects) > 1
            or (clause.says("占", "占比", "比例", "share", "percentage") and bool(asked.subjects)),
        ),
        ("breakdown", clause.has("breakdown") and not (asked.subjects and clause.says("方面"))),
        ("breakdown", clause.says("怎么把")),
        ("breakdown", clause.has("which") and clause.has("spend") and _asks_on_what(clause)),
        ("list", clause.has("list") or (clause.has("which") and _asks_what_was_done(clause))),
        ("list", clause.has("looks") and clause.says("expenses")),
        ("summary", clause.has("summary", "review", "how") or (clause.has("accounts") and not clause.has("amount"))),
        ("total", clause.has("amount", "sum")),
    )
    return next((measure for measure, holds in rules if holds), None)


def _asks_on_what(clause: Tagged) -> bool:
    return clause.says("花在", "花到") or (clause.says("on") and not clause.has("subject", "unknown"))


def _asks_what_was_done(clause: Tagged) -> bool:
    """买了什么, and not "what's my spending"."""
    return not clause.text.isascii() or clause.has("buy") or (clause.has(*KINDS) and not clause.has("time", "length"))
