"""What the store needs from a kind of database."""

import json
from contextlib import AbstractAsyncContextManager
from typing import Protocol

from pydantic_core import PydanticSerializationError, to_json
from sqlalchemy.exc import DBAPIError

from guanjia.core.words import Words
from guanjia.tools_server.store.transaction import Transaction

EVERYONE = ""  # in place of a user's name, which is never empty


class Database(Protocol):
    @property
    def has_one_writer(self) -> bool:
        """Otherwise each user has one."""

    def reading(self) -> AbstractAsyncContextManager[Transaction]:
        """All that the transaction reads is of one moment."""

    def writing(self, user: str) -> AbstractAsyncContextManager[Transaction]:
        """Waits until no other process is writing for that user."""

    def describe(self, error: DBAPIError) -> Words: ...

    async def aclose(self) -> None: ...


def compact_json(value: object) -> str:
    """Chinese stays as it is, at half the size; a lone surrogate, which has no UTF-8 form, becomes its escape."""
    try:
        return to_json(value).decode()
    except PydanticSerializationError:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="backslashreplace").decode()
