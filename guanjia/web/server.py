"""Running the app on a port."""

import asyncio
import socket
from collections.abc import Callable, Collection
from dataclasses import dataclass

import uvicorn

from guanjia.core.addresses import is_loopback
from guanjia.house import House
from guanjia.tools_server.transports import listen, run_server
from guanjia.web.app import open_app
from guanjia.web.guards import Hosts

_SHUTDOWN_SECONDS = 2


@dataclass(frozen=True)
class Address:
    host: str = "127.0.0.1"
    port: int = 8000
    names: Collection[str] = ()  # that it answers to, beside localhost and its addresses

    @property
    def is_loopback(self) -> bool:
        return is_loopback(self.host)

    @property
    def url(self) -> str:
        """As reached from this machine."""
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host)
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}"

    def listen(self) -> socket.socket:
        return listen(self.host, self.port)


async def serve(house: House, address: Address, listener: socket.socket, on_ready: Callable[[], object]) -> None:
    """Until interrupted or cancelled."""
    hosts = Hosts([name.lower() for name in (*address.names, address.host)], any_address=not address.is_loopback)
    async with open_app(house, hosts) as app:
        # No access log: a sign-in link carries its code in the URL.
        config = uvicorn.Config(
            app,
            lifespan="off",
            ws="none",
            log_level="warning",
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        asyncio.get_running_loop().call_soon(on_ready)
        await run_server(uvicorn.Server(config), listener)
        # uvicorn passes its signal on, which cancels this task. Taken here, that does not cut the app's closing short.
        await asyncio.sleep(0)
