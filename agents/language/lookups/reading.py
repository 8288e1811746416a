"""Finding the lookups in a message, and what is left for the other readers."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from itertools import product

from guanjia.agents.language.lookups.clause import LONGEST_SPOKEN, Clause, clause_spans, marked
from guanjia.agents.language.lookups.dates import read_date_question
from guanjia.agents.language.lookups.lexicon import has, without_lead, without_tail
from guanjia.agents.language.lookups.requests import PREVIOUS, Calculate, DateQuestion, Lookup
from guanjia.agents.language.lookups.stories import holds_a_figure, is_an_unread_story, read_story
from guanjia.agents.language.lookups.sums import carries_on, is_a_step, is_padding, read_sum
from guanjia.agents.language.lookups.weather import read_weather
from guanjia.agents.language.lookups.web import read_search
from guanjia.agents.language.times import Span, find_times
from guanjia.core.patterns import regex
from guanjia.core.text import fold

Reader = Callable[[Clause], list[Lookup]]

_MOST_CLAUSES = 40  # more is a pasted text, whose questions are not put to us
_LIST = regex(r":\s*\n|^ *(?:[0-9]+[.、)] ?(?![0-9])|[-*•] ).*\n", re.MULTILINE)
_LEADING_LINK = regex("^(?:(?:and|then|also) |然后|顺便|另外|并且)+", re.IGNORECASE)
# Each with the most clauses that it may run over.
_READERS: tuple[tuple[Reader, int], ...] = (
    (read_date_question, 2),
    (read_weather, 2),
    (read_sum, 1),
    (read_search, 1),
)
_LONGEST_STORY = 6
_TALK_ENDS, _TALK_STARTS = regex("(?<=[一-鿿]) +"), regex(" +(?=[一-鿿])")
_A_NUMBER = regex("[0-9十百千万]|[加减乘除]")
_MOST_GAPS = 4


@dataclass
class Found:
    lookups: list[Lookup] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # steps that need a lookup's result, in a way that no rule knows
    rest: str = ""


def find_lookups(text: str, now: datetime, before: object = None, titles: Sequence[str] = ()) -> Found | None:
    """`before` is the last turn's request. A clause that quotes one of the `titles` is about that task."""
    folded = fold(text)
    if not has(folded, "any_cue") or _LIST.search(folded):
        return None
    spans = [part for span in clause_spans(folded) for part in _apart_from_talk(folded, span, now)]
    if len(spans) > _MOST_CLAUSES:
        return None
    return _Message(text, folded, spans, now, [fold(title) for title in titles]).read(before)


def _apart_from_talk(folded: str, span: Span, now: datetime) -> list[Span]:
    """A space does for a comma between a sum and words with no number: 脑子不转了 47*23得几 快点."""
    start, end = span
    if (
        end - start > LONGEST_SPOKEN
        or " " not in folded[start:end]
        or read_sum(Clause(folded[start:end], now, None, True))
    ):
        return [span]
    firsts = [start, *(gap.end() for gap in _TALK_ENDS.finditer(folded, start, end))][:_MOST_GAPS]
    lasts = [end, *reversed([gap.end() for gap in _TALK_STARTS.finditer(folded, start, end)])][:_MOST_GAPS]
    for first, last in product(firsts, lasts):
        is_talk = first < last and not _A_NUMBER.search(folded[start:first] + folded[last:end])
        if is_talk and (read_sum(Clause(folded[first:last], now, None, False)) or carries_on(folded[first:last])):
            return [part for part in ((start, first), (first, last), (last, end)) if part[0] < part[1]]
    return [span]


