"""The tools of the user's own MCP servers, as the agents see them."""

from dataclasses import dataclass
from typing import Any, Protocol

from guanjia.core.words import Words


@dataclass(frozen=True)
class OutsideTool:
    name: str  # unique, safe for Chat Completions, and never the name of one of ours
    description: str
    input_schema: dict[str, Any]
    read_only: bool  # only if its server says so


class Outside(Protocol):
    @property
    def problems(self) -> list[Words]:
        """What keeps a server, or the file that lists them, from being used, as of the latest `tools` or `call`."""

    async def tools(self) -> list[OutsideTool]:
        """The tools of the servers that are up. The others are named in `problems`, and nothing is raised."""

    async def call(self, name: str, args: dict[str, Any]) -> str:
        """The result as bounded text.

        Raises `ToolError`: `unknown_tool`, `bad_arguments` if the tool refused, or `tool_unavailable`.
        """
