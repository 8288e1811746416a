"""Statements read by their key words and slots, whatever surrounds them. They are tried on what no pattern took."""

import re

from guanjia.agents.language.campus.habits import WEEK, commitment_in, commitments, days_off, limits, read_commitment
from guanjia.agents.language.campus.lexicon import core_of, has, words
from guanjia.agents.language.campus.requests import Forget, Remember, Requests, SetTerm
from guanjia.agents.language.campus.slots import Slots, read_slots
from guanjia.agents.language.campus.terms import start_in
from guanjia.agents.language.mood import is_question, is_someone_elses
from guanjia.agents.language.refine import refine
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.tagger import tag
from guanjia.agents.language.tokens import Tokens
from guanjia.core.patterns import regex
from guanjia.core.text import fold

_MOST_UNKNOWN = 8  # characters, or three times as many letters
_ASSUMED_MINUTES = 120
_BEFORE_THE_RULE = regex(r"[,。]|所以|鉴于|那[天晚]|[这那][段个]时间我?|记住|\bso\b")
_BESIDE_LIFTING = regex("(?:算了|已经|现在|活动|参加|[的了把给就去再是]|have|go|to|going|do|don't)*")
_OF_STUDY = regex("[学排习书]|[避绕]开|跳过|[空留]出|留空|[a-z]")
_PAUSE = regex("[,;。! ]")
_NAMES_A_WEEKDAY = regex("周|星期|礼拜|双休|工作日")
_LIMIT = regex("上限|限制|limit")
_DENIED = regex("(?:不|别|没有?|不能|不想|不用|never |no )$")


def read_gist(text: str, scene: Scene, *, is_told: bool) -> Requests | None:
    folded = fold(text)
    if not has(folded, "cap", "no_study", "term_start", "lifted") or re.search("提醒|待办|remind", folded):
        return None
    if has(folded, "question") or not is_the_users_own(text, scene):
        return None
    slots = read_slots(text, scene.now)
    slots.every |= is_told
    return _term(text, scene) or _lifted(slots, scene) or _limit(slots) or _time_off(slots, scene)


def _tokens(text: str, scene: Scene) -> Tokens:
    return refine(tag(text, scene.now))


def is_the_users_own(text: str, scene: Scene) -> bool:
    """It is so, now, and of the user: no question, wish, memory or tale of someone else."""
    tokens = _tokens(words("cap").sub(" ", fold(text)), scene)
    if is_question(tokens) or is_someone_elses(Tokens(each for each in tokens if each.text != "学校")):
        return False
    return not (tokens.has("hypothesis", "wish", "counterfactual") or has(fold(text), "hearsay"))


def has_little_else(folded: str, *kinds: str) -> bool:
    unknown = core_of(words(*kinds).sub(" ", folded))
    return len(unknown) <= _MOST_UNKNOWN * (3 if unknown.isascii() else 1)


def _limit(slots: Slots) -> Remember | None:
    left = slots.left
    if not (slots.minutes and has(left, "cap")) or slots.when or slots.start_time:
        return None
    is_regular = (
        slots.daily or left.startswith("日") or (slots.weekdays and (slots.every or slots.weekdays == WEEK[5:]))
    )
    is_of_study = has(fold(slots.said), "study", "planning") or not core_of(words("cap").sub("", left))
    if not (is_regular and is_of_study) or has(left, "subject", "already_done"):
        return None
    is_clear = has_little_else(left, "cap", "study", "planning")
    return limits(slots.minutes, slots.weekdays or [None]) if is_clear else None


def _time_off(slots: Slots, scene: Scene) -> Requests | None:
    """With no sign of a habit, 周四学不了 is about one day."""
    rules_out = words("no_study").search(slots.left)
    is_a_habit = slots.every or re.search(r"是我的|\b(?:nights|evenings|mornings|afternoons)\b", fold(slots.said))
    if not (rules_out and slots.weekdays and is_a_habit) or slots.when or slots.minutes or slots.periods:
        return None
    if _is_beside_the_point(slots, rules_out):
        return None
    is_all_day = has(fold(slots.said), "that_day")
    if _DENIED.search(slots.left, 0, rules_out.start()) or (has(slots.left, "subject") and not is_all_day):
        return None
    hours = slots.hours(_ASSUMED_MINUTES)
    if hours is None or hours == ("08:00", "22:00") or is_all_day:
        return days_off(slots.weekdays)
    slots.blank(rules_out.start(), len(slots.left))
    slots.take_all(_BEFORE_THE_RULE)
    named = read_commitment(slots, scene, rules_out_study=True)
    return named or commitments("busy" if slots.said.isascii() else "不学习", slots.weekdays, hours)


def _is_beside_the_point(slots: Slots, rules_out: re.Match[str]) -> bool:
    """In 快放假了，周六去练车，帮我记着, the holiday is told apart, and nothing speaks of study or of a habit."""
    said = fold(slots.said)
    if _OF_STUDY.search(rules_out[0]) or has(said, "standing", "that_day", "planning") or "每" in said:
        return False
    clause = _PAUSE.split(said[: rules_out.start()])[-1] + _PAUSE.split(said[rules_out.start() :])[0]
    return not _NAMES_A_WEEKDAY.search(clause)


def _lifted(slots: Slots, scene: Scene) -> Forget | None:
    left = slots.left
    if not has(left, "lifted") or slots.when or has(left, "money"):
        return None
    if (name := commitment_in(left, scene)) and _is_only_lifted(left.replace(name, " ")):
        is_for_good = slots.every or not slots.weekdays or re.search("退|辞|没有|不再|解散|quit|more|longer", left)
        return Forget(kinds=["commitment"], weekdays=slots.weekdays, words=name, is_news=True) if is_for_good else None
    has_a_limit = scene.profile.daily_minutes or scene.profile.weekday_minutes
    if has_a_limit and not slots.minutes and _LIMIT.search(left) and has_little_else(left, "lifted"):
        return Forget(kinds=["limit"], weekdays=slots.weekdays, is_news=True)
    return None


def _is_only_lifted(folded: str) -> bool:
    """社团没有人了 and 社团不会解散 lift nothing."""
    return _BESIDE_LIFTING.fullmatch(core_of(words("lifted").sub(" ", folded))) is not None


def _term(text: str, scene: Scene) -> SetTerm | None:
    """开学典礼 and 开学要交表 are tasks: beside the date and the word for the start, nothing may be named or done."""
    folded = fold(text)
    if not has(folded, "term_start"):
        return None
    blanked = words("term_start", "of_a_term").sub(lambda found: " " * len(found[0]), folded)
    span = start_in(blanked, scene, is_certain=True)
    if span is None:
        return None
    rest = core_of(blanked[: span[0]] + blanked[span[1] :])
    if len(rest) > 3 * (1 + rest.isascii()) or re.search("前|后|[没不太]|典礼|考|before|after|not", rest):
        return None
    return None if _tokens(rest, scene).has("verb", "noun") else SetTerm(when=text[slice(*span)])
