"""Keeping the remembered absences in step with a repair, so that later plans know of them."""

from collections.abc import Iterable, Sequence
from datetime import date
from itertools import groupby

from guanjia.agents.scheduler.repairs.types import Repair
from guanjia.core.calendar import days_from
from guanjia.core.operations import Operation
from guanjia.core.preferences import Preference


def absence_changes(repair: Repair, kept: Sequence[Preference], *, is_absence: bool) -> list[Operation]:
    """An absence that loses some of its days is replaced by the rest."""
    before, after = {*repair.before.spec.away}, {*repair.after.spec.away}
    freed, days, operations = before - after, after - before if is_absence else set(), []
    for each in kept:
        if each.kind == "absence" and each.start and each.end and freed & (own := {*days_from(each.start, each.end)}):
            operations.append(Operation(tool="delete_preference", args={"preference_id": each.id}))
            days |= own - freed
    return operations + [Operation(tool="add_absence", args={"start": str(a), "end": str(b)}) for a, b in _runs(days)]


def _runs(days: Iterable[date]) -> list[tuple[date, date]]:
    runs = groupby(enumerate(sorted(days)), lambda each: each[1].toordinal() - each[0])
    return [(run[0][1], run[-1][1]) for run in (list(run) for _, run in runs)]
