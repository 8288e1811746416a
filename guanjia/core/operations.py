"""What passes between the agents and the store: writes, their receipts, and proposals."""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, Field

from guanjia.core.ledger import LedgerContext
from guanjia.core.profile import Profile
from guanjia.core.records import Plan, Task
from guanjia.core.workload import PlanBrief

Json = dict[str, Any]
ProposalKind = Literal["plan", "add", "delete", "change", "note", "import", "repair", "mixed"]

# The store only journals this operation. Whoever committed it then makes the call, and nobody makes it again.
CALL_OUTSIDE = "call_outside"


class Caller(BaseModel):
    """Who calls a tool, and when. It travels in MCP `_meta`, where no model can fill it."""

    user: str
    now: datetime
    timezone: str
    conversation: str | None = None
    request_id: str | None = None


class RecordRef(BaseModel):
    kind: str  # transaction, note…
    id: int


class Seen(RecordRef):
    version: int


class RecordChange(BaseModel):
    """A record other than a task across one write, as its tools show it. `before` is None if it appeared."""

    kind: str
    before: Json | None = None
    after: Json | None = None

    @property
    def latest(self) -> Json:
        return self.after or self.before or {}


class Operation(BaseModel):
    """One write, named by its tool. With `version`, it is refused if the record has changed since."""

    tool: str
    args: Json
    version: int | None = None  # of the task that `args` names
    seen: list[Seen] = []  # any other records that must be as they were


class Receipt(BaseModel):
    """What one operation did, drawn from the stored rows."""

    tool: str
    args: Json
    outcome: Literal["written", "unchanged", "duplicate"] = "written"
    task: Task | None = None  # as it now stands; as it last stood, if deleted; the older twin, if a duplicate
    before: Task | None = None
    plan: Plan | None = None
    created: list[Task] = []  # a plan's tasks, or the next occurrence of a repeating task
    record: RecordChange | None = None  # in place of `task`, for any other kind of record
    details: Json = {}  # what else its reply needs, such as a budget's balance


class ProposalDraft(BaseModel):
    kind: ProposalKind
    summary: str
    operations: list[Operation]
    source: Json = {}  # what the agents need to show it again or rebuild it; the store never reads it
    revises: str | None = None  # the id of the proposal that this is the next revision of


class Proposal(BaseModel):
    id: str
    revision: int
    status: Literal["waiting", "replaced", "dropped", "applied"]
    shown_at: datetime
    kind: ProposalKind
    summary: str
    operations: list[Operation]
    source: Json = {}


class Consent(BaseModel):
    id: str
    revision: int


class Applied(BaseModel):
    receipts: list[Receipt] = []
    proposal: Proposal | None = None  # the one that this call stored
    replaced: Proposal | None = None  # the one that it pushed aside
    consumed: str | None = None  # the id of the one that it used up


class Change(BaseModel):
    """One task across one write: `before` is None if it appeared, `after` is None if it went away."""

    before: Task | None = None
    after: Task | None = None


class Undone(BaseModel):
    said: str  # the message whose writes were reverted
    tasks: list[Change]
    plans: list[Plan] = []  # those that it removed
    records: list[RecordChange] = []  # the first few of each other kind
    counts: dict[str, int] = {}  # how many there were of each
    outside: list[str] = []  # the outside tools that it called, whose work stands


class HistoryEntry(BaseModel):
    id: int
    at: datetime
    conversation: str | None
    said: str  # the message, or the tool's name for a direct call
    is_undo: bool
    undone: bool
    changes: list[Change]  # the first few
    records: list[RecordChange] = []  # the first few that are no tasks
    total_changes: int


class HistoryPage(BaseModel):
    entries: list[HistoryEntry]
    total: int


class Recalled(BaseModel):
    """Everything that understanding one message needs from the store, in one read."""

    tasks: list[Task]
    profile: Profile = Field(default_factory=Profile)
    ledger: LedgerContext = Field(default_factory=LedgerContext)
    plans: list[PlanBrief] = []
    proposal: Proposal | None = None  # the conversation's waiting one
    replaced: Proposal | None = None  # its latest replaced one, which can be called back
    applied: Applied | None = None  # what this very request already committed, before a crash
    undone: Undone | None = None  # likewise, for an undo
    last_step: int = 0  # of those commits; only a model's loop counts past 0
