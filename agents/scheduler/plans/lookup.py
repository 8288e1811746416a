"""Finding a goal's subjects and parts in the library."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache

from guanjia.agents.scheduler.plans.library import Subject, subjects
from guanjia.agents.scheduler.plans.types import Leaf
from guanjia.core.patterns import regex
from guanjia.core.text import fold

_Place = tuple[int, int, int]  # chapter, section and point

_JOINER = r"以及|还有|加上|[和与及跟、+&/,]|\band\b"
_GLUE = regex(
    rf"{_JOINER}|[的里中之:：《》「」“”\"'()\-]|这[一几两]?[章节块]|那[一几两]?[章节块]|\b(?:in|of|from|the)\b"
)
# Editions and levels, which do not narrow what is studied.
_EDITION = regex(
    r"[abc12一二三]|[上下]+册?|c语言|.{1,8}版|基础|核心|相关|算法|协议|理论|概念|问题"
    r"|basics|part|chapter"
)
# Aliases that are everyday words too: 神经网络 is not 计算机网络.
_EVERYDAY = frozenset({"网络", "概率", "networking", "政治"})
_GROUPS = {
    "408": ("数据结构", "计算机组成原理", "操作系统", "计算机网络"),
    **dict.fromkeys(("考研数学", "数学一", "数一"), ("高等数学", "线性代数", "概率论")),
}
# After a subject, the signs of a part or of another course. With none, the words are a remark: 计组稀烂.
_NAMES_MORE = regex(
    rf"^ ?[的里中之:(《]|{_JOINER}|[a-z0-9]$"
    "|(?:[学论法树图表式理数程器链级题史]|变换|实验|设计|安全|开发|竞赛|分析|模型|系统|结构|技术|应用|内核)$"
)
# The chapters in the first volume of the usual textbook.
_FIRST_VOLUME = {"高等数学": 4}
_VOLUME = regex(r"[( ]?(?:(上)|下)(?:册|半?学期|\)|$)")
_LONGEST_GOAL = 300


@dataclass
class Selection:
    subjects: list[Subject] = field(default_factory=list)
    parts: list[str] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)  # said of a subject, and no name of anything in it
    leaves: list[Leaf] = field(default_factory=list)

    @property
    def title(self) -> str:
        names = "、".join(subject.name for subject in self.subjects)
        return f"{names}：{'、'.join(self.parts)}" if self.parts else names


@dataclass(frozen=True)
class _Term:
    typed: str
    name: str  # folded
    before: str = ""  # the unknown words that touch it on the left
    is_a_remark: bool = False


def look_up(goal: str) -> Selection:
    """Whole subjects, or just the parts that the goal names."""
    terms, remarks = _sorted_terms(goal[:_LONGEST_GOAL])
    rest = [term for term in terms if not _subjects_called(term)]
    chosen = _named_subjects(terms) or _owner(rest)
    rest += [term for term in remarks if len(term.name) > 2 and any(_places(subject, term) for subject in chosen)]
    selection = Selection(subjects=chosen)
    places: dict[str, set[_Place]] = {subject.name: set() for subject in chosen}
    for term in rest if chosen else []:
        _select(term, selection, places)
    selection.leaves = [leaf for subject in chosen for leaf in _leaves(subject, places[subject.name], len(chosen) > 1)]
    return selection


def titles_under(part: str) -> set[str]:
    """The knowledge points that a chapter's or a section's name stands for, in any subject."""
    term = _Term(part, fold(part))
    places = [(subject, _places(subject, term)) for subject in subjects()]
    return {leaf.title for subject, its in places for place, leaf in _points(subject) if place in its}


def _sorted_terms(goal: str) -> tuple[list[_Term], list[_Term]]:
    """The terms of the pieces that name something known, and of the others, which may be mere remarks."""
    terms: list[_Term] = []
    remarks: list[_Term] = []
    for piece in goal.split("，"):
        found = list(_terms(piece))
        if len(found) == 1 and any(map(_subjects_called, terms)):
            found = [replace(found[0], is_a_remark=True)]  # the 极限 of 线代三天极限复习
        (terms if any(_is_known(term.name) for term in found) else remarks).extend(found)
    return terms, remarks


def _named_subjects(terms: list[_Term]) -> list[Subject]:
    """In 考研数学的线代, the one subject narrows the group."""
    single = [subject for term in terms if term.name not in _GROUPS for subject in _subjects_called(term)]
    named = single or [subject for term in terms for subject in _subjects_called(term)]
    return list({subject.name: subject for subject in named}.values())


def _select(term: _Term, selection: Selection, places: dict[str, set[_Place]]) -> None:
    found = {subject.name: _places(subject, term) for subject in selection.subjects}
    for name, its_places in found.items():
        places[name] |= its_places
    if any(found.values()):
        selection.parts.append(term.typed)
    elif len(term.name) > 1 and not _EDITION.fullmatch(term.name):
        (selection.passed_over if term.is_a_remark else selection.unknown).append(term.typed)


def _terms(clause: str) -> Iterator[_Term]:
    """The library's names in the clause, longest first, and the other words between them."""
    folded, position, last = fold(clause), 0, None
    for match in _any_name().finditer(folded):
        gap = list(_words(clause[position : match.start()]))
        touches = bool(gap) and folded[: match.start()].removesuffix("的").endswith(gap[-1].name)
        term = _Term(clause[match.start() : match.end()], match[0], gap[-1].typed if touches else "")
        # 王道数据结构 and 辅修的数据结构 are still 数据结构, but 编译原理和数据结构 is two subjects.
        yield from gap[:-1] if touches and _subjects_called(term) else gap
        yield term
        position, last = match.end(), term
    tail = folded[position:]
    is_a_remark = last and last.name not in _EVERYDAY and _subjects_called(last) and not _NAMES_MORE.search(tail)
    yield from (replace(word, is_a_remark=bool(is_a_remark)) for word in _words(clause[position:]))