@dataclass
class _Message:
    typed: str
    folded: str
    spans: list[Span]
    now: datetime
    titles: list[str]

    def read(self, before: object) -> Found | None:
        found, index = Found(), 0
        others: list[int] = []
        while index < len(self.spans):
            last = found.lookups[-1] if found.lookups else before
            lookups, size = self._lookups_at(index, last)
            if not lookups:
                lookups, size = self._story_at(index, last)
                if lookups and self._is_part_of_a_story(index, size, others):
                    return Found(unread=[self.typed.strip()])
            if lookups and not (found.unread or _lacks_its_number(lookups[0], found, bool(others))):
                found.lookups += lookups
            elif lookups or (found.lookups and self._depends(index)):
                found.unread.append(self._typed(index, size).strip(" ,，。"))
            elif not is_padding(self._folded(index)):
                others.append(index)
            index += size
        if not found.lookups and is_an_unread_story(Clause(self.typed, self.now, before, True)):
            return Found(unread=[self.typed.strip()])
        if not (found.lookups or found.unread) or any(map(self._makes_it_a_task, others)):
            return None
        found.rest = _LEADING_LINK.sub("", "".join(map(self._typed, others)).strip(" ,，"))
        return found

    @cached_property
    def _wordy(self) -> list[int]:
        """The clauses that are more than courtesy or arithmetic."""
        texts = map(self._folded, range(len(self.spans)))
        return [index for index, text in enumerate(texts) if not (is_padding(text) or is_a_step(text))]

    def _lookups_at(self, index: int, before: object) -> tuple[list[Lookup], int]:
        for reader, most in _READERS:
            for size in range(1, min(most, len(self.spans) - index) + 1)[::-1]:
                if lookups := self._try(reader, index, size, before):
                    return lookups, size
        return [], 1

    def _is_part_of_a_story(self, index: int, size: int, unread: list[int]) -> bool:
        """A figure left over just before it or after it would make the answer wrong."""
        stop = index + size
        beside = [index - 1] if index - 1 in unread and not _LEADING_LINK.match(self._folded(index)) else []
        if stop < len(self.spans) and not _LEADING_LINK.match(self._folded(stop)):
            is_read = self._lookups_at(stop, Calculate(expression=PREVIOUS))[0] or self._story_at(stop, None)[0]
            beside += [] if is_read else [stop]
        return any(holds_a_figure(Clause(self._typed(at), self.now, None, False)) for at in beside)

    def _story_at(self, index: int, before: object) -> tuple[list[Lookup], int]:
        """It ends at its question, unless that is a sum by itself."""
        for size in range(1, min(_LONGEST_STORY, len(self.spans) - index) + 1):
            if size > 1 and self._try(read_sum, index + size - 1, 1, None):
                break
            if lookups := self._try(read_story, index, size, before):
                return lookups, size
        return [], 1

    def _try(self, reader: Reader, index: int, size: int, before: object) -> list[Lookup]:
        alone = all(index <= other < index + size for other in self._wordy)
        following = self._folded(index + size) if index + size < len(self.spans) else ""
        alone = alone or (reader is read_sum and has(following, "equals") and carries_on(following))
        lookups = reader(Clause(self._typed(index, size), self.now, before, alone))
        return [] if lookups and self._quotes_a_task(index, size, reader) else lookups

    def _quotes_a_task(self, index: int, size: int, reader: Reader) -> bool:
        """上网查资料 is a search, unless it is on the list."""
        text = self._folded(index, size)
        return reader is read_search and any(title in text and has(title, "web") for title in self.titles)

    def _depends(self, index: int) -> bool:
        text = self._folded(index)
        return not is_padding(text) and (carries_on(text) or has(without_lead(text, "sequence"), "depends"))

    def _makes_it_a_task(self, index: int) -> bool:
        """提醒我，查北京天气, or 上网查文献，周五前: the other clause is only a part of a task."""
        text = self._folded(index).rstrip(" ,:")
        if len(text) > LONGEST_SPOKEN:
            return False
        undated = marked(text, [(found.span, " ") for found in find_times(text, self.now)])
        return not without_tail(without_lead(undated, "polite"), "deferring", "task_detail")

    def _span(self, index: int, size: int) -> slice:
        return slice(self.spans[index][0], self.spans[index + size - 1][1])

    def _typed(self, index: int, size: int = 1) -> str:
        return self.typed[self._span(index, size)]

    def _folded(self, index: int, size: int = 1) -> str:
        return self.folded[self._span(index, size)]


def _lacks_its_number(lookup: Lookup, found: Found, follows_other_words: bool) -> bool:
    """再乘3 after the weather, or after a question about tasks, does not mean the last sum."""
    if not (isinstance(lookup, Calculate) and PREVIOUS in lookup.expression):
        return False
    if not found.lookups:
        return follows_other_words
    last = found.lookups[-1]
    return not (isinstance(last, Calculate) or (isinstance(last, DateQuestion) and last.counts))
