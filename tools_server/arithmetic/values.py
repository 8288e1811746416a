"""Numbers that know whether they are exact. Each is kept small, so no step on them takes long."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from guanjia.core.errors import ToolError
from guanjia.core.words import Words

MOST_DIGITS = 1_000
WORKING_DIGITS = 60  # of a value that no fraction can hold

_LARGEST = 10**MOST_DIGITS
_EXACT_PLACES = 30
_ROUNDED_PLACES = 10
_SHORT_FRACTION = 10**9

_OUT_OF_RANGE = Words(
    "这个数太大或太小了，超过了 {most} 位，算不了。",
    "That number is too large or too small: it has over {most} digits.",
)


@dataclass(frozen=True)
class Value:
    number: Fraction
    exact: bool = True


def refused(words: Words) -> ToolError:
    return ToolError("bad_arguments", words, argument="expression")


def out_of_range() -> ToolError:
    return refused(_OUT_OF_RANGE.format(most=MOST_DIGITS))


def working(digits: int = WORKING_DIGITS) -> Context:
    return Context(prec=digits, rounding=ROUND_HALF_UP)


def approximate(number: Fraction, digits: int = WORKING_DIGITS) -> Decimal:
    return working(digits).divide(number.numerator, number.denominator)


def derived(number: Fraction | Decimal | int, *sources: Value, exact: bool = True) -> Value:
    """A result, which is exact only if all that it came from was."""
    number = Fraction(number)
    if abs(number) >= _LARGEST or 0 < abs(number) * _LARGEST < 1:
        raise out_of_range()
    if number.denominator > _LARGEST:
        return Value(Fraction(approximate(number)), exact=False)
    return Value(number, exact and all(source.exact for source in sources))


def rounded(number: Fraction, places: int) -> Fraction:
    """Halves go away from zero, as at school."""
    scale = Fraction(10) ** places
    return int(number * scale + Fraction(1 if number > 0 else -1, 2)) / scale


def as_decimal(value: Value) -> tuple[str, bool]:
    """The value in plain digits, and whether they are all of it."""
    number = value.number
    if value.exact and rounded(number, _EXACT_PLACES) == number:
        return _plain(number), True
    if abs(number) < 1:
        return _plain(Fraction(approximate(number, _ROUNDED_PLACES))), False
    if not value.exact and abs(number) > 10**_EXACT_PLACES:  # its last digits are not known
        return f"{approximate(number, _ROUNDED_PLACES):e}", False
    return _plain(rounded(number, _ROUNDED_PLACES)), False


def as_short_fraction(value: Value) -> str | None:
    is_short = max(abs(value.number.numerator), value.number.denominator) < _SHORT_FRACTION
    return str(value.number) if value.exact and is_short else None


def _plain(number: Fraction) -> str:
    return f"{approximate(number, 2 * MOST_DIGITS):f}"
