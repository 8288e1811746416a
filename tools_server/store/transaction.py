"""An open transaction in either database, as awaitable calls on SQLAlchemy's blocking connection."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ParamSpec, TypeVar

from sqlalchemy import Connection, Executable

from guanjia.tools_server.store.tables import Row

P = ParamSpec("P")
T = TypeVar("T")
Values = Mapping[str, Any] | Sequence[Mapping[str, Any]] | None
Runner = Callable[[Callable[[Connection], Any]], Awaitable[Any]]


@dataclass(frozen=True)
class Transaction:
    dialect: str
    _runner: Runner  # calls a job where blocking is allowed
    _has_thread: bool = False

    async def run(self, job: Callable[[Connection], T]) -> T:
        result: T = await self._runner(job)
        return result

    async def execute(self, statement: Executable, values: Values = None) -> int:
        """How many rows it wrote."""
        return await self.run(lambda connection: connection.execute(statement, values).rowcount)

    async def rows(self, query: Executable, values: Values = None) -> list[Row]:
        return await self.run(lambda connection: _rows(connection, query, values))

    async def scalar(self, query: Executable, values: Values = None) -> Any:
        return await self.run(lambda connection: connection.execute(query, values).scalar())

    async def scalars(self, query: Executable, values: Values = None) -> Sequence[Any]:
        return await self.run(lambda connection: connection.execute(query, values).scalars().all())

    async def commit(self) -> None:
        """As the last step of a job that runs in one go, this saves a trip."""
        await self.run(Connection.commit)

    async def in_one_go(self, job: Callable[["Transaction"], Coroutine[Any, Any, T]]) -> T:
        """Runs a job with one trip to the database's thread, since a trip costs more than a small query does.

        The job may await nothing but this transaction's methods and `off_the_loop`.
        """
        if not self._has_thread:
            return await job(self)

        def on_the_spot(connection: Connection) -> T:
            async def at_once(step: Callable[[Connection], Any]) -> Any:
                return step(connection)

            return _finish(job(Transaction(self.dialect, at_once)))

        return await self.run(on_the_spot)


async def off_the_loop(work: Callable[P, T], *args: P.args, **options: P.kwargs) -> T:
    """`asyncio.to_thread`, for code that may be running `in_one_go`, and so be off the event loop already."""
    if _is_on_a_loop():
        return await asyncio.to_thread(work, *args, **options)
    return work(*args, **options)


def _is_on_a_loop() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True


def _rows(connection: Connection, query: Executable, values: Values) -> list[Row]:
    result = connection.execute(query, values)
    names = [str(name) for name in result.keys()]  # noqa: SIM118
    return [dict(zip(names, row, strict=True)) for row in result.all()]


def _finish(job: Coroutine[Any, Any, T]) -> T:
    try:
        job.send(None)
    except StopIteration as finished:
        result: T = finished.value
        return result
    job.close()
    raise RuntimeError("A job that runs in one go awaited something other than the database")
