"""Playing cases through the real graph, each as a new user."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

from guanjia.core.errors import ToolError
from guanjia.core.limits import ROWS_PER_CALL
from guanjia.core.turn import Turn
from guanjia.evals.cases import GRADED_FIELDS, Case, Kind, Record, Step
from guanjia.evals.grader import Stored, brief, grade
from guanjia.evals.isolation import cut_off
from guanjia.evals.results import CaseResult, Exchange, Failure, Outcome
from guanjia.house import House
from guanjia.settings import load_settings
from guanjia.steward import Steward
from guanjia.users import User, machine_clock

# Past the longest model timeout, so that only a hang trips it.
_SECONDS_PER_TURN = 360


@dataclass(frozen=True)
class Bench:
    """Where and how cases are played. Processes may share one."""

    scratch: Path
    mode: str
    timezone: str
    database: str | None = None  # a scratch schema

    async def play(self, cases: Sequence[Case]) -> list[CaseResult]:
        """They share a folder, since opening one costs more than a case. A bad setting raises `SetupError`."""
        folder = self.scratch / uuid4().hex
        with cut_off(folder, self.database):
            # Always in this process: a transport URL in the environment would lead to somebody's real records.
            settings = load_settings(
                data_dir=folder, user="local", timezone=self.timezone, mode=self.mode, transport="local"
            )
        async with House.open(settings, machine_clock) as house:
            return [await self._play(house, case) for case in cases]

    async def _play(self, house: House, case: Case) -> CaseResult:
        """Any exception is the case's crash."""
        play = _Play(case)
        try:
            async with asyncio.timeout(_SECONDS_PER_TURN * len(case.turns)):
                await play.run(Steward(house, User(uuid4().hex, self.timezone, lambda: play.now)))
        except Exception as error:
            play.failure.error = _describe(error)
        return play.result()


def _describe(error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return ": ".join([*getattr(error, "__notes__", []), type(error).__name__, str(error)]).removesuffix(": ")


class _Play:
    """A case in progress. What it has seen survives a crash, for the report."""

    def __init__(self, case: Case) -> None:
        self.case = case
        self.now = case.now
        self.failure = Failure()
        self.turn_ms: list[float] = []
        self.model_requests = 0

    async def run(self, steward: Steward) -> None:
        await self._apply_given(steward)
        await self._take_turns(steward)

    async def _apply_given(self, steward: Steward) -> None:
        for given in self.case.given:
            try:
                await steward.call(given.tool, **given.args)
            except ToolError as error:
                error.add_note(f"given {given.tool}")
                raise

    async def _take_turns(self, steward: Steward) -> None:
        before = await read_stored(steward)
        self.failure.given = [f"{kind} {brief(kind, row)}" for kind, table in before.items() for row in table.values()]
        for step in self.case.turns:
            turn = await self._say(steward, step)
            after = await read_stored(steward)
            self.failure.findings = grade(step, turn, before, after)
            if self.failure.findings:
                return
            before = after

    async def _say(self, steward: Steward, step: Step) -> Turn:
        self.now = step.now or self.now
        exchange = Exchange(said=step.say)
        self.failure.turns.append(exchange)
        started = time.perf_counter()
        turn = await steward.say(step.say, conversation_id=step.conversation)
        self.turn_ms.append(1000 * (time.perf_counter() - started))
        self.model_requests += turn.model_requests
        exchange.reply = turn.reply
        return turn

    def result(self) -> CaseResult:
        outcome = _outcome(self.failure)
        return CaseResult(
            id=self.case.id,
            tags=self.case.tags,
            outcome=outcome,
            model_requests=self.model_requests,
            failure=None if outcome == "pass" else self.failure,
            turn_ms=self.turn_ms,
        )


def _outcome(failure: Failure) -> Outcome:
    if failure.error:
        return "crash"
    if any(finding.severity == "wrong" for finding in failure.findings):
        return "wrong"
    return "miss" if failure.findings else "pass"


async def read_stored(steward: Steward) -> Stored:
    """Every record, by kind and id."""
    return {kind: {record["id"]: record for record in await _read_kind(steward, kind)} for kind in GRADED_FIELDS}


async def _read_kind(steward: Steward, kind: Kind) -> list[Record]:
    everything = {"status": "all"} if kind == "tasks" else {}
    records: list[Record] = []
    while True:
        page = await steward.call(f"list_{kind}", limit=ROWS_PER_CALL, offset=len(records), **everything)
        records += page[kind]
        if len(records) >= page["total"] or not page[kind]:
            return records
