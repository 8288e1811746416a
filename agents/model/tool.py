"""What a tool for a model is. A call is only a way to fill in one of the requests that the rules make too."""

from abc import abstractmethod
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, ClassVar

from pydantic import Field

from guanjia.agents.language.requests import Request
from guanjia.agents.language.times import Prefer
from guanjia.agents.model.arguments import Arguments
from guanjia.core.limits import TITLE_CHARACTERS

Line = Annotated[str, Field(max_length=TITLE_CHARACTERS)]


@dataclass(frozen=True)
class Heard:
    """What a call's values must come from."""

    message: str
    earlier: list[str]  # the user's last message, and what the calculator gave
    now: datetime


class ModelTool(Arguments):
    """The docstring of a subclass is what the model reads."""

    prefer: ClassVar[Prefer] = "future"

    @abstractmethod
    def request(self, heard: Heard) -> Request:
        """Raises `ValueError`, with what the model needs to mend the call."""

    def quotes(self) -> list[str]:
        """The phrases that would become stored dates."""
        return []
