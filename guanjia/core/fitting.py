"""Putting a row of efforts on a row of days, in order, with as few as possible leaving the day that they have.

Days are indexes into `rooms`. A position is a day and how much of it is used. An earlier position can do all that a
later one can, so after each effort it is enough to know the earliest position for each number of moves.
"""

from collections.abc import Sequence
from typing import NamedTuple

_FIRST_BOUND = 4


class _State(NamedTuple):
    day: int
    used: int
    moves: int
    before: "_State | None"


def earliest(efforts: Sequence[int], rooms: Sequence[int]) -> list[int] | None:
    """Each effort's day when all go as early as they can. None if they don't fit, which then no layout does."""
    days, day, used = [], 0, 0
    for effort in efforts:
        while day < len(rooms) and used + effort > rooms[day]:
            day, used = day + 1, 0
        if day == len(rooms):
            return None
        used += effort
        days.append(day)
    return days


def fewest_moves(efforts: Sequence[int], homes: Sequence[int | None], rooms: Sequence[int]) -> list[int] | None:
    """Each effort's day, with the most left at home. Efforts are positive, and a home of None cannot be kept.

    The bound on moves grows until it admits a layout, so the cost is the number of efforts times that of moves.
    """
    if earliest(efforts, rooms) is None:
        return None
    bound = sum(home is None for home in homes) + _FIRST_BOUND
    while (state := _search(efforts, homes, rooms, bound)) is None:
        bound *= 4
    days = []
    while state.before:
        days.append(state.day)
        state = state.before
    return days[::-1]


def _search(efforts: Sequence[int], homes: Sequence[int | None], rooms: Sequence[int], bound: int) -> _State | None:
    front = [_State(0, 0, 0, None)]
    for effort, home in zip(efforts, homes, strict=True):
        front = _undominated(_placed(front, effort, home, rooms), bound)
        if not front:
            return None
    return front[0]


def _placed(front: list[_State], effort: int, home: int | None, rooms: Sequence[int]) -> list[_State]:
    """From each state, the effort goes to the first day with room, or stays at a home that is later."""
    states, count, stays = [], len(rooms), home is not None and effort <= rooms[home]
    for state in front:
        day, used = state.day, state.used
        while day < count and used + effort > rooms[day]:
            day, used = day + 1, 0
        if day < count:
            states.append(_State(day, used + effort, state.moves + (day != home), state))
        if stays and home is not None and day < home:
            states.append(_State(home, effort, state.moves, state))
            stays = False  # the states that follow have made more moves
    return states


def _undominated(states: list[_State], bound: int) -> list[_State]:
    """By moves. More moves are worth keeping only for an earlier position."""
    front: list[_State] = []
    for state in sorted(states, key=lambda state: (state.moves, state.day, state.used)):
        if state.moves <= bound and (not front or state[:2] < front[-1][:2]):
            front.append(state)
    return front
