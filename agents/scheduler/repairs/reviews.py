"""Spaced reviews of what has been studied, in the time that other work leaves."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from guanjia.core.calendar import DAY
from guanjia.core.limits import PLAN_LEAVES
from guanjia.core.pace import Pace
from guanjia.core.workload import Item, StoredPlan, Workload

GAPS = (1, 2, 4, 8, 15)  # days from one look to the next, so reviews fall 1, 3, 7, 15 and 30 days after study
_SHARE, _SHORTEST, _LONGEST, _UNKNOWN = 4, 10, 30, 15  # a review takes a quarter of the study time, in minutes
_LATEST = 30  # days that a review may wait for room


@dataclass(frozen=True)
class Topic:
    name: str
    studied: date
    minutes: int  # of one review
    leaf_ids: tuple[int, ...]


@dataclass(frozen=True)
class Review:
    topic: Topic
    round: int
    day: date


def studied_topics(plan: StoredPlan, today: date) -> list[Topic]:
    """Leaves of one chapter that were finished on one day are reviewed together."""
    done = [leaf for leaf in plan.leaves if leaf.done]
    topics: list[Topic] = []
    for (chapter, day), run in groupby(done, key=lambda leaf: (leaf.chapter, leaf.done_on or today)):
        leaves = list(run)
        topics += [_topic(group, day) for group in ([leaves] if chapter else [[leaf] for leaf in leaves])]
    return topics


def _topic(leaves: list[Item], day: date) -> Topic:
    minutes = sum(leaf.minutes or 0 for leaf in leaves)
    name = leaves[0].title if len(leaves) == 1 else f"{leaves[0].title[:80]} → {leaves[-1].title[:80]}"
    length = min(max(minutes // _SHARE, _SHORTEST), _LONGEST) if minutes else _UNKNOWN
    return Topic(name, day, length, tuple(leaf.id for leaf in leaves))


def review_end(plan: StoredPlan, work: Workload) -> date | None:
    """The eve of the plan's exam. A deadline for studying is no deadline for remembering."""
    named = work.profile.exam_named(plan.spec.exam_name or plan.title, work.today)
    exam = plan.spec.exam or (named.date if named else None)
    return exam and exam - DAY


def lay_reviews(plan: StoredPlan, topics: list[Topic], work: Workload) -> list[Review]:
    """Every topic gets its first review before any gets its second. One with no room waits, and the next waits too."""
    pace, end, load = Pace(plan, work), review_end(plan, work), work.load()
    free: Counter[date] = Counter()
    last, reviews = {topic: topic.studied for topic in topics}, []
    for number, gap in enumerate(GAPS, 1):
        for topic, seen in list(last.items()):
            due = max(seen + DAY * gap, work.today)
            for day in pace.days(due, min(due + DAY * _LATEST, end or date.max)):
                free.setdefault(day, work.capacity(day, plan) - load[day])
                if free[day] >= topic.minutes:
                    free[day] -= topic.minutes
                    last[topic] = day
                    reviews.append(Review(topic, number, day))
                    break
            else:
                del last[topic]
    return sorted(reviews[:PLAN_LEAVES], key=lambda review: review.day)
