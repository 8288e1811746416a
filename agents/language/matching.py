"""How well some words name a task: 计网那个 names 计算机网络实验, and 物理实验 does not name 化学实验."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property, lru_cache
from itertools import pairwise

from guanjia.agents.language.lexicon import request_lexicon
from guanjia.agents.language.numerals import NUMBER, read_number
from guanjia.agents.language.tokens import CONTENT, Token
from guanjia.agents.language.words import tag_words
from guanjia.core.patterns import regex
from guanjia.core.profile import current_profile
from guanjia.core.records import Status, Task
from guanjia.core.text import fold, is_han

GAP = "|"  # in a reference, stands where other words were taken out

_UNIT = regex(rf"(?<=第){NUMBER}|[a-z]+[+#]*|\d+(?:\.\d+)*|[^\W\d_a-z]|\|")
_STEM = regex(r"(?<=[a-z]{3})(?:ing|ed|es|s|e)$")
_GRAMMAR = ("of", "article", "to", "at", "and", "object_marker", "pronoun", "le", "result", "about", "me", "particle")
_LONGEST = 120  # units of a reference that are compared
_LONGEST_SHORT_FORM = 4
_WIDEST_GAP = 3  # between the characters of a short form, unless it starts where the title does
_MOST_TERMS = 80
_LONGEST_TAGGED = 2_000  # characters, which give more terms than are kept


class Fit(IntEnum):
    NONE = 0
    NEAR = 1  # worth a question, never a write
    LOOSE = 2  # the task is named, among other words
    FULL = 3  # every word is in the title
    EXACT = 4


@dataclass(frozen=True)
class Match:
    task: Task
    fit: Fit
    shared: int
    same_verb: bool  # 还 in 书还了 and 还图书馆的书
    other_verb: bool  # 买 in 书买了 and 看书


@dataclass(frozen=True, eq=False)
class _Phrase:
    """A reference or a title as units: Chinese characters, English stems and numbers."""

    units: tuple[str, ...]
    weak: frozenset[int]  # grammar and plain verbs, which may go unmatched
    generic: frozenset[int]
    verbs: tuple[Token, ...]

    @cached_property
    def strong(self) -> set[int]:
        return {index for index, unit in enumerate(self.units) if index not in self.weak and unit != GAP}

    @cached_property
    def pairs(self) -> dict[tuple[str, str], list[int]]:
        """Where each pair of neighbouring units begins."""
        places: dict[tuple[str, str], list[int]] = {}
        for index, pair in enumerate(pairwise(self.units)):
            places.setdefault(pair, []).append(index)
        return places

    def places_of(self, unit: str) -> list[int]:
        """Of the units that are it, or that begin as it does."""
        if not unit.isascii():
            return [index for index, own in enumerate(self.units) if own == unit] if unit in self.units else []
        return [index for index, own in enumerate(self.units) if _shortens(unit, own)]


@dataclass
class _Alignment:
    said: set[int] = field(default_factory=set)
    titled: set[int] = field(default_factory=set)
    blocks: list[tuple[range, range]] = field(default_factory=list)

    def add(self, said: range, titled: range) -> None:
        self.said.update(said)
        self.titled.update(titled)
        self.blocks.append((said, titled))


@lru_cache(maxsize=8192)
def _unit(text: str) -> str:
    number = read_number(text) if is_han(text[0]) and text not in "两俩仨" else None
    return _STEM.sub("", text) if number is None else str(number)


@lru_cache(maxsize=4096)
def _phrase(text: str) -> _Phrase:
    folded, lexicon = fold(text), request_lexicon()
    tokens = tag_words(folded, lexicon)
    if synonyms := tokens.only("synonym"):
        for token in reversed(synonyms):
            folded = folded[: token.start] + token.senses["synonym"] + folded[token.end :]
        tokens = tag_words(folded, lexicon)
    found = list(_UNIT.finditer(folded.replace("'s", "  ")))[:_LONGEST]
    weak_tokens = [t for t in tokens if _is_weak(t, is_first=t is tokens[0] and tokens.at(1).text not in ("", GAP))]

    def inside(chosen: Iterable[Token]) -> frozenset[int]:
        offsets = {offset for token in chosen for offset in range(token.start, token.end)}
        return frozenset(index for index, unit in enumerate(found) if unit.start() in offsets)

    weak = inside(weak_tokens)
    if all(index in weak or unit[0] == GAP for index, unit in enumerate(found)):
        weak = inside(tokens.only(*_GRAMMAR).without("verb"))
    verbs = tuple(token for token in weak_tokens if token.has("verb", "did") and not token.has("result"))
    return _Phrase(tuple(_unit(unit[0]) for unit in found), weak, inside(tokens.only("generic")), verbs)


def _is_weak(token: Token, is_first: bool) -> bool:
    if token.has("verb", "did") and not token.has("noun"):
        return (
            len(token.text.removesuffix("给")) == 1
            or token.is_english
            or token.has("light_verb")
            or (is_first and token.text != "复习")
        )
    return token.has(*_GRAMMAR) and not token.has("noun")


def _align(said: _Phrase, title: _Phrase) -> _Alignment:
    """Shared runs, longest first and in any order; then short forms, either way round."""
    alignment = _Alignment()
    while run_of_both := _longest_run(said, title, alignment):
        alignment.add(*run_of_both)
    for run in _runs(said.strong - alignment.said):
        if spelt_out := _spelt_out(said.units[run.start : run.stop], title, alignment.titled):
            alignment.add(run, spelt_out)
    for run in _runs(title.strong - alignment.titled):
        if len(run) > 1 and (spelt_out := _spelt_out(title.units[run.start : run.stop], said, alignment.said)):
            alignment.add(spelt_out, run)
    for index in sorted(set(range(len(said.units))) - alignment.said):
        twin = next(
            (j for j, unit in enumerate(title.units) if unit == said.units[index] and j not in alignment.titled), None
        )
        if twin is not None and (index in said.weak or said.units[index].isascii()):
            alignment.add(range(index, index + 1), range(twin, twin + 1))
    return alignment


def _longest_run(said: _Phrase, title: _Phrase, taken: _Alignment) -> tuple[range, range] | None:
    """The first of the longest, of two units or more, that is not yet aligned."""
    best, longest = None, 1
    for ours, pair in enumerate(pairwise(said.units)):
        for theirs in () if ours in taken.said else title.pairs.get(pair, ()):
            size = 0
            for one, other in zip(said.units[ours:], title.units[theirs:], strict=False):
                if one != other or ours + size in taken.said or theirs + size in taken.titled:
                    break
                size += 1
            if size > longest:
                best, longest = (range(ours, ours + size), range(theirs, theirs + size)), size
    return best


def _runs(indexes: set[int]) -> list[range]:
    starts = sorted(index for index in indexes if index - 1 not in indexes)
    ends = sorted(index + 1 for index in indexes if index + 1 not in indexes)
    return [range(start, end) for start, end in zip(starts, ends, strict=True)]


def _spelt_out(short: Sequence[str], long: _Phrase, taken: set[int]) -> range | None:
    """Where `long` holds the units of `short` in order: 计网 in 计算机网络, or "chem" in "chemistry"."""
    if len(short) > _LONGEST_SHORT_FORM:
        return None
    places: list[int] = []
    for unit in short:
        rest = range(places[-1] + 1 if places else 0, len(long.units))
        place = next((i for i in rest if i not in taken and _shortens(unit, long.units[i])), None)
        if place is None:
            return None
        places.append(place)
    is_tight = places[-1] - places[0] <= _WIDEST_GAP * (len(short) - 1)
    if not is_tight and places[0] != min(long.strong, default=0):
        return None  # 高数 is not in 树的高度与叶结点数
    # A Chinese short form takes the first character of its last word, so the rest of that word is covered too.
    end = places[-1] + 1
    scattered = end - places[0] > len(short)
    return range(places[0], end + (scattered and end < len(long.units) and end not in taken))


def _shortens(short: str, long: str) -> bool:
    return short == long or (
        short.isalpha() and min(len(short), len(long)) >= 3 and (long.startswith(short) or short.startswith(long))
    )


def _neighbour(phrase: _Phrase, index: int, step: int) -> int | None:
    while index in phrase.weak:
        index += step
    return index if 0 <= index < len(phrase.units) and phrase.units[index] != GAP else None


def _clashes(said: _Phrase, title: _Phrase, alignment: _Alignment) -> bool:
    """Both go on in the same direction with different words, or have different numbers."""
    unsaid, untitled = said.strong - alignment.said, title.strong - alignment.titled
    if any(said.units[i][0].isdigit() for i in unsaid) and any(title.units[i][0].isdigit() for i in untitled):
        return True
    return any(
        _neighbour(said, a, step) in unsaid and _neighbour(title, b, step) in untitled
        for ours, theirs in alignment.blocks
        if set(ours) - said.weak
        for a, b, step in ((ours.start - 1, theirs.start - 1, -1), (ours.stop, theirs.stop, 1))
    )


def _names_a_part(said: _Phrase, alignment: _Alignment) -> bool:
    """论文的摘要 is not 论文."""
    following = _neighbour(said, max(alignment.said & said.strong) + 1, 1)
    if (
        following is None
        or following in said.generic
        or (said.units[following].isalpha() and said.units[following].isascii())
    ):
        return False
    return said.units[following].isdigit() or _neighbour(said, following + 1, 1) is not None


def _fit(said: _Phrase, title: _Phrase, alignment: _Alignment) -> Fit:
    shared = said.strong & alignment.said
    if not shared:
        return Fit.NONE
    if shared == said.strong:
        return Fit.EXACT if len(alignment.titled) == len(title.units) else Fit.FULL
    weight = {index: 2 if said.units[index].isascii() and not said.units[index].isdigit() else 1 for index in shared}
    verbs_shared = sum(
        len(ours) > 1 and bool(set(ours) & said.weak) and bool(set(ours) & shared - said.generic)
        for ours, _ in alignment.blocks
    )
    distinctive = sum(weight[index] for index in shared - said.generic) + verbs_shared >= 2
    covers = title.strong <= alignment.titled and (
        sum(weight.values()) >= 2 or len(alignment.titled) == len(title.units)
    )
    if not (distinctive or covers):
        return Fit.NONE
    return Fit.NEAR if _clashes(said, title, alignment) or _names_a_part(said, alignment) else Fit.LOOSE


def _match(said: _Phrase, task: Task) -> Match:
    return Match(task, *_compared(said, task.title))


@lru_cache(maxsize=4096)
def _compared(said: _Phrase, text: str) -> tuple[Fit, int, bool, bool]:
    """Kept, since understanding a message and then acting on it compare the same words."""
    title = _phrase(text)
    related = any(_shortens(ours, theirs) for ours in said.units for theirs in title.units)
    alignment = _align(said, title) if related else _Alignment()
    specific = [verb for verb in said.verbs if not verb.means("akin", "any")]
    telling = [verb for verb in title.verbs if verb.has("akin") or len(verb.text) == 1]
    kinds = {verb.senses.get("akin", verb.text) for verb in telling}
    same = any(verb.text in fold(text) or verb.senses.get("akin", verb.text) in kinds for verb in specific)
    other = bool(specific and kinds - {"any"}) and not same
    return _fit(said, title, alignment), len(said.strong & alignment.said), same, other


def _may_hold(said: _Phrase, text: str) -> bool:
    """False only if the title cannot fit in full. It takes a fraction of the time of comparing them."""
    if (units := _plain_units(text)) is None:
        return True
    places = [said.places_of(unit) for unit in units]
    if said.strong <= {place for each in places for place in each}:
        return True
    # The words that it lacks could still be skipped by a short form: 计网 for 计算机网络.
    return any(first and second and second[-1] - first[0] > 1 for first, second in pairwise(places))


@lru_cache(maxsize=4096)
def _plain_units(text: str) -> tuple[str, ...] | None:
    """The units of `_phrase(text)` without tagging it, or None if a synonym may change them."""
    folded = fold(text)
    if any(short in folded for short, _ in _synonyms()):
        return None
    return tuple(map(_unit, _UNIT.findall(folded.replace("'s", "  "))[:_LONGEST]))


def _holding(readings: Sequence[_Phrase], tasks: Iterable[Task]) -> list[Match]:
    likely = (task for task in tasks if any(_may_hold(said, task.title) for said in readings))
    return [match for task in likely if (match := _best_match(readings, task)).fit >= Fit.FULL]


def _readings(words: str) -> list[_Phrase]:
    """The words as said, and as the user's own aliases would have them."""
    profile = current_profile()
    return [_phrase(each) for each in (words, *(profile.variants(words)[1:] if profile else ()))]


