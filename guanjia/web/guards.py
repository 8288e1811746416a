"""What every request passes before any route: where it came from, and how large it is."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from guanjia.core.errors import GuanjiaError
from guanjia.core.words import Words
from guanjia.web.refusals import response_to

BODY_BYTES = 2**20

CONTENT_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self' data:; "
    "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": CONTENT_POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_BAD_HOST = Words(
    "这台服务器不接受这个主机名；要使用它，请用 --allow-host 启动。",
    "This server does not answer to that host name: start it with --allow-host to use it.",
)
_OTHER_ORIGIN = Words("不接受来自其他网站的请求。", "Requests from other sites are refused.")
_TOO_LARGE = Words("请求超过了 {megabytes:g} MB 的上限。", "The request is over the limit of {megabytes:g} MB.")


@dataclass(frozen=True)
class Hosts:
    """A page elsewhere can point its own name at this machine, but it cannot make a browser send our name."""

    names: Collection[str] = ()
    any_address: bool = False  # the server listens beyond loopback

    def admit(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in ("localhost", *self.names) or ip_address(name).is_loopback or self.any_address
        except ValueError:
            return False


@dataclass(frozen=True)
class OwnPagesOnly:
    app: ASGIApp
    hosts: Hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = self._refusal(Headers(scope=scope)) if scope["type"] == "http" else None
        await (response_to(refusal) if refusal else self.app)(scope, receive, with_headers)

    def _refusal(self, headers: Headers) -> GuanjiaError | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self.hosts.admit(host):
            return GuanjiaError("bad_host", _BAD_HOST)
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            return GuanjiaError("forbidden", _OTHER_ORIGIN)
        return None


@dataclass(frozen=True)
class BoundedBodies:
    app: ASGIApp
    larger: Mapping[str, int]  # the paths that take more than `BODY_BYTES`

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        limit, received = self.larger.get(scope["path"], BODY_BYTES), 0
        too_large = _TOO_LARGE.format(megabytes=round(limit / 2**20))

        async def counting() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(413, too_large.en)  # the one error that FastAPI lets out of reading a body
            return message

        if int(Headers(scope=scope).get("content-length", 0)) > limit:
            return await response_to(GuanjiaError("too_large", too_large))(scope, receive, send)
        return await self.app(scope, counting, send)
