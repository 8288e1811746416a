"""What the nodes ask of a desk. Any method may raise `Unsettled`, which stops the message before it writes."""

from dataclasses import dataclass, field
from datetime import date
from types import UnionType

from guanjia.agents.language.requests import Request
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.times.types import Span
from guanjia.agents.model.adviser import Adviser
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.work import Question, Step, Work
from guanjia.core.operations import Json, Operation, Proposal, ProposalKind, Receipt
from guanjia.core.words import Words


@dataclass
class Writes:
    """What one step would write. With no operations, only its remarks are told."""

    operations: list[Operation]
    preview: Words  # shown if it needs consent, as any write does that a model asks for after outside text
    kind: ProposalKind = "add"
    needs_consent: bool = False
    step: Step | None = None  # to prepare it afresh, if the step as said could by then mean other records
    card: Json | None = None  # for a page to draw the proposal from; its "type" says how
    remarks: list[Words] = field(default_factory=list)  # told after the receipts


@dataclass(frozen=True)
class Amendment:
    changes: Json
    spans: list[Span]  # of the words that said them; the rest is read for consent


class Desk:
    requests: type | UnionType
    tools: tuple[str, ...] = ()  # the operations whose receipts it reports
    records: tuple[str, ...] = ()  # the kinds of record that it describes
    slots: tuple[str, ...] = ()  # the questions whose answers it reads

    def needs_scheduling(self, step: Step) -> bool:
        """Whether the scheduler calls `settle` first. It does so once for each step."""
        return False

    async def settle(self, tools: Tools, step: Step, model: Adviser | None) -> None:
        """Works out dates or drafts into `step.settled`. It may read, and never writes."""

    async def read(self, tools: Tools, step: Step, model: Adviser | None) -> None:
        """Serves a request that is among `READS`, and tells the answer."""
        raise NotImplementedError

    async def prepare(self, tools: Tools, step: Step) -> Writes:
        """Serves any other. It runs again whenever its proposal is amended or shown afresh."""
        raise NotImplementedError

    def answer(self, question: Question, text: str, scene: Scene) -> list[Step] | None:
        """What takes the place of the step that was asked about, or None if the text is no answer."""
        return None

    def read_amendment(self, step: Step, proposal: Proposal, text: str, scene: Scene, shown: bool) -> Amendment | None:
        """Changes to a step that waits in the proposal. `shown` says that the last reply asked about it."""
        return None

    async def amended(self, tools: Tools, step: Step, changes: Json) -> Step:
        """`changes` may come from a page as well as from `read_amendment`, so they are validated here."""
        return step

    def report(self, receipts: list[Receipt], work: Work) -> list[Words]:
        """Neighbouring receipts of its own tools, told from their rows and from nothing else."""
        raise NotImplementedError

    def describe(self, kind: str, record: Json, today: date) -> Words:
        """One line, for an undo or the history."""
        raise NotImplementedError

    def offer(self, request: Request) -> Words:
        """What the request would do, when it is one reading of unsure words: it follows 要 and "Shall I"."""
        raise NotImplementedError
