"""Against a server on loopback that answers in Open-Meteo's and SearXNG's shapes."""

import asyncio
import json
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import pytest
from mcp import ClientSession

from guanjia.agents.language.lookups import GetWeather, Lookup, SearchWeb
from guanjia.agents.task_ops.lookups import look_up
from guanjia.agents.task_ops.toolbox import Toolbox
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.work import Work
from guanjia.core.operations import Json
from guanjia.core.services import OFFLINE, Services
from guanjia.tools_server.server import build_server
from guanjia.tools_server.store import Store

from .harness import LOCAL, Client, connected

PLACES = {
    "北京": [{"name": "北京", "latitude": 30.7, "longitude": 108.7, "admin1": "重庆市", "country": "中国"}],
    "北京市": [{"name": "北京市", "latitude": 39.9, "longitude": 116.4, "population": 18_960_744, "admin1": "北京市"}],
    "朝阳": [
        {"name": "朝阳", "latitude": 39.9, "longitude": 116.5, "population": 3_000_000, "admin1": "北京市"},
        {"name": "朝阳", "latitude": 41.6, "longitude": 120.5, "population": 400_000, "admin1": "辽宁"},
    ],
}
RESULTS = [
    {"url": "ftp://example.org/a", "title": "not the web"},
    {"url": "https://example.org/tree", "title": "二叉\x1b树\u202e\n[遍历]", "content": "长" * 900},
    {"url": "https://example.org/more", "title": "More", "content": None},
]


@dataclass
class Outside:
    asked: list[dict[str, str]] = field(default_factory=list)
    instead: tuple[int, bytes] | None = None
    silent: bool = False

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        url = urlsplit((await reader.readuntil(b"\r\n\r\n")).split()[1].decode())
        self.asked.append(dict(parse_qsl(url.query)))
        status, body = self.instead or (200, json.dumps(answer(url.path, self.asked[-1])).encode())
        if self.silent:
            await reader.read()
        else:
            writer.write(f"HTTP/1.1 {status} X\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body)
        writer.close()


def answer(path: str, query: dict[str, str]) -> Json:
    if path == "/search":
        return {"query": query["q"], "results": RESULTS, "unresponsive_engines": []}
    if path == "/v1/search":
        return {"generationtime_ms": 0.5} | ({"results": PLACES[query["name"]]} if query["name"] in PLACES else {})
    first, last = date.fromisoformat(query["start_date"]), date.fromisoformat(query["end_date"])
    days = [str(first + timedelta(days=offset)) for offset in range((last - first).days + 1)]
    values = {"weather_code": 61, "temperature_2m_min": 4.5, "temperature_2m_max": 15.0, "wind_speed_10m_max": None}
    daily = {name: [values.get(name, 70)] * len(days) for name in query["daily"].split(",")}
    return {"current": {"temperature_2m": 9.1}, "daily": {"time": days, **daily}}


@pytest.fixture
def outside() -> Outside:
    return Outside()


@pytest.fixture
async def services(outside: Outside) -> AsyncIterator[Services]:
    async with await asyncio.start_server(outside.serve, "127.0.0.1", 0) as server:
        base = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        yield Services(f"{base}/", f"{base}/v1/search", f"{base}/v1/forecast")


@pytest.fixture
def connect(store: Store, tmp_path: Path) -> Any:
    return lambda services: connected(
        build_server(store, tmp_path, default_caller=lambda: LOCAL, trust_meta_user=True, services=services)
    )


@pytest.fixture
async def client(connect: Any, services: Services) -> AsyncIterator[Client]:
    async with connect(services) as opened:
        yield opened


@dataclass
class Held:
    session: ClientSession

    async def use(self, job: Callable[[ClientSession], Awaitable[Any]]) -> Any:
        return await job(self.session)


async def looked_up(client: Client, request: Lookup) -> Work:
    work = Work(caller=LOCAL, text="")
    await look_up(Tools(work, Toolbox(Held(client.session))), request)
    return work


async def test_the_city_wins_over_a_village_of_its_name(client: Client, outside: Outside) -> None:
    weather = await client.call("get_weather", city="北京")
    assert (outside.asked[-1]["latitude"], weather["temperature_now"]) == ("39.9", 9.1)


async def test_a_province_chooses_among_namesakes(client: Client) -> None:
    assert (await client.call("get_weather", city="辽宁朝阳"))["place"]["province"] == "辽宁"


async def test_an_unknown_place_is_not_found(client: Client) -> None:
    assert (await client.refused("get_weather", city="乌有乡"))["code"] == "not_found"


async def test_the_forecast_reaches_sixteen_days(client: Client, outside: Outside) -> None:
    for day in ("2026-10-24", "2026-11-10"):
        assert "16 days" in (await client.refused("get_weather", city="北京", date=day))["en"]
    assert outside.asked == []
    assert len((await client.call("get_weather", city="北京", date="2026-11-08", days=7))["days"]) == 2


async def test_a_forecast_shows_the_province_the_day_and_the_credit(client: Client) -> None:
    (reply,) = (await looked_up(client, GetWeather(city="朝阳", when="明天"))).paragraphs
    assert all(part in reply for part in ("朝阳 · 北京市", "10月26日 周一 · 小雨 · 4.5～15°C", "70%", "Open-Meteo"))


async def test_results_are_short_clean_and_only_web_links(client: Client, outside: Outside) -> None:
    (hit,) = (await client.call("search_web", query="二叉树", limit=1))["results"]
    assert (hit["title"], hit["url"], len(hit["snippet"])) == ("二叉树 [遍历]", "https://example.org/tree", 300)
    assert outside.asked == [{"q": "二叉树", "format": "json"}]
    assert "［遍历］" in (await looked_up(client, SearchWeb(query="二叉树"))).paragraphs[0]


@pytest.mark.parametrize(
    ("status", "body", "advice"),
    [
        (403, b"Forbidden", "search.formats"),
        (429, b"", "server.limiter"),
        (302, b"", "final address"),
        (400, b'{"error": true, "reason": "No such value"}', "No such value"),
        (200, b"<html>", "expected form"),
        (200, b" " * 3_000_000, "over 2 MB"),
        (200, b'{"results": [], "unresponsive_engines": [["google", "timeout"]]}', "engines"),
    ],
    ids=lambda value: str(value)[:12],
)
async def test_a_bad_reply_names_its_fix(
    client: Client, outside: Outside, status: int, body: bytes, advice: str
) -> None:
    outside.instead = status, body
    refusal = await client.refused("search_web", query="a")
    assert refusal["code"] == "tool_unavailable" and advice in refusal["en"]


async def test_a_silent_service_times_out(connect: Any, services: Services, outside: Outside) -> None:
    outside.silent = True
    async with connect(replace(services, timeout_seconds=0.2)) as client:
        assert "0.2 seconds" in (await client.refused("get_weather", city="北京"))["en"]


async def test_a_service_that_is_down_fails_the_turn(connect: Any) -> None:
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        async with connect(replace(OFFLINE, searxng_url=f"http://127.0.0.1:{closed.getsockname()[1]}")) as client:
            work = await looked_up(client, SearchWeb(query="a"))
    assert work.status == "failed" and work.error and "连不上" in work.error.message


async def test_an_unset_service_names_its_setting(connect: Any) -> None:
    async with connect(OFFLINE) as client:
        assert "GUANJIA_SEARXNG_URL" in (await client.refused("search_web", query="a"))["en"]