def _best_match(readings: Sequence[_Phrase], task: Task) -> Match:
    """An alias counts as the words said would have, so a longer name gives it no edge."""
    best = max((_match(said, task) for said in readings), key=lambda match: match.fit)
    return replace(best, shared=len(readings[0].strong)) if best.fit >= Fit.FULL else best


def best_matches(words: str, tasks: Iterable[Task], prefer: Status = "pending") -> list[Match]:
    """The tasks that `words` name best. More than one means that the words don't tell them apart."""
    readings = _readings(words)

    def rank(match: Match) -> tuple[int, ...]:
        named = min(match.fit, Fit.FULL)
        return named, match.shared, match.task.status == prefer, match.fit, match.same_verb

    tasks = list(tasks)
    matches = _holding(readings, tasks) or [match for task in tasks if (match := _best_match(readings, task)).fit]
    best = max(map(rank, matches), default=None)
    return [match for match in matches if rank(match) == best]


def matches_among(words: str, tasks: Iterable[Task]) -> list[Task]:
    """Every task whose title holds all of `words`, in full or spelt out."""
    readings = _readings(words)
    found = [match.task for match in _holding(readings, tasks)]
    only_verbs_differ = len(readings[0].strong) < 2  # 陪练 must not take in every 练
    return [task for task in found if not only_verbs_differ or fold(words) in fold(task.title)] or found


def search_terms(text: str) -> list[str]:
    """What to ask the store for, so that every task that `text` may name comes back."""
    folded = fold(text)
    tokens = tag_words(text[:_LONGEST_TAGGED], request_lexicon())
    long_forms = [token.senses["synonym"].replace(" ", "") for token in tokens.only("synonym")]
    short_forms = [short for short, long in _synonyms() if long in folded]
    words = [_STEM.sub("", word) for word in re.findall(r"[a-z]{2,}|\d{2,}", folded)]
    pairs = [a + b for a, b in pairwise(folded) if is_han(a) and is_han(b)]
    characters = [c for token in tokens.only(*CONTENT, "level") for c in token.text if is_han(c)]
    return list(dict.fromkeys([*long_forms, *short_forms, *words, *pairs, *characters]))[:_MOST_TERMS]


@lru_cache(maxsize=1)
def _synonyms() -> list[tuple[str, str]]:
    return list(request_lexicon().phrases_of("synonym").items())
