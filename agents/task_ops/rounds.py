"""One round of a model's calls: independent reads together, then the rest as any message's steps."""

import asyncio
from dataclasses import dataclass, field, replace
from datetime import date

from guanjia.agents.desks.registry import desk_for
from guanjia.agents.model import prompts
from guanjia.agents.model.adviser import Adviser
from guanjia.agents.model.dialogue import OutsideCall
from guanjia.agents.model.vetting import BadCall
from guanjia.agents.replies.tasks import line_of
from guanjia.agents.task_ops.reading import read
from guanjia.agents.task_ops.running import run_steps
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.unsettled import Unsettled
from guanjia.agents.work import Memory, Step, Work, words_of
from guanjia.core.errors import ToolError
from guanjia.core.records import TaskPage

_OF_RECORDS = ("list_tasks", "export_tasks", "ask_ledger", "search_notes")
_ASK_THE_MODEL = ("ask_notes",)
_LAST_ROWS = 5


@dataclass
class Round:
    tools: Tools
    model: Adviser
    results: dict[str, str] = field(default_factory=dict)  # by call id, like `bad`
    bad: dict[str, BadCall] = field(default_factory=dict)

    async def run(self) -> None:
        work = self.tools.work
        work.open_dialogue.rejection = ""
        reads, work.steps = _split(work.steps)
        outside_reads = [call for call in work.outside_calls if call.read_only]
        work.outside_calls = [call for call in work.outside_calls if not call.read_only]
        await self._read_together([*reads, *outside_reads])
        waiting = [*(step.call_id for step in work.steps), *(call.call_id for call in work.outside_calls)]
        if work.error:
            work.show_lists()
        elif self.bad:
            self.results |= dict.fromkeys(waiting, prompts.NOT_RUN)
        elif waiting:
            work.show_lists()
            await self._write(waiting)

    async def _read_together(self, reads: list[Step | OutsideCall]) -> None:
        work = self.tools.work
        forks, before = [_fork(work) for _ in reads], work.memory.model_copy()
        work.open_dialogue.listed_before = before.listed
        try:
            async with self.model.deadline(work):
                await asyncio.gather(*map(self._read, forks, reads))
        finally:
            for fork, wanted in zip(forks, reads, strict=True):
                _join(work, fork, before, is_list=isinstance(wanted, Step) and wanted.request.kind == "list_tasks")

    async def _read(self, fork: Work, wanted: Step | OutsideCall) -> None:
        tools = replace(self.tools, work=fork)
        try:
            reading = _told(tools, wanted) if isinstance(wanted, Step) else tools.call_outside(wanted.name, wanted.args)
            self.results[wanted.call_id] = await reading
        except (ToolError, Unsettled) as error:
            if isinstance(error, ToolError) and error.code == "tool_unavailable":
                fork.fail(error)
            self._refuse([wanted.call_id], error.words[fork.memory.language])
        else:
            fork.open_dialogue.done_kinds.append(wanted.request.kind if isinstance(wanted, Step) else wanted.name)

    async def _write(self, call_ids: list[str]) -> None:
        work, dialogue = self.tools.work, self.tools.work.open_dialogue
        start = len(work.paragraphs)
        work.commit_step += 1
        # Afresh: the model may name tasks that the message did not, and an earlier round may have changed them.
        work.recalled.tasks = (await self.tools.recall(words_of(work.steps))).tasks
        receipts = await run_steps(self.tools, self.model)
        dialogue.written += receipts
        if work.status == "rejected" and not receipts and not dialogue.was_corrected:
            work.status = "ok"
            self._refuse(call_ids, work.paragraphs.pop())
        elif work.status == "ok":
            dialogue.done_calls += [step.signature for step in work.steps if step.writes]
            dialogue.done_kinds += [step.request.kind for step in work.steps]
            told = "\n\n".join(work.paragraphs[start:]) or prompts.ALREADY_DONE
            self.results |= dict.fromkeys(call_ids, prompts.SEE_ABOVE) | dict.fromkeys(call_ids[:1], told)

    def _refuse(self, call_ids: list[str], cause: str) -> None:
        self.tools.work.open_dialogue.rejection = cause
        self.bad |= dict.fromkeys(call_ids, BadCall("bad_arguments", cause))


def _split(steps: list[Step]) -> tuple[list[Step], list[Step]]:
    """The reads that no write of this round can affect, and the rest."""
    free: list[Step] = []
    rest: list[Step] = []
    for step in steps:
        waits = step.writes or step.request.kind in _ASK_THE_MODEL or (rest and step.request.kind in _OF_RECORDS)
        (rest if waits else free).append(step)
    return free, rest


def _fork(work: Work) -> Work:
    """Reads that run together each tell a copy, so that the reply keeps the order of the calls."""
    return work.model_copy(update={"paragraphs": [], "calls": [], "memory": work.memory.model_copy()})


def _join(work: Work, fork: Work, before: Memory, *, is_list: bool) -> None:
    work.calls += fork.calls
    if fork.error:
        work.status, work.error = fork.status, fork.error
    (work.open_dialogue.unshown if is_list else work.paragraphs).extend(fork.paragraphs)
    for name, value in fork.memory:
        if value != getattr(before, name):
            setattr(work.memory, name, value)


async def _told(tools: Tools, step: Step) -> str:
    """The model reads what the user would."""
    desk = desk_for(step.request)
    await (desk.read(tools, step, None) if desk else read(tools, step))
    if step.request.kind == "calculate" and tools.work.memory.last_result:
        tools.work.open_dialogue.heard_before.append(tools.work.memory.last_result)
    ending = await _end_of_list(tools) if step.request.kind == "list_tasks" else []
    return "\n".join([*tools.work.paragraphs, *ending])


async def _end_of_list(tools: Tools) -> list[str]:
    """The first page of a long list cannot tell which task is due last."""
    work, listing = tools.work, tools.work.memory.listing
    if listing is None or listing.offset >= listing.total:
        return []
    dated = {"due_before": date(2999, 12, 31)} | listing.filters
    total = (await tools.quietly("list_tasks", **dated, limit=1))["total"]
    page = TaskPage.model_validate(await tools.quietly("list_tasks", **dated, offset=max(0, total - _LAST_ROWS)))
    return ["Those due last:", *(line_of(task, work.today)[work.memory.language] for task in page.tasks)]
