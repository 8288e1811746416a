"""What one family of tools gives the server, `apply`, `recall` and the journal."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field

from pydantic import BaseModel
from sqlalchemy import Table

from guanjia.core.operations import Json, Receipt, RecordChange
from guanjia.tools_server.store.scope import Scope
from guanjia.tools_server.store.tables import Row
from guanjia.tools_server.tools.tool import Tool, Writer


@dataclass(frozen=True)
class View:
    """A table's rows as receipts, an undo and the history show them."""

    kind: str
    table: Table
    show: Callable[[Scope, Row], BaseModel]

    def change(self, scope: Scope, before: Row | None, after: Row | None) -> RecordChange:
        old, new = (row and self.show(scope, row).model_dump(mode="json") for row in (before, after))
        return RecordChange(kind=self.kind, before=old, after=new)

    async def write(self, scope: Scope, tool: str, row: Row | None, content: Row | None) -> Receipt:
        """Add a record if there is no `row`, remove it if there is no `content`, and otherwise change it."""
        after = None
        if row and content is None:
            await scope.remove(self.table, row)
        elif row:
            after = await scope.change(self.table, row, content or {})
        elif content:
            (after,) = await scope.add(self.table, [content])
        record = self.change(scope, row, after)
        return Receipt(tool=tool, args={}, outcome="unchanged" if after is row else "written", record=record)


@dataclass(frozen=True)
class Resource:
    """With `{name}` parts, `uri` is a template, and `render` gets those parts by name."""

    uri: str
    name: str
    description: str
    render: Callable[..., Awaitable[str]]  # takes the scope first
    title: str | None = None
    mime_type: str = "text/markdown"


@dataclass(frozen=True)
class Family:
    tools: Sequence[Tool] = ()
    writers: Mapping[str, Writer] = field(default_factory=dict)  # the operations that `apply` takes
    views: Sequence[View] = ()
    resources: Sequence[Resource] = ()
    # Fields of `Recalled`, for a message's terms. It runs `in_one_go`, so it may await nothing but the scope.
    recall: Callable[[Scope, list[str]], Awaitable[Json]] | None = None
