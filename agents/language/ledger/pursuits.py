"""Reads one stretch of study, reading or exercise out of the pieces that tell of it."""

import re
from collections.abc import Sequence
from typing import get_args

from guanjia.agents.language.ledger.cues import blanked, cue
from guanjia.agents.language.ledger.marking import Stretch
from guanjia.agents.language.ledger.naming import subject_in
from guanjia.agents.language.ledger.requests import AddActivity, Pursuit
from guanjia.agents.language.numerals import NUMBER, read_number
from guanjia.core.patterns import regex
from guanjia.core.text import fold

GENERIC_SUBJECTS = ("", "学习", "复习", "背书", "阅读")

_TIMES = regex(r"§ ?[x×*] ?(\d{1,2})(?!\d)")
_ROUGH = regex(
    r"(?:一两|两三|二三|三四|四五|五六|六七|七八|八九|(?<![\d:：])\d{1,2}[-~到]\d{1,2})十?个?(?:小时|钟头|分钟)"
)
_INSIDE_A_WORD = regex("了?个?§+的?")
_HEADING = regex(r"(?:\w{0,3}(?:记录?|录入|添加|新增)一?[下次条个]?)?(学习|阅读|运动)(?:时[间长]|记录)? *:")
_EACH = regex("每([套组节个次场轮])§")


def pursuit_in(piece: Stretch) -> Pursuit | None:
    """The subject outweighs the verb: 读英语 is study, and 看了一小时篮球比赛 is no exercise."""
    piece = _by_itself(piece)
    if piece.has("lasting") and not piece.has("past", "command"):
        return None
    if piece.has("revising"):
        return "学习"
    if piece.has("pastime") and not piece.has("schoolwork") and not (piece.has("exercise") and "玩" in piece.shown):
        return None
    if piece.has("exercise") and piece.has("sport_class"):
        return "运动"
    if piece.has("schoolwork") and not (piece.has("reading") and "小说" in piece.shown):
        return "学习"
    if piece.has("exercise") and not piece.shown.lstrip("@ ").startswith("看"):
        return "运动"
    if piece.has("reading") and not piece.has("studying"):
        return "阅读"
    if piece.has("studying"):
        return "阅读" if piece.has("reading") and "图书馆" in piece.shown and "学" not in piece.shown else "学习"
    if piece.has("occupied") and piece.has("study_place", "sports_place"):
        return "学习" if piece.has("study_place") else "运动"
    return _of_a_split_word(piece) or as_before(piece)


def _by_itself(piece: Stretch) -> Stretch:
    beside = cue("beside_it").search(piece.shown)
    return piece.part(piece.start + beside.end(), piece.end) if beside else piece


def _of_a_split_word(piece: Stretch) -> Pursuit | None:
    """The length may stand inside the word: 滑了两小时雪."""
    whole = _INSIDE_A_WORD.sub("", piece.shown)
    return "运动" if cue("exercise").search(whole) else "学习" if cue("schoolwork").search(whole) else None


def as_before(piece: Stretch) -> Pursuit | None:
    """A subject that no list has is what it was when last recorded."""
    earlier = (each for each in piece.scene.ledger.activities if len(each.subject) > 1)
    return next((each.kind for each in earlier if fold(each.subject) in piece.shown), None)


def activity_in(group: Sequence[Stretch]) -> AddActivity | None:
    timed = [piece for piece in group if piece.lengths]
    if any(piece.has("pastime") and not pursuit_in(piece) for piece in timed):
        return None
    named = [(piece, pursuit) for piece in (*timed, *group) if (pursuit := pursuit_in(piece))]
    is_asked_for = any(piece.has("command") for piece in group) and not any(piece.sums for piece in group)
    named = named or [(piece, "学习") for piece in timed if piece.has("occupied") or is_asked_for]  # a guess, to offer
    if not named:
        return None
    telling = [*(piece for piece, _ in named), *(piece for piece in group if piece.has("says_what"))]
    subjects = [subject for piece in telling if (subject := subject_in(_by_itself(piece)))]
    subject = next((each for each in subjects if not is_generic(each)), subjects[0] if subjects else "")
    is_exact = timed and not _ROUGH.search(timed[-1].typed)
    minutes = timed[-1].lengths[0].minutes * _rounds(group, timed[-1]) if is_exact else None
    return AddActivity(minutes=minutes, pursuit=_headed(group[0]) or named[0][1], subject=subject)


def _headed(piece: Stretch) -> Pursuit | None:
    """The kind that the user gave outright: 记录阅读：经济学原理."""
    heading = _HEADING.match(piece.shown)
    return next((kind for kind in get_args(Pursuit) if heading and kind == heading[1]), None)


def is_generic(subject: str) -> bool:
    """图书馆肝 and 看书 leave it open what was studied or read."""
    return not blanked(subject, "study_place", "studying", "no_subject").strip()


def _rounds(group: Sequence[Stretch], timed: Stretch) -> int:
    """25分钟×4, and 两套卷子，每套一小时."""
    found = _TIMES.search(timed.shown)
    if each := _EACH.search(timed.shown):
        found = re.search(f"({NUMBER}){each[1]}", " ".join(piece.shown for piece in group))
    return (read_number(found[1]) if found else None) or 1
