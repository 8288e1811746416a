"""What is left to spend, and a period's money at a glance."""

from guanjia.agents.desks.questions import sums
from guanjia.agents.desks.questions.slices import Slice
from guanjia.agents.desks.questions.wording import bars, many, percent, unit_of, yuan
from guanjia.agents.language.questions.requests import AskLedger
from guanjia.agents.language.times.periods import period_of
from guanjia.agents.replies.tasks import joined
from guanjia.core.categories import category_words
from guanjia.core.ledger import BudgetStatus, to_fen
from guanjia.core.summaries import MoneySummary, MonthlySummary
from guanjia.core.words import Words

_WITHIN = Words(
    "{when}{name}预算 {amount}，已花 {spent}（{share}），还剩 {left}{pace}。",
    "{when}, {name} budget {amount}: {spent} spent ({share}), {left} left{pace}.",
)
_OVER = Words(
    "{when}{name}预算 {amount}，已花 {spent}（{share}），已超支 {left}。",
    "{when}, {name} budget {amount}: {spent} spent ({share}), {left} over.",
)
_PACE = Words("；含今天还有 {days}，每天可花 {per_day}", ". That is {per_day} a day for {days}, today included")
_NONE = Words(
    "还没有设{name}预算。说「每月{name}预算1500」就能设一个。",
    "No {name} budget is set. Say “set my monthly budget to 1500” to set one.",
)
_INCOME = Words("收入来源：{parts}。", "Income: {parts}.")


async def standing(part: Slice, asked: AskLedger) -> list[Words]:
    """Budgets are monthly, so 今天还能花多少 is answered for its month."""
    day = part.today if part.period.start <= part.today <= part.period.end else part.period.end
    month = part.during(period_of("month", day))
    summary = await _monthly(month)
    category = month.widened().subject.category if part.subject.words else part.subject.category
    if lines := [_status_line(month, status) for status in summary.budgets if category in ("", status.category)]:
        return lines
    missing = _NONE.format(name=category_words(category) if category else Words("", "monthly"))
    overall = [_status_line(month, status) for status in summary.budgets if status.category is None]
    spent = sums.total_line(month, await month.totals()) if category else sums.both_sides(month.when, _plain(summary))
    return [missing, spent, *overall]


async def summary(part: Slice, asked: AskLedger) -> list[Words]:
    if not (part.is_money and part.is_whole) or part.side in ("income", "refund"):
        return await sums.breakdown(part, asked)
    money = (await part.totals("category")).summary
    assert isinstance(money, MoneySummary)
    lines = [sums.both_sides(part.when, money), *spending_bars(money)]
    if earned := [joined([category_words(g.key), yuan(to_fen(g.income))], " ") for g in money.groups if g.income_count]:
        lines.append(_INCOME.format(parts=joined(earned, "、", ", ")))
    if unit_of(part.period) == "month" and part.tools.work.recalled.ledger.budgets:
        lines += [_status_line(part, status) for status in (await _monthly(part)).budgets]
    return lines


def spending_bars(money: MoneySummary) -> list[Words]:
    rows = [(category_words(group.key), fen) for group in money.groups if (fen := to_fen(group.expense))]
    return [bars(rows, yuan, to_fen(money.expense))] if rows else []


async def _monthly(part: Slice) -> MonthlySummary:
    return MonthlySummary.model_validate(await part.tools.call("monthly_summary", month=f"{part.period.start:%Y-%m}"))


def _plain(summary: MonthlySummary) -> MoneySummary:
    return MoneySummary.model_validate(summary.model_dump())


def _status_line(month: Slice, status: BudgetStatus) -> Words:
    amount, spent, left = map(to_fen, (status.amount, status.spent, status.left))
    days = many(status.days_left, "天", "day")
    return (_OVER if left < 0 else _WITHIN).format(
        when=month.when,
        name=category_words(status.category) if status.category else Words("总", "overall"),
        amount=yuan(amount),
        spent=yuan(spent),
        share=percent(spent, amount),
        left=yuan(abs(left)),
        pace=_PACE.format(days=days, per_day=yuan(to_fen(status.per_day))) if status.per_day else "",
    )
