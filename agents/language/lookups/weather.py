"""Questions about the weather. What is left beside the weather words and the day is the city."""

import re

from guanjia.agents.language.lexicon import request_lexicon
from guanjia.agents.language.lookups.clause import Clause, marked
from guanjia.agents.language.lookups.lexicon import cue, has, without_lead, without_tail
from guanjia.agents.language.lookups.requests import GetWeather, Lookup, SearchWeb
from guanjia.agents.language.words import tag_words
from guanjia.core.patterns import regex
from guanjia.core.text import fold

LOOKUP_SLOT = "lookup"

_LONGEST = 100
_FEW_DAYS = 3
_MOST_CITIES = 4
_NAME = regex(r"[\u4e00-\u9fff]{2,12}|[a-zà-ÿ][a-zà-ÿ'.-]+(?: [a-zà-ÿ'.-]+){0,3}")
_AND = regex(r"(?<=..)[和与跟](?=..)(?!浩特)|、| and ")
_AROUND_AN_ANSWER = regex(r"^(?:我?在|就|是|(?:i'm |i am )?in |for )|的?天气$|的$")
_ELLIPTICAL = regex(r"(?:what|how) about (.+)|(.+)呢\??$")


def read_weather(clause: Clause) -> list[Lookup]:
    if len(clause.text) > _LONGEST:
        return []
    if not has(clause.text, "sky", "weak_sky"):
        return _follow_up(clause.before, clause) if isinstance(clause.before, GetWeather) else []
    request = without_lead(clause.text, "polite", "sequence", "web", "look")
    when, rest = _day_and_rest(request, clause)
    cities = _cities(cue("sky", "weak_sky").sub(" ", rest))
    if cities is None or not _is_asked(clause, request, cities, dated=bool(when)):
        return []
    days = _FEW_DAYS if has(request, "few_days") and not when else 1
    return [GetWeather(city=city, when=when, days=days) for city in cities or [""]]


def answer_lookup(request: object, text: str) -> Lookup | None:
    """The request with the city or the query that was asked for, or None if the text is no such answer."""
    if isinstance(request, SearchWeb):
        is_query = 0 < len(text.strip()) <= _LONGEST and not has(fold(text), "task_talk", "declining")
        return SearchWeb(query=text.strip()) if is_query else None
    if not isinstance(request, GetWeather) or len(text) > _LONGEST:
        return None
    bare = without_tail(without_lead(fold(text), "polite", "look"), "particle")
    city = _AROUND_AN_ANSWER.sub("", bare).strip("! ")
    return request.model_copy(update={"city": city}) if _is_place(city) else None


def _day_and_rest(text: str, clause: Clause) -> tuple[str, str]:
    text = cue("few_days").sub(" ", text)
    spans = [found.span for found in clause.times_in(text)]
    when = text[spans[0][0] : spans[-1][1]] if spans else ""
    return when, marked(text, [(span, " ") for span in spans])


def _cities(text: str) -> list[str] | None:
    """None if what is left is not the names of places."""
    rest = " ".join(cue("sky_filler").sub(" ", without_tail(text, "particle").replace("'s", " ")).split())
    names = [name.strip() for name in _AND.split(rest) if name.strip(" 和")]
    return names if len(names) <= _MOST_CITIES and all(map(_is_place, names)) else None


def _is_place(name: str) -> bool:
    if not _NAME.fullmatch(name):
        return False
    if _is_known(name):
        return True
    words = tag_words(name, request_lexicon())
    is_action = words.head.has("verb", "add", "delete", "finish", "show", "export", "search")
    return not (is_action or words.has("noun", "social") or has(name, "not_a_place", "task_talk", "look_verb"))


def _is_known(name: str) -> bool:
    """A city, with its province before it or not."""
    found = cue("city").search(name)
    before = name[: found.start()] if found else ""
    return (
        found is not None
        and name[found.end() :] in ("", "市")
        and (not before or bool(cue("province").fullmatch(before)))
    )


def _is_asked(clause: Clause, request: str, cities: list[str], dated: bool) -> bool:
    """今天下雨 only remarks on it, and 明天观察天气 is a thing to do."""
    known = bool(cities) and all(map(_is_known, cities))
    if not has(request, "sky") and not (known or (dated and not cities) or (cities and " in " in request)):
        return False
    if has(request, "sky_question"):
        return True
    is_order = has(clause.text[: len(clause.text) - len(request)], "look", "web", "polite")
    is_heading = clause.alone and (known or not cities or bool(re.search(r"\b(?:in|for) ", request)))
    return has(request, "sky_noun") and (is_order or is_heading)


def _follow_up(before: GetWeather, clause: Clause) -> list[Lookup]:
    """那上海呢, 后天呢."""
    if not (found := _ELLIPTICAL.match(without_lead(clause.text, "polite", "sequence"))):
        return []
    when, rest = _day_and_rest(found[1] or found[2], clause)
    cities = _cities(rest)
    if cities is None or not (cities or when):
        return []
    return [GetWeather(city=city, when=when or before.when) for city in cities or [before.city]]
