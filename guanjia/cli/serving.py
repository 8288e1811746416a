"""`guanjia serve`: starting the server, and getting the user into it."""

import asyncio
import os
import signal
import sys
import tempfile
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from guanjia.cli.options import Overrides
from guanjia.cli.streams import warn
from guanjia.house import House
from guanjia.settings import SQLITE, load_settings
from guanjia.tools_server.store.accounts import Accounts
from guanjia.users import machine_clock
from guanjia.web.demo import fill
from guanjia.web.server import Address, serve

_ANOTHER_BROWSER = "示例数据在临时文件夹里。要让另一个浏览器登录，运行 (to sign in another browser to the sample data):"
_PLAIN_HTTP = "其他设备也能连上，而且连接没有加密。(Other devices can connect, over plain HTTP.)"


async def run(overrides: Overrides, address: Address, *, demo: bool, opens_browser: bool) -> None:
    with _closing_before_sigterm(), ExitStack() as stack:
        if demo:
            folder = stack.enter_context(
                tempfile.TemporaryDirectory(prefix="guanjia-demo-", ignore_cleanup_errors=True)
            )
            overrides = overrides | {"data_dir": folder, "database_url": SQLITE}
        # Always in this process: a URL's one token could not act for every user.
        settings = load_settings(**overrides | {"transport": "local"})
        listener = stack.enter_context(address.listen())
        if demo:
            async with House.open(settings.model_copy(update={"mode": "rules"}), machine_clock) as house:
                await fill(house)
            print(f"{_ANOTHER_BROWSER}\nguanjia user link --data-dir {folder} --url {address.url}", flush=True)
        async with House.open(settings, machine_clock) as house:
            await serve(house, address, listener, (await _Welcome.prepared(house, address, opens_browser)).give)


@contextmanager
def _closing_before_sigterm() -> Iterator[None]:
    """`kill` and service managers stop the server as Ctrl-C does. Only then does the signal take its course."""
    task, is_told = asyncio.current_task(), False

    def stop(*_: object) -> None:
        nonlocal is_told
        if task and not is_told:
            is_told = True
            task.get_loop().call_soon_threadsafe(task.cancel)

    previous = signal.signal(signal.SIGTERM, stop)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)
        if is_told:
            signal.raise_signal(signal.SIGTERM)
            sys.exit()  # a container's first process outlives it


class _Welcome:
    """A link is a secret, so it is printed only on a terminal, or while the user has no other way in."""

    def __init__(self, address: Address, printed: str | None, opened: str | None) -> None:
        self._address, self._printed, self._opened = address, printed, opened

    @classmethod
    async def prepared(cls, house: House, address: Address, opens_browser: bool) -> "_Welcome":
        accounts, owner = Accounts(house.store), house.owner

        async def link() -> str:
            return f"{address.url}/signin?code={await accounts.issue(owner.name, 'link', owner.now())}"

        held = await accounts.listing(owner.now())
        is_first = not any(kinds["session"] or kinds["token"] for kinds in held.values())
        printed = await link() if is_first or sys.stdout.isatty() else None
        if not opens_browser:
            return cls(address, printed, None)
        return cls(address, printed, await link() if is_first else address.url)

    def give(self) -> None:
        print(f"管家已启动，按 Ctrl-C 停止 (running; Ctrl-C stops it): {self._address.url}", flush=True)
        if self._printed:
            print(f"登录链接，只能用一次 (signs you in, once): {self._printed}", flush=True)
        if not self._address.is_loopback:
            warn(_PLAIN_HTTP)
        if self._opened:
            threading.Thread(target=_open, args=[self._opened], daemon=True).start()


def _open(link: str) -> None:
    """With no display, the default may be a text browser, which would take over the terminal."""
    if sys.platform in ("win32", "darwin") or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & os.environ.keys():
        webbrowser.open(link)
