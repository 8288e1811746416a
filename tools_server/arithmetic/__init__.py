"""Exact arithmetic on typed expressions, in bounded time and space."""

from guanjia.core.lookups import EXPRESSION_CHARACTERS, Calculation
from guanjia.core.words import Words
from guanjia.tools_server.arithmetic.parser import evaluate
from guanjia.tools_server.arithmetic.values import as_decimal, as_short_fraction, refused

_TOO_LONG = Words("算式太长了，最多 {most} 个字符。", "The expression is over the limit of {most} characters.")


def work_out(expression: str) -> Calculation:
    """Raises `ToolError` for what cannot be read, is undefined or is too large."""
    if len(expression) > EXPRESSION_CHARACTERS:
        raise refused(_TOO_LONG.format(most=EXPRESSION_CHARACTERS))
    value = evaluate(expression)
    result, exact = as_decimal(value)
    fraction = None if exact else as_short_fraction(value)
    return Calculation(expression=expression.strip(), result=result, exact=exact, fraction=fraction)
