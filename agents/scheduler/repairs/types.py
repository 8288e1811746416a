"""A plan on its way through a repair."""

from dataclasses import dataclass, field
from datetime import date

from guanjia.core.workload import Item, StoredPlan

DEADLINE_SLOT = "repair_deadline"


@dataclass
class Repair:
    """`after` starts as a copy of `before`. Wishes change it, and then its open leaves are laid out."""

    before: StoredPlan
    after: StoredPlan
    start: date | None = None  # the first day that may be used, if the user set one
    until: date | None = None  # spread the work evenly up to this day
    strict: bool = False  # no day stays fuller than the daily time just because it was
    pack: bool = False  # as early as can be, in place of as few moves as can be
    gives_way: bool = False  # it moves only to make room for an earlier deadline
    overfull: dict[date, tuple[int, int]] = field(default_factory=dict)  # day → its load and its limit
    unchecked: list[Item] = field(default_factory=list)  # done already, though beyond where the user says they are

    @classmethod
    def of(cls, plan: StoredPlan) -> "Repair":
        leaves = [leaf.model_copy() for leaf in plan.leaves]
        return cls(plan, plan.model_copy(update={"leaves": leaves, "spec": plan.spec.model_copy()}))

    @property
    def pairs(self) -> list[tuple[Item, Item]]:
        """The leaves that change, as they were and as they would be."""
        old = {leaf.id: leaf for leaf in self.before.leaves}
        return [(old[leaf.id], leaf) for leaf in self.after.leaves if leaf != old[leaf.id]]

    @property
    def removed(self) -> list[Item]:
        kept = {leaf.id for leaf in self.after.leaves}
        return [leaf for leaf in self.before.leaves if leaf.id not in kept]

    @property
    def changes_settings(self) -> bool:
        ignored = {"leaves": True, "spec": {"pace"}}
        return self.before.model_dump(exclude=ignored) != self.after.model_dump(exclude=ignored)  # type: ignore[arg-type]

    @property
    def changes_something(self) -> bool:
        return bool(self.pairs or self.removed or self.changes_settings)
