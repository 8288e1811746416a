"""What the rules for term weeks, lessons and exams share. Each reads its piece from the user's profile."""

from collections.abc import Callable
from datetime import date, datetime

from guanjia.agents.language.times.periods import Days, Period, one_day
from guanjia.agents.language.times.pieces import Piece
from guanjia.agents.language.times.scanner import Match
from guanjia.agents.language.times.types import NotOnRecord, Problem
from guanjia.core.names import names_closely
from guanjia.core.profile import Profile

Reader = Callable[[Profile, datetime], Piece | None]

LONGEST_NAME = 14


class Unknown:
    """Picks no day, and says what would have to be known."""

    def __init__(self, problem: Problem, name: str = "") -> None:
        self.problem, self.name = problem, name

    def __call__(self, _: Period) -> Period:
        raise NotOnRecord(self.problem, self.name)


def event(day: date) -> Days:
    return Days("named", "day", lambda _: one_day(day))


def named_before(match: Match, profile: Profile, names: list[str], end: int) -> int | None:
    """Where the longest words that end at `end`, and name one of `names`, begin."""
    for start in range(max(0, match.start() - LONGEST_NAME), end):
        words = match.string[start:end]
        if words[0].isalnum() and words[0] not in "的课" and names_closely(profile.variants(words), names):
            return start
    return None
