"""An import in words: before it is written, and after."""

from collections.abc import Iterator
from datetime import date

from guanjia.agents.replies.tasks import bulleted, joined, line_of, verbatim
from guanjia.core.calendar import day_words
from guanjia.core.categories import category_words
from guanjia.core.imports import Merge, Outcome, Remainder
from guanjia.core.ledger import to_amount
from guanjia.core.operations import Json
from guanjia.core.records import Task
from guanjia.core.words import Words

_SOURCES = {
    "wechat": Words("微信支付账单", "WeChat Pay bill"),
    "alipay": Words("支付宝账单", "Alipay bill"),
    "transactions": Words("收支表", "list of transactions"),
    "activities": Words("时间记录表", "list of activities"),
    "tasks": Words("任务清单", "task list"),
}
_UNITS = {"tasks": ("项任务", "task", "tasks"), "activities": ("条时间记录", "activity", "activities")}
_MONEY_UNIT = ("笔账目", "transaction", "transactions")
_CATEGORIES_SHOWN = 12
_KINDS = {"expense": Words("支出", "spent"), "refund": Words("退款", "refunded"), "income": Words("收入", "received")}
_STATUSES = {"pending": Words("待办 {count} 项", "{count} to do"), "done": Words("已完成 {count} 项", "{count} done")}

_WOULD_ADD = Words("{source}「{name}」，将导入 {rows}{period}：", "The {source} “{name}” would add {rows}{period}:")
_ADDS_NONE = Words("{source}「{name}」里没有新的记录。", "The {source} “{name}” has nothing new.")
_ADDED = Words("已从{source}导入 {rows}{period}：", "Imported {rows} from the {source}{period}:")
_NET = Words("扣除退款后支出 {amount} 元", "¥{amount} spent, less refunds")
_MERGES = Words(
    "有 {count} 笔和你记过的日期、金额都一样，将合并，不重复计入（如果不是同一笔，说「不合并」或「第1笔不合并」）：",
    "{count} matched what you typed in day and amount, and would be merged rather than counted twice "
    "(if they differ, say “don't merge” or “don't merge 1”):",
)
_MORE = Words("……另有 {count} 笔", "…and {count} more")
_MERGED = Words(
    "{count} 笔和你记过的合并了，没有重复计入。", "{count} merged with what you had typed, and counted once."
)
_KNOWN = Words("{count} 行已经有了", "{count} already there")
_DELETED = Words("{count} 行导入过又被你删掉了", "{count} imported before and since deleted")
_RESTORING = Words("（要找回就说「删掉的也导入」）", " (say “include the deleted ones” to get them back)")
_LEFT_OUT = {
    "own_accounts": Words(
        "{count} 行是自己账户间的转账等，不计收支", "{count} neutral, such as moves between your accounts"
    ),
    "unpaid": Words("{count} 行没有实际收付款", "{count} in which no money moved"),
}
_SKIPPED = Words("跳过：{reasons}。", "Skipped: {reasons}.")
_UNREADABLE = Words("有 {count} 行读不了，不会导入：", "{count} could not be read, and will not be imported:")
_LINE = Words("第 {line} 行：{cause}", "line {line}: {cause}")
_OTHER_LINES = Words("还有第 {lines} 行", "also lines {lines}")
_UNNAMED_LINES = Words("以及后面的 {count} 行", "and {count} further on")


def preview(name: str, outcome: Outcome, remainder: Remainder, today: date) -> Words:
    source = _SOURCES[outcome.source]
    heading = _WOULD_ADD.format(source=source, name=name, rows=_rows(outcome), period=_period(outcome, today))
    lines = [*_totals(outcome), *_examples(outcome, today)]
    parts = [bulleted(heading, lines) if outcome.added else _ADDS_NONE.format(source=source, name=name)]
    parts += [_merges(outcome, today)] if outcome.merged else []
    return joined([*parts, *told_remainder(remainder, _skipped(outcome))], "\n\n")


def receipt(outcome: Outcome, today: date) -> list[Words]:
    heading = _ADDED.format(source=_SOURCES[outcome.source], rows=_rows(outcome), period=_period(outcome, today))
    added = [bulleted(heading, _totals(outcome))] if outcome.added else []
    return added + [_MERGED.format(count=outcome.merged)] * bool(outcome.merged)


def told_remainder(remainder: Remainder, skipped: list[Words] | None = None) -> list[Words]:
    reasons = [*(skipped or []), *(_LEFT_OUT[why].format(count=count) for why, count in remainder.left_out.items())]
    parts = [_SKIPPED.format(reasons=joined(reasons, "；", "; "))] if reasons else []
    parts += [bulleted(_UNREADABLE.format(count=remainder.unreadable), _problems(remainder))] * bool(
        remainder.unreadable
    )
    return parts + remainder.remarks


