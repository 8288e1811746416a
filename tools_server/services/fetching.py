"""One bounded GET for JSON. Every way in which it can fail is one message with the cause and the fix."""

import asyncio
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar

import httpx
from pydantic import BaseModel, ValidationError

from guanjia.core.addresses import is_loopback
from guanjia.core.errors import ToolError
from guanjia.core.words import Words
from guanjia.tools_server.services.untrusted import one_line

M = TypeVar("M", bound=BaseModel)

_LARGEST_REPLY = 2 * 2**20
_REASON_CHARACTERS = 120

_UNSET = Words(
    "还没有设置{service}的地址：请在 {setting} 里填上它，再重新启动。",
    "There is no address for {service}: put one in {setting} and start again.",
)
_BAD_ADDRESS = Words(
    "{service}的地址无效：请把 {setting} 改成以 http:// 或 https:// 开头的网址。",
    "The address of {service} is not valid: set {setting} to an http:// or https:// URL.",
)
_UNREACHABLE = Words(
    "连不上{service}：请检查网络、代理和 {setting}。",
    "Cannot reach {service}: check the network, any proxy and {setting}.",
)
_TIMED_OUT = Words(
    "{service}在 {seconds:g} 秒内没有答完：请稍后再试，或检查网络和 {setting}。",
    "No full answer came from {service} in {seconds:g} seconds: try later, or check the network and {setting}.",
)
_OVERSIZED = Words(
    "{service}的回复超过了 2 MB，没有读取：请检查 {setting} 是否指向了别的服务。",
    "The reply from {service} is over 2 MB and was not read: check that {setting} is the right address.",
)
_MALFORMED = Words(
    "{service}的回复不是预期的格式：请检查 {setting} 是否指向了别的服务。",
    "The reply from {service} is not in the expected form: check that {setting} is the right address.",
)
_MOVED = Words(
    "{service}要求跳转到别的地址（HTTP {status}）：请把 {setting} 改成最终的地址。",
    "There was a redirect from {service} (HTTP {status}): set {setting} to the final address.",
)
_REFUSED = Words(
    "{service}返回了错误（HTTP {status}{reason}）：请稍后再试，或检查 {setting}。",
    "An error came from {service} (HTTP {status}{reason}): try later, or check {setting}.",
)
_TOO_OFTEN = Words(
    "{service}说请求太频繁了（HTTP 429）：请过一会儿再试。",
    "Too many requests for {service} (HTTP 429): try again later.",
)


@dataclass(frozen=True)
class Endpoint:
    """Messages name the setting and never the address, which may hold a password."""

    service: Words
    setting: str
    url: str | None
    seconds: float
    advice: Mapping[int, Words] = field(default_factory=dict)  # by HTTP status

    async def get(self, shape: type[M], **query: str | float) -> M:
        status, body = await self._exchange(self._address().copy_merge_params(query))
        if status != httpx.codes.OK:
            raise self.failure(self._words_for(status), status=status, reason=_reason(body))
        try:
            return shape.model_validate_json(body)
        except ValidationError:
            raise self.failure(_MALFORMED) from None

    def failure(self, words: Words, **values: object) -> ToolError:
        return ToolError("tool_unavailable", words.format(service=self.service, setting=self.setting, **values))

    def _address(self) -> httpx.URL:
        if not self.url:
            raise self.failure(_UNSET)
        try:
            url = httpx.URL(self.url)
        except httpx.InvalidURL:
            raise self.failure(_BAD_ADDRESS) from None
        if url.scheme not in ("http", "https") or not url.host or not 0 <= (url.port or 0) <= 65535:
            raise self.failure(_BAD_ADDRESS)
        return url

    async def _exchange(self, url: httpx.URL) -> tuple[int, bytes]:
        try:
            client = await asyncio.to_thread(_client_for, url)  # it reads the certificates from disk
            async with asyncio.timeout(self.seconds), client, client.stream("GET", url) as response:
                return response.status_code, await self._body(response)
        except TimeoutError:
            raise self.failure(_TIMED_OUT, seconds=self.seconds) from None
        except httpx.DecodingError:
            raise self.failure(_MALFORMED) from None
        except (httpx.HTTPError, ImportError, ValueError):  # the last two: a proxy that httpx cannot use
            raise self.failure(_UNREACHABLE) from None

    async def _body(self, response: httpx.Response) -> bytes:
        body = bytearray()
        async for chunk in response.aiter_bytes():
            body += chunk
            if len(body) > _LARGEST_REPLY:
                raise self.failure(_OVERSIZED)
        return bytes(body)

    def _words_for(self, status: int) -> Words:
        general = {httpx.codes.TOO_MANY_REQUESTS.value: _TOO_OFTEN}
        return {**general, **self.advice}.get(status, _MOVED if httpx.codes.is_redirect(status) else _REFUSED)


def _client_for(url: httpx.URL) -> httpx.AsyncClient:
    headers = {"User-Agent": "guanjia", "Accept": "application/json", "Accept-Encoding": "identity"}
    return httpx.AsyncClient(headers=headers, timeout=None, trust_env=not is_loopback(url.host))


def _reason(body: bytes) -> str:
    """Open-Meteo explains an error in `reason`."""
    try:
        return f": {one_line(json.loads(body)['reason'], _REASON_CHARACTERS)}"
    except (ValueError, TypeError, KeyError, RecursionError):
        return ""
