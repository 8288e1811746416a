"""Records one by one: a page of them, or a file."""

from datetime import date

from guanjia.agents.desks.questions.slices import ALL_TIME, Slice, period_said
from guanjia.agents.desks.questions.wording import duration, many, yuan
from guanjia.agents.language.questions.requests import AskLedger, ExportLedger, Subject
from guanjia.agents.replies.paging import Page
from guanjia.agents.replies.tasks import joined, verbatim
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.unsettled import Unsettled
from guanjia.core.calendar import day_words
from guanjia.core.categories import category_words
from guanjia.core.ledger import Activity, Transaction, to_amount, to_fen
from guanjia.core.limits import ROWS_PER_REPLY
from guanjia.core.operations import Json, RecordRef
from guanjia.core.words import Words

_RECORDS = {"money": ("transactions", "transaction"), "time": ("activities", "activity")}
_KINDS = {"expense": Words("支出", "spent"), "income": Words("收入", "received"), "refund": Words("退款", "refunded")}
_ORDERS = {
    "newest": Words("最近的 {count}", "the latest {count}"),
    "largest": Words("最大的 {count}", "the largest {count}"),
    "smallest": Words("最小的 {count}", "the smallest {count}"),
}
_ALL = Words("{heading}，共 {count}，{sums}：", "{heading}: {count}, {sums}")
_SOME = Words("{heading}，{total}里{which}：", "{heading}, {which} of {total}:")
_NOTHING = Words("{heading}：没有记录。", "{heading}: nothing is recorded.")
_EXPORTED = Words("已导出 {count}（{heading}）到：\n{path}", "Exported {count} ({heading}) to:\n{path}")
_ONLY_CSV = Words(
    "账目和时间记录只能导出为 CSV（Excel 可以直接打开），不支持 {format}。",
    "Transactions and activities are exported only as CSV, which Excel opens, and not as {format}.",
)


async def page(part: Slice, asked: AskLedger) -> list[Words]:
    plural, kind = _RECORDS[part.book]
    filters = part.row_filters | (_bounds(asked) if part.is_money else {})
    size = min((asked.limit or asked.offset + ROWS_PER_REPLY) - asked.offset, ROWS_PER_REPLY)
    found = await part.tools.call(f"list_{plural}", **filters, order=asked.order, limit=size, offset=asked.offset)
    rows, total = found[plural], found["total"]
    if not rows:
        return [_NOTHING.format(heading=_heading(part, asked))]
    shown = Page(asked.offset, len(rows), min(total, asked.limit or total))
    part.tools.work.speak_of([RecordRef(kind=kind, id=row["id"]) for row in rows], shown.following(asked))
    lines = [joined([verbatim("-"), _line(part, row)], " ") for row in rows]
    return [await _opening(part, asked, filters, total), *lines, *shown.footer]


def _bounds(asked: AskLedger) -> Json:
    bounds = {"min_amount": asked.least_fen, "max_amount": asked.most_fen}
    return {name: to_amount(fen) for name, fen in bounds.items() if fen is not None}


def _heading(part: Slice, asked: AskLedger | None = None) -> Words:
    is_all = part.is_whole and (part.side == "balance" or not part.is_money)
    what = (
        (Words("账目", "transactions") if part.is_money else Words("时间记录", "activities")) if is_all else part.what
    )
    bounds = zip("≥≤", (asked.least_fen, asked.most_fen) if asked else (None, None), strict=True)
    limits = [joined([verbatim(sign), yuan(fen)], " ") for sign, fen in bounds if fen is not None]
    return joined([part.when, what, *limits], " ", ", ")


async def _opening(part: Slice, asked: AskLedger, filters: Json, total: int) -> Words:
    heading = _heading(part, asked)
    if asked.limit and asked.limit < total:
        which = _ORDERS[asked.order].format(count=part.counted(asked.limit))
        return _SOME.format(heading=heading, total=part.counted(total), which=which)
    sums = await part.tools.quietly(f"summarize_{part.book}", **filters)
    return _ALL.format(
        heading=heading, count=part.counted(total), sums=_sums(sums) if part.is_money else duration(sums["minutes"])
    )


def _sums(sums: Json) -> Words:
    """Of the rows as listed, so refunds stand beside spending."""
    refunds = to_fen(sums["refunds"])
    fen = {"expense": to_fen(sums["expense"]) + refunds, "income": to_fen(sums["income"]), "refund": refunds}
    return joined((joined([_KINDS[kind], yuan(value)], " ") for kind, value in fen.items() if value), "，", ", ")


def _line(part: Slice, row: Json) -> Words:
    if part.is_money:
        money = Transaction.model_validate(row)
        size = joined([_KINDS[money.kind], yuan(money.fen)], " ")
        parts = [size, category_words(money.category), *map(verbatim, filter(None, (money.counterparty, money.note)))]
        return joined([_dated(money, part.today), *parts], " · ")
    time = Activity.model_validate(row)
    parts = [duration(time.minutes), category_words(time.kind), *[verbatim(time.subject)] * bool(time.subject)]
    return joined([_dated(time, part.today), *parts], " · ")


def _dated(record: Transaction | Activity, today: date) -> Words:
    return joined(
        [verbatim(f"#{record.id}"), day_words(record.date, today), *[verbatim(record.time or "")] * bool(record.time)],
        " ",
    )


async def export(tools: Tools, request: ExportLedger) -> None:
    if request.other_format:
        raise Unsettled("rejected", _ONLY_CSV.format(format=request.other_format.upper()))
    period = period_said(tools.work, request.period) if request.period else ALL_TIME
    for book in request.books:
        part = Slice(tools, book, request.side, period, request.subject or Subject())
        saved = await tools.call(f"export_{_RECORDS[book][0]}", **part.row_filters)
        tools.work.tell(
            _EXPORTED.format(count=many(saved["count"], "条", "row"), heading=_heading(part), path=saved["path"])
        )
