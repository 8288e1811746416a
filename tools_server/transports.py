"""Serving over stdio, or over streamable HTTP on this machine only."""

import asyncio
import errno
import ipaddress
import socket
import sys

import uvicorn
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecuritySettings
from starlette.applications import Starlette
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from guanjia.core.errors import SetupError
from guanjia.core.words import Words

LARGEST_REQUEST = 32 * 2**20  # the largest plan, with its source
_SHUTDOWN_SECONDS = 2

_NOT_LOOPBACK = Words(
    "工具服务器不验证身份，所以只能监听本机地址，不能监听 {host}。",
    "The tools server has no sign-in, so it listens only on a loopback address, not on {host}.",
)
_BAD_PORT = Words("端口 {port} 无效，它应该在 1 到 65535 之间。", "The port {port} is not from 1 to 65535.")
_BUSY = Words("端口 {port} 已被占用。", "The port {port} is already in use.")
_CANNOT_LISTEN = Words("无法监听 {host} 的端口 {port}（{why}）。", "Cannot listen on port {port} of {host} ({why}).")


async def serve_stdio(server: Server) -> None:
    """Serve one client, until it closes our standard input."""
    async with stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())


async def serve_http(server: Server, port: int, host: str = "127.0.0.1") -> None:
    """Serve at /mcp until interrupted or cancelled. The URL goes to standard error once it listens."""
    address = _loopback(host)
    sessions = StreamableHTTPSessionManager(
        server, json_response=True, security_settings=_only_local_pages(address), max_request_body_size=LARGEST_REQUEST
    )
    app = Starlette(routes=[Route("/mcp", Endpoint(sessions))])
    config = uvicorn.Config(app, lifespan="off", log_level="warning", timeout_graceful_shutdown=_SHUTDOWN_SECONDS)
    with listen(address, port) as listener:
        async with sessions.run():
            print(f"http://{_in_url(address)}:{port}/mcp", file=sys.stderr, flush=True)
            await run_server(uvicorn.Server(config), listener)


class Endpoint:
    """Starlette passes a raw ASGI call only to an endpoint that is not a function."""

    def __init__(self, sessions: StreamableHTTPSessionManager) -> None:
        self._sessions = sessions

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._sessions.handle_request(scope, receive, send)


async def run_server(web: uvicorn.Server, listener: socket.socket) -> None:
    try:
        await web.serve([listener])
    except asyncio.CancelledError:
        if web.started:
            await web.shutdown([listener])  # uvicorn cleans up after a signal, but not after a cancellation
        raise


def _loopback(host: str) -> str:
    try:
        address = ipaddress.ip_address("127.0.0.1" if host == "localhost" else host)
    except ValueError:
        address = None
    if address is None or not address.is_loopback:
        raise SetupError("not_loopback", _NOT_LOOPBACK.format(host=host))
    return str(address)


def listen(address: str, port: int) -> socket.socket:
    if not 0 < port <= 65535:
        raise SetupError("port_unavailable", _BAD_PORT.format(port=port))
    try:
        return socket.create_server((address, port), family=socket.AF_INET6 if ":" in address else socket.AF_INET)
    except OSError as error:
        words = _BUSY if error.errno == errno.EADDRINUSE else _CANNOT_LISTEN
        raise SetupError("port_unavailable", words.format(host=address, port=port, why=error.strerror)) from error


def _in_url(address: str) -> str:
    return f"[{address}]" if ":" in address else address


def _only_local_pages(address: str) -> TransportSecuritySettings:
    """A web page elsewhere can make the browser call a loopback port; its Host or Origin gives it away."""
    names = {"localhost", _in_url(address)}
    hosts = [name + port for name in names for port in ("", ":*")]
    return TransportSecuritySettings(allowed_hosts=hosts, allowed_origins=[f"http://{host}" for host in hosts])
