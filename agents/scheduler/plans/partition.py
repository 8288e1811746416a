"""Cutting a row of efforts into consecutive runs."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise

# How far a cut may move while it is evened out. Bounding it keeps long plans quick.
_REACH = 8


def even_sizes(count: int, parts: int) -> list[int]:
    """`count` in `parts` whole shares, the larger ones first."""
    share, spare = divmod(count, parts)
    return [share + (index < spare) for index in range(parts)]


def runs_needed(efforts: Sequence[int], limit: int) -> int:
    """The fewest runs within `limit`. An effort over the limit is a run by itself."""
    runs, room = 0, 0
    for effort in efforts:
        if effort > room:
            runs, room = runs + 1, limit
        room -= effort
    return runs


def balanced_sizes(efforts: Sequence[int], parts: int) -> list[int]:
    """The lengths of `parts` non-empty runs whose heaviest is as light as can be. Efforts are positive."""
    if len(set(efforts)) == 1:
        return even_sizes(len(efforts), parts)
    limits = range(max(efforts), sum(efforts) + 1)
    limit = limits[bisect_left(limits, True, key=lambda limit: runs_needed(efforts, limit) <= parts)]
    totals = [0, *accumulate(efforts)]
    cuts = _evened(totals, _feasible_cuts(totals, parts, limit), limit)
    return [end - start for start, end in pairwise(cuts)]


def _feasible_cuts(totals: list[int], parts: int, limit: int) -> list[int]:
    """Each cut near an even share of what is left, among the places that let the rest fit."""
    count = len(totals) - 1
    earliest = [count]  # by the number of runs that follow the cut
    for _ in range(parts):
        earliest.append(bisect_left(totals, totals[earliest[-1]] - limit))
    cuts = [0]
    for following in reversed(range(parts)):
        done = totals[cuts[-1]]
        share = bisect_left(totals, done + (totals[-1] - done) / (following + 1))
        latest = min(bisect_right(totals, done + limit) - 1, count - following)
        cuts.append(min(max(share, earliest[following], cuts[-1] + 1), latest))
    return cuts


def _evened(totals: list[int], cuts: list[int], limit: int) -> list[int]:
    """The nearby cuts with the least sum of squares, so that light days are evened out too."""
    count = len(totals) - 1
    layers = [{0: (0, 0)}]  # place → (least cost, the cut before it)
    for cut in cuts[1:]:
        places = range(max(1, cut - _REACH), min(count, cut + _REACH) + 1)
        layers.append({place: best for place in places if (best := _best_way(totals, layers[-1], place, limit))})
    path = [count]
    for layer in reversed(layers[1:]):
        path.append(layer[path[-1]][1])
    return path[::-1]


def _best_way(totals: list[int], before: dict[int, tuple[int, int]], place: int, limit: int) -> tuple[int, int] | None:
    loads = ((totals[place] - totals[cut], cost, cut) for cut, (cost, _) in before.items())
    return min(((cost + load * load, cut) for load, cost, cut in loads if 0 < load <= limit), default=None)
