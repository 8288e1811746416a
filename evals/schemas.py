"""A PostgreSQL schema that lives for one run, so that nothing touches the records beside it."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import parse_qsl, quote, urlencode

from sqlalchemy.exc import DBAPIError

from guanjia.core.errors import SetupError
from guanjia.tools_server.store import postgres


@contextmanager
def scratch_schema(url: str) -> Iterator[str]:
    """Yields a URL that sees only that schema."""
    name = f"guanjia_scratch_{secrets.token_hex(6)}"
    address, _, query = url.partition("?")
    options = dict(parse_qsl(query)) | {"options": f"-csearch_path={name}"}
    _execute(url, f"CREATE SCHEMA {name}")
    try:
        yield f"{address}?{urlencode(options, quote_via=quote)}"
    finally:
        _execute(url, f"DROP SCHEMA {name} CASCADE")


def _execute(url: str, statement: str) -> None:
    try:
        with postgres.plain_engine(url).begin() as connection:
            connection.exec_driver_sql(statement)
    except DBAPIError as error:
        raise SetupError("data_unusable", postgres.describe_fault(error, url)) from None
