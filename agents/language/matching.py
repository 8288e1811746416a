"""How well some words name a task: 计网那个 names 计算机网络实验, and 物理实验 does not name 化学实验."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise

from guanjia.agents.language.lexicon import request_lexicon
from guanjia.agents.language.numerals import NUMBER, read_number
from guanjia.agents.language.tokens import CONTENT, Token
from guanjia.agents.language.words import tag_words
from guanjia.core.records import Status, Task
from guanjia.core.text import fold, is_han

GAP = "|"  # in a reference, stands where other words were taken out

_UNIT = re.compile(rf"(?<=第){NUMBER}|[a-z]+[+#]*|\d+(?:\.\d+)*|[^\W\d_a-z]|\|")
_STEM = re.compile(r"(?<=[a-z]{3})(?:ing|ed|es|s|e)$")
_GRAMMAR = ("of", "article", "to", "at", "and", "object_marker", "pronoun", "le", "result", "about", "me", "particle")
_LONGEST = 120  # units of a reference that are compared
_LONGEST_SHORT_FORM = 4
_WIDEST_GAP = 3  # between the characters of a short form, unless it starts where the title does
_MOST_TERMS = 80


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


@dataclass(frozen=True)
class _Phrase:
    """A reference or a title as units: Chinese characters, English stems and numbers."""

    units: tuple[str, ...]
    weak: frozenset[int]  # grammar and plain verbs, which may go unmatched
    generic: frozenset[int]
    verbs: tuple[Token, ...]

    def strong(self) -> set[int]:
        return {index for index, unit in enumerate(self.units) if index not in self.weak and unit != GAP}


@dataclass
class _Alignment:
    said: set[int] = field(default_factory=set)
    titled: set[int] = field(default_factory=set)
    blocks: list[tuple[range, range]] = field(default_factory=list)

    def add(self, said: range, titled: range) -> None:
        self.said.update(said)
        self.titled.update(titled)
        self.blocks.append((said, titled))


def _unit(text: str) -> str:
    number = read_number(text) if is_han(text[0]) and text not in "两俩仨" else None
    return _STEM.sub("", text) if number is None else str(number)


@lru_cache(maxsize=4096)
def _phrase(text: str) -> _Phrase:
    folded, lexicon = fold(text), request_lexicon()
    for token in reversed(tag_words(text, lexicon).only("synonym")):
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
    while True:
        left = [object() if i in alignment.said else unit for i, unit in enumerate(said.units)]
        right = [object() if i in alignment.titled else unit for i, unit in enumerate(title.units)]
        a, b, size = SequenceMatcher(None, left, right, autojunk=False).find_longest_match()
        if size < 2:
            break
        alignment.add(range(a, a + size), range(b, b + size))
    for run in _runs(said.strong() - alignment.said):
        if spelt_out := _spelt_out(said.units[run.start : run.stop], title, alignment.titled):
            alignment.add(run, spelt_out)
    for run in _runs(title.strong() - alignment.titled):
        if len(run) > 1 and (spelt_out := _spelt_out(title.units[run.start : run.stop], said, alignment.said)):
            alignment.add(spelt_out, run)
    for index in sorted(set(range(len(said.units))) - alignment.said):
        twin = next(
            (j for j, unit in enumerate(title.units) if unit == said.units[index] and j not in alignment.titled), None
        )
        if twin is not None and (index in said.weak or said.units[index].isascii()):
            alignment.add(range(index, index + 1), range(twin, twin + 1))
    return alignment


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
    if not is_tight and places[0] != min(long.strong(), default=0):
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
    unsaid, untitled = said.strong() - alignment.said, title.strong() - alignment.titled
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
    following = _neighbour(said, max(alignment.said & said.strong()) + 1, 1)
    if (
        following is None
        or following in said.generic
        or (said.units[following].isalpha() and said.units[following].isascii())
    ):
        return False
    return said.units[following].isdigit() or _neighbour(said, following + 1, 1) is not None


def _fit(said: _Phrase, title: _Phrase, alignment: _Alignment) -> Fit:
    shared = said.strong() & alignment.said
    if not shared:
        return Fit.NONE
    if shared == said.strong():
        return Fit.EXACT if len(alignment.titled) == len(title.units) else Fit.FULL
    weight = {index: 2 if said.units[index].isascii() and not said.units[index].isdigit() else 1 for index in shared}
    verbs_shared = sum(
        len(ours) > 1 and bool(set(ours) & said.weak) and bool(set(ours) & shared - said.generic)
        for ours, _ in alignment.blocks
    )
    distinctive = sum(weight[index] for index in shared - said.generic) + verbs_shared >= 2
    covers = title.strong() <= alignment.titled and (
        sum(weight.values()) >= 2 or len(alignment.titled) == len(title.units)
    )
    if not (distinctive or covers):
        return Fit.NONE
    return Fit.NEAR if _clashes(said, title, alignment) or _names_a_part(said, alignment) else Fit.LOOSE


def _match(said: _Phrase, task: Task) -> Match:
    title = _phrase(task.title)
    related = any(_shortens(ours, theirs) for ours in said.units for theirs in title.units)
    alignment = _align(said, title) if related else _Alignment()
    specific = [verb for verb in said.verbs if not verb.means("akin", "any")]
    telling = [verb for verb in title.verbs if verb.has("akin") or len(verb.text) == 1]
    kinds = {verb.senses.get("akin", verb.text) for verb in telling}
    same = any(verb.text in fold(task.title) or verb.senses.get("akin", verb.text) in kinds for verb in specific)
    other = bool(specific and kinds - {"any"}) and not same
    return Match(task, _fit(said, title, alignment), len(said.strong() & alignment.said), same, other)


def best_matches(words: str, tasks: Iterable[Task], prefer: Status = "pending") -> list[Match]:
    """The tasks that `words` name best. More than one means that the words don't tell them apart."""
    said = _phrase(words)

    def rank(match: Match) -> tuple[int, ...]:
        named = min(match.fit, Fit.FULL)
        return named, match.shared, match.task.status == prefer, match.fit, match.same_verb

    matches = [match for task in tasks if (match := _match(said, task)).fit]
    best = max(map(rank, matches), default=None)
    return [match for match in matches if rank(match) == best]


