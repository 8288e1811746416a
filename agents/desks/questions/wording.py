"""Figures, periods and bars as a reply shows them."""

import unicodedata
from collections.abc import Callable, Sequence
from datetime import date

from guanjia.agents.language.questions.periods import EARLIEST
from guanjia.agents.language.questions.requests import Unit
from guanjia.agents.language.times.periods import Period, period_of
from guanjia.core.calendar import day_words
from guanjia.core.ledger import to_amount
from guanjia.core.words import Language, Words

UNITS: dict[Unit, Words] = {
    "day": Words("天", "day"),
    "week": Words("周", "week"),
    "month": Words("月", "month"),
    "year": Words("年", "year"),
}

_BAR_CELLS = 20
_EIGHTHS = " ▏▎▍▌▋▊▉"
_LONGEST_LABEL = 24
_MONTHS = "January February March April May June July August September October November December"


def yuan(fen: int) -> Words:
    return Words(f"{to_amount(fen)} 元", f"{to_amount(fen)} yuan")


def minutes(count: int) -> Words:
    return Words(f"{count} 分钟", f"{count} min")


def duration(count: int) -> Words:
    """Minutes are exact, and hours are what people think in."""
    if count < 60:
        return minutes(count)
    hours, is_exact = f"{count / 60:.2f}".rstrip("0").rstrip("."), count % 3 == 0
    zh, en = (hours, hours) if is_exact else (f"约 {count / 60:.1f}", f"about {count / 60:.1f}")
    return Words(f"{count} 分钟（{zh} 小时）", f"{count} min ({en} h)")


def many(count: int, zh: str, en: str) -> Words:
    return Words(f"{count} {zh}", f"{count} {en}{'s' * (count != 1)}")


def percent(part: int, whole: int) -> str:
    return f"{part * 100 / whole:.1f}".removesuffix(".0") + "%"


def unit_of(period: Period) -> Unit | None:
    """The calendar unit that the period is exactly one of."""
    return next((unit for unit in UNITS if period_of(unit, period.start) == period), None)


def period_words(period: Period, today: date) -> Words:
    start, unit = period.start, unit_of(period)
    if start == EARLIEST:
        return Words("全部记录", "All time")
    if unit == "day":
        return day_words(start, today)
    if unit == "month":
        return Words(f"{start.year}年{start.month}月", f"{_MONTHS.split()[start.month - 1]} {start.year}")
    if unit == "year":
        return Words(f"{start.year}年", str(start.year))
    return Words("{first} 至 {last}", "{first} to {last}").format(
        first=day_words(start, today), last=day_words(period.end, today)
    )


def bars(rows: Sequence[tuple[Words, int]], figure: Callable[[int], Words], whole: int = 0) -> Words:
    """Labels and figures in columns, then the bars: consoles disagree on a block's width, so nothing follows one."""
    largest = max(value for _, value in rows)
    shares = [percent(value, whole) if whole > 0 and value > 0 else "" for _, value in rows]

    def drawn(language: Language) -> str:
        labels = _column([_cut(label[language]) for label, _ in rows], str.ljust)
        figures = _column([figure(value)[language] for _, value in rows], str.rjust)
        columns = [labels, figures, *([_column(shares, str.rjust)] if any(shares) else [])]
        lines = zip(*columns, (_bar(value, largest) for _, value in rows), strict=True)
        return "\n".join("  ".join(cells).rstrip() for cells in lines)

    return Words(drawn("zh"), drawn("en"))


def _bar(value: int, largest: int) -> str:
    full, part = divmod(max(1, value * _BAR_CELLS * 8 // largest), 8) if value > 0 else (0, 0)
    return "█" * full + _EIGHTHS[part].strip()


def _width(text: str) -> int:
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def _cut(label: str) -> str:
    while _width(label) > _LONGEST_LABEL:
        label = label.removesuffix("..")[:-1] + ".."
    return label


def _column(cells: list[str], pad: Callable[[str, int], str]) -> list[str]:
    widest = max(map(_width, cells))
    return [pad(cell, len(cell) + widest - _width(cell)) for cell in cells]
