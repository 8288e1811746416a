"""Reading the usual `mcpServers` JSON. A fault names its line, and never quotes a value: it could be a secret."""

import json
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import httpx

from guanjia.core.decoding import decode
from guanjia.core.words import Words

Transport = Literal["stdio", "http", "sse"]

_TRANSPORTS: dict[str, Transport] = {"stdio": "stdio", "http": "http", "streamablehttp": "http", "sse": "sse"}
_STRING = r'"(?:[^"\\\n]|\\.)*"'
_COMMENT = re.compile(rf"({_STRING})|(?://|```)[^\n]*|/\*(?s:.*?)\*/")
_WIDE_SPACE = re.compile(rf"({_STRING})|[\xa0\u3000]")
_LAST_COMMA = re.compile(rf"({_STRING})|,(?=\s*[\]}}])")
_VARIABLE = re.compile(r"\$\{(?:env:)?(?P<name>[^{}]+?)(?::-(?P<default>[^{}]*))?\}")
_HEADER = re.compile(r"[\w!#$%&'*+.^`|~-]+:[ -~]*", re.ASCII)
_OUR_SECRETS = ("LLM_API_KEY", "GUANJIA_TOKEN")

_UNREADABLE = Words("读不了 {path}（{why}）。", "Cannot read {path} ({why}).")
_NOT_TEXT = Words("请把它保存为 UTF-8", "save it as UTF-8")
_TOO_DEEP = Words("嵌套太深或数字太长", "it is nested too deeply, or a number is too long")
_AT_LINE = Words("{path} 第 {line} 行有误：{why}。", "{path}, line {line}: {why}.")
_NOT_JSON = Words(
    "第 {column} 列起不是合法的 JSON，请检查附近的引号、逗号和括号，它们都要用半角",
    "not JSON from column {column}; check the quotes, commas and brackets near it",
)
_BACKSLASH = Words("路径里的 \\ 要写成 \\\\ 或 /", "write each \\ of a path as \\\\ or /")
_KEY_TWICE = Words("{key} 写了两次，请删掉或改名其中一个", "{key} appears twice; remove or rename one")
_NO_SERVERS = Words(
    '文件应形如 {"mcpServers": {"名称": {"command": "…"}}}',
    'the file must look like {"mcpServers": {"name": {"command": "…"}}}',
)
_OF_SERVER = Words("服务 {name} 没有启用，因为{why}", "the server {name} is left out, because {why}")
_ONE_WAY = Words("它需要 command 或 url，二者选一", "it needs either a command or a url")
_NEEDS = Words("它缺少 {key}", "it has no {key}")
_MUST_BE = Words("它的 {key} 应该是{kind}", "its {key} must be {kind}")
_TEXT = Words("字符串", "a string")
_LIST = Words('列表，如 ["-y", "名称"]', 'a list, such as ["-y", "name"]')
_TABLE = Words('对象，如 {"名称": "值"}', 'an object, such as {"name": "value"}')
_FLAG = Words(" true 或 false", "true or false")
_A_TRANSPORT = Words(" stdio、http 或 sse", "stdio, http or sse")
_A_URL = Words("以 http:// 或 https:// 开头的网址", "an address that starts with http:// or https://")
_ASCII = Words("可见的 ASCII 字符", "visible ASCII characters")
_UNSET = Words("环境变量 {name} 没有设置", "the environment variable {name} is not set")
_NOT_SHARED = Words("{name} 不会交给外部服务", "{name} is never given to an outside server")


@dataclass(frozen=True, repr=False)  # a repr would show the secrets
class ServerConfig:
    name: str
    transport: Transport
    command: str = ""
    args: list[str] = field(default_factory=list)
    env: dict[str, str] = field(default_factory=dict)
    cwd: Path | None = None
    url: str = ""
    headers: dict[str, str] = field(default_factory=dict)
    variables: dict[str, str] = field(default_factory=dict)  # what each ${NAME} stood for


@dataclass(frozen=True)
class Listing:
    servers: list[ServerConfig] = field(default_factory=list)
    problems: list[Words] = field(default_factory=list)


class _Fault(Exception):
    def __init__(self, why: Words, key: str = "", occurrence: int = 0) -> None:
        self.why = why
        self._key = key
        self._occurrence = occurrence

    def line_in(self, text: str) -> int:
        return _line_of(self._key, text, self._occurrence)


def read_servers(path: Path | None) -> Listing:
    """A missing or empty file lists none, and a bad entry leaves out only its own server. Blocks."""
    try:
        return _listing(_as_strict_json(decode(path.read_bytes())), path.absolute()) if path else Listing()
    except (FileNotFoundError, NotADirectoryError):
        return Listing()
    except OSError as error:
        return Listing(problems=[_UNREADABLE.format(path=path, why=error.strerror)])
    except UnicodeDecodeError:
        return Listing(problems=[_UNREADABLE.format(path=path, why=_NOT_TEXT)])
    except (RecursionError, ValueError):
        return Listing(problems=[_UNREADABLE.format(path=path, why=_TOO_DEEP)])


def _as_strict_json(text: str) -> str:
    """Blanks comments, last commas, and the code fences and wide spaces of a paste. Lines and columns stay."""
    text = re.sub(r"\r\n?", "\n", text)
    for lenient in (_COMMENT, _WIDE_SPACE, _LAST_COMMA):
        text = lenient.sub(lambda found: found[1] or re.sub(r"[^\n]", " ", found[0]), text)
    return text


