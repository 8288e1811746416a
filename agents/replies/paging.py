"""Where a reply's rows stand in a longer list, and how the reply says so."""

from dataclasses import dataclass
from typing import TypeVar

from pydantic import BaseModel

from guanjia.core.words import Words

R = TypeVar("R", bound=BaseModel)

_GOES_ON = Words("这是第 {rows} 项，说「下一页」看后面的。", "Showing {rows} of {total}. Say “next page” for more.")
_ENDS = Words("这是第 {rows} 项，已经到底了。", "Showing {rows} of {total}. That is all.")


@dataclass(frozen=True)
class Page:
    offset: int
    shown: int
    total: int

    @property
    def end(self) -> int:
        return self.offset + self.shown

    @property
    def footer(self) -> list[Words]:
        """Nothing for a list that is shown whole."""
        if self.shown in (0, self.total):
            return []
        rows = f"{self.offset + 1}–{self.end}" if self.shown > 1 else self.end
        return [(_GOES_ON if self.end < self.total else _ENDS).format(rows=rows, total=self.total)]

    def following(self, request: R) -> R | None:
        """What 下一页 asks for: the same request, from the next row on."""
        return request.model_copy(update={"offset": self.end}) if self.end < self.total else None
