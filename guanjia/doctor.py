"""Checking an installation. Whatever is broken becomes a finding, with its cause and its fix."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from guanjia.agents.model import probe
from guanjia.core.errors import GuanjiaError, SetupError, ToolError
from guanjia.core.words import Words
from guanjia.outside.servers import OutsideServer, OutsideServers
from guanjia.reminding.health import health
from guanjia.settings import Settings, load_settings
from guanjia.steward import Steward
from guanjia.storage import CHECKPOINTS_FILE, open_store
from guanjia.tools_server.store import migrations, postgres, sqlite
from guanjia.users import machine_clock, sign_in

Status = Literal["ok", "off", "warn", "fail"]
Verdict = tuple[Status, Words]

_SETTINGS = Words("模式 {mode}，用户 {user}。", "Mode {mode}, user {user}.")
_SOUND = Words("{path} 完好，格式 {revision}。", "{path} is sound, in format {revision}.")
_DAMAGED = Words(
    "{path} 已损坏（{why}），请用 guanjia restore 恢复备份，或用 --data-dir 换一个文件夹。",
    "{path} is damaged ({why}): bring back a backup with `guanjia restore`, or choose another folder with --data-dir.",
)
_STATE_DAMAGED = Words(
    "{path} 读不了（{why}），把它移走即可继续使用，任务不在这个文件里。",
    "{path} cannot be read ({why}): move it away to carry on, as it holds no tasks.",
)
_OTHER_FOLDER = Words(
    "{cause}请修好它，或用 --data-dir 换一个文件夹。", "{cause} Repair it, or choose another folder with --data-dir."
)
_NEEDS_STORE = Words("数据目录能用之后才能检查。", "Not checked until the data folder works.")
_ANSWERED = Words("通过 {transport} 调用 list_tasks 成功。", "list_tasks answered over {transport}.")
_START_THE_SERVER = Words(
    "{cause}请确认 guanjia mcp --http 在运行、网址和 GUANJIA_TOKEN 正确，或改用 --transport local。",
    "{cause} Check that `guanjia mcp --http` runs, and its URL and GUANJIA_TOKEN, or use --transport local.",
)
_TRY_THE_CHILD = Words(
    "{cause}运行 guanjia mcp 可以看到原因，或改用 --transport local。",
    "{cause} Run `guanjia mcp` to see why, or use --transport local.",
)
_NO_SERVERS = Words("{path} 里没有启用外部 MCP 服务。", "No outside MCP servers are enabled in {path}.")
_NO_SUCH_FILE = Words(
    "GUANJIA_MCP_CONFIG 指向的 {path} 不存在，请改正路径。",
    "GUANJIA_MCP_CONFIG names {path}, which does not exist: correct the path.",
)
_SERVER_WORKS = Words("{name}：{count} 个工具，{reads} 个只读。", "{name}: {count} tools, {reads} read-only.")
_NO_MODEL = Words(
    "没有设置模型，只用规则；要用模型，请设置 LLM_BASE_URL、LLM_MODEL 和 LLM_API_KEY。",
    "No model is set, so only the rules are used; for one, set LLM_BASE_URL, LLM_MODEL and LLM_API_KEY.",
)
_MODEL_UNUSED = Words("rules 模式不用模型；用 --mode auto 可以检查它。", "Unused in rules mode; --mode auto checks it.")
_SEARCH_SET = Words("已设置 GUANJIA_SEARXNG_URL，没有试着连接。", "GUANJIA_SEARXNG_URL is set; it was not called.")
_NO_SEARCH = Words(
    "没有开启网页搜索；要开启，请设置 GUANJIA_SEARXNG_URL。",
    "Web search is off; set GUANJIA_SEARXNG_URL to turn it on.",
)
_UNEXPECTED = Words("意外的错误（{kind}），请报告这个问题。", "An unexpected error ({kind}): please report it.")


@dataclass(frozen=True)
class Finding:
    check: str
    status: Status
    words: Words


async def examine(**overrides: Any) -> AsyncIterator[Finding]:
    try:
        settings = load_settings(**overrides)
    except SetupError as error:
        yield Finding("settings", "fail", error.words)
        return
    yield Finding("settings", "ok", _SETTINGS.format(mode=settings.mode, user=settings.user))
    yield (store := await _check("store", _store, settings))
    yield await _check("tools", _tools, settings) if store.status == "ok" else Finding("tools", "off", _NEEDS_STORE)
    yield (
        await _check("remind", _reminders, settings) if store.status == "ok" else Finding("remind", "off", _NEEDS_STORE)
    )
    for verdict in await _outside(settings):
        yield Finding("outside", *verdict)
    yield await _check("model", _model, settings)
    yield Finding("search", "ok", _SEARCH_SET) if settings.searxng_url else Finding("search", "off", _NO_SEARCH)


async def _check(name: str, look: Callable[[Settings], Awaitable[Verdict]], settings: Settings) -> Finding:
    try:
        return Finding(name, *await look(settings))
    except Exception as error:  # the other checks are still worth making
        return Finding(name, "fail", _cause(error))


def _cause(error: BaseException) -> Words:
    if isinstance(error, BaseExceptionGroup):
        return _cause(error.exceptions[0])
    # A library's own text could quote a key.
    return error.words if isinstance(error, GuanjiaError) else _UNEXPECTED.format(kind=type(error).__name__)


async def _store(settings: Settings) -> Verdict:
    try:
        async with open_store(settings):
            if settings.database:
                return "ok", _SOUND.format(path=postgres.place_of(settings.database), revision=migrations.REVISIONS[-1])
            return await asyncio.to_thread(_integrity, settings.data_dir)
    except SetupError as error:
        needs_no_hint = error.code == "data_too_new" or settings.database
        return "fail", error.words if needs_no_hint else _OTHER_FOLDER.format(cause=error.words)


def _integrity(folder: Path) -> Verdict:
    records, state = folder / sqlite.FILE_NAME, folder / CHECKPOINTS_FILE
    for path, damaged in ((records, _DAMAGED), (state, _STATE_DAMAGED)):
        if path.exists() and (why := sqlite.first_fault(path)):
            return "fail", damaged.format(path=path, why=why)
    return "ok", _SOUND.format(path=records, revision=migrations.REVISIONS[-1])


async def _tools(settings: Settings) -> Verdict:
    over_http = settings.transport not in ("local", "mcp")
    opening = Steward.open(settings.data_dir, settings.user, settings.timezone, None, "rules", settings.transport)
    try:
        async with opening as steward:
            await steward.call("list_tasks", limit=1)
    except ToolError as error:
        fix = _START_THE_SERVER if over_http else _TRY_THE_CHILD
        return "fail", error.words if settings.transport == "local" else fix.format(cause=error.words)
    return "ok", _ANSWERED.format(transport="HTTP" if over_http else settings.transport)  # a URL can hold a token


async def _reminders(settings: Settings) -> Verdict:
    async with open_store(settings) as store:
        user = await sign_in(store, settings, machine_clock)
        async with store.reading(user.caller()) as scope:
            return await health(scope)


async def _outside(settings: Settings) -> list[Verdict]:
    async with aclosing(OutsideServers(settings.mcp_config)) as outside:
        servers = await outside.servers()
        verdicts: list[Verdict] = [("fail", problem) for problem in outside.problems]
        verdicts += await asyncio.gather(*map(_server, servers))
    return verdicts or [await asyncio.to_thread(_why_none, settings)]


async def _server(server: OutsideServer) -> Verdict:
    await server.start()
    if server.problem:
        return "warn" if server.tools else "fail", server.problem
    reads = sum(tool.read_only for tool in server.tools)
    return "ok", _SERVER_WORKS.format(name=server.name, count=len(server.tools), reads=reads)


def _why_none(settings: Settings) -> Verdict:
    if "mcp_config" in settings.model_fields_set and not settings.mcp_config.exists():
        return "warn", _NO_SUCH_FILE.format(path=settings.mcp_config)
    return "off", _NO_SERVERS.format(path=settings.mcp_config)


async def _model(settings: Settings) -> Verdict:
    if settings.model is None:
        return "warn" if settings.mode == "llm" else "off", _NO_MODEL
    if settings.mode == "rules":
        return "off", _MODEL_UNUSED
    return "ok", await probe(settings.model)
