"""The errors that reach callers. Each is one sentence that names the cause."""

from typing import Any

from guanjia.core.words import Words


class GuanjiaError(Exception):
    def __init__(self, code: str, words: Words, **details: Any) -> None:
        super().__init__(words.zh)
        self.code = code
        self.words = words
        self.details = details

    @property
    def message(self) -> str:
        return self.words.zh


class ToolError(GuanjiaError):
    """A tool refused, and wrote nothing.

    `code` is `unknown_tool`, `bad_arguments`, `not_found`, `conflict` (a record changed since it was seen),
    `stale_proposal`, `nothing_to_undo`, `forbidden` or `tool_unavailable`.
    """


class SetupError(GuanjiaError):
    """The settings or the data folder cannot be used."""
