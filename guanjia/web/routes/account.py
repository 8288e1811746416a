"""The server's health, and the signed-in user."""

import asyncio
from dataclasses import replace
from datetime import datetime
from typing import Literal
from zoneinfo import available_timezones

from fastapi import APIRouter
from pydantic import BaseModel

from guanjia.core.errors import GuanjiaError
from guanjia.core.words import Words
from guanjia.web.stewards import SignedIn
from guanjia.web.turns import Id

router = APIRouter(tags=["account"])

_UNKNOWN_ZONE = Words(
    "不认识这个时区，请用 Asia/Shanghai 这样的名称。", "Unknown time zone: use a name like Asia/Shanghai."
)


class Health(BaseModel):
    status: Literal["ok"] = "ok"


class Me(BaseModel):
    user: str
    timezone: str
    timezone_is_own: bool  # otherwise it is the server's
    now: datetime
    has_model: bool


class Zone(BaseModel):
    timezone: Id


@router.get("/health", openapi_extra={"security": []})
async def health() -> Health:
    """The one route that needs no token."""
    return Health()


@router.get("/me")
async def me(visitor: SignedIn) -> Me:
    user, settings = visitor.user, visitor.stewards.house.settings
    return Me(
        user=user.name,
        timezone=user.timezone,
        timezone_is_own=visitor.holder.timezone is not None,
        now=user.now(),
        has_model=settings.model is not None and settings.mode != "rules",
    )


@router.patch("/me")
async def set_timezone(visitor: SignedIn, body: Zone) -> Me:
    if body.timezone not in await asyncio.to_thread(available_timezones):
        raise GuanjiaError("bad_arguments", _UNKNOWN_ZONE)
    await visitor.stewards.house.store.set_timezone(visitor.user.name, body.timezone)
    return await me(replace(visitor, holder=replace(visitor.holder, timezone=body.timezone)))
