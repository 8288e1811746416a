"""What is known when a message arrives."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime

from guanjia.agents.language.matching import Fit, Match, best_matches
from guanjia.agents.language.requests import Request
from guanjia.core.ledger import LedgerContext
from guanjia.core.operations import RecordRef
from guanjia.core.profile import Profile
from guanjia.core.records import Status, Task
from guanjia.core.workload import PlanBrief


@dataclass(frozen=True)
class Scene:
    now: datetime
    tasks: Sequence[Task] = ()  # those that the message may be about
    focus: Sequence[int] = ()
    last_request: Request | None = None
    records: Sequence[RecordRef] = ()  # those just spoken of that are no tasks
    profile: Profile = field(default_factory=Profile)
    ledger: LedgerContext = field(default_factory=LedgerContext)
    plans: Sequence[PlanBrief] = ()
    _matches: dict[tuple[str, Status], list[Match]] = field(default_factory=dict, repr=False)

    @property
    def today(self) -> date:
        return self.now.date()

    @property
    def last_date(self) -> str:
        """What 那天 stands for: the day of the task just spoken of."""
        days = [task.due_date for task in self.tasks if task.id in self.focus and task.due_date]
        return days[0].isoformat() if len(days) == 1 else ""

    def matches(self, words: str, prefer: Status = "pending") -> list[Match]:
        if (words, prefer) not in self._matches:
            self._matches[words, prefer] = best_matches(words, self.tasks, prefer) if words and self.tasks else []
        return self._matches[words, prefer]

    def fit(self, words: str) -> Fit:
        return max((match.fit for match in self.matches(words)), default=Fit.NONE)
