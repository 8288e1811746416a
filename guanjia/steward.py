"""The Python API."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any, Literal, Self
from uuid import uuid4

from guanjia.agents import planner
from guanjia.agents.language.requests import AnswerProposal, Command, Request, Verdict
from guanjia.agents.work import Work
from guanjia.core.errors import SetupError, ToolError
from guanjia.core.explanation import Explanation
from guanjia.core.operations import Json
from guanjia.core.turn import Call, Fault, Turn
from guanjia.graph.intake import Prepared
from guanjia.graph.streaming import Listener, run_turn
from guanjia.house import House
from guanjia.settings import load_settings
from guanjia.tools_server.server import TOOLS
from guanjia.tools_server.tools.refusals import unknown_tool
from guanjia.users import Clock, User, machine_clock

Decision = Literal["approve", "reject", "edit"]

_INTERNAL_TOOLS = {tool.name for tool in TOOLS if tool.internal}
_VERDICTS: dict[Decision, Verdict] = {"approve": "approve", "reject": "refuse", "edit": "revise"}


class Steward:
    """One user's steward on one data folder. Make it with `async with Steward.open(...)`."""

    def __init__(self, house: House, user: User) -> None:
        self.graph = house.graph_for(user)
        self._toolbox = house.toolbox
        self._user = user

    @classmethod
    @asynccontextmanager
    async def open(
        cls,
        data_dir: str | Path | None = None,
        user: str | None = None,
        timezone: str | None = None,
        clock: Clock | None = None,
        mode: str | None = None,
        transport: str | None = None,
    ) -> AsyncIterator[Self]:
        """Arguments left out come from the settings. Raises `SetupError` if they or the folder cannot be used."""
        settings = load_settings(data_dir=data_dir, user=user, timezone=timezone, mode=mode, transport=transport)
        async with House.open(settings, clock or machine_clock) as house:
            yield cls(house, house.owner)

    async def say(
        self,
        text: str,
        conversation_id: str = "default",
        request_id: str | None = None,
        on_text: Callable[[str], None] | None = None,
        on_step: Callable[[str, list[Call]], None] | None = None,
    ) -> Turn:
        """One turn. Sending a `request_id` again returns the first answer and writes nothing.

        While a model writes, `on_text` gets the reply piece by piece. The pieces, joined, are always the start of
        the turn's `reply`, so nothing shown has to be taken back. A turn in which no model writes has none.
        `on_step` gets each node's name as it ends, with the tool calls that it made.
        """
        request_id = _or_new(request_id)
        given = {"messages": [{"role": "user", "content": text, "id": request_id}]}
        return await self._run(given, conversation_id, request_id, Listener(on_text, on_step))

    async def import_file(
        self,
        path: str | Path,
        conversation_id: str = "default",
        request_id: str | None = None,
        on_progress: Callable[[int, int], None] | None = None,
    ) -> Turn:
        """Reads a bill, a task list, a timetable or an outline, and proposes it. Nothing is written before consent."""
        from guanjia.importing import requests_for

        caller = self._user.caller().model_copy(update={"conversation": conversation_id})
        requests = await requests_for(Path(path), self._toolbox, caller, on_progress)
        label = f"📎 {Path(path).name.encode(errors='replace').decode()}"
        return await self._run_prepared(Prepared(label, _plain(*requests)), conversation_id, request_id)

    async def decide(
        self,
        proposal_id: str,
        revision: int,
        decision: Decision,
        conversation_id: str = "default",
        changes: Json | None = None,
        request_id: str | None = None,
    ) -> Turn:
        """Answers one revision of a proposal. If that no longer waits, nothing is done.

        `edit` shows it again with `changes`, and `approve` writes it with them. `request_id` is as for `say`.
        """
        answer = AnswerProposal(verdict=_VERDICTS[decision], amendment=changes or {})
        about = {"id": proposal_id, "revision": revision}
        return await self._run_prepared(Prepared(f"[{decision}]", _plain(answer), about), conversation_id, request_id)

    async def undo(self, turn_id: str, conversation_id: str = "default", request_id: str | None = None) -> Turn:
        """Reverts what that turn wrote, unless one of its records has changed since. `request_id` is as for `say`."""
        request = Command(kind="undo", sure=True, turn_id=turn_id)
        return await self._run_prepared(Prepared("[undo]", _plain(request)), conversation_id, request_id)

    async def call(self, name: str, /, **args: Any) -> Json:
        """One MCP tool, with no approval asked. Raises `ToolError` on a refusal."""
        if name in _INTERNAL_TOOLS:
            raise unknown_tool(name)
        return await self._toolbox.call(name, args, self._user.caller())

    async def explain(self, text: str) -> Explanation:
        """The spans, scores and requests that the rules find in `text`. Nothing is written."""
        return await planner.explain(Work(caller=self._user.caller(), text=text), self._toolbox)

    def now(self) -> datetime:
        """The clock's time, in the user's zone."""
        return self._user.now()

    async def _run_prepared(self, given: Prepared, conversation: str, request_id: str | None) -> Turn:
        request_id = _or_new(request_id)
        return await self._run(replace(given, request_id=request_id), conversation, request_id)

    async def _run(self, given: object, conversation: str, request_id: str, listener: Listener | None = None) -> Turn:
        """Checkpoints that fail after the commit must not hide it: the receipt is then made without them."""
        try:
            return await run_turn(self.graph, given, conversation, listener)
        except SetupError as error:
            if not await self._has_committed(conversation, request_id):
                raise
            turn = await run_turn(self.graph.copy({"checkpointer": False}), given, conversation)
            return _failed(turn, error)

    async def _has_committed(self, conversation: str, request_id: str) -> bool:
        caller = self._user.caller().model_copy(update={"conversation": conversation, "request_id": request_id})
        with suppress(ToolError):
            known = await self._toolbox.call("recall", {}, caller)
            return bool(known.get("applied") or known.get("undone"))
        return False


def _or_new(request_id: str | None) -> str:
    return uuid4().hex if request_id is None else request_id


def _failed(turn: Turn, error: SetupError) -> Turn:
    if turn.status != "failed":
        cause = error.words.both
        turn.status, turn.error = "failed", Fault(code=error.code, message=cause)
        turn.reply = f"{turn.reply}\n\n{cause}"
    return turn


def _plain(*requests: Request) -> list[Json]:
    return [request.model_dump(mode="json") for request in requests]
