"""Reading an expression by recursive descent. Python's own parser has no 15%, 5! or √9, and reads 0.1 as a float."""

import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction

from guanjia.core.errors import ToolError
from guanjia.core.text import fold
from guanjia.core.words import Words
from guanjia.tools_server.arithmetic import operations
from guanjia.tools_server.arithmetic.values import MOST_DIGITS, Value, derived, out_of_range, refused
from guanjia.tools_server.tools.refusals import quoted

_DEEPEST = 50
_SPELLINGS = str.maketrans(
    {"×": "*", "·": "*", "÷": "/", "−": "-", "²": "^2", "³": "^3", "π": " pi ", "[": "(", "]": ")", "{": "(", "}": ")"}
)
_TOKEN = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]+)?|log(?:10|2)(?=\()|[a-z]+|\*\*|//|\S")
_NUMBER = re.compile(r"\.?[0-9]")

Binary = Callable[[Value, Value], Value]
_SUMS: dict[str, Binary] = {"+": operations.add, "-": operations.subtract}
_PRODUCTS: dict[str, Binary] = {
    "*": operations.multiply,
    "/": operations.divide,
    "//": operations.floor_divide,
    "%": operations.remainder,
    "mod": operations.remainder,
}

_INCOMPLETE = Words("算式不完整：少了数字或右括号。", "The expression is incomplete: a number or a bracket is missing.")
_UNEXPECTED = Words("算式里的{token}读不懂。", "The expression cannot be read at {token}.")
_TOO_DEEP = Words("算式嵌套得太深了，最多 {most} 层。", "The expression is nested over {most} deep.")
_TOO_MANY = Words("{name} 最多带 {most} 个数。", "{name} takes no more than {most} numbers.")


def evaluate(expression: str) -> Value:
    return _Parser(_TOKEN.findall(fold(expression).translate(_SPELLINGS).rstrip("=? "))).whole()


class _Parser:
    def __init__(self, tokens: list[str]) -> None:
        self._left = ["", "", *reversed(tokens)]  # the next one is last; the blanks let it look past the end
        self._depth = 0

    def whole(self) -> Value:
        value = self._sum()
        if self._next:
            raise _unexpected(self._next)
        return value

    @property
    def _next(self) -> str:
        return self._left[-1]

    def _took(self, *tokens: str) -> bool:
        return self._next in tokens and bool(self._left.pop())

    def _sum(self) -> Value:
        value = self._product()
        while self._next in _SUMS:
            value = _SUMS[self._left.pop()](value, self._product())
        return value

    def _product(self) -> Value:
        value = self._signed()
        while self._next in _PRODUCTS or _opens_factor(self._next):  # 2(3+4) and 2pi need no sign
            operator = self._left.pop() if self._next in _PRODUCTS else "*"
            value = _PRODUCTS[operator](value, self._signed())
        return value

    def _signed(self) -> Value:
        """Every kind of nesting passes through here."""
        self._depth += 1
        if self._depth > _DEEPEST:
            raise refused(_TOO_DEEP.format(most=_DEEPEST))
        if self._took("-"):
            value = operations.negate(self._signed())
        elif self._took("√"):
            value = operations.square_root(self._signed())
        else:
            value = self._signed() if self._took("+") else self._power()
        self._depth -= 1
        return value

    def _power(self) -> Value:
        value = self._atom()
        if self._took("!"):
            value = operations.factorial(value)
        if not _opens_operand(self._left[-2]) and self._took("%"):  # 7%3 is a remainder
            value = operations.percent(value)
        return operations.power(value, self._signed()) if self._took("^", "**") else value

    def _atom(self) -> Value:
        if not _opens_operand(self._next):
            raise _unexpected(self._next)
        token = self._left.pop()
        if token == "(":
            return self._closed(self._sum())
        if token in operations.FUNCTIONS:
            return self._call(token)
        return operations.CONSTANTS.get(token) or _number(token)

    def _call(self, name: str) -> Value:
        function = operations.FUNCTIONS[name]
        if not self._took("("):
            return function.apply(self._signed())
        arguments = [self._sum()]
        while self._took(","):
            arguments.append(self._sum())
        if len(arguments) > function.most_arguments:
            raise refused(_TOO_MANY.format(name=name, most=function.most_arguments))
        return self._closed(function.apply(*arguments))

    def _closed(self, value: Value) -> Value:
        if not self._took(")"):
            raise _unexpected(self._next)
        return value


def _opens_factor(token: str) -> bool:
    return token in ("(", "√") or token in operations.FUNCTIONS or token in operations.CONSTANTS


def _opens_operand(token: str) -> bool:
    return _opens_factor(token) or bool(_NUMBER.match(token))


def _number(token: str) -> Value:
    if abs(int(token.partition("e")[2] or 0)) > MOST_DIGITS:
        raise out_of_range()
    return derived(Fraction(Decimal(token)))


def _unexpected(token: str) -> ToolError:
    return refused(_UNEXPECTED.format(token=quoted(token)) if token else _INCOMPLETE)
