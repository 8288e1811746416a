"""Sums, date questions, the weather and web searches, in plain language."""

from guanjia.agents.language.lookups.reading import Found, find_lookups
from guanjia.agents.language.lookups.requests import Calculate, DateQuestion, GetWeather, Lookup, SearchWeb
from guanjia.agents.language.lookups.weather import LOOKUP_SLOT, answer_lookup

__all__ = [
    "LOOKUP_SLOT",
    "Calculate",
    "DateQuestion",
    "Found",
    "GetWeather",
    "Lookup",
    "SearchWeb",
    "answer_lookup",
    "find_lookups",
]
