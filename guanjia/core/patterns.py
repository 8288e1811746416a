"""Regular expressions that are compiled on first use. A message needs few of the hundreds, and all take 0.2 s."""

import re
from typing import Any, cast


class LazyPattern:
    def __init__(self, source: str, flags: int) -> None:
        self.pattern = source
        self._flags = flags

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # a look by `copy` or `inspect` is no use
            raise AttributeError(name)
        found = vars(self)[name] = getattr(re.compile(self.pattern, self._flags), name)
        return found


def regex(source: str, flags: int = 0) -> re.Pattern[str]:
    """`re.compile` for a module's constants. Call its methods: the functions of `re` do not accept it."""
    return cast(re.Pattern[str], LazyPattern(source, flags))
