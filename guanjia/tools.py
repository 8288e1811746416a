"""The tools server as the settings describe it. It needs no LangGraph, so `guanjia mcp` starts fast."""

from mcp.server.lowlevel import Server

from guanjia.settings import Settings
from guanjia.storage import open_store
from guanjia.tools_server.server import build_server
from guanjia.tools_server.store import Store
from guanjia.users import User, machine_clock, sign_in


def tools_server(settings: Settings, store: Store, who: User, *, trust_meta_user: bool) -> Server:
    return build_server(
        store, settings.data_dir, default_caller=who.caller, trust_meta_user=trust_meta_user, services=settings.services
    )


async def serve_tools(settings: Settings, *, http: bool, port: int) -> None:
    """The tools server alone, until its client leaves or it is interrupted."""
    from guanjia.tools_server.transports import serve_http, serve_stdio

    async with open_store(settings) as store:
        who = await sign_in(store, settings, machine_clock)
        # Over HTTP nothing proves who is calling, so the server acts for its own user alone.
        server = tools_server(settings, store, who, trust_meta_user=not http)
        await (serve_http(server, port, "127.0.0.1") if http else serve_stdio(server))
