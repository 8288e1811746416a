"""What `guanjia doctor` says of reminders. It sends nothing."""

from typing import Literal

from guanjia.core.words import Words
from guanjia.reminding import addresses, claims
from guanjia.tools_server.store import reminders
from guanjia.tools_server.store.scope import Scope

_NO_ADDRESS = Words(
    "没有推送地址，提醒只在聊天或网页开着时显示；用 guanjia remind add 添加。",
    "No address is set, so reminders only show in an open chat or page; add one with `guanjia remind add`.",
)
_FAILING = Words(
    "最近一次发往 {address} 的提醒失败了，请运行 guanjia remind test。",
    "The last reminder to {address} failed: run `guanjia remind test`.",
)
_IDLE = Words(
    "有 {count} 个推送地址，但现在没有程序在发送；请运行 guanjia serve，或定时运行 guanjia remind。",
    "Addresses: {count}, but nothing is sending; run `guanjia serve`, or schedule `guanjia remind`.",
)
_WORKING = Words(
    "有 {count} 个推送地址，刚刚有程序检查过提醒。", "Addresses: {count}, and reminders were checked lately."
)


async def health(scope: Scope) -> tuple[Literal["ok", "off", "warn"], Words]:
    known = await addresses.of_user(scope)
    if not known:
        return "warn" if await reminders.reminding(scope) or await reminders.brief(scope) else "off", _NO_ADDRESS
    log = await claims.log_of(scope)
    for address in known:
        tries = [rows[address.channel] for rows in log.values() if address.channel in rows]
        if tries and max(tries, key=lambda row: row["tried_at"])["state"] == "failed":
            return "warn", _FAILING.format(address=address.masked)
    running = (await reminders.delivery(scope)).running
    return "ok" if running else "warn", (_WORKING if running else _IDLE).format(count=len(known))
