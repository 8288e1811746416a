"""Terms that no rule read, in what is surely a request for a plan. Each is given its likely role, or asked about."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from guanjia.agents.language.plans.background import gives_a_reason
from guanjia.agents.language.plans.clauses import OPAQUE, Clause
from guanjia.agents.language.plans.daygroups import DayGroup, find_day_groups
from guanjia.agents.language.plans.goal import goal_pieces
from guanjia.agents.language.plans.lexicon import PAUSE, blank_all, cue, has, opening
from guanjia.agents.language.plans.wishes import gathered, is_only_wishes
from guanjia.agents.language.times import find_times
from guanjia.agents.language.times.types import Span
from guanjia.core.patterns import regex
from guanjia.core.text import fold

_WORD = regex(r"[^\W_]")
_JOINERS = ("和", "跟", "与", "及", "、", "and ")  # what follows is said of these days too
_OTHER_BUSINESS = ("errand", "task_command", "money", "past")
_FOR_STUDY = ("study", "finish", "arrange", "plan", "ask")


@dataclass(frozen=True)
class _Stray:
    """Days that no rule read, and the words around them up to a pause."""

    clause: Clause
    group: DayGroup
    has_begun: bool  # 今天老师划了重点 and 这周好烦 only set the scene
    has_start: bool  # the plan has one already
    has_outline: bool

    @property
    def phrase(self) -> str:
        return self.clause.typed[slice(*self.group.span)]

    @property
    def before(self) -> str:
        return PAUSE.split(self.clause.rest[: self.group.span[0]])[-1]

    @property
    def after(self) -> str:
        return PAUSE.split(self.clause.rest[self.group.span[1] :])[0]

    @property
    def span(self) -> Span:
        return self.group.span[0] - len(self.before), self.group.span[1] + len(self.after)

    @property
    def is_bare(self) -> bool:
        return not (_says_more(f"{self.before} {self.after}") or self.after.endswith(_JOINERS))

    @property
    def is_for_study(self) -> bool:
        return has(self.after, *_FOR_STUDY) and not has(self.after, "off")

    def claim(self, **wishes: object) -> bool:
        self.clause.claim(self.span, **wishes)
        return True


def read_strays(clauses: list[Clause], now: datetime, *, has_outline: bool) -> None:
    """With no outline, a day that comes before the request may be a task's, unless the message ties it to the plan."""
    asking = next((place for place, clause in enumerate(clauses) if _asks(clause)), len(clauses))
    for place, clause in enumerate(clauses if has_outline or asking < len(clauses) else []):
        is_the_request = place == asking and not has_outline
        is_apart = has(clause.rest, *_OTHER_BUSINESS) or (not has_outline and has(clause.text, "besides"))
        if not clause.dated or (is_apart and not is_the_request):
            continue
        for stray in _strays(clause, clauses, now, has_outline=has_outline):
            is_free = (has_outline or place > asking) and _changes_nothing(stray)
            if is_free or _is_taken_back(stray, clauses[place + 1 : place + 2]):
                stray.claim()
                clause.dated.clear()
            elif has_outline or place > asking or (is_the_request and _stands_apart(stray)):
                _ = _only_then(stray) or _begins(stray) or _is_taken(stray) or (has_outline and _is_unclear(stray))
            elif place < asking and _is_a_reason(stray, clauses[place + 1 :]):
                _is_taken(stray)
            elif place < asking and _names_the_study(stray, clauses[place + 1 :]):
                clause.claim(stray.group.span, start=stray.phrase)
                clause.dated.clear()
    _claim_reasons(clauses, now)
    for clause in clauses if has_outline else clauses[asking:]:
        if _hides_terms(clause, clauses):
            clause.forget()
            clause.claim((0, len(clause.rest)), unread=[clause.typed])


def _claim_reasons(clauses: list[Clause], now: datetime) -> None:
    """In 周日要做真题，周日不排 the first clause only says why. It is no task."""
    off = gathered(clauses)
    for clause in (clause for clause in clauses if clause.dated and not clause.wishes):
        if not _asks(clause) and gives_a_reason(clause.typed, now, days=off.away, weekdays=off.weekdays_off):
            clause.claim((0, len(clause.rest)))
            clause.dated.clear()


def _asks(clause: Clause) -> bool:
    return has(clause.text, "plan", "arrange") or (clause.wishes.days or 0) > 1


def _is_taken_back(s: _Stray, following: list[Clause]) -> bool:
    """周四，算了周五开始吧."""
    return s.is_bare and any(clause.wishes.start and opening(clause.text, "correction") for clause in following)


def _changes_nothing(s: _Stray) -> bool:
    """周六不出门. 周末才闲 and 只有周六没课 leave the other days out."""
    is_one_of_many = len(s.group.weekdays) < 2 or s.group.weekdays == (5, 6)
    is_unhindered = has(s.after, "unhindered") and not has(s.before + s.after, "only")
    return is_one_of_many and is_unhindered and not has(s.after, "off")


def _stands_apart(s: _Stray) -> bool:
    """Within the request's own clause, only a space sets it off: 线代排五天 周日爬山."""
    start, end = s.span
    padded, words = f" {s.clause.text} ", s.before + s.after
    is_set_off = " " in padded[start : start + 2] and " " in padded[end : end + 2]
    is_plain = not has(words, "subject", "exam", "besides", *_FOR_STUDY, *_OTHER_BUSINESS)
    return is_set_off and is_plain and _says_more(s.after) and not s.after.isascii()


