"""The limit on failed sign-ins."""

from collections import OrderedDict, deque
from datetime import datetime, timedelta

from guanjia.core.errors import GuanjiaError
from guanjia.core.words import Words
from guanjia.tools_server.store.accounts import digest

FAILURES_PER_MINUTE = 50

_REMEMBERED = 10_000  # addresses, and tokens
_TOO_MANY = Words("登录失败的次数太多，请一分钟后再试。", "Too many failed sign-ins: try again in a minute.")


class Attempts:
    """A token that has worked before is let through, so one person's mistakes don't lock out a shared address."""

    def __init__(self) -> None:
        self._failures: OrderedDict[str, deque[datetime]] = OrderedDict()
        self._worked: OrderedDict[str, None] = OrderedDict()

    def check(self, address: str, token: str, now: datetime) -> None:
        failures = self._failures.get(address, deque())
        is_over = len(failures) == FAILURES_PER_MINUTE and now - failures[0] < timedelta(minutes=1)
        if is_over and digest(token) not in self._worked:
            raise GuanjiaError("too_many_attempts", _TOO_MANY)

    def note(self, address: str, token: str, now: datetime, *, worked: bool) -> None:
        if worked:
            self._worked[digest(token)] = None
        else:
            self._worked.pop(digest(token), None)
            self._failures.setdefault(address, deque(maxlen=FAILURES_PER_MINUTE)).append(now)
        for remembered in (self._worked, self._failures):
            if len(remembered) > _REMEMBERED:
                remembered.popitem(last=False)