def already_there(count: int) -> list[Words]:
    return [_KNOWN.format(count=count)] if count else []


def _skipped(outcome: Outcome) -> list[Words]:
    hint = [_RESTORING] if outcome.added or outcome.merged else []
    deleted = joined([_DELETED.format(count=outcome.deleted), *hint], "")
    return already_there(outcome.known) + [deleted] * bool(outcome.deleted)


def _problems(remainder: Remainder) -> Iterator[Words]:
    yield from (_LINE.format(line=problem.line, cause=problem.cause) for problem in remainder.problems)
    if others := remainder.bad_lines[len(remainder.problems) :]:
        yield _OTHER_LINES.format(lines=joined(map(verbatim, _runs(others)), "、", ", "))
    if unnamed := remainder.unreadable - len(remainder.bad_lines):
        yield _UNNAMED_LINES.format(count=unnamed)


def _runs(lines: list[int]) -> Iterator[str]:
    """3, 7–9."""
    known = set(lines)
    firsts, lasts = ([line for line in sorted(known) if line + step not in known] for step in (-1, 1))
    return (str(first) if first == last else f"{first}–{last}" for first, last in zip(firsts, lasts, strict=True))


def _rows(outcome: Outcome) -> Words:
    zh, one, several = _UNITS.get(outcome.source, _MONEY_UNIT)
    return Words(f"{outcome.added} {zh}", f"{outcome.added} {one if outcome.added == 1 else several}")


def _period(outcome: Outcome, today: date) -> Words:
    days = [day_words(day, today) for day in dict.fromkeys((outcome.first_day, outcome.last_day)) if day]
    return Words("（{days}）", " ({days})").format(days=joined(days, " 至 ", " to ")) if days else verbatim("")


def _totals(outcome: Outcome) -> list[Words]:
    totals = outcome.totals
    if outcome.source == "tasks":
        return [joined((_STATUSES[status].format(count=count) for status, count in totals.items()), "，", ", ")]
    if outcome.source == "activities":
        return [joined((_time(kind, minutes) for kind, minutes in totals.items()), "，", ", ")]
    sums = [_money(kind, totals[kind]) for kind in _KINDS if kind in totals]
    if "refund" in totals and "expense" in totals:
        sums.append(_NET.format(amount=to_amount(totals["expense"] - totals["refund"])))
    shares = [
        joined([category_words(name), verbatim(to_amount(fen))], " ") for name, fen in outcome.by_category.items()
    ]
    return [joined(sums, "，", "; "), *[joined(shares[:_CATEGORIES_SHOWN], " · ")] * bool(shares)]


def _money(kind: str, fen: int) -> Words:
    return Words("{kind} {amount} 元", "¥{amount} {kind}").format(kind=_KINDS[kind], amount=to_amount(fen))


def _time(kind: str, minutes: int) -> Words:
    return Words("{kind} {minutes} 分钟", "{kind} {minutes} min").format(kind=category_words(kind), minutes=minutes)


def _examples(outcome: Outcome, today: date) -> list[Words]:
    rest = outcome.added - len(outcome.sample)
    more = Words("……另有 {count} 行", "…and {count} more").format(count=rest)
    return [_example(row, today) for row in outcome.sample] + [more] * bool(rest)


def _example(row: Json, today: date) -> Words:
    if "title" in row:
        line = line_of(Task.model_validate(row | {"id": 0, "created_at": today}), today)
        return Words(line.zh.removeprefix("#0 "), line.en.removeprefix("#0 "))  # it has no id yet
    what = [_time(row["kind"], row["minutes"])] if "minutes" in row else [_money(row["kind"], row["fen"])]
    what += [category_words(row["category"])] if "category" in row else []
    text = row.get("note") or row.get("subject")
    return joined(
        [day_words(date.fromisoformat(row["date"]), today), *what, *[verbatim(text or "")] * bool(text)], " · "
    )


def _merges(outcome: Outcome, today: date) -> Words:
    lines = [_merge(place, merge, today) for place, merge in enumerate(outcome.merges, 1)]
    rest = outcome.merged - len(lines)
    return joined([_MERGES.format(count=outcome.merged), *lines, *[_MORE.format(count=rest)] * bool(rest)], "\n")


def _merge(place: int, merge: Merge, today: date) -> Words:
    line = Words("{place}. {day} · {amount} 元 · {typed} ↔ {billed}", "{place}. {day} · ¥{amount} · {typed} ↔ {billed}")
    texts = {"typed": merge.typed, "billed": merge.billed}
    return line.format(place=place, day=day_words(merge.date, today), amount=to_amount(merge.fen), **texts)
