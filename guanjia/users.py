"""A user's name, time zone and clock. Nothing else in the product reads the time of day."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from guanjia.core.errors import SetupError, ToolError
from guanjia.core.operations import Caller
from guanjia.core.words import Words
from guanjia.settings import Settings
from guanjia.tools_server.store import Store

Clock = Callable[[], datetime]

_NAIVE_CLOCK = Words(
    "clock 必须是一个函数，返回带时区的 datetime。", "The clock must be a function that returns an aware datetime."
)
_NO_ZONE = Words(
    "看不出这台电脑的时区，请设置 GUANJIA_TIMEZONE，如 Asia/Shanghai。",
    "This machine's time zone is unknown: set GUANJIA_TIMEZONE, for example to Asia/Shanghai.",
)


@dataclass(frozen=True)
class User:
    name: str
    timezone: str
    clock: Clock = field(compare=False)

    def now(self) -> datetime:
        return read_clock(self.clock).astimezone(ZoneInfo(self.timezone))

    def caller(self) -> Caller:
        return Caller(user=self.name, now=self.now(), timezone=self.timezone)


async def sign_in(store: Store, settings: Settings, clock: Clock) -> User:
    try:
        stored = await store.timezone_of(settings.user)
        if settings.timezone and settings.timezone != stored:
            await store.set_timezone(settings.user, settings.timezone)
    except ToolError as error:
        raise SetupError("data_unusable", error.words) from error
    return User(settings.user, settings.timezone or stored or _machine_zone(), clock)


def machine_clock() -> datetime:
    return datetime.now(UTC)


def _machine_zone() -> str:
    import tzlocal

    try:
        return ZoneInfo(tzlocal.get_localzone_name() or _zone_by_offset()).key
    except (LookupError, ValueError, OSError):
        raise SetupError("bad_setting", _NO_ZONE) from None


def _zone_by_offset() -> str:
    """For a machine whose zone has no name, as in many containers. Etc/GMT zones count westwards."""
    offset = machine_clock().astimezone().utcoffset()
    return f"Etc/GMT{-offset.total_seconds() / 3600:+g}" if offset else "UTC"


def read_clock(clock: Clock) -> datetime:
    now = clock() if callable(clock) else None
    if not isinstance(now, datetime) or now.utcoffset() is None:
        raise SetupError("bad_setting", _NAIVE_CLOCK)
    return now
