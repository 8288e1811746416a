"""What the user says about a waiting import: which rows to merge, and whether deleted ones come back."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from guanjia.agents.language.numerals import ENGLISH_NUMBER, NUMBER, read_number
from guanjia.agents.language.times.types import Span
from guanjia.core.imports import Merge
from guanjia.core.operations import Json
from guanjia.core.patterns import regex
from guanjia.core.text import fold

MERGE_ALL: Json = {"merge": True, "apart": []}

_CLAUSE = regex(r"(?:[^,;。!\n]|(?<=\d),(?=\d))+")
_ASKS = regex(r"[?吗么]|什么|啥|要不要|是不是|会不会|如果|要是|\b(?:what|why|how|should|if)\b")
_NOT = "不|别|甭|无需|没必要|取消"
_APART = regex(
    rf"(?:{_NOT})[要用必想需给我把它们再]{{0,4}}(?:合并|并|合)(?:到?一起)?|分开[记算]?|(?:单独|另外|分别)[记算加]|各记各的"
    r"|不是(?:同一?|一)[笔个回条]事?|不是重复的?|是两笔|不一样|两[笔条个]都(?:保?留|记|要)|都(?:保?留|记)[着下]?"
    r"|(?:do ?n'?o?t|no|not|without|never|skip)(?: to| the| any)? merg(?:es?|ing)|unmerge|separate(?:ly)?|apart"
    r"|keep both|not the same|(?:is|are) different"
)
_TOGETHER = regex(r"合并|是同一[笔个条]|\bmerge\b")
_GONE = r"(?:删[掉除了过]*|deleted)"
_RESTORE = regex(
    rf"{_GONE}的?[那些几笔条项个]*也?都?(?:要导入|导入|导|加上|加|要|找回|恢复)[回来去进]*|(?:找回|恢复)[来]?(?:{_GONE}的?)?"
    rf"|(?:include|restore|import|add|bring back)(?: the)? {_GONE}(?: ones| rows)?(?: too)?|restore(?: them)?"
)
_NEGATED = regex(rf"{_NOT}|n't|\bnot?\b")
_ONLY = regex(r"只有?|仅|\bonly\b|\bjust\b")
_EXCEPT = regex(r"除了|\b(?:except|but)\b")
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_PLACE = regex(
    rf"(?P<id>#)?第?(?P<number>{NUMBER}|\b(?:{'|'.join(_ORDINALS)}|{ENGLISH_NUMBER})\b)(?:st|nd|rd|th)?[笔条个项]?"
    r"|(?P<last>最后一?[笔条个项]?|\blast\b)"
)
_SUM = regex(r"(\d{1,9}(?:\.\d\d?)?) ?(?:元|块钱?|yuan)")
_IDLE = regex(
    r"[那这][一两几]?[笔条个项些]|[把的都也先就请吧了啊呀呢哈是和跟与及、.\s]|全部|所有|还是|但是?|不过|帮我|它们?|其他|其余|别的|另外|重复|账目?|记录"
    r"|\b(?:the|them|it|those|these|that|ones?|all|any|anything|and|but|please|keep|rows?|items?|number|is|are|rest|others)\b"
)
_CONSENT = regex(r"^\s*(?:好的?|可以|行|确认|直接导入|导入|(?:yes|ok|okay|confirm|import)\b)|(?:直接|就)?导入吧?\s*$")
_THE_REST = regex(r"其他|其余|别的|\b(?:rest|others)\b")


@dataclass(frozen=True)
class Said:
    changes: Json  # fields of `Choices`
    spans: list[Span]


@dataclass
class _Merging:
    """What the clauses so far have said of the merges."""

    merges: Sequence[Merge]
    apart: list[int]
    together: list[int] = field(default_factory=list)  # named to be merged, so no part of 其他

    def read(self, words: str) -> Json | None:
        keeps_apart = bool(_APART.search(words))
        verb = _APART if keeps_apart else _TOGETHER
        rest, said = verb.subn(" ", words)
        if not said or (named := _named(_EXCEPT.sub(" ", _ONLY.sub(" ", rest)), self.merges)) is None:
            return None
        if not named and not _THE_REST.search(rest):
            return {"merge": False} if keeps_apart else MERGE_ALL
        spares_them = bool(_EXCEPT.search(rest.strip().removeprefix("but")))
        if named and keeps_apart != spares_them:
            self.apart += named
        else:
            self._join(named, only=keeps_apart or bool(_ONLY.search(rest)))
        return {"apart": list(dict.fromkeys(self.apart))}

    def _join(self, named: list[int], *, only: bool) -> None:
        self.together += named
        self.apart = [each for each in self.apart if each not in named]
        if only:
            self.apart += [each.transaction_id for each in self.merges if each.transaction_id not in self.together]


def read_choices(text: str, merges: Sequence[Merge], apart: Sequence[int], *, has_deleted: bool) -> Said | None:
    """`merges` are those shown, in order. A clause counts only if all of it is explained."""
    folded, merging = fold(text), _Merging(merges, list(apart))
    said = Said({}, [])
    for clause in () if _ASKS.search(folded) else _CLAUSE.finditer(folded):
        words = folded[slice(*(span := _without_consent(clause)))]
        if changes := (has_deleted and _about_deleted(words)) or merging.read(words):
            said.changes.update(changes)
            said.spans.append(span)
    return said if said.changes else None


def _without_consent(clause: re.Match[str]) -> Span:
    """The 导入 of 导入但不合并 is left for whoever reads consent."""
    start, end = clause.span()
    for found in () if _RESTORE.search(clause[0]) else _CONSENT.finditer(clause[0]):
        start, end = (start + found.end(), end) if found.start() == 0 else (start, clause.start() + found.start())
    return start, end


def _about_deleted(words: str) -> Json | None:
    if _RESTORE.search(words) and not _NEGATED.search(words) and not _IDLE.sub("", _RESTORE.sub("", words)):
        return {"restore_deleted": True}
    return None


def _named(words: str, merges: Sequence[Merge]) -> list[int] | None:
    """By place, id, amount or note. None if some of the words point to none of them."""
    found = [[m for m in merges if m.fen == round(float(amount) * 100)] for amount in _SUM.findall(words)]
    words = _IDLE.sub(" ", _SUM.sub(" ", words))
    for word in words.split():
        is_place = not _PLACE.sub("", word).strip(",")
        if is_place:
            found += [_at(place, list(merges)) for place in _PLACE.finditer(word)]
        else:
            found.append([m for m in merges if len(word) > 1 and word in fold(f"{m.typed}\n{m.billed}")])
    return [merge.transaction_id for group in found for merge in group] if all(found) else None


def _at(place: re.Match[str], merges: list[Merge]) -> list[Merge]:
    if place["last"]:
        return merges[-1:]
    word = place["number"]
    number = _ORDINALS.index(word) + 1 if word in _ORDINALS else read_number(word) or 0
    return [merge for merge in merges if merge.transaction_id == number] if place["id"] else merges[number - 1 : number]
