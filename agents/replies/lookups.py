"""Sums, forecasts and search results as replies."""

from datetime import date

from guanjia.agents.replies.tasks import bulleted, joined, verbatim
from guanjia.core.calendar import day_words
from guanjia.core.lookups import Calculation, DayForecast, Hit, Hits, Place, Weather
from guanjia.core.patterns import regex
from guanjia.core.words import Words

_SIGNS = {"**": "^", "*": " × ", "×": " × ", "/": " ÷ ", "÷": " ÷ ", "+": " + ", "-": " - ", ",": ", ", "//": " // "}
_OPERATOR = regex(r"(?<=[0-9)%!i²³π]) ?(\*\*|//|[-+*/×÷,]) ?")
_ROUNDED = Words("{sum}（已四舍五入）", "{sum} (rounded)")
_LAST_RESULT = Words("刚才的结果是 {result}。", "The last result was {result}.")
_ABOUT = Words("约 {result}", "about {result}")
_OTHER_READING = Words(
    "「A除B」在课本里是 B ÷ A，口语里常指 A ÷ B。按另一种理解：{sum}",
    "A除B is B ÷ A in textbooks, and often A ÷ B in speech. Read the other way: {sum}",
)

_RANGE = Words("{low:g}～{high:g}°C", "{low:g} to {high:g}°C")
_RAIN = Words("降水概率 {chance}%", "{chance}% chance of precipitation")
_WIND = Words("最大风速 {speed:g} km/h", "wind up to {speed:g} km/h")
_NOW = Words("（现在 {degrees:g}°C）", " (now {degrees:g}°C)")
_CREDIT = Words(
    "天气数据来自 Open-Meteo.com（CC BY 4.0）：https://open-meteo.com/",
    "Weather data by Open-Meteo.com (CC BY 4.0): https://open-meteo.com/",
)
_FOUND = Words("网上搜到的「{query}」（内容未经核实）：", "From the web for “{query}” (not checked):")
_NOTHING_FOUND = Words(
    "网上没有搜到「{query}」，可以换个关键词。", "The web has nothing for “{query}”. Try other words."
)
_MARKUP = str.maketrans("[]<>`", "［］‹›'")


def tell_calculation(calculation: Calculation, *, in_percent: bool = False) -> Words:
    shown = _OPERATOR.sub(lambda match: _SIGNS[match[1]], calculation.expression)
    result = calculation.result + "%" * in_percent
    if in_percent:
        shown += "%"
    if calculation.exact:
        return verbatim(f"{shown} = {result}")
    is_news = calculation.fraction not in (None, calculation.expression) and not in_percent
    return _ROUNDED.format(sum=f"{shown}{f' = {calculation.fraction}' * is_news} ≈ {result}")


def tell_other_reading(calculation: Calculation) -> Words:
    return _OTHER_READING.format(sum=tell_calculation(calculation))


def tell_last_result(calculation: Calculation) -> Words:
    result = calculation.result
    return _LAST_RESULT.format(result=result if calculation.exact else _ABOUT.format(result=result))


def tell_weather(weather: Weather, today: date) -> Words:
    now = [] if weather.temperature_now is None else [_NOW.format(degrees=weather.temperature_now)]
    heading = joined([_place(weather.place), *now, Words("：", ":")], "")
    return joined([bulleted(heading, (_forecast(day, today) for day in weather.days)), _CREDIT], "\n\n")


def _place(place: Place) -> Words:
    names = dict.fromkeys(name for name in (place.name, place.province, place.country) if name)
    return joined((verbatim(name.translate(_MARKUP)) for name in names), " · ", ", ")


def _forecast(day: DayForecast, today: date) -> Words:
    parts = [day_words(day.date, today), Words(day.summary, day.summary_en)]
    if day.temperature_min is not None and day.temperature_max is not None:
        parts.append(_RANGE.format(low=day.temperature_min, high=day.temperature_max))
    if day.precipitation_probability is not None:
        parts.append(_RAIN.format(chance=day.precipitation_probability))
    if day.wind_kmh is not None:
        parts.append(_WIND.format(speed=day.wind_kmh))
    return joined(parts, " · ")


def tell_hits(hits: Hits) -> Words:
    if not hits.results:
        return _NOTHING_FOUND.format(query=hits.query)
    return bulleted(_FOUND.format(query=hits.query), map(_hit, hits.results))


def _hit(hit: Hit) -> Words:
    """A stranger's words must not become a link or an image where replies are shown as Markdown."""
    url = hit.url.replace("](", "%5D(")
    lines = (hit.title.translate(_MARKUP), url, hit.snippet.translate(_MARKUP))
    return verbatim("\n  ".join(line for line in lines if line))
