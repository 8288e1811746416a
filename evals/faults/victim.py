"""The process that gets killed. It takes up the script at the first step with no answer, and says what it does."""

import asyncio
import signal
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from langgraph.types import Command

from guanjia.core.turn import Turn
from guanjia.evals.faults import traps
from guanjia.evals.faults.script import NOW, Step
from guanjia.steward import Steward

BEGUN, ANSWERED, TRAPPED = "begun", "answered", "trapped"

Tell = Callable[[tuple[str, object]], None]

_CONVERSATION = "faults"


@dataclass(frozen=True)
class Fate:
    moment: str
    step: int  # it is safe until this step begins; drawn as a distance from the retry
    passes: int = 0  # how many times the moment goes by first
    seconds: float = 0  # for the moments that are timed from outside


@dataclass
class Victim:
    folder: Path
    script: list[Step]
    answers: list[Turn]
    tell: Tell
    fate: Fate | None = None
    passed: int = 0

    def live(self) -> None:
        if self.fate:
            traps.watch(self._passing)
        asyncio.run(self._follow_script())

    async def _follow_script(self) -> None:
        opening = Steward.open(self.folder, "local", "Asia/Shanghai", lambda: NOW, mode="rules", transport="local")
        async with opening as steward:
            for number, step in list(enumerate(self.script))[len(self.answers) :]:
                self.tell((BEGUN, number))
                turn = await self._take(steward, step, f"request-{number}")
                self._passing(traps.UNHEARD)
                self.answers.append(turn)
                self.tell((ANSWERED, turn))

    async def _take(self, steward: Steward, step: Step, request_id: str) -> Turn:
        if step.way == "say":
            return await steward.say(step.text, _CONVERSATION, request_id)
        if step.way == "import":
            path = self.folder.with_suffix(".csv")
            await asyncio.to_thread(path.write_text, step.text, "utf-8")
            return await steward.import_file(path, _CONVERSATION, request_id)
        last = self.answers[-1]
        if step.way == "undo":
            return await steward.undo(last.id, _CONVERSATION, request_id)
        if step.way == "decide" and last.pending:
            return await steward.decide(
                last.pending.id, last.pending.revision, "approve", _CONVERSATION, None, request_id
            )
        consent: Command[str] = Command(resume={"decisions": [{"type": "approve"}]})
        state = await steward.graph.ainvoke(consent, {"configurable": {"thread_id": _CONVERSATION}})
        return Turn.model_validate(state["turn"])

    def _passing(self, moment: str) -> None:
        if self.fate and moment == self.fate.moment and len(self.answers) >= self.fate.step:
            self.passed += 1
            if self.passed > self.fate.passes:
                self.tell((TRAPPED, moment))
                signal.raise_signal(signal.SIGSTOP)  # every thread stands still until the kill comes
