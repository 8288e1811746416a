"""What a tool is. A handler's signature gives its schemas, and its docstring is the description that models read."""

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, get_type_hints

from mcp import types
from pydantic import BaseModel

from guanjia.core.operations import Caller, Json, Receipt
from guanjia.core.records import Task
from guanjia.core.services import Services
from guanjia.tools_server.store import Store, journal
from guanjia.tools_server.store.scope import Scope
from guanjia.tools_server.tools import schemas
from guanjia.tools_server.tools.refusals import parse

READS = types.ToolAnnotations(readOnlyHint=True, destructiveHint=False, idempotentHint=True, openWorldHint=False)
READS_OUTSIDE = READS.model_copy(update={"openWorldHint": True})
ADDS = types.ToolAnnotations(readOnlyHint=False, destructiveHint=False, idempotentHint=False, openWorldHint=False)
MARKS = types.ToolAnnotations(readOnlyHint=False, destructiveHint=False, idempotentHint=True, openWorldHint=False)
OVERWRITES = types.ToolAnnotations(readOnlyHint=False, destructiveHint=True, idempotentHint=True, openWorldHint=False)
REWRITES = types.ToolAnnotations(readOnlyHint=False, destructiveHint=True, idempotentHint=False, openWorldHint=False)


@dataclass(frozen=True)
class Context:
    store: Store
    data_dir: Path
    caller: Caller
    services: Services


Handler = Callable[[Context, Any], Awaitable[BaseModel]]
# It runs `in_one_go`, so it awaits nothing but its scope and `off_the_loop`.
Writer = Callable[[Scope, Any], Awaitable[Receipt]]


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    arguments: type[BaseModel]
    result: type[BaseModel]
    annotations: types.ToolAnnotations
    handler: Handler
    internal: bool = False
    sparse: bool = False  # its result leaves out the fields that are at their defaults

    async def call(self, context: Context, arguments: Json) -> BaseModel:
        return await self.handler(context, parse(self.arguments, arguments))

    @cached_property
    def listing(self) -> types.Tool:
        return types.Tool(
            name=self.name,
            description=self.description,
            inputSchema=schemas.input_schema(self.arguments),
            outputSchema=schemas.output_schema(self.result, outline=self.internal),
            annotations=self.annotations,
        )


def tool(
    annotations: types.ToolAnnotations, *, internal: bool = False, sparse: bool = False
) -> Callable[[Handler], Tool]:
    def describe(handler: Handler) -> Tool:
        hints = get_type_hints(handler)
        return Tool(
            handler.__name__,
            _description(handler),
            hints["args"],
            hints["return"],
            annotations,
            handler,
            internal,
            sparse,
        )

    return describe


def arguments_of(writer: Writer) -> type[BaseModel]:
    model: type[BaseModel] = get_type_hints(writer)["args"]
    return model


def task_tool(writer: Writer, annotations: types.ToolAnnotations) -> Tool:
    """One of `apply`'s operations as a tool of its own: a transaction, a journal group, and the task as its result."""

    async def handler(context: Context, args: BaseModel) -> Task:
        receipt = await _write_alone(writer, context, args)
        assert receipt.task is not None
        return receipt.task

    return Tool(writer.__name__, _description(writer), arguments_of(writer), Task, annotations, handler)


def record_tool(writer: Writer, result: type[BaseModel], annotations: types.ToolAnnotations) -> Tool:
    """Like `task_tool`, for a writer whose receipt has a `record`."""

    async def handler(context: Context, args: BaseModel) -> BaseModel:
        receipt = await _write_alone(writer, context, args)
        assert receipt.record is not None
        return result.model_validate(receipt.record.latest)

    return Tool(writer.__name__, _description(writer), arguments_of(writer), result, annotations, handler)


async def _write_alone(writer: Writer, context: Context, args: BaseModel) -> Receipt:
    async with context.store.writing(context.caller) as scope:
        receipt = await writer(scope, args)
        await journal.record(scope, writer.__name__)
    return receipt


def _description(function: Callable[..., object]) -> str:
    return " ".join((inspect.getdoc(function) or "").split())
