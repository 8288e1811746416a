"""The one place where the parts are put together: those that a process's users share, and each user's graph."""

from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import Self

from guanjia.agents.model import ModelClient
from guanjia.agents.model.adviser import Adviser
from guanjia.agents.task_ops.toolbox import Toolbox
from guanjia.connection import Connection, Dial, dial_child, dial_in_process, dial_url
from guanjia.graph.build import build_graph
from guanjia.graph.checkpoints import open_checkpoints
from guanjia.graph.locks import ConversationLocks, Locks
from guanjia.graph.nodes import Nodes
from guanjia.graph.runner import ConversationGraph
from guanjia.graph.streaming import send_piece
from guanjia.graph.threads import UserThreads
from guanjia.outside.servers import OutsideServers
from guanjia.settings import Settings
from guanjia.storage import CHECKPOINTS_FILE, open_store
from guanjia.tools import tools_server
from guanjia.tools_server.store import Store
from guanjia.users import Clock, User, read_clock, sign_in


@dataclass(frozen=True)
class House:
    settings: Settings
    store: Store
    toolbox: Toolbox
    owner: User  # the one whom the settings name
    _saver: UserThreads
    _locks_of: Callable[[str], Locks]
    _model: Adviser | None

    @classmethod
    @asynccontextmanager
    async def open(cls, settings: Settings, clock: Clock) -> AsyncIterator[Self]:
        read_clock(clock)
        async with AsyncExitStack() as stack:
            store = await stack.enter_async_context(open_store(settings))
            owner = await sign_in(store, settings, clock)
            saver, locks_of = await _conversations(settings, stack)
            link = await stack.enter_async_context(aclosing(Connection(_dial(settings, store, owner))))
            outside = await stack.enter_async_context(aclosing(OutsideServers(settings.mcp_config)))
            yield cls(settings, store, Toolbox(link, outside), owner, saver, locks_of, _adviser(settings, stack))

    def graph_for(self, user: User) -> ConversationGraph:
        nodes = Nodes(user.name, user.timezone, user.now, self.toolbox, transcript=self.store, model=self._model)
        return build_graph(nodes, self._saver.for_user(user.name), self._locks_of(user.name))


async def _conversations(settings: Settings, stack: AsyncExitStack) -> tuple[UserThreads, Callable[[str], Locks]]:
    """Where their state is kept, and what keeps their turns in order."""
    if settings.database is None:
        opening = open_checkpoints(settings.data_dir / CHECKPOINTS_FILE, settings.user)
        return await stack.enter_async_context(opening), partial(ConversationLocks, settings.data_dir / "locks")
    from guanjia.graph import postgres_checkpoints, postgres_locks  # their libraries are an extra

    locks = await stack.enter_async_context(aclosing(postgres_locks.AdvisoryLocks(settings.database)))
    saver = await stack.enter_async_context(
        postgres_checkpoints.open_checkpoints(settings.database, settings.user, locks)
    )
    return saver, partial(postgres_locks.UserLocks, locks)


def _adviser(settings: Settings, stack: AsyncExitStack) -> Adviser | None:
    if settings.model is None or settings.mode == "rules":
        return None
    client = ModelClient(settings.model)
    stack.push_async_callback(client.aclose)
    return Adviser(client, goes_first=settings.mode == "llm", send=send_piece)


def _dial(settings: Settings, store: Store, owner: User) -> Dial:
    if settings.transport == "local":
        return dial_in_process(tools_server(settings, store, owner, trust_meta_user=True))
    return dial_child(settings) if settings.transport == "mcp" else dial_url(settings)
