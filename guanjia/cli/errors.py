"""A refusal reaches the user as one sentence on standard error."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import typer

from guanjia.cli.streams import warn
from guanjia.core.errors import GuanjiaError, SetupError
from guanjia.core.text import is_han
from guanjia.core.words import Language

_WRITING_COMMANDS = ("say", "start_chat", "import_file")
_INTERRUPTED = "已中断。改动可能已经写入，可以用 guanjia history 查看。(Interrupted; it may have been written.)"
_INTERRUPTED_STATUS = 130


def reporting_errors(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def guarded(*positional: Any, **arguments: Any) -> None:
        try:
            command(*positional, **arguments)
        except KeyboardInterrupt:
            if command.__name__ in _WRITING_COMMANDS:
                warn(_INTERRUPTED)
            raise typer.Exit(_INTERRUPTED_STATUS) from None
        except Exception as error:
            refusal = _refusal_in(error)
            if refusal is None:
                raise
            warn(_told(refusal, arguments.get("text", "")))
            raise typer.Exit(1) from None

    return guarded


def _refusal_in(error: BaseException) -> GuanjiaError | None:
    """An error that leaves an MCP session comes wrapped in exception groups."""
    if isinstance(error, BaseExceptionGroup):
        return next(filter(None, map(_refusal_in, error.exceptions)), None)
    return error if isinstance(error, GuanjiaError) else None


def _told(refusal: GuanjiaError, text: str) -> str:
    """Whoever sets things up may not be the one who typed the message."""
    words = refusal.words
    return words.both if isinstance(refusal, SetupError) else words[_language_of(text)]


def _language_of(text: str) -> Language:
    return "en" if any(map(str.isalpha, text)) and not any(map(is_han, text)) else "zh"