def matches_among(words: str, tasks: Iterable[Task]) -> list[Task]:
    """Every task whose title holds all of `words`, in full or spelt out."""
    said = _phrase(words)
    found = [task for task in tasks if _match(said, task).fit >= Fit.FULL]
    only_verbs_differ = len(said.strong()) < 2  # 陪练 must not take in every 练
    return [task for task in found if not only_verbs_differ or fold(words) in fold(task.title)] or found


def search_terms(text: str) -> list[str]:
    """What to ask the store for, so that every task that `text` may name comes back."""
    lexicon, folded = request_lexicon(), fold(text)
    tokens = tag_words(text, lexicon)
    long_forms = [token.senses["synonym"].replace(" ", "") for token in tokens.only("synonym")]
    short_forms = [short for short, long in _synonyms() if long in folded]
    words = [_STEM.sub("", word) for word in re.findall(r"[a-z]{2,}|\d{2,}", folded)]
    pairs = [a + b for a, b in pairwise(folded) if is_han(a) and is_han(b)]
    characters = [c for token in tokens.only(*CONTENT, "level") for c in token.text if is_han(c)]
    return list(dict.fromkeys([*long_forms, *short_forms, *words, *pairs, *characters]))[:_MOST_TERMS]


@lru_cache(maxsize=1)
def _synonyms() -> list[tuple[str, str]]:
    return [(phrase, senses["synonym"]) for phrase, senses in request_lexicon().senses.items() if "synonym" in senses]
