"""How an agent stops a request that cannot go ahead as it stands."""

from collections.abc import Sequence
from datetime import date
from typing import Literal

from guanjia.core.operations import Json
from guanjia.core.words import Words

NO_SUCH_DAY = Words("「{phrase}」不是一个存在的日期。", "“{phrase}” is not a date that exists.")


class Unsettled(Exception):
    """The request is invalid, or lacks something. With `slot`, the next message may be just that missing part."""

    def __init__(
        self,
        status: Literal["needs_input", "needs_approval", "rejected"],
        words: Words,
        slot: str | None = None,
        *,
        task_ids: Sequence[int] = (),
        days: Sequence[date] = (),
        choices: Sequence[Json] = (),
    ) -> None:
        super().__init__(words.en)
        self.status = status
        self.words = words
        self.slot = slot
        self.task_ids = task_ids
        self.days = days
        self.choices = choices
