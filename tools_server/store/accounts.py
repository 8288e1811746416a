"""Tokens, and whose they are. Each is 256 random bits, so a plain hash is enough to store."""

import hashlib
import secrets
from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from sqlalchemy import ColumnElement, delete, insert, select

from guanjia.tools_server.store.store import Store
from guanjia.tools_server.store.tables import instant, users
from guanjia.tools_server.store.tables.accounts import tokens

# A program's bearer token, a browser's cookie, or the code in a sign-in link, which works once.
Kind = Literal["token", "session", "link"]

LIFETIMES: dict[Kind, timedelta] = {"session": timedelta(days=180), "link": timedelta(days=1)}


@dataclass(frozen=True)
class Holder:
    name: str
    timezone: str | None


@dataclass(frozen=True)
class Accounts:
    store: Store

    async def issue(self, user: str, kind: Kind, now: datetime) -> str:
        token = f"gj_{secrets.token_urlsafe(32)}"
        expires_at = instant(now + LIFETIMES[kind]) if kind in LIFETIMES else None
        row = {"user_id": user, "digest": digest(token), "kind": kind, "created_at": instant(now)}
        async with self.store.across_users(writes=True) as connection:
            await connection.execute(delete(tokens).where(~_is_live(now)))
            await connection.execute(insert(tokens), row | {"expires_at": expires_at})
        return token

    async def holder(self, token: str, kind: Kind, now: datetime) -> Holder | None:
        owners = tokens.outerjoin(users, users.c.user_id == tokens.c.user_id)
        query = select(tokens.c.user_id, users.c.timezone).select_from(owners).where(_is(token, kind), _is_live(now))
        async with self.store.across_users(writes=False) as connection:
            rows = await connection.rows(query)
        return Holder(rows[0]["user_id"], rows[0]["timezone"]) if rows else None

    async def spend(self, token: str, kind: Kind, now: datetime) -> str | None:
        """Removes the token, and returns its user if it was live."""
        async with self.store.across_users(writes=True) as connection:
            user: str | None = await connection.scalar(
                delete(tokens).where(_is(token, kind), _is_live(now)).returning(tokens.c.user_id)
            )
        return user

    async def revoke(self, user: str) -> int:
        """All of the user's tokens, sessions and links. The records stay."""
        async with self.store.across_users(writes=True) as connection:
            return await connection.execute(delete(tokens).where(tokens.c.user_id == user))

    async def listing(self, now: datetime) -> dict[str, Counter[str]]:
        """How many of each kind every user holds."""
        query = select(tokens.c.user_id, tokens.c.kind).where(_is_live(now)).order_by(tokens.c.user_id)
        held: dict[str, Counter[str]] = {}
        async with self.store.across_users(writes=False) as connection:
            for row in await connection.rows(query):
                held.setdefault(row["user_id"], Counter())[row["kind"]] += 1
        return held


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _is(token: str, kind: Kind) -> ColumnElement[bool]:
    return (tokens.c.digest == digest(token)) & (tokens.c.kind == kind)


def _is_live(now: datetime) -> ColumnElement[bool]:
    return tokens.c.expires_at.is_(None) | (tokens.c.expires_at > instant(now))
