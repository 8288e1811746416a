"""Carrying out sums, date questions, forecasts and web searches."""

import re
from contextlib import suppress

from guanjia.agents.language.lookups import LOOKUP_SLOT, Calculate, DateQuestion, GetWeather, Lookup, SearchWeb
from guanjia.agents.language.lookups.requests import PREVIOUS
from guanjia.agents.replies.lookups import (
    tell_calculation,
    tell_hits,
    tell_last_result,
    tell_other_reading,
    tell_weather,
)
from guanjia.agents.task_ops.date_questions import answer_date_question, mentions_of
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.unsettled import Unsettled
from guanjia.agents.work import Work
from guanjia.core.errors import ToolError
from guanjia.core.lookups import FORECAST_DAYS, Calculation, Hits, Weather
from guanjia.core.operations import Json
from guanjia.core.words import Words

_LONGEST_KEPT_EXPRESSION = 200

_NO_RESULT_YET = Words(
    "这段对话里还没有算过东西。先给我一个算式吧，比如「18乘7」。",
    "Nothing has been calculated in this conversation yet. Give me a sum first, such as “18 times 7”.",
)
_WHICH_CITY = Words("要查哪个城市的天气？", "The weather in which city?")
_WHAT_TO_SEARCH = Words("要在网上搜什么？", "What should I search the web for?")
_FORECAST_ENDS = Words("预报最远只到 {days} 天，之后的还查不到。", "The forecast reaches only {days} days ahead.")


async def look_up(tools: Tools, request: Lookup) -> None:
    if isinstance(request, Calculate):
        await _calculate(tools, request)
    elif isinstance(request, DateQuestion):
        _answer(tools.work, request)
    else:
        await _ask_outside(tools, request)


async def _calculate(tools: Tools, request: Calculate) -> None:
    work, recalls = tools.work, request.expression == PREVIOUS
    # In place: if a question makes the message run again, 再乘3 must not multiply twice.
    request.expression = _with_last_result(request.expression, work)
    calculation = Calculation.model_validate(await tools.call("calculate", expression=request.expression))
    work.tell(
        tell_last_result(calculation) if recalls else tell_calculation(calculation, in_percent=request.in_percent)
    )
    if request.or_else:
        with suppress(ToolError):  # 0除5 has only one reading with a result
            other = await tools.quietly("calculate", expression=_with_last_result(request.or_else, work))
            work.tell(tell_other_reading(Calculation.model_validate(other)))
    work.memory.last_result = _unrounded(calculation)


def _with_last_result(expression: str, work: Work) -> str:
    last = work.memory.last_result
    if PREVIOUS not in expression:
        return expression
    if last is None:
        raise Unsettled("needs_input", _NO_RESULT_YET)
    needs_no_brackets = expression == PREVIOUS or re.fullmatch(r"[0-9.]+|[a-z]+\([^()]*\)", last)
    return expression.replace(PREVIOUS, last if needs_no_brackets else f"({last})")


def _unrounded(calculation: Calculation) -> str:
    """So that 1÷3, then ×3, is 1."""
    if calculation.exact or len(calculation.expression) > _LONGEST_KEPT_EXPRESSION:
        return calculation.fraction or calculation.result
    return calculation.fraction or calculation.expression


def _answer(work: Work, question: DateQuestion) -> None:
    answer = answer_date_question(question, work.caller.now)
    work.tell(answer.words)
    if answer.number is not None:
        work.memory.last_result = str(answer.number)


async def _ask_outside(tools: Tools, request: GetWeather | SearchWeb) -> None:
    """A service that is down fails the turn, but does not hold up the rest of the message."""
    try:
        await (_weather(tools, request) if isinstance(request, GetWeather) else _search(tools, request))
    except ToolError as error:
        if error.code != "tool_unavailable":
            raise
        if tools.work.error is None or tools.work.error.message != error.words[tools.work.memory.language]:
            tools.work.fail(error)


async def _weather(tools: Tools, request: GetWeather) -> None:
    work, days = tools.work, _days_of(request, tools.work)
    if not request.city:
        raise Unsettled("needs_input", _WHICH_CITY, LOOKUP_SLOT)
    weather = Weather.model_validate(await tools.call("get_weather", city=request.city, **days))
    work.tell(tell_weather(weather, work.today))
    if len(weather.days) < days.get("days", 1):
        work.tell(_FORECAST_ENDS.format(days=FORECAST_DAYS))


def _days_of(request: GetWeather, work: Work) -> Json:
    """Of a stretch that is under way, such as 这周, only what is left."""
    found = mentions_of(request.when, work.caller.now)
    first, last = min(mention.start for mention in found), max(mention.end for mention in found)
    first = max(first, min(work.today, last))
    days = max((last - first).days + 1, request.days)
    return {"date": first.isoformat()} | ({"days": days} if days > 1 else {})


async def _search(tools: Tools, request: SearchWeb) -> None:
    if not request.query:
        raise Unsettled("needs_input", _WHAT_TO_SEARCH, LOOKUP_SLOT)
    tools.work.tell(tell_hits(Hits.model_validate(await tools.call("search_web", query=request.query))))