def _words(text: str) -> Iterator[_Term]:
    parted = _GLUE.sub(lambda glue: "\0" * len(glue[0]), fold(text))
    for word in re.finditer(r"[^\0 ]+", parted):
        yield _Term(text[word.start() : word.end()], word[0])


@cache
def _any_name() -> re.Pattern[str]:
    names = {*_GROUPS, *(name for subject in subjects() for name in (*subject.names, *_parts(subject.name)))}
    options = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.compile(rf"(?:(?<![a-z])|(?![a-z]))(?:{options})(?:(?<![a-z])|(?![a-z]))")


def _is_known(name: str) -> bool:
    return _any_name().fullmatch(name) is not None


def _subjects_called(term: _Term) -> list[Subject]:
    if term.before and term.name in _EVERYDAY:
        return []
    if group := _GROUPS.get(term.name):
        return [subject for name in group for subject in subjects() if subject.name == name]
    return [subject for subject in subjects() if term.name in subject.names]


def _owner(terms: list[_Term]) -> list[Subject]:
    """The subject whose parts explain every term: Java多线程 is not the 线程 of 操作系统."""
    names = [term.name for term in terms if not _EDITION.fullmatch(term.name)]
    possible = (subject for subject in subjects() if subject.parts_stand_alone)
    owners = [subject for subject in possible if names and all(name in _parts(subject.name) for name in names)]
    owners.sort(key=lambda subject: -sum(len(_parts(subject.name)[name]) for name in names))
    return owners[:1] if len(owners) < 3 else []  # everything has an 概述


@cache
def _parts(subject_name: str) -> dict[str, set[_Place]]:
    """Every name of a chapter or a section, and the points under it."""
    subject = next(subject for subject in subjects() if subject.name == subject_name)
    parts: dict[str, set[_Place]] = {}
    for c, chapter in enumerate(subject.chapters):
        for s, section in enumerate(chapter.sections):
            for name in (*chapter.names, *section.names):
                parts.setdefault(name, set()).update((c, s, p) for p in range(len(section.points)))
    return parts


def _places(subject: Subject, term: _Term) -> set[_Place]:
    """By name, else by volume, else wherever the term is mentioned."""
    parts = _parts(subject.name)
    if term.name in parts:
        return parts[term.name]
    if subject.name in _FIRST_VOLUME and (volume := _VOLUME.fullmatch(term.name)):
        return {place for place, _ in _points(subject) if (place[0] < _FIRST_VOLUME[subject.name]) == bool(volume[1])}
    if len(term.name) < 2 or _EDITION.fullmatch(term.name):
        return set()
    in_names = {place for name, places in parts.items() if term.name in name for place in places}
    return in_names or {place for place, leaf in _points(subject) if term.name in fold(leaf.title)}


def _points(subject: Subject) -> Iterator[tuple[_Place, Leaf]]:
    for c, chapter in enumerate(subject.chapters):
        for s, section in enumerate(chapter.sections):
            for p, (title, minutes) in enumerate(section.points):
                yield (c, s, p), Leaf(title=title, chapter=chapter.name, minutes=minutes)


def _leaves(subject: Subject, places: set[_Place], among_others: bool) -> list[Leaf]:
    leaves = [leaf for place, leaf in _points(subject) if not places or place in places]
    for leaf in leaves if among_others else []:
        leaf.chapter = f"{subject.name} · {leaf.chapter}"
    return leaves