def _listing(text: str, path: Path) -> Listing:
    try:
        entries = _entries(text)
    except json.JSONDecodeError as error:
        why = _BACKSLASH if "escape" in error.msg else _NOT_JSON.format(column=error.colno)
        return Listing(problems=[_AT_LINE.format(path=path, line=error.lineno, why=why)])
    except _Fault as fault:
        return Listing(problems=[_AT_LINE.format(path=path, line=fault.line_in(text), why=fault.why)])
    listing = Listing()
    for name, fields in entries.items():
        try:
            listing.servers.extend(_Entry(name, fields, path.parent).unless_disabled())
        except _Fault as fault:
            why = _OF_SERVER.format(name=name, why=fault.why)
            listing.problems.append(_AT_LINE.format(path=path, line=_line_of(name, text), why=why))
    return listing


def _entries(text: str) -> dict[str, Any]:
    match json.loads(text if text.strip() else "{}", object_pairs_hook=_without_repeats):
        case {"mcpServers": dict(entries)} | {"servers": dict(entries)}:
            return entries
        case dict(others) if not others:
            return {}
    raise _Fault(_NO_SERVERS, "mcpServers")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise _Fault(_KEY_TWICE.format(key=key), key, occurrence=-1)
        table[key] = value
    return table


def _line_of(key: str, text: str, occurrence: int = 0) -> int:
    spellings = "|".join(re.escape(json.dumps(key, ensure_ascii=escaped)) for escaped in (False, True))
    places = [found.start() for found in re.finditer(rf"(?:{spellings})\s*:", text)]
    return text.count("\n", 0, places[occurrence]) + 1 if places else 1


class _Entry:
    """One server's fields. Keys that only other programs know, such as `autoApprove`, are ignored."""

    def __init__(self, name: str, fields: Any, folder: Path) -> None:
        if not isinstance(fields, dict):
            raise _Fault(_ONE_WAY)
        self._name = name
        self._fields = {key: value for key, value in fields.items() if value not in (None, "")}
        self._folder = folder
        self._variables: dict[str, str] = {}

    def unless_disabled(self) -> list[ServerConfig]:
        if self._flag("disabled", default=False) or not self._flag("enabled", default=True):
            return []
        transport = self._transport()
        return [self._child() if transport == "stdio" else self._remote(transport)]

    def _transport(self) -> Transport:
        if stated := self._first("type", "transport"):
            spelling = re.sub(r"[-_]", "", self._text(stated)).lower()
            _require(spelling in _TRANSPORTS, stated, _A_TRANSPORT)
            return _TRANSPORTS[spelling]
        if ("command" in self._fields) == bool(self._url_key()):
            raise _Fault(_ONE_WAY)
        if "command" in self._fields:
            return "stdio"
        return "sse" if httpx.URL(self._url()).path.rstrip("/").endswith("/sse") else "http"

    def _child(self) -> ServerConfig:
        # Not the user's working folder: it differs from run to run, and its `.env` holds the model's key.
        cwd = self._folder / _with_home(self._text("cwd")) if "cwd" in self._fields else self._folder
        command, args, env = _with_home(self._text("command").strip()), self._list("args"), self._table("env")
        return ServerConfig(self._name, "stdio", command, args, env, cwd, variables=self._variables)

    def _remote(self, transport: Transport) -> ServerConfig:
        headers = {name: value.strip() for name, value in self._table("headers").items()}
        _require(all(_HEADER.fullmatch(f"{name}:{value}") for name, value in headers.items()), "headers", _ASCII)
        return ServerConfig(self._name, transport, url=self._url(), headers=headers, variables=self._variables)

    def _url_key(self) -> str | None:
        return self._first("url", "serverUrl", "baseUrl", "httpUrl")

    def _url(self) -> str:
        url = self._text(self._url_key() or "url").strip()
        _require(_is_web_address(url), "url", _A_URL)
        return url

    def _first(self, *keys: str) -> str | None:
        return next((key for key in keys if key in self._fields), None)

    def _flag(self, key: str, *, default: bool) -> bool:
        value = str(self._fields.get(key, default)).lower()
        _require(value in ("true", "false"), key, _FLAG)
        return value == "true"

    def _text(self, key: str) -> str:
        if key not in self._fields:
            raise _Fault(_NEEDS.format(key=key))
        _require(isinstance(self._fields[key], str), key, _TEXT)
        return self._expanded(self._fields[key])

    def _list(self, key: str) -> list[str]:
        values = self._fields.get(key, [])
        _require(isinstance(values, list) and all(map(_is_plain, values)), key, _LIST)
        return [self._expanded(value) for value in values]

    def _table(self, key: str) -> dict[str, str]:
        values = self._fields.get(key, {})
        _require(isinstance(values, dict) and all(map(_is_plain, values.values())), key, _TABLE)
        return {name: self._expanded(value) for name, value in values.items()}

    def _expanded(self, value: str | float) -> str:
        return _VARIABLE.sub(self._value_of, value) if isinstance(value, str) else json.dumps(value)

    def _value_of(self, variable: re.Match[str]) -> str:
        name = variable["name"]
        if name.upper() in _OUR_SECRETS:
            raise _Fault(_NOT_SHARED.format(name=name))
        value: str | None = os.environ.get(name) or variable["default"]
        if value is None:
            raise _Fault(_UNSET.format(name=name))
        self._variables[name] = value
        return value


def _require(condition: bool, key: str, kind: Words) -> None:
    if not condition:
        raise _Fault(_MUST_BE.format(key=key, kind=kind))


def _is_plain(value: object) -> bool:
    return isinstance(value, str | int | float)


def _with_home(path: str) -> str:
    return str(Path.home() / path[2:]) if path.startswith(("~/", "~\\")) else path


def _is_web_address(text: str) -> bool:
    try:
        url = httpx.URL(text)
        return url.scheme in ("http", "https") and bool(url.host) and (url.port or 0) < 2**16
    except (httpx.InvalidURL, ValueError):
        return False
