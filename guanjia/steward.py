"""The Python API, and the one place where the parts are put together."""

from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self
from zoneinfo import ZoneInfo

from guanjia.core.errors import SetupError, ToolError
from guanjia.core.explanation import Explanation
from guanjia.core.operations import Caller, Json
from guanjia.core.turn import Turn
from guanjia.core.words import Words
from guanjia.settings import Settings, load_settings
from guanjia.tools_server.server import TOOLS, build_server
from guanjia.tools_server.store import Store
from guanjia.tools_server.tools.refusals import unknown_tool

if TYPE_CHECKING:
    from langchain_core.runnables import RunnableConfig
    from mcp.server.lowlevel import Server

    from guanjia.agents.model.adviser import Adviser
    from guanjia.agents.task_ops.toolbox import Toolbox
    from guanjia.connection import Dial
    from guanjia.graph.runner import ConversationGraph

Clock = Callable[[], datetime]

_INTERNAL_TOOLS = {tool.name for tool in TOOLS if tool.internal}
_NAIVE_CLOCK = Words(
    "clock 必须是一个函数，返回带时区的 datetime。", "The clock must be a function that returns an aware datetime."
)
_NO_ZONE = Words(
    "看不出这台电脑的时区，请设置 GUANJIA_TIMEZONE，如 Asia/Shanghai。",
    "This machine's time zone is unknown: set GUANJIA_TIMEZONE, for example to Asia/Shanghai.",
)


@dataclass(frozen=True)
class _User:
    name: str
    timezone: str
    clock: Clock

    def now(self) -> datetime:
        return _read(self.clock).astimezone(ZoneInfo(self.timezone))

    def caller(self) -> Caller:
        return Caller(user=self.name, now=self.now(), timezone=self.timezone)


class Steward:
    """One user's steward on one data folder. Make it with `async with Steward.open(...)`."""

    def __init__(self, graph: "ConversationGraph", toolbox: "Toolbox", user: _User) -> None:
        self.graph = graph
        self._toolbox = toolbox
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
        # Imported here, so that `guanjia mcp` starts without LangGraph.
        from guanjia.agents.task_ops.toolbox import Toolbox
        from guanjia.connection import Connection
        from guanjia.graph.build import build_graph
        from guanjia.graph.checkpoints import open_checkpoints
        from guanjia.graph.locks import ConversationLocks
        from guanjia.graph.nodes import Nodes
        from guanjia.outside.servers import OutsideServers

        settings = load_settings(data_dir=data_dir, user=user, timezone=timezone, mode=mode, transport=transport)
        clock = clock or _machine_clock
        _read(clock)
        async with AsyncExitStack() as stack:
            store = await stack.enter_async_context(Store.open(settings.data_dir))
            who = await _sign_in(store, settings, clock)
            saver = await stack.enter_async_context(open_checkpoints(settings.data_dir / "checkpoints.db", who.name))
            link = await stack.enter_async_context(aclosing(Connection(_dial(settings, store, who))))
            toolbox = Toolbox(link, await stack.enter_async_context(aclosing(OutsideServers(settings.mcp_config))))
            nodes = Nodes(who.name, who.timezone, who.now, toolbox, transcript=store, model=_adviser(settings, stack))
            yield cls(build_graph(nodes, saver, ConversationLocks(settings.data_dir / "locks", who.name)), toolbox, who)

    async def say(
        self,
        text: str,
        conversation_id: str = "default",
        request_id: str | None = None,
        on_text: Callable[[str], None] | None = None,
    ) -> Turn:
        """One turn. Sending a `request_id` again returns the first answer and writes nothing.

        While a model writes, `on_text` gets the reply piece by piece. The pieces, joined, are always the start of
        the turn's `reply`, so nothing shown has to be taken back. A turn in which no model writes has none.
        """
        from guanjia.graph.streaming import invoke_streaming

        given = {"messages": [{"role": "user", "content": text, "id": request_id}]}
        config: RunnableConfig = {"configurable": {"thread_id": conversation_id}}
        run = invoke_streaming(self.graph, given, config, on_text) if on_text else self.graph.ainvoke(given, config)
        return Turn.model_validate((await run)["turn"])

    async def call(self, name: str, /, **args: Any) -> Json:
        """One MCP tool, with no approval asked. Raises `ToolError` on a refusal."""
        if name in _INTERNAL_TOOLS:
            raise unknown_tool(name)
        return await self._toolbox.call(name, args, self._user.caller())

    async def explain(self, text: str) -> Explanation:
        """The spans, scores and requests that the rules find in `text`. Nothing is written."""
        from guanjia.agents.planner import explain
        from guanjia.agents.work import Work

        return await explain(Work(caller=self._user.caller(), text=text), self._toolbox)

    def now(self) -> datetime:
        """The clock's time, in the user's zone."""
        return self._user.now()


async def serve_tools(settings: Settings, *, http: bool, port: int) -> None:
    """The tools server alone, until its client leaves or it is interrupted."""
    from guanjia.tools_server.transports import serve_http, serve_stdio

    async with Store.open(settings.data_dir) as store:
        who = await _sign_in(store, settings, _machine_clock)
        # Over HTTP nothing proves who is calling, so the server acts for its own user alone.
        server = _server(settings, store, who, trust_meta_user=not http)
        await (serve_http(server, port, "127.0.0.1") if http else serve_stdio(server))


def _server(settings: Settings, store: Store, who: _User, *, trust_meta_user: bool) -> "Server":
    return build_server(
        store, settings.data_dir, default_caller=who.caller, trust_meta_user=trust_meta_user, services=settings.services
    )


def _adviser(settings: Settings, stack: AsyncExitStack) -> "Adviser | None":
    from guanjia.agents.model import ModelClient
    from guanjia.agents.model.adviser import Adviser
    from guanjia.graph.streaming import send_piece

    if settings.model is None or settings.mode == "rules":
        return None
    client = ModelClient(settings.model)
    stack.push_async_callback(client.aclose)
    return Adviser(client, goes_first=settings.mode == "llm", send=send_piece)


def _dial(settings: Settings, store: Store, who: _User) -> "Dial":
    from guanjia.connection import dial_child, dial_in_process, dial_url

    if settings.transport == "local":
        return dial_in_process(_server(settings, store, who, trust_meta_user=True))
    return dial_child(settings) if settings.transport == "mcp" else dial_url(settings)


async def _sign_in(store: Store, settings: Settings, clock: Clock) -> _User:
    try:
        stored = await store.timezone_of(settings.user)
        if settings.timezone and settings.timezone != stored:
            await store.set_timezone(settings.user, settings.timezone)
    except ToolError as error:
        raise SetupError("data_unusable", error.words) from error
    return _User(settings.user, settings.timezone or stored or _machine_zone(), clock)


def _machine_clock() -> datetime:
    return datetime.now(UTC)


def _machine_zone() -> str:
    import tzlocal

    try:
        return ZoneInfo(tzlocal.get_localzone_name() or _zone_by_offset()).key
    except (LookupError, ValueError, OSError):
        raise SetupError("bad_setting", _NO_ZONE) from None


def _zone_by_offset() -> str:
    """For a machine whose zone has no name, as in many containers. Etc/GMT zones count westwards."""
    offset = _machine_clock().astimezone().utcoffset()
    return f"Etc/GMT{-offset.total_seconds() / 3600:+g}" if offset else "UTC"


def _read(clock: Clock) -> datetime:
    now = clock() if callable(clock) else None
    if not isinstance(now, datetime) or now.utcoffset() is None:
        raise SetupError("bad_setting", _NAIVE_CLOCK)
    return now
