"""Where a user's reminders go. Only the operator's command line comes here: an address is a secret, and a way out."""

import asyncio
import re
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import delete, insert, select

from guanjia.core.errors import SetupError
from guanjia.core.words import Words
from guanjia.tools_server.store.scope import Scope
from guanjia.tools_server.store.tables.reminders import addresses, deliveries

MOST_ADDRESSES = 10
_LONGEST = 2000
# In most other schemes, what stands in the host's place is the token.
_HOST = re.compile(r"(?:bark|json|form|xml|mailto|gotify)s?://(?:[^/?#]*@)?([\w-]+(?:\.[\w-]+)+|localhost)(?=[:/?]|$)")

_UNUSABLE = Words(
    "Apprise 用不了这个地址（写法不对，或这台电脑不支持）。它应该像 barks://api.day.app/KEY 或 schan://KEY 这样。",
    "Apprise cannot use that address: it is malformed, or unsupported on this machine. "
    "It should look like barks://api.day.app/KEY or schan://KEY.",
)
_TOO_MANY = Words(f"每个用户最多 {MOST_ADDRESSES} 个地址。", f"A user can have at most {MOST_ADDRESSES} addresses.")
_NOT_FOUND = Words("没有编号为 {id} 的地址。", "There is no address {id}.")


@dataclass(frozen=True)
class Address:
    id: int
    url: str = field(repr=False)

    @property
    def channel(self) -> str:
        return f"address:{self.id}"

    @property
    def masked(self) -> str:
        """Apprise's own masking leaves some keys in paths and queries, so only the scheme and a host are shown."""
        scheme, _, rest = self.url.partition("://")
        host = _HOST.match(self.url)
        return f"{scheme}://{f'{host[1]}/' if host else ''}{'****' if rest else ''}"

    async def send(self, title: str, body: str) -> bool:
        return await asyncio.to_thread(_send, self.url, title, body)


def _service(url: str) -> Any:
    import apprise

    service = apprise.Apprise.instantiate(url, asset=apprise.AppriseAsset(async_mode=False))
    return service if service is not None and service.enabled else None


def _send(url: str, title: str, body: str) -> bool:
    import apprise

    service, sender = _service(url), apprise.Apprise()
    return bool(service is not None and sender.add(service) and sender.notify(body, title, body_format="text"))


async def check(url: str) -> None:
    is_one_url = len(url) <= _LONGEST and url.isprintable() and re.match(r"[a-z0-9]+://", url)
    if not is_one_url or await asyncio.to_thread(_service, url) is None:
        raise SetupError("bad_setting", _UNUSABLE)


async def of_user(scope: Scope) -> list[Address]:
    rows = await scope.rows(select(addresses).where(scope.owns(addresses)).order_by(addresses.c.id))
    return [Address(row["id"], row["url"]) for row in rows]


async def add(scope: Scope, url: str) -> Address:
    """Adding one again changes nothing."""
    known = await of_user(scope)
    if same := next((address for address in known if address.url == url), None):
        return same
    if len(known) >= MOST_ADDRESSES:
        raise SetupError("bad_setting", _TOO_MANY)
    address = Address(known[-1].id + 1 if known else 1, url)
    await scope.connection.execute(insert(addresses).values(user_id=scope.user, id=address.id, url=url))
    return address


async def require(scope: Scope, address_id: int) -> Address:
    if address := next((address for address in await of_user(scope) if address.id == address_id), None):
        return address
    raise SetupError("bad_setting", _NOT_FOUND.format(id=address_id))


async def remove(scope: Scope, address_id: int) -> Address:
    address = await require(scope, address_id)
    await scope.connection.execute(delete(addresses).where(scope.owns(addresses), addresses.c.id == address.id))
    unsent = (deliveries.c.channel == address.channel) & (deliveries.c.state != "sent")
    await scope.connection.execute(delete(deliveries).where(scope.owns(deliveries), unsent))
    return address
