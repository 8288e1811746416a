"""Calls that change something through the user's own MCP servers: proposed, then run at most once."""

import json

from guanjia.agents.model.dialogue import OutsideCall
from guanjia.agents.replies.tasks import joined, verbatim
from guanjia.agents.task_ops.tools import Tools
from guanjia.core.errors import ToolError
from guanjia.core.operations import CALL_OUTSIDE, Operation, Receipt, Undone
from guanjia.core.words import Words

_HEADING = Words("将调用外部工具（执行后无法撤销）：", "This would call outside tools, which can't be undone:")
_RAN = Words("外部工具 {name} 已执行，它返回：\n{text}", "The outside tool {name} ran, and returned:\n{text}")
_NOT_RUN = Words("后面的 {names} 没有执行。", "{names}, which came next, did not run.")
_NOT_AGAIN = Words(
    "外部工具 {name} 之前已经尝试过，不会再执行；请到那边确认结果。",
    "The outside tool {name} was already tried and is not run again: check the result there.",
)
_IRREVERSIBLE = Words("外部工具 {names} 做过的事无法撤销。", "What the outside tool {names} did can't be undone.")


def operation_for(call: OutsideCall) -> Operation:
    return Operation(tool=CALL_OUTSIDE, args={"name": call.name, "arguments": call.args})


def calls_in(operations: list[Operation] | list[Receipt]) -> list[OutsideCall]:
    return [
        OutsideCall(name=op.args["name"], args=op.args["arguments"]) for op in operations if op.tool == CALL_OUTSIDE
    ]


def preview_calls(calls: list[OutsideCall]) -> Words:
    """Every argument in full, since that is what the user agrees to."""
    lines = (verbatim(f"- {call.name} {json.dumps(call.args, ensure_ascii=False)}") for call in calls)
    return joined([_HEADING, *lines], "\n")


async def run_approved(tools: Tools, receipts: list[Receipt]) -> None:
    """The store has used up the proposal first, so neither a retry nor a second approval gets here."""
    work, waiting = tools.work, calls_in(receipts)
    while waiting:
        call = waiting.pop(0)
        try:
            work.tell(_RAN.format(name=call.name, text=await tools.call_outside(call.name, call.args)))
        except ToolError as error:
            work.fail(error)
            break
    if waiting:
        work.tell(_NOT_RUN.format(names=", ".join(call.name for call in waiting)))


def tell_tried(receipts: list[Receipt]) -> list[Words]:
    return [_NOT_AGAIN.format(name=call.name) for call in calls_in(receipts)]


def tell_irreversible(undone: Undone) -> Words:
    return _IRREVERSIBLE.format(names=", ".join(dict.fromkeys(undone.outside)))
