"""guanjia (管家), a study steward. The names exported here are the whole Python API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from guanjia.agents.language.times import TimeMatch, parse_time
    from guanjia.core.errors import SetupError, ToolError
    from guanjia.core.turn import Turn
    from guanjia.steward import Steward

__all__ = ["SetupError", "Steward", "TimeMatch", "ToolError", "Turn", "parse_time"]

# Loaded on first use: LangGraph takes over a second to import, and `guanjia --help` needs none of it.
_HOMES = {
    "SetupError": "guanjia.core.errors",
    "Steward": "guanjia.steward",
    "TimeMatch": "guanjia.agents.language.times",
    "ToolError": "guanjia.core.errors",
    "Turn": "guanjia.core.turn",
    "parse_time": "guanjia.agents.language.times",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'guanjia' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
