"""Messages whose reading by the rules these tests lean on, and the types of their fixtures."""

from collections.abc import Awaitable, Callable

from guanjia import Steward

Open = Callable[..., Awaitable[Steward]]

UNREAD = "把它们理一理"  # not understood, and with nothing in it that forbids a write
UNSURE = "牛奶"
ADVICE = "怎么提高记忆力"
