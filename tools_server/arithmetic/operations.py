"""The operators and functions. Those that can grow fast check the size of the result before they work it out."""

import math
import statistics
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from guanjia.core.lookups import EXPRESSION_CHARACTERS
from guanjia.core.words import Words
from guanjia.tools_server.arithmetic.values import (
    MOST_DIGITS,
    WORKING_DIGITS,
    Value,
    approximate,
    derived,
    out_of_range,
    refused,
    rounded,
    working,
)

_NOISE = Fraction(1, 10 ** (WORKING_DIGITS - 10))
_LARGEST_FACTORIAL = 449  # the last with under a thousand digits
_PI = "3.14159265358979323846264338327950288419716939937510582097494"

_BY_ZERO = Words("除数不能是 0，所以算不了。", "That divides by zero, so it has no result.")
_NOT_REAL = Words("负数开偶次方没有实数结果。", "An even root of a negative number is not a real number.")
_BAD_FACTORIAL = Words("只有非负整数才有阶乘。", "Only whole numbers from 0 up have a factorial.")
_BAD_LOGARITHM = Words(
    "对数的真数和底数都要大于 0，底数不能是 1。",
    "A logarithm needs a positive number, and a positive base that is not 1.",
)


def add(left: Value, right: Value) -> Value:
    total = derived(left.number + right.number, left, right)
    is_noise = not total.exact and abs(total.number) < abs(left.number) * _NOISE  # sqrt(2)^2 - 2
    return Value(Fraction(0), exact=False) if is_noise else total


def negate(value: Value) -> Value:
    return Value(-value.number, value.exact)


def subtract(left: Value, right: Value) -> Value:
    return add(left, negate(right))


def multiply(left: Value, right: Value) -> Value:
    return derived(left.number * right.number, left, right)


def divide(left: Value, right: Value) -> Value:
    return derived(left.number / _divisor(right), left, right)


def floor_divide(left: Value, right: Value) -> Value:
    return derived(left.number // _divisor(right), left, right)


def remainder(left: Value, right: Value) -> Value:
    return derived(left.number % _divisor(right), left, right)


def _divisor(value: Value) -> Fraction:
    if not value.number:
        raise refused(_BY_ZERO)
    return value.number


def power(base: Value, exponent: Value) -> Value:
    number, times = base.number, exponent.number
    if not number:
        return divide(Value(Fraction(1)), base) if times < 0 else derived(int(not times), base, exponent)
    if number < 0 and times.denominator % 2 == 0:
        raise refused(_NOT_REAL)
    size = _positive_power(abs(number), times)
    sign = -1 if number < 0 and times.numerator % 2 else 1
    return derived(sign * size.number, size, base, exponent)


def _positive_power(number: Fraction, times: Fraction) -> Value:
    root = _exact_root(number, times.denominator)
    if root and abs(times.numerator) * _digits(root) <= MOST_DIGITS:
        return derived(root**times.numerator)
    context = working(WORKING_DIGITS + 10)
    logarithm = context.multiply(_natural_logarithm(number), approximate(times))
    if abs(logarithm) > MOST_DIGITS * math.log(10):
        raise out_of_range()
    return derived(working().exp(logarithm), exact=False)


def _digits(number: Fraction) -> Fraction:
    return Fraction(math.log10(max(number.numerator, number.denominator)))


def _natural_logarithm(number: Fraction) -> Decimal:
    """Taken of the whole number, since 1.000…01 would round to 1."""
    return working(WORKING_DIGITS + 10).ln(approximate(number, 2 * MOST_DIGITS))


def _exact_root(number: Fraction, degree: int) -> Fraction | None:
    if degree == 1 or number == 1:
        return number
    if degree > MOST_DIGITS:
        return None
    root = Fraction(_nearest_root(number.numerator, degree), _nearest_root(number.denominator, degree))
    return root if root**degree == number else None


def _nearest_root(whole: int, degree: int) -> int:
    context = working()
    return math.isqrt(whole) if degree == 2 else round(context.exp(context.divide(context.ln(whole), degree)))


def square_root(value: Value) -> Value:
    return power(value, Value(Fraction(1, 2)))


def percent(value: Value) -> Value:
    return derived(value.number / 100, value)


def factorial(value: Value) -> Value:
    if value.number.denominator != 1 or value.number < 0:
        raise refused(_BAD_FACTORIAL)
    if value.number > _LARGEST_FACTORIAL:
        raise out_of_range()
    return derived(math.factorial(int(value.number)), value)


_TEN, _TWO, _ZERO = Value(Fraction(10)), Value(Fraction(2)), Value(Fraction(0))
CONSTANTS = {"pi": Value(Fraction(_PI), exact=False), "e": Value(Fraction(working().exp(1)), exact=False)}


def _logarithm(value: Value, base: Value = _TEN) -> Value:
    if min(value.number, base.number) <= 0 or base.number == 1:
        raise refused(_BAD_LOGARITHM)
    result = working().divide(_natural_logarithm(value.number), _natural_logarithm(base.number))
    whole = round(result)
    is_whole = abs(whole) * _digits(base.number) <= MOST_DIGITS and base.number**whole == value.number
    return derived(whole, value, base) if is_whole else derived(result, exact=False)


def _round(value: Value, places: Value = _ZERO) -> Value:
    if abs(places.number) > MOST_DIGITS:
        raise out_of_range()
    return derived(rounded(value.number, int(places.number)), exact=value.exact or places.number < WORKING_DIGITS // 2)


def _sum(*values: Value) -> Value:
    total = _ZERO
    for value in values:
        total = add(total, value)
    return total


@dataclass(frozen=True)
class Function:
    apply: Callable[..., Value]
    most_arguments: int = 1


def _of_many(pick: Callable[[list[Fraction]], Fraction]) -> Function:
    return Function(lambda *values: derived(pick([value.number for value in values]), *values), EXPRESSION_CHARACTERS)


_MEAN = Function(lambda *values: divide(_sum(*values), Value(Fraction(len(values)))), EXPRESSION_CHARACTERS)
FUNCTIONS = {
    "sqrt": Function(square_root),
    "cbrt": Function(lambda value: power(value, Value(Fraction(1, 3)))),
    "abs": Function(lambda value: derived(abs(value.number), value)),
    "floor": Function(lambda value: derived(math.floor(value.number), value)),
    "ceil": Function(lambda value: derived(math.ceil(value.number), value)),
    "round": Function(_round, 2),
    "factorial": Function(factorial),
    "ln": Function(lambda value: _logarithm(value, CONSTANTS["e"])),
    "log": Function(_logarithm, 2),
    "lg": Function(_logarithm),
    "log10": Function(_logarithm),
    "log2": Function(lambda value: _logarithm(value, _TWO)),
    "sum": Function(_sum, EXPRESSION_CHARACTERS),
    "mean": _MEAN,
    "avg": _MEAN,
    "median": _of_many(statistics.median),
    "min": _of_many(min),
    "max": _of_many(max),
}