def _is_a_reason(s: _Stray, later: list[Clause]) -> bool:
    """周二要带实验，其他时间复习高数. So is whatever takes a run of days."""
    if any(has(clause.text, "besides") for clause in later):
        return False
    is_tied = any(has(clause.text, "other_days") for clause in later) or s.group.is_range
    return is_tied and not has(s.before + s.after, "subject", "exam")


def _names_the_study(s: _Stray, later: list[Clause]) -> bool:
    """In 下周复习计网，排5天, nothing else says what to study."""
    if s.has_start or s.group.weekly or s.group.timed or s.clause.wishes or not has(s.after, "study"):
        return False
    names_more = any(len(piece) > 2 or has(fold(piece), "subject") for each in later for piece in goal_pieces(each))
    return not (names_more or any(has(clause.text, "besides") for clause in later))


def _strays(clause: Clause, clauses: list[Clause], now: datetime, *, has_outline: bool) -> Iterator[_Stray]:
    for group in (group for group in find_day_groups(clause.rest, now) if group.names_a_day):
        days = [] if group.weekly else find_times(clause.typed[slice(*group.span)], now, certain=True)
        if not days or days[-1].end >= now.date():
            has_begun = bool(days) and days[0].start <= now.date()
            yield _Stray(clause, group, has_begun, bool(gathered(clauses).start), has_outline)


def _only_then(s: _Stray) -> bool:
    """一三五晚上 leaves the other days out. 周末时间多 leaves none."""
    weekdays, is_free = s.group.weekdays, has(s.after, "available")
    if weekdays and s.after == "学" and s.clause.wishes.weekdays_off:
        return s.claim(weekdays_on=list(weekdays))  # 周六学周日不学
    if not (weekdays and (s.group.weekly or len(weekdays) > 1 or s.has_start)):
        return False
    if is_free and not has(s.before, "only"):
        return s.claim(weekdays_on=list(weekdays))
    is_only = is_free or (s.is_bare and (s.group.weekly or len(weekdays) > 1))
    return is_only and s.claim(weekdays_off=[day for day in range(7) if day not in weekdays])


def _begins(s: _Stray) -> bool:
    if s.group.weekly:
        return False
    if s.has_start:
        return s.is_bare and has(s.clause.text[: s.group.span[0]], "correction") and s.claim(start=s.phrase)
    if s.after in ("之后", "以后", "过后"):
        return s.claim(start=f"{s.phrase}后一天")
    if s.group.is_period and has(s.clause.rest[s.group.span[1] :], "rest_of"):
        s.clause.claim(s.group.span, start=s.phrase, deadline=s.phrase)
        return True
    if (
        s.has_outline
        and s.clause.wishes.spreads
        and (s.is_for_study or not _says_more(s.after))
        and not has(s.before, "negator")
    ):
        s.clause.claim(s.group.span, start=s.phrase)
        return True
    return (s.is_bare or has(s.after, "available")) and s.claim(start=s.phrase)


def _is_taken(s: _Stray) -> bool:
    if s.is_for_study or has(s.after, "available") or (s.group.timed and not s.has_outline):
        return False
    if has(s.after, "subject", "exam") and not (s.has_outline or has(s.after, "occupied")):
        return False
    if s.has_begun:
        is_taken = bool(opening(s.after.lstrip("我也还都"), "occupied"))
    else:
        is_taken = has(s.after, "occupied") or (_says_more(s.after) and not s.group.is_period)
    is_weekly = s.group.weekly or (len(s.group.weekdays) > 1 and not (s.group.is_range or has(s.after, "event")))
    return is_taken and s.claim(**({"weekdays_off": list(s.group.weekdays)} if is_weekly else {"away": [s.phrase]}))


def _is_unclear(s: _Stray) -> bool:
    if s.has_begun and not s.group.timed:
        s.clause.dated.clear()  # so that the remark becomes no task
    is_harmless = s.has_begun or has(s.after, "available") or (s.is_for_study and (s.has_start or s.group.is_period))
    return not is_harmless and s.claim(unread=[s.clause.typed[slice(*s.span)].strip()])


def _says_more(words: str) -> bool:
    return bool(_WORD.search(blank_all(words, cue("wish_filler"))))


def _hides_terms(clause: Clause, clauses: list[Clause]) -> bool:
    """只排单号, or the 一天 of 忙一天闲一天, which would pass for the plan's length."""
    if has(clause.rest, *_OTHER_BUSINESS):
        return False
    earlier = gathered(clauses[: clauses.index(clause)]).days
    if earlier and clause.wishes.days not in (None, earlier):
        return not is_only_wishes(clause)
    words, wishes = blank_all(clause.rest, cue("term"), OPAQUE), gathered(clauses)
    has_rhythm = wishes.every_other_day is not None or wishes.cycle or wishes.workdays_only or wishes.weekdays_off
    return has(clause.text, "days_like") or (not has_rhythm and has(words, "rhythm_like"))


def may_state_terms(text: str, now: datetime) -> bool:
    """Folded words beside a yes that could bear on the plan's days, so that the yes is not yet enough."""
    text = blank_all(text, cue("parting"))
    return has(text, "rhythm_like", "days_like") or any(group.names_a_day for group in find_day_groups(text, now))
