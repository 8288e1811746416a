"""Who is calling, and when. It comes from `_meta`, never from arguments that a model fills."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from guanjia.core import limits
from guanjia.core.errors import ToolError
from guanjia.core.operations import Caller
from guanjia.core.words import Words
from guanjia.tools_server.tools.refusals import parse, quoted, refusal, wrong_kind

_FORBIDDEN = Words("这个连接不能代表用户{user}。", "This connection cannot act for the user {user}.")
_UNKNOWN_ZONE = Words("没有{value}这个时区。", "There is no time zone {value}.")
_BAD_NAME = Words(
    "{name} 不能是{value}，它应该是 1 到 {most} 个字符，不含 NUL。",
    "{name} cannot be {value}: it must be 1 to {most} characters, with no NUL.",
)


class Callers:
    def __init__(self, default: Callable[[], Caller], trust_user: bool) -> None:
        self._default = default
        self._trust_user = trust_user
        self._zones: dict[str, ZoneInfo] = {}

    async def identify(self, claim: object, proven: Caller | None = None) -> Caller:
        """The caller, with `now` in their own zone. A user whom a token has proven overrules any claim."""
        caller = (proven or self._default()) if claim is None else self._admit(claim, proven)
        _check(caller)
        return caller.model_copy(update={"now": caller.now.astimezone(await self._zone(caller.timezone))})

    def _admit(self, claim: object, proven: Caller | None) -> Caller:
        if isinstance(claim, str):
            with suppress(ValueError):
                claim = json.loads(claim)
        caller = parse(Caller, claim)
        if proven:
            return caller.model_copy(update={"user": proven.user})
        if not self._trust_user and caller.user != self._default().user:
            raise ToolError("forbidden", _FORBIDDEN.format(user=quoted(caller.user)))
        return caller

    async def _zone(self, name: str) -> ZoneInfo:
        if name not in self._zones:
            try:
                self._zones[name] = await asyncio.to_thread(ZoneInfo, name)
            except (ZoneInfoNotFoundError, ValueError, OSError):
                raise refusal(_UNKNOWN_ZONE, "timezone", name) from None
        return self._zones[name]


def _check(caller: Caller) -> None:
    if caller.now.utcoffset() is None:
        raise wrong_kind("now", caller.now.isoformat(), "datetime")
    for name in ("user", "conversation", "request_id"):
        value = getattr(caller, name)
        if value is not None and (not 0 < len(value) <= limits.NAME_CHARACTERS or "\0" in value):
            raise refusal(_BAD_NAME, name, value, most=limits.NAME_CHARACTERS)
