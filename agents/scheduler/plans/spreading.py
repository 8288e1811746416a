"""Sharing work among days that hold different amounts."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from heapq import heapify, heapreplace
from itertools import accumulate, pairwise
from math import gcd

from guanjia.agents.scheduler.plans.partition import balanced_sizes

_REACH = 4  # how far a cut may move while it is evened out
_EMPTY_DAY = 1e12  # dearer than any unevenness
_Layer = dict[int, tuple[float, int]]  # place of a cut → (least cost, the cut before it)


def days_needed(efforts: Sequence[int], rooms: Iterable[int]) -> int | None:
    """How many of these days it takes to hold the efforts in order, or None if they all cannot."""
    totals, placed = [0, *accumulate(efforts)], 0
    for count, room in enumerate(rooms, 1):
        placed = bisect_right(totals, totals[placed] + room) - 1
        if placed == len(efforts):
            return count
    return None


def spread(efforts: Sequence[int], rooms: Sequence[int]) -> list[int]:
    """How many efforts each day takes. None is overfull if that can be helped, and else by as little as can be."""
    if len(set(rooms)) == 1:
        used = min(len(efforts), len(rooms))
        return balanced_sizes(efforts, used) + [0] * (len(rooms) - used)
    extras = range(sum(efforts) + 1)
    extra = bisect_left(extras, True, key=lambda more: bool(days_needed(efforts, (room + more for room in rooms))))
    limits, totals = [room + extra for room in rooms], [0, *accumulate(efforts)]
    return [end - start for start, end in pairwise(_evened(totals, _feasible_cuts(totals, limits), limits))]


def _feasible_cuts(totals: list[int], limits: list[int]) -> list[int]:
    """Each cut near the day's share of what is left, among the places that let the rest fit."""
    earliest = [len(totals) - 1]
    for limit in reversed(limits[1:]):
        earliest.append(bisect_left(totals, totals[earliest[-1]] - limit))
    cuts, ahead = [0], sum(limits)
    for limit in limits:
        done = totals[cuts[-1]]
        share = bisect_left(totals, done + (totals[-1] - done) * limit / max(ahead, 1))
        cuts.append(min(max(share, earliest.pop()), bisect_right(totals, done + limit) - 1))
        ahead -= limit
    return cuts


def _evened(totals: list[int], cuts: list[int], limits: list[int]) -> list[int]:
    """The nearby cuts that leave the fewest days empty, and fill the others most alike."""
    count = len(totals) - 1
    layers: list[_Layer] = [{0: (0, 0)}]
    for cut, limit in zip(cuts[1:], limits, strict=True):
        places = range(max(0, cut - _REACH), min(count, cut + _REACH) + 1)
        layers.append({place: best for place in places if (best := _best_way(totals, layers[-1], place, limit))})
    path = [count]
    for layer in reversed(layers[1:]):
        path.append(layer[path[-1]][1])
    return path[::-1]


def _best_way(totals: list[int], before: _Layer, place: int, limit: int) -> tuple[float, int] | None:
    loads = ((totals[place] - totals[cut], cost, cut) for cut, (cost, _) in before.items())
    ways = (
        (cost + (load * load / limit if load else _EMPTY_DAY), cut) for load, cost, cut in loads if 0 <= load <= limit
    )
    return min(ways, default=None)


def in_proportion(count: int, weights: Sequence[int]) -> list[int]:
    """`count` in whole shares of at least one. There are no more weights than that."""
    whole, sizes, left = sum(weights), [], count
    for following, weight in zip(reversed(range(len(weights))), weights, strict=True):
        sizes.append(min(max(round(left * weight / whole), 1), left - following))
        left, whole = left - sizes[-1], whole - weight
    return sizes


def poured(minutes: int, rooms: Sequence[int]) -> list[int]:
    """Minutes shared as evenly as the rooms allow, in round lengths. What they cannot hold is shared evenly too."""
    step = gcd(15, minutes, *rooms)
    shares = [0] * len(rooms)
    next_up = [(room < step, 0, place) for place, room in enumerate(rooms)]
    heapify(next_up)
    for _ in range(minutes // step):
        place = next_up[0][2]
        shares[place] += step
        is_full = shares[place] >= rooms[place]
        heapreplace(next_up, (is_full, shares[place] - rooms[place] * is_full, place))
    return shares
