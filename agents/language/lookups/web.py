"""Requests to search the web. They need a web word: a plain 搜索 searches tasks."""

from guanjia.agents.language.lookups.clause import Clause
from guanjia.agents.language.lookups.lexicon import cue, has, without_lead, without_tail
from guanjia.agents.language.lookups.requests import Lookup, SearchWeb
from guanjia.agents.language.times import Span, find_times

_QUOTES = ' :,"“”「」'


def read_search(clause: Clause) -> list[Lookup]:
    span = _query_span(clause.text)
    if span is None or _is_a_task(clause.text[slice(*span)], clause):
        return []
    return [SearchWeb(query=clause.typed[slice(*span)].strip(_QUOTES))]


def _query_span(text: str) -> Span | None:
    start = len(text) - len(without_lead(text, "polite", "sequence"))
    end = len(without_tail(text, "particle"))
    if verb := cue("web").match(text, start):
        return max(verb.end(), end - len(without_lead(text[verb.end() : end]))), end
    verb = cue("web_verb").match(text, start)
    before_place = len(without_tail(text[:end], "web_place"))
    return (verb.end(), before_place) if verb and before_place < end else None


def _is_a_task(query: str, clause: Clause) -> bool:
    """上网查资料做完了, or 上网查文献 周五前."""
    return has(query, "not_a_query") or any(found.deadline for found in find_times(query, clause.now))
