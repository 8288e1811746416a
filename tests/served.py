"""The web app on a real port, in this process, on the tests' clock."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass

import httpx

from guanjia.house import House
from guanjia.settings import load_settings
from guanjia.tools_server.store.accounts import Accounts
from guanjia.web.server import Address, serve


@dataclass
class Site:
    url: str
    house: House
    stack: AsyncExitStack

    async def token(self, user, kind="token"):
        return await Accounts(self.house.store).issue(user, kind, self.house.owner.now())

    async def link(self, user):
        return f"{self.url}/signin?code={await self.token(user, 'link')}"

    async def client(self, user=None):
        """Signed in as the user, or as nobody."""
        headers = {"Authorization": f"Bearer {await self.token(user)}"} if user else {}
        client = httpx.AsyncClient(base_url=self.url, headers=headers, trust_env=False, timeout=120)
        return await self.stack.enter_async_context(client)


@asynccontextmanager
async def open_site(data_dir, clock, **settings) -> AsyncIterator[Site]:
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        address, ready = Address(port=listener.getsockname()[1]), asyncio.Event()
        opening = House.open(load_settings(data_dir=data_dir, timezone="Asia/Shanghai", **settings), clock)
        house = await stack.enter_async_context(opening)
        running = asyncio.create_task(serve(house, address, listener, ready.set))
        running.add_done_callback(lambda _: ready.set())
        await ready.wait()
        try:
            async with AsyncExitStack() as clients:
                yield Site(address.url, house, clients)
        finally:
            running.cancel()
            with suppress(asyncio.CancelledError):
                await running


async def say(client, message, conversation="c", **headers):
    response = await client.post("/chat", json={"conversation_id": conversation, "message": message}, headers=headers)
    assert response.status_code == 200, response.text
    return response.json()


async def titles(client):
    return [task["title"] for task in (await client.get("/tasks", params={"status": "all"})).json()["tasks"]]
