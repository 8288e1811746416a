"""Staging a file's rows, previewing them, and writing them. No tool here opens a file."""

from collections.abc import Mapping
from datetime import datetime
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from sqlalchemy import select

from guanjia.core import imports
from guanjia.core.categories import OTHER
from guanjia.core.errors import ToolError
from guanjia.core.imports import Choices, Outcome, RowSource
from guanjia.core.operations import Json, Receipt
from guanjia.core.words import Words
from guanjia.tools_server.store import ledger, staging
from guanjia.tools_server.store.scope import RowChange, Scope
from guanjia.tools_server.store.staging import Entry, Staged
from guanjia.tools_server.store.tables import Row
from guanjia.tools_server.store.tables.imports import imported_files
from guanjia.tools_server.store.tables.ledger import transactions
from guanjia.tools_server.store.transaction import off_the_loop
from guanjia.tools_server.tools import fields
from guanjia.tools_server.tools.imports import entries
from guanjia.tools_server.tools.imports.outcomes import outcome_of
from guanjia.tools_server.tools.imports.sorting import Sorted, Stored, sort_entries
from guanjia.tools_server.tools.refusals import wrong_kind
from guanjia.tools_server.tools.tool import MARKS, READS, Context, tool

M = TypeVar("M", bound=BaseModel)

_CHANGED = Words("预览之后，相关的记录有过变动。", "The records that it bears on have changed since its preview.")


class StagePart(fields.Arguments):
    import_id: fields.Title
    part: int = Field(ge=0, lt=imports.FILE_ROWS // imports.ROWS_PER_PART)
    source: RowSource
    rows: str  # a JSON list, which as one string passes quickly through every layer on its way


class PartStaged(BaseModel):
    count: int


class WhichImport(fields.Arguments):
    import_id: fields.Title
    choices: Choices = Field(default_factory=Choices)


class ImportRows(WhichImport):
    digest: fields.Title  # of the preview that was agreed to


@tool(MARKS, internal=True)
async def stage_import(context: Context, args: StagePart) -> PartStaged:
    """Hold a part of a file's rows until the user agrees to import them."""
    async with context.store.reading(context.caller) as scope:
        learned = await ledger.learned(scope)
    checked = await off_the_loop(_entries, args, learned, context.caller.now)
    async with context.store.writing(context.caller) as scope:
        if args.part == 0:
            await staging.discard_stale(scope)
        await staging.put(scope, args.import_id, args.part, args.source, checked)
    return PartStaged(count=len(checked))


@tool(READS, internal=True)
async def preview_import(context: Context, args: WhichImport) -> Outcome:
    """Say what importing the staged rows would add, skip and merge."""
    async with context.store.reading(context.caller) as scope:
        return (await _sorted(scope, args))[1]


async def import_rows(scope: Scope, args: ImportRows) -> Receipt:
    """The rows are sorted again, since the store may have changed while the proposal waited."""
    result, outcome = await _sorted(scope, args)
    if outcome.digest != args.digest:
        raise ToolError("conflict", _CHANGED)
    added = await scope.add(entries.table_of(outcome.source), [entry.content for entry in result.new])
    await scope.restore(transactions, [_merged(entry.content, typed) for entry, typed in result.merges])
    marks = [
        [entry.key, entry.order, row["id"]] for entry, row in [*zip(result.new, added, strict=True), *result.merges]
    ]
    await scope.add(imported_files, [{"source": outcome.source, "marks": marks}])
    await staging.discard(scope, args.import_id)
    return Receipt(tool="import_rows", args={}, details=outcome.model_dump(mode="json", exclude={"sample", "digest"}))


def _entries(args: StagePart, learned: Mapping[str, str], now: datetime) -> list[Entry]:
    if args.source == "tasks":
        return [entries.task_entry(row, now) for row in _rows(args, entries.TaskRow)]
    if args.source == "activities":
        return [entries.time_entry(row) for row in _rows(args, entries.TimeRow)]
    categories = entries.Categories(learned)
    return [entries.money_entry(args.source, row, categories) for row in _rows(args, entries.MoneyRow)]


def _rows(args: StagePart, kind: type[M]) -> list[M]:
    part: Any = Annotated[list[kind], Field(max_length=imports.ROWS_PER_PART)]  # type: ignore[valid-type]
    try:
        return list(TypeAdapter(part).validate_json(args.rows))
    except ValidationError as error:
        fault = error.errors()[0]
        raise wrong_kind(".".join(map(str, ("rows", *fault["loc"]))), fault["input"], "") from None


async def _sorted(scope: Scope, args: WhichImport) -> tuple[Sorted, Outcome]:
    staged = await staging.get(scope, args.import_id)
    result = await off_the_loop(sort_entries, staged, await _stored(scope, staged), args.choices)
    return result, await off_the_loop(outcome_of, staged.source, result)


async def _stored(scope: Scope, staged: Staged) -> Stored:
    table = entries.table_of(staged.source)
    earlier = select(imported_files.c.marks).where(scope.owns(imported_files), imported_files.c.source == staged.source)
    marks = [mark for each in await scope.connection.scalars(earlier.order_by(imported_files.c.id)) for mark in each]
    ids = set(await scope.connection.scalars(select(table.c.id).where(scope.owns(table)))) if marks else set()
    return Stored(marks, ids, await _rivals(scope, staged))


async def _rivals(scope: Scope, staged: Staged) -> list[Row]:
    """For a bill, the transactions typed in its period. For a list, every record that could be a row of it."""
    table = entries.table_of(staged.source)
    query = select(table).where(scope.owns(table)).order_by(table.c.id)
    if "date" in table.c and (days := [entry.content["date"] for entry in staged.entries]):
        query = query.where(table.c.date.between(min(days), max(days)))
    if staged.source in entries.BILLS:
        return await scope.rows(query.where(table.c.source.is_(None)))
    return await scope.rows(query.with_only_columns(*table.c[("id", *entries.identity_columns(staged.source))]))


def _merged(billed: Json, typed: Row) -> RowChange:
    """What the user typed stays, and the bill fills in the rest."""
    merged = typed | ledger.described(typed["note"] or billed["note"], typed["counterparty"] or billed["counterparty"])
    merged |= {
        "category": billed["category"] if typed["category"] == OTHER else typed["category"],
        "time": billed["time"] or typed["time"],
        "source": billed["source"],
        "version": typed["version"] + 1,
    }
    return RowChange(transactions.name, typed["id"], typed, merged)
