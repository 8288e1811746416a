"""What every reader gives back, and how it refuses."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from guanjia.core.imports import LeftOut, Problem, Remainder, RowSource
from guanjia.core.words import Words

Progress = Callable[[int, int], None]  # how much is done, and how much there is
Content = dict[str, Any]

_PROBLEMS_EXPLAINED = 10
_LINES_NAMED = 500


class Refusal(Exception):
    def __init__(self, words: Words) -> None:
        super().__init__(words.en)
        self.words = words


class BadFile(Refusal):
    """Nothing of the file can be used."""


class BadRow(Refusal):
    """This row cannot be read. The others still can."""


@dataclass
class Reading:
    source: RowSource | Literal["timetable", "text"]
    rows: list[Content] = field(default_factory=list)
    remainder: Remainder = field(default_factory=Remainder)
    text: str = ""  # of a file that is no table

    def leave_out(self, reason: LeftOut) -> None:
        self.remainder.left_out[reason] = self.remainder.left_out.get(reason, 0) + 1

    def fail(self, line: int, cause: Words) -> None:
        remainder = self.remainder
        remainder.unreadable += 1
        if len(remainder.problems) < _PROBLEMS_EXPLAINED:
            remainder.problems.append(Problem(line=line, cause=cause))
        if len(remainder.bad_lines) < _LINES_NAMED:
            remainder.bad_lines.append(line)
