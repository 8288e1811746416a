"""Reads the two sides of a correction: which record is meant, and its new values."""

import re

from guanjia.agents.language.ledger.cues import blanked, cue
from guanjia.agents.language.ledger.marking import Stretch
from guanjia.agents.language.ledger.naming import without, words_left
from guanjia.agents.language.ledger.pursuits import pursuit_in
from guanjia.agents.language.ledger.requests import (
    AddActivity,
    AddTransaction,
    EditRecord,
    Flow,
    RecordKind,
    RecordTarget,
)
from guanjia.agents.language.numerals import NUMBER, read_number
from guanjia.agents.language.scene import Scene
from guanjia.core.categories import category_named, known_word, without_known_words
from guanjia.core.patterns import regex
from guanjia.core.text import fold

_FLOWS: dict[str, Flow] = {
    "收入": "income",
    "income": "income",
    "退款": "refund",
    "refund": "refund",
    "支出": "expense",
    "花销": "expense",
    "消费": "expense",
    "expense": "expense",
}
_PURSUITS = {"阅读": "阅读", "reading": "阅读", "运动": "运动", "锻炼": "运动", "exercise": "运动", "sport": "运动"}
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5}
_PLACE = regex(
    rf"(倒数)?第({NUMBER})[笔条个项]?|(最后|后面的?(?=那)|前面的?(?=那))[那一]*[笔条个项]|\b({'|'.join(_ORDINALS)})\b"
)
_ID = regex(r"(?:(?:账目|记录|支出|收入|编号[为是]?|(?:expense|transaction|record|activity|entry) ) ?#?|#)(\d{1,9})")
_SEVERAL = regex("(?<!第)([两俩三四五])(?:[笔条]|个?(?=都))")
_NOUNS = ("time_noun", "money_noun", "record_noun", "note_field")
_AROUND_A_CATEGORY = regex("^[到在成作]|(?:[那这]一?)?[类里面去吧]+$")
_LONGEST_NAME = 12
_QUOTES = ' :：,，。.“”"「」'


def values_in(said: Stretch, field: Stretch | None = None) -> EditRecord | None:
    """New values, and nothing else. Any words will do for a note or a category, if `field` names one."""
    if field and field.has("note_field"):
        return EditRecord(note=name) if (name := said.typed.strip(_QUOTES)) else None
    if len(said.figures) > 1 or len(said.days) > 1 or any(each.foreign or each.rough for each in said.sums):
        return None
    edit = EditRecord(when=said.quote(said.days[0]) if said.days else "")
    for amount in said.sums:
        edit.amount, edit.number = (str(amount.yuan), None) if amount.marked else (None, str(amount.yuan))
    edit.minutes = said.lengths[0].minutes if said.lengths else None
    edit.flow = _flow_in(said)
    shown = blanked(said.shown, "mistake", "becomes", "copula", "record_noun", "did", "pays", "filler", "grammar")
    bare = _AROUND_A_CATEGORY.sub("", said.typed.strip(_QUOTES))
    words = bare if category_named(bare) else words_left(said, shown)
    is_read = not words or fold(words) in _FLOWS or _takes_words(edit, words, said, field)
    return edit if is_read and edit.changes else None


def _takes_words(edit: EditRecord, words: str, said: Stretch, field: Stretch | None) -> bool:
    is_a_name = len(words) <= _LONGEST_NAME and "," not in said.shown.strip(", ¤§")
    is_a_remark = said.figures and (
        said.has("pastime") or cue("sentence_words").search(without_known_words(fold(words)))
    )
    if category := category_named(words) or _PURSUITS.get(fold(words)):
        edit.category = category
    elif is_a_name and field and field.has("category_field"):
        edit.category = words
    elif is_a_name and not is_a_remark and (known_word(words) or pursuit_in(said)):
        edit.note = words
    elif words.isdecimal() and not edit.changes:
        edit.number = words
    else:
        return False
    return True


def target_in(said: Stretch) -> RecordTarget:
    place, numbered = _PLACE.search(said.shown), _ID.search(fold(said.typed))
    sums = [each for each in said.sums if not (numbered and each.span[0] - said.start == numbered.start(1))]
    flow = _flow_in(said)
    return RecordTarget(
        of=_kind_named(said),
        id=int(numbered[1]) if numbered else None,
        place=_place(place) if place else None,
        words=naming_words(said),
        when=said.quote(said.days[0]) if said.days else _day_counted_in(said.scene) if place and place[2] else "",
        amount=str(sums[0].yuan) if sums else None,
        minutes=said.lengths[0].minutes if said.lengths else None,
        flow=flow if not numbered and (flow != "expense" or said.has("every")) else None,
        recent=said.has("recent"),
        every=said.has("every"),
        count=read_number(several[1].replace("俩", "两")) if (several := _SEVERAL.search(said.shown)) else None,
    )


def _day_counted_in(scene: Scene) -> str:
    """After a lone new record there is no list, so 第一笔 is the first of its day."""
    last = scene.last_request
    return (last.when or "今天") if isinstance(last, AddTransaction | AddActivity) and len(scene.records) == 1 else ""


def naming_words(said: Stretch) -> str:
    shown = blanked(
        without(said.shown, _PLACE, _ID), "polite", "mistake", "never_was", "erases", "did", "becomes", *_NOUNS
    )
    shown = blanked(shown, "changing", "pointer", "copula", "from_now_on", "every", "filler", "grammar")
    words = words_left(said, shown)
    return "" if cue("names_nothing").fullmatch(words) else words


def _flow_in(said: Stretch) -> Flow | None:
    return next((flow for word, flow in _FLOWS.items() if word in said.shown), None)


def _place(found: re.Match[str]) -> int:
    backwards, number, last, ordinal = found.groups()
    if last:
        return 1 if last.startswith("前") else -1
    return _ORDINALS[ordinal] if ordinal else (read_number(number) or 0) * (-1 if backwards else 1)


def _kind_named(said: Stretch) -> RecordKind | None:
    if said.has("time_noun") or said.lengths:
        return "activity"
    is_money = cue("money_noun").search(said.shown) or any(each.marked for each in said.sums)
    return "transaction" if is_money else None
