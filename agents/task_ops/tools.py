"""The tools as task-ops uses them in one turn: typed, and traced."""

import re
from collections.abc import Awaitable
from dataclasses import dataclass
from time import perf_counter
from typing import Any

from guanjia.agents.language.matching import search_terms
from guanjia.agents.model.dialogue import TURNS_SHOWN
from guanjia.agents.task_ops.toolbox import Toolbox
from guanjia.agents.work import Work
from guanjia.core.errors import ToolError
from guanjia.core.limits import ROWS_PER_CALL
from guanjia.core.operations import Json, Recalled, Receipt
from guanjia.core.outside import OutsideTool
from guanjia.core.records import Task, TaskPage
from guanjia.core.text import fold
from guanjia.core.turn import Call, Fault, milliseconds_since

_BRING_OUTSIDE_TEXT = ("get_weather", "search_web")


@dataclass(frozen=True)
class Tools:
    work: Work
    toolbox: Toolbox

    async def quietly(self, name: str, **args: Any) -> Json:
        """A call that is no step of the user's request, and stays out of the turn's calls."""
        return await self.toolbox.call(name, args, self.work.caller)

    async def call(self, name: str, **args: Any) -> Json:
        if name in _BRING_OUTSIDE_TEXT:
            self._note_outside_text()
        return await self._traced(name, args, self.quietly(name, **args))

    async def outside_tools(self) -> list[OutsideTool]:
        return await self.toolbox.outside.tools() if self.toolbox.outside else []

    async def call_outside(self, name: str, args: Json) -> str:
        async def as_result() -> Json:
            assert self.toolbox.outside
            return {"text": await self.toolbox.outside.call(name, args)}

        self._note_outside_text()
        return str((await self._traced(name, args, as_result()))["text"])

    def _note_outside_text(self) -> None:
        """It stays in a model's sight for as long as this turn does."""
        self.work.memory.outside_text_turns = TURNS_SHOWN + 1

    async def _traced(self, name: str, args: Json, calling: Awaitable[Json]) -> Json:
        call, began = Call(name=name, args=args), perf_counter()
        try:
            call.result = await calling
        except ToolError as error:
            call.error = Fault(code=error.code, message=error.words[self.work.memory.language])
            raise
        finally:
            call.ms = milliseconds_since(began)
            self.work.calls.append(call)
        return call.result

    async def recall(self, text: str = "", ids: list[int] | None = None) -> Recalled:
        """The tasks that `text` may be about, and those with these ids."""
        numbers = [int(number) for number in re.findall(r"(?<![\d.:])[1-9]\d{0,8}(?![\d.:])", fold(text))]
        wanted = list(dict.fromkeys([*(ids or []), *numbers]))[:ROWS_PER_CALL]
        return Recalled.model_validate(await self.quietly("recall", terms=search_terms(text), task_ids=wanted))

    async def task(self, task_id: int) -> Task | None:
        known = self.work.recalled.tasks
        if all(task.id != task_id for task in known) and 0 < task_id < 2**31:
            known += (await self.recall(ids=[task_id])).tasks
        return next((task for task in known if task.id == task_id), None)

    async def every_task(self, filters: Json) -> list[Task]:
        tasks: list[Task] = []
        while True:
            page = TaskPage.model_validate(
                await self.quietly("list_tasks", **filters, limit=ROWS_PER_CALL, offset=len(tasks))
            )
            tasks += page.tasks
            if not page.tasks or len(tasks) >= page.total:
                return tasks

    def trace(self, receipts: list[Receipt], ms: float | None) -> None:
        """One `apply` is listed as its operations, each by its own tool's name."""
        for receipt in receipts:
            args = receipt.args
            result = receipt.task.model_dump(mode="json") if receipt.task else {}
            if receipt.record or receipt.details:
                result = receipt.record.latest if receipt.record else result or receipt.details
            if receipt.tool == "add_plan" and receipt.plan:
                args = {"title": args["title"], "tasks": len(receipt.created)}
                result = {"id": receipt.plan.id, "title": receipt.plan.title, "count": len(receipt.created)}
            if receipt.outcome != "written":
                result = result | {"outcome": receipt.outcome}
            self.work.calls.append(Call(name=receipt.tool, args=args, result=result, ms=ms))
