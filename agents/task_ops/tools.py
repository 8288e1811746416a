"""The tools as task-ops uses them in one turn: typed, and traced."""

import re
from dataclasses import dataclass
from typing import Any

from guanjia.agents.language.matching import search_terms
from guanjia.agents.task_ops.toolbox import Toolbox
from guanjia.agents.work import Work
from guanjia.core.errors import ToolError
from guanjia.core.limits import ROWS_PER_CALL
from guanjia.core.operations import Json, Recalled, Receipt
from guanjia.core.records import Task, TaskPage
from guanjia.core.text import fold
from guanjia.core.turn import Call, Fault


@dataclass(frozen=True)
class Tools:
    work: Work
    toolbox: Toolbox

    async def quietly(self, name: str, **args: Any) -> Json:
        """A call that is no step of the user's request, and stays out of the turn's calls."""
        return await self.toolbox.call(name, args, self.work.caller)

    async def call(self, name: str, **args: Any) -> Json:
        try:
            result = await self.quietly(name, **args)
        except ToolError as error:
            fault = Fault(code=error.code, message=error.words[self.work.memory.language])
            self.work.calls.append(Call(name=name, args=args, error=fault))
            raise
        self.work.calls.append(Call(name=name, args=args, result=result))
        return result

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

    def trace(self, receipts: list[Receipt]) -> None:
        """One `apply` is listed as its operations, each by its own tool's name."""
        for receipt in receipts:
            args = receipt.args
            result = receipt.task.model_dump(mode="json") if receipt.task else {}
            if receipt.plan:
                args = {"title": args["title"], "tasks": len(receipt.created)}
                result = {"id": receipt.plan.id, "title": receipt.plan.title, "count": len(receipt.created)}
            if receipt.outcome != "written":
                result["outcome"] = receipt.outcome
            self.work.calls.append(Call(name=receipt.tool, args=args, result=result))
