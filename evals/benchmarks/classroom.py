"""A class on two servers, one of which is killed part-way. Run `python -m guanjia.evals.benchmarks.classroom URL`.

URL is a PostgreSQL database, in which a scratch schema is made and dropped. The servers listen on loopback.
"""

import argparse
import asyncio
import os
import random
import socket
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter
from typing import Any

import httpx

from guanjia.core.operations import Json
from guanjia.evals.isolation import cut_off
from guanjia.evals.schemas import scratch_schema
from guanjia.tools_server.store import Store
from guanjia.tools_server.store.accounts import Accounts
from guanjia.users import machine_clock

_LEAVES = ["极限", "导数", "积分"]
_PLAN = "帮我排个计划，3天学完：\n" + "\n".join(f"- {leaf}" for leaf in _LEAVES)
_TURNS_EACH = 7
_SECONDS_TO_START = 120


@dataclass
class Tally:
    seconds: list[float] = field(default_factory=list)
    retried: int = 0
    approved_elsewhere: int = 0
    wrong: list[str] = field(default_factory=list)


@dataclass
class Classroom:
    http: httpx.AsyncClient
    urls: list[str]
    victim: subprocess.Popen[bytes]
    kill_after: int  # turns, as soon as it is in the middle of one
    pause: float
    in_flight: Counter[str] = field(default_factory=Counter)
    tally: Tally = field(default_factory=Tally)

    def note_turn(self, seconds: float) -> None:
        self.tally.seconds.append(seconds)
        if len(self.tally.seconds) >= self.kill_after and self.in_flight[self.urls[0]]:
            self.victim.kill()


@dataclass
class Student:
    """Alternates between the servers, as behind a load balancer, and retries on the other when one is gone."""

    room: Classroom
    number: int
    token: str
    sent: int = 0
    served_by: str = ""

    async def study(self) -> None:
        await self._say(f"明天交报告{self.number}号楼")
        await self._say(f"午饭 {self.number + 1} 元")
        waiting, proposed_on = (await self._say(_PLAN))["pending"], self.served_by
        await self._turn(f"/proposals/{waiting['id']}/approve", {"revision": waiting["revision"]})
        self.room.tally.approved_elsewhere += self.served_by != proposed_on
        await self._say("任务1做完了")
        await self._say("跑步40分钟")
        await self._say("看看待办")

    async def check(self) -> None:
        tasks = sorted(await self._rows("tasks", status="all"), key=lambda task: task["id"])
        stored = (
            [(task["id"], task["title"], task["status"]) for task in tasks],
            [row["amount"] for row in await self._rows("transactions")],
            [row["minutes"] for row in await self._rows("activities")],
        )
        leaves = [(number, leaf, "pending") for number, leaf in enumerate(_LEAVES, 2)]
        if stored != ([(1, f"交报告{self.number}号楼", "done"), *leaves], [f"{self.number + 1}.00"], [40]):
            self.room.tally.wrong.append(f"student {self.number}: {stored}")

    async def _rows(self, kind: str, **filters: str) -> list[Json]:
        rows: list[Json] = (await self._send("GET", f"/{kind}", params=filters))[kind]
        return rows

    async def _say(self, message: str) -> Json:
        return await self._turn("/chat", {"conversation_id": "c", "message": message})

    async def _turn(self, path: str, body: Json) -> Json:
        await asyncio.sleep(random.uniform(0, 2 * self.room.pause))
        began = perf_counter()
        answer = await self._send("POST", path, json=body)
        self.room.note_turn(perf_counter() - began)
        return answer

    async def _send(self, method: str, path: str, **content: Any) -> Json:
        self.sent += 1
        headers = {"Authorization": f"Bearer {self.token}", "Idempotency-Key": f"k{self.sent}"}
        for attempt in range(4):
            self.served_by = self.room.urls[(self.number + self.sent + attempt) % 2]
            self.room.in_flight[self.served_by] += 1
            try:
                response = await self.room.http.request(method, self.served_by + path, headers=headers, **content)
            except httpx.TransportError as error:
                self.room.tally.retried += not isinstance(error, httpx.ConnectError)
                continue
            finally:
                self.room.in_flight[self.served_by] -= 1
            if not (attempt and response.status_code == httpx.codes.CONFLICT):  # the lost approval had gone through
                response.raise_for_status()
            return dict(response.json())
        raise RuntimeError("neither server answered")


@contextmanager
def _server(folder: Path, database: str) -> Iterator[tuple[str, subprocess.Popen[bytes]]]:
    with socket.create_server(("127.0.0.1", 0)) as placeholder:
        port = placeholder.getsockname()[1]
    with cut_off(folder, database):
        environment = dict(os.environ)
    command = ["-m", "guanjia", "serve", "--no-open", f"--port={port}", f"--data-dir={folder}", "--mode=rules"]
    with subprocess.Popen([sys.executable, *command], env=environment, stdout=subprocess.DEVNULL) as process:
        try:
            yield f"http://127.0.0.1:{port}", process
        finally:
            process.kill()


async def _ready(http: httpx.AsyncClient, url: str) -> None:
    async with asyncio.timeout(_SECONDS_TO_START):
        while True:
            with suppress(httpx.TransportError):
                await http.get(f"{url}/health")
                return
            await asyncio.sleep(0.2)


async def _tokens(folder: Path, database: str, users: int) -> list[str]:
    async with Store.open(folder, database) as store:
        return [await Accounts(store).issue(f"student{number}", "token", machine_clock()) for number in range(users)]


async def run(url: str, users: int, pause: float = 0) -> tuple[Tally, float]:
    """What happened, and in how many seconds."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        database = stack.enter_context(scratch_schema(url))
        tokens = await _tokens(folder, database, users)
        (first, victim), (second, _) = (stack.enter_context(_server(folder / name, database)) for name in "ab")
        # No kept connections: httpx's pool walks them all for each request, and would be what is measured.
        limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
        async with httpx.AsyncClient(trust_env=False, timeout=300, limits=limits) as http:
            await asyncio.gather(_ready(http, first), _ready(http, second))
            room = Classroom(http, [first, second], victim, users * _TURNS_EACH // 2, pause)
            students = [Student(room, number, token) for number, token in enumerate(tokens)]
            began = perf_counter()
            await asyncio.gather(*(student.study() for student in students))
            seconds = perf_counter() - began
            await asyncio.gather(*(student.check() for student in students))
    return room.tally, seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url")
    parser.add_argument("--users", type=int, default=200)
    parser.add_argument("--pause", type=float, default=0, help="a student's mean wait before each turn, in seconds")
    args = parser.parse_args()
    tally, seconds = asyncio.run(run(args.url, args.users, args.pause))
    turns = len(tally.seconds)
    print(f"{args.users} users, {turns} turns in {seconds:.0f} s: {turns / seconds:.1f} a second")
    print(f"median {median(tally.seconds):.2f} s, p95 {quantiles(tally.seconds, n=20)[-1]:.2f} s")
    print(f"{tally.retried} turns cut off and retried; {tally.approved_elsewhere} plans approved on the other server")
    print(f"{len(tally.wrong)} users with a wrong row", *tally.wrong, sep="\n")
    sys.exit(bool(tally.wrong))


if __name__ == "__main__":
    main()
