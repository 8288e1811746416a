from collections.abc import Callable
from datetime import date, datetime

import pytest

from guanjia.agents.language.times import Mention, Prefer, find_times


@pytest.fixture(scope="session")
def now() -> datetime:
    """A Wednesday."""
    return datetime.fromisoformat("2026-10-21T10:00+08:00")


def _day(day: date) -> str:
    return day.isoformat().removeprefix("2026-")


def _describe(mention: Mention) -> str:
    days = "..".join(dict.fromkeys(map(_day, (mention.start, mention.end))))
    clocks = "-".join(f"{clock:%H:%M}" for clock in (mention.time, mention.end_time) if clock)
    return mention.problem or f"{days} {clocks}".strip()


@pytest.fixture(scope="session")
def read(now: datetime) -> Callable[..., str]:
    """The times in a text, as "10-23 15:00-17:00; 2027-01-01..2027-01-03". The year 2026 is left out."""

    def read(text: str, prefer: Prefer = "future", *, certain: bool = False, at: str | None = None) -> str:
        moment = datetime.fromisoformat(at) if at else now
        return "; ".join(map(_describe, find_times(text, moment, prefer, certain=certain)))

    return read
