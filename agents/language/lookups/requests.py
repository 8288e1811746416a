"""Requests for something to be worked out or looked up. None of them touches a record."""

from typing import Literal

from pydantic import BaseModel

PREVIOUS = "ans"  # in an expression, the result before it


class Calculate(BaseModel):
    kind: Literal["calculate"] = "calculate"
    expression: str
    or_else: str = ""  # 4除100 is 100÷4 at school, and 4÷100 to many people
    in_percent: bool = False


DateAsk = Literal["day", "until", "since", "between", "workday", "length", "lunar"]


class DateQuestion(BaseModel):
    kind: Literal["date_question"] = "date_question"
    asks: DateAsk
    when: str = ""  # quoted; today if empty
    other: str = ""  # quoted: the second day of `between`
    shift: str = ""  # quoted: 100天
    earlier: bool = False
    past: bool = False  # 3月1日 is the last one, not the next
    unit: Literal["days", "weeks", "workdays"] = "days"

    @property
    def counts(self) -> bool:
        return self.asks in ("until", "since", "between", "length")


class GetWeather(BaseModel):
    kind: Literal["get_weather"] = "get_weather"
    city: str = ""
    when: str = ""  # quoted; today if empty
    days: int = 1  # for 这几天, which names no dates


class SearchWeb(BaseModel):
    kind: Literal["search_web"] = "search_web"
    query: str = ""


Lookup = Calculate | DateQuestion | GetWeather | SearchWeb
