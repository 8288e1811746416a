"""The settings flags, which every command takes before or after its name."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

# Only the flags that were given, so that the environment and `.env` fill in the rest.
Overrides = dict[str, Any]


def _flag(name: str, kind: type, metavar: str, help_text: str) -> inspect.Parameter:
    annotation = Annotated[kind | None, typer.Option(metavar=metavar, help=help_text)]  # type: ignore[valid-type]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


SHARED_FLAGS = (
    _flag("data_dir", Path, "DIR", "数据文件夹 (data folder)"),
    _flag("mode", str, "MODE", "auto、rules 或 llm (how to understand)"),
    _flag("transport", str, "HOW", "local、mcp 或网址 (how to reach the tools)"),
    _flag("user", str, "NAME", "用户，默认 local (whose records)"),
    _flag("timezone", str, "ZONE", "时区，如 Asia/Shanghai (time zone)"),
)


def with_settings(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the shared flags, gathered into its `overrides` parameter. The later of two flags wins."""

    @wraps(command)
    def gathered(context: typer.Context, **arguments: Any) -> None:
        given = {flag.name: value for flag in SHARED_FLAGS if (value := arguments.pop(flag.name)) is not None}
        context.obj = (context.obj or {}) | given
        if context.invoked_subcommand is None:
            command(context.obj, **arguments)
        else:  # so that `guanjia --conversation x say …` means what it says
            context.default_map = {context.invoked_subcommand: _typed(context, arguments)}

    _, *own = inspect.signature(command).parameters.values()
    context = inspect.Parameter("context", inspect.Parameter.POSITIONAL_OR_KEYWORD, annotation=typer.Context)
    parameters = [context, *own, *SHARED_FLAGS]
    # Typer reads a command's flags from its signature and annotations.
    gathered.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    gathered.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return gathered


def _typed(context: typer.Context, arguments: dict[str, Any]) -> dict[str, Any]:
    """Without the chat's defaults, which are not every command's."""
    defaults = {name for name in arguments if getattr(context.get_parameter_source(name), "name", "") == "DEFAULT"}
    return {name: value for name, value in arguments.items() if name not in defaults}
