"""A tools server can die between its commit and its answer. A turn must not then say that nothing happened."""

from typing import Any

from guanjia.agents.task_ops.tools import Tools
from guanjia.core.errors import ToolError
from guanjia.core.operations import Json
from guanjia.core.words import Words

_WRITTEN_ONCE = ("apply", "undo")  # sent again for the same request, they give their first result
_UNSURE = Words(
    "{cause}这次的改动可能已经写入，重发之前请先查看一下。",
    "{cause} The change may have been written, so check before you send it again.",
)


class ConfirmingTools(Tools):
    async def quietly(self, name: str, **args: Any) -> Json:
        try:
            return await super().quietly(name, **args)
        except ToolError as error:
            if name not in _WRITTEN_ONCE or error.code != "tool_unavailable" or not await self._has_committed(error):
                raise
        try:
            return await super().quietly(name, **args)
        except ToolError as error:
            raise _unsure(error) from error

    async def _has_committed(self, failure: ToolError) -> bool:
        """Asking also starts a new server in place of a dead child."""
        try:
            known = await self.recall()
        except ToolError:
            raise _unsure(failure) from failure
        return bool(known.applied or known.undone)


def _unsure(error: ToolError) -> ToolError:
    return ToolError(error.code, _UNSURE.format(cause=error.words)) if error.code == "tool_unavailable" else error
