"""One real Chromium for all of these tests, which therefore share an event loop. Each has its own server and tab."""

import re
from dataclasses import dataclass

import httpx
import pytest_asyncio
from served import open_site

_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
_PATIENCE_MS = 30_000


@dataclass
class Tab:
    """A signed-in page, and the same user's API."""

    page: object
    api: httpx.AsyncClient
    complaints: list[str]  # what the browser logged as errors, which includes every breach of the content policy

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    @property
    def box(self):
        return self.page.locator("#message")

    @property
    def card(self):
        return self.page.locator(".proposal")

    @property
    def answer(self):
        return self.page.locator(".turns .answer").last

    async def say(self, message):
        await self.box.fill(message)
        await self.box.press("Enter")
        await self.page.locator(".turns .said").last.filter(has_text=message.splitlines()[0]).wait_for()

    async def go(self, view):
        await self.page.locator(f'nav a[href="#{view}"]').click()

    async def call(self, tool, **arguments):
        response = await self.api.post(f"/tools/{tool}", json=arguments)
        assert response.status_code == 200, response.text
        return response.json()

    async def tasks(self):
        return (await self.call("list_tasks", status="all", limit=200))["tasks"]

    def excuse(self, pattern):
        self.complaints[:] = [complaint for complaint in self.complaints if not re.search(pattern, complaint)]


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser(program):
    from playwright.async_api import async_playwright, expect

    path = program("chromium")
    expect.set_options(timeout=_PATIENCE_MS)
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=path, args=_QUIET) as it,
    ):
        yield it


@pytest_asyncio.fixture(loop_scope="session")
async def site(data_dir, clock):
    async with open_site(data_dir, clock) as opened:
        yield opened


@pytest_asyncio.fixture(loop_scope="session")
async def open_tab(browser, site):
    tabs = []

    async def opened(user="alice", **options):
        usual = {"viewport": {"width": 1280, "height": 900}, "timezone_id": "Asia/Shanghai"}
        page = await browser.new_page(**usual | options)
        page.set_default_timeout(_PATIENCE_MS)
        tabs.append(tab := Tab(page, await site.client(user), []))
        page.on("console", lambda message: message.type == "error" and tab.complaints.append(message.text))
        page.on("pageerror", lambda error: tab.complaints.append(str(error)))
        await page.goto(await site.link(user))
        await tab.box.wait_for()
        return tab

    yield opened
    for tab in tabs:
        await tab.page.close()
    assert [complaint for tab in tabs for complaint in tab.complaints] == []


@pytest_asyncio.fixture(loop_scope="session")
async def tab(open_tab):
    return await open_tab()
