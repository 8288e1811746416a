"""Text as search terms. Chinese has no spaces between words, so it is indexed as overlapping pairs of characters."""

import re
from itertools import pairwise

from guanjia.core.patterns import regex
from guanjia.core.text import fold

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U0003134f"
_RUN = regex(rf"[{_UNSPACED}]+|[^\W_{_UNSPACED}]+(?:(?<=[a-z])(?:\+\+|#)(?![a-z0-9]))?")
_IS_UNSPACED = regex(f"[{_UNSPACED}]")
_ENDING = regex("(?<=[a-z]{3})(?:ing|ies|ed|es|s|y|e)$")
_SHORTEST_PREFIX = 3
_SNIPPET, _LEAD = 80, 20


def runs(text: str) -> list[str]:
    """Its words, and its unbroken stretches of Chinese, folded. Punctuation is in none of them."""
    return _RUN.findall(fold(text))


def is_unspaced(run: str) -> bool:
    return bool(_IS_UNSPACED.match(run))


def terms(run: str) -> list[str]:
    """What stands for a run in the index, in order. C++ and C# are spelt out, so that they stay apart from C."""
    if is_unspaced(run):
        return [first + second for first, second in pairwise(run)] or [run]
    return [run.replace("++", "plusplus").replace("#", "sharp")]


def is_prefix(term: str) -> bool:
    """Whether it also stands for longer terms: a lone character does, and so does most of a word."""
    return len(term) == 1 if is_unspaced(term) else len(term) >= _SHORTEST_PREFIX and term.isalpha()


def indexed(text: str) -> str:
    """A stretch ends with its last character alone, so that every character starts some term."""
    return " ".join(" ".join(terms(run) + [run[-1]] * (is_unspaced(run) and len(run) > 1)) for run in runs(text))


def matches(text: str, query: str) -> list[tuple[int, int]]:
    """Where the query's runs stand in the text, or else their pairs. In order, with overlaps joined."""
    folded, spans = fold(text), list[tuple[int, int]]()
    for run in dict.fromkeys(runs(query)):
        spans += sorted(found.span(1) for found in re.finditer(f"(?=({_pattern(run, folded)}))", folded))
    merged: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            start, end = merged[-1][0], max(end, merged.pop()[1])
        merged.append((start, end))
    return merged


def _pattern(run: str, folded: str) -> str:
    if is_unspaced(run):
        return re.escape(run) if run in folded else "|".join(map(re.escape, terms(run)))
    stem = re.escape(_ENDING.sub("", run))
    return f"(?<![a-z0-9]){stem}" + ("[a-z]*" if len(run) > 2 else "(?![a-z0-9])")


def coverage(query: str, text: str) -> float:
    """The share of the query's pairs and words that the text holds."""
    folded = fold(text)
    parts = [part for run in runs(query) for part in (terms(run) if is_unspaced(run) else [run])]
    return sum(bool(re.search(_pattern(part, folded), folded)) for part in parts) / max(1, len(parts))


def snippet(text: str, query: str, size: int = _SNIPPET) -> tuple[str, list[list[int]]]:
    """One line around the longest match, and where the matches are in it."""
    line = " ".join(text.split())
    spans = matches(line, query)
    best = max(spans, key=lambda span: span[1] - span[0], default=(0, 0))
    start = max(0, min(best[0] - _LEAD, len(line) - size))
    end, lead = start + size, "…" * (start > 0)
    shift = len(lead) - start
    marks = [[max(a, start) + shift, min(b, end) + shift] for a, b in spans if a < end and b > start]
    return lead + line[start:end] + "…" * (end < len(line)), marks
