"""What an outside server says, made fit to pass on: safe names, bounded text, and no secrets."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

import httpx
from mcp.types import CallToolResult, ContentBlock, EmbeddedResource, ResourceLink, TextContent, TextResourceContents

from guanjia.core.decoding import SURROGATE
from guanjia.outside.config import ServerConfig

PREFIX = "mcp__"  # none of our tools starts with it
NAME_CHARACTERS = 64  # the most that Chat Completions takes

_SERVER_CHARACTERS = 20
_PLAIN_SERVER = re.compile(r"[A-Za-z0-9]+([_-][A-Za-z0-9]+)*")  # no "__", which ends a server's part of the name
_PLAIN_TOOL = re.compile(r"[A-Za-z0-9_-]+")
_SECRET_NAME = re.compile("key|token|secret|pass|pwd|auth|credential|cookie|session", re.IGNORECASE)
_TOKEN = re.compile(r"(?=.*\d)[\w+=.-]{16,}", re.ASCII)
_URL_PASSWORD = re.compile(r"://[^/\s:]*:([^/\s]+)@")
_SHORTEST_SECRET = 4  # hiding every "1" or "on" would garble the text and protect nothing


def server_prefix(server: str) -> str:
    return f"{PREFIX}{_safe_part(server, _PLAIN_SERVER, _SERVER_CHARACTERS)}__"


def tool_name(server: str, tool: str) -> str:
    """It depends on no other server or tool, so a proposal that waits still means the same tool after a restart."""
    prefix = server_prefix(server)
    return prefix + _safe_part(tool, _PLAIN_TOOL, NAME_CHARACTERS - len(prefix))


def _safe_part(name: str, plain: re.Pattern[str], room: int) -> str:
    if plain.fullmatch(name) and len(name) <= room:
        return name
    digest = hashlib.sha256(name.encode(errors="surrogatepass")).hexdigest()[:8]
    readable = "_".join(re.findall("[A-Za-z0-9]+", name))[: room - len(digest) - 1].rstrip("_")
    return f"{readable}-{digest}" if readable else digest


def bounded(text: str, longest: int) -> str:
    kept = text if len(text) <= longest else f"{text[:longest]}… [{len(text) - longest} more characters left out]"
    return SURROGATE.sub("\ufffd", kept)


def result_text(result: CallToolResult) -> str:
    text = "\n".join(map(_block_text, result.content))
    if text.strip() or result.structuredContent is None:
        return text
    return json.dumps(result.structuredContent, ensure_ascii=False)


def _block_text(block: ContentBlock) -> str:
    match block:
        case TextContent(text=text) | EmbeddedResource(resource=TextResourceContents(text=text)):
            return text
        case ResourceLink():
            return f"{block.name}: {block.uri}"
    return f"[{block.type} left out]"


def object_schema(schema: dict[str, Any]) -> dict[str, Any]:
    """Some endpoints refuse a whole request over one tool that lacks these keys."""
    return {"properties": {}} | {key: value for key, value in schema.items() if key != "$schema"} | {"type": "object"}


class Secrets:
    """The values that one server was given, to be hidden wherever it repeats them."""

    def __init__(self, config: ServerConfig) -> None:
        given = list(_given(config))
        self._every_value = _matcher(part for _, value in given for part in _parts(value))
        self._credentials = _matcher(part for name, value in given for part in _credentials(name, value))

    def hide_in_error(self, text: str) -> str:
        return self._every_value.sub("***", text)

    def hide_in_result(self, text: str) -> str:
        """A folder or a time zone in `env` is no secret, and a result would be useless without it."""
        return self._credentials.sub("***", text)

    def hide_in_json(self, value: Any) -> Any:
        match value:
            case dict():
                return {key: self.hide_in_json(item) for key, item in value.items()}
            case list():
                return list(map(self.hide_in_json, value))
        return self.hide_in_result(value) if isinstance(value, str) else value


def _given(config: ServerConfig) -> Iterator[tuple[str, str]]:
    url = httpx.URL(config.url)
    yield from (*config.env.items(), *config.variables.items(), *config.headers.items(), *url.params.multi_items())
    yield "password", url.password
    for flag, value in zip(config.args, config.args[1:], strict=False):
        if flag.startswith("-") and _SECRET_NAME.search(flag):
            yield flag, value
    for argument in config.args:
        flag, _, value = argument.partition("=")
        yield from ((flag, secret) for secret in _credentials(flag, value))
        yield from (("password", password) for password in _URL_PASSWORD.findall(argument))


def _parts(value: str) -> list[str]:
    """The token of "Bearer token" and the password of a URL can be repeated without the rest."""
    return [value, *value.split(maxsplit=1)[1:], *_URL_PASSWORD.findall(value)]


def _credentials(name: str, value: str) -> list[str]:
    if _SECRET_NAME.search(name):
        return _parts(value)
    return [*filter(_TOKEN.fullmatch, _parts(value)), *_URL_PASSWORD.findall(value)]


def _matcher(secrets: Iterable[str]) -> re.Pattern[str]:
    spellings = {spelling for secret in secrets for spelling in (secret, json.dumps(secret)[1:-1])}
    longest_first = sorted((text for text in spellings if len(text) >= _SHORTEST_SECRET), key=len, reverse=True)
    return re.compile("|".join(map(re.escape, longest_first)) or "(?!)")
