"""Wishes about days: the start, the end, and the days that are off."""

from dataclasses import dataclass
from datetime import datetime

from guanjia.agents.language.plans.clauses import Clause
from guanjia.agents.language.plans.daygroups import DayGroup, find_day_groups
from guanjia.agents.language.plans.lexicon import BLANK, PAUSE, blank_all, closing, cue, has, opening
from guanjia.agents.language.times import find_durations, find_times
from guanjia.agents.language.times.types import Span
from guanjia.core.patterns import regex

_REFUSED = regex(r"(?<![要能])(?:不要?|别|不想|不能|don't|do not|not) ?$")
_FROM = regex("从|自|from ")
_EVERY_TIME = regex("都|固定|一般|通常|总是|always|usually")
_ANOTHER_EXAM = regex("有|别的|其他|另")
_EXCUSE = regex("[我有要]|考试|i have")
_ALL_OTHERS = regex("[以之]?外?(?:其[他余]时?间?)?(?:每天)?都(?:可以|能|有空|行|要)?[学排]?")
_NEXT_WISH = regex(" (?:and|then|but) | (?=skip|except|no |not on|[^ ]{2,4}:)")


@dataclass(frozen=True)
class _Setting:
    """One group of days, and the unexplained words on either side of it."""

    clause: Clause
    group: DayGroup
    left: int
    inner: Span  # the group, with the others that share its words
    right: int
    in_request: bool
    now: datetime

    @property
    def before(self) -> str:
        return self.clause.rest[self.left : self.inner[0]]

    @property
    def after(self) -> str:
        return self.clause.rest[self.inner[1] : self.right]

    @property
    def phrase(self) -> str:
        return self.clause.typed[slice(*self.group.span)]

    def widened(self, before: int = 0, after: int = 0) -> Span:
        return self.inner[0] - before, self.inner[1] + after


@dataclass(frozen=True)
class _Reading:
    span: Span
    wishes: dict[str, object]


def read_days(clause: Clause, now: datetime, *, in_request: bool) -> None:
    runs = _runs(find_day_groups(clause.rest, now), clause.rest)
    edges = [0, *(edge for run in runs for edge in (run[0].span[0], run[-1].span[1])), len(clause.rest)]
    for index, run in enumerate(runs):
        left, start, end, right = edges[2 * index : 2 * index + 4]
        if index + 1 < len(runs) and (joint := _NEXT_WISH.search(clause.rest, end, right)):
            right = joint.start()  # in "start on Wednesday and skip Friday", only Friday is skipped
        readings = [_read(_Setting(clause, group, left, (start, end), right, in_request, now)) for group in run]
        if not any(readings) or any(reading and reading.wishes.keys() == {"deadline"} for reading in readings):
            clause.dated.append((start, end))
        for reading in filter(None, readings):
            clause.claim(reading.span, **reading.wishes)


def _runs(groups: list[DayGroup], text: str) -> list[list[DayGroup]]:
    runs: list[list[DayGroup]] = []
    for group in groups:
        if runs and runs[-1][-1].shares_with(group, text):
            runs[-1].append(group)
        else:
            runs.append([group])
    return runs


def _read(setting: _Setting) -> _Reading | None:
    rules = (
        _absence_from,
        _whole_stretch,
        _once_over,
        _start,
        _free_again,
        _busy_until,
        _deadline,
        _exam,
        _only,
        _away,
        _moved,
    )
    return next(filter(None, (rule(setting) for rule in rules)), None)


def _absence_from(s: _Setting) -> _Reading | None:
    """14号起请假三天: the phrase keeps its length, for the scheduler to count."""
    reason = cue("event", "off").search(s.after)
    durations = [duration for duration in find_durations(s.after) if duration.days > 1]
    lengths = [duration.span for duration in durations]
    if not reason or not lengths or min(abs(lengths[0][0] - reason.end()), abs(reason.start() - lengths[0][1])) > 1:
        return None
    end = s.inner[1] + max(lengths[0][1], reason.end())
    phrase = s.phrase if _only_counts_them(s, durations[0].days) else s.clause.typed[s.group.span[0] : end]
    return _Reading((s.inner[0] - closing(s.before, "start_before"), _reason_end(s, end)), {"away": [phrase]})


def _only_counts_them(s: _Setting, length: float) -> bool:
    """The 两天 of 周一和周五请假两天 adds no day to those named."""
    named = find_times(s.clause.typed[slice(*s.inner)], s.now, certain=True)
    return len(named) > 1 and "各" not in s.after and sum((each.end - each.start).days + 1 for each in named) == length


def _whole_stretch(s: _Setting) -> _Reading | None:
    """从13号到20号学完, 下周的复习计划."""
    is_named = s.in_request and s.group.is_period and s.after.startswith("的") and has(s.after, "plan")
    if not (s.group.is_range or is_named) or _is_absent(s) or closing(s.before, "off_before"):
        return None
    if closing(s.before.removesuffix("from "), "event") or closing(s.before.removesuffix("from "), "off"):
        return None
    if s.group.weekdays and not has(s.after, "finish"):
        return None
    return _Reading(s.widened(closing(s.before, "start_before")), {"start": s.phrase, "deadline": s.phrase})


def _start(s: _Setting) -> _Reading | None:
    before, after = closing(s.before, "start_before"), opening(s.after, "start_after")
    if s.in_request and s.group.is_period and s.after.startswith("一起") and has(s.after, "study", "plan"):
        after = len("一起")  # 下周一起 starts on Monday, however it is cut
    if leads_on := s.in_request and not s.group.weekly and cue("up_to").fullmatch(s.after):
        after = len(s.after) - 1  # the 到 belongs to the last day
    inside = leads_on or _FROM.match(s.clause.text, s.group.span[0])
    if not (before or after or inside) or s.group.is_range or (not after and _is_absent(s)):
        return None
    if _REFUSED.search(s.before[: len(s.before) - before]):
        return None
    is_after_a_break = has(s.phrase, "holiday") and s.after.startswith(("后", "之后", "以后"))
    phrase = s.phrase + "后" * is_after_a_break
    return _Reading(s.widened(before or closing(s.before, "move_before"), after), {"start": phrase})


def _once_over(s: _Setting) -> _Reading | None:
    """等15号考完试再开始."""
    if after := closing(s.before, "once_over_before"):
        later = f"the day after {s.phrase}" if s.phrase.isascii() else f"{s.phrase}后一天"
        begins = cue("start_after").search(s.after)
        return _Reading(s.widened(after, begins.end() if begins else 0), {"start": later})
    over = opening(s.after, "once_over")
    return _Reading(s.widened(s.before.endswith("等"), over), {"start": f"{s.phrase}后一天"}) if over else None


def _free_again(s: _Setting) -> _Reading | None:
    """周末也学, 14号可以学了."""
    before, cued = closing(s.before, "on_before"), cue("on").search(s.after)
    if has(s.before + s.after, "only") or not (before or cued) or s.before.endswith(("除了", "除去")):
        return None
    if not s.group.names_a_day or (cued and has(s.after[: cued.start()], "negator", "off")):
        return None
    span = s.widened(before, cued.end() if cued else 0)
    return _Reading(span, {"weekdays_on": list(s.group.weekdays)} if s.group.weekdays else {"back": [s.phrase]})


def _busy_until(s: _Setting) -> _Reading | None:
    """周五之前都没空, "not before the 23rd"."""
    if s.group.deadline and (denied := closing(s.before, "not_yet")):
        return _Reading(s.widened(denied), {"start": s.phrase})
    off = cue("off").search(s.after) or (cue("routine", "event").search(s.after) if "都" in s.after[:3] else None)
    if not off or not _is_limit(s) or has(s.after[: off.start()], "finish", "study"):
        return None
    return _Reading(s.widened(0, off.end()), {"start": s.phrase})


def _is_limit(s: _Setting) -> bool:
    return s.group.deadline or bool(opening(s.after, "deadline_after"))


def _deadline(s: _Setting) -> _Reading | None:
    before, finish = closing(s.before, "deadline_before"), cue("finish").search(s.after)
    if (opening(s.after, "off") or closing(s.before, "exam_is")) and not _is_limit(s):
        return None  # 20号结束 18号除外
    if closing(s.before, "move_before") and not (finish or _is_limit(s)) and before <= len(" to "):
        return None
    if not (_is_limit(s) or before or (finish and not s.group.weekly and not _is_absent(s))):
        return None
    if not _is_limit(s) and finish and not before and find_durations(s.after[: finish.start()]):
        return None  # 下周5天学完
    return _Reading(s.widened(before, opening(s.after, "deadline_after")), {"deadline": s.phrase})


def _exam(s: _Setting) -> _Reading | None:
    """In a request, an exam is what the plan is for. In an answer, it is a day that is taken."""
    if said := closing(s.before, "exam_is"):
        return _Reading(s.widened(said * (not s.in_request)), {"exam": s.phrase})
    after = cue("exam").search(s.after[:12])
    if not (after or has(s.before[-16:], "exam")) or s.group.weekly or has(s.after, "off"):
        return None
    if after and opening(s.after, "arrange_verb") and not has(s.clause.text, "ask"):
        return None  # 明天制定期末复习计划 gives the day of the planning
    if after and s.in_request and (has(s.after, "side_exam") or "考完" in s.after):
        return _Reading((s.inner[0], _reason_end(s, s.inner[1])), {"away": [s.phrase]})
    if not s.in_request:
        is_excuse = has(s.before, "contrast") or _EXCUSE.search(s.clause.text)  # 8号考马原 is a new task
        return _Reading((s.left, _reason_end(s, s.inner[1])), {"away": [s.phrase]}) if after and is_excuse else None
    if after and _ANOTHER_EXAM.search(s.after[: after.start()]) and not has(s.clause.text, "plan", "study"):
        return _Reading(s.widened(0, after.end()), {"away": [s.phrase]})
    return _Reading(s.widened(), {"exam": s.phrase})


def _only(s: _Setting) -> _Reading | None:
    """只有周末能学, 每周一三五学."""
    if not s.group.weekdays or _is_absent(s) or closing(s.before, "off_before"):
        return None
    if closing(s.before.removesuffix("on "), "off") or closing(s.before.removesuffix("on "), "event"):
        return None
    several = s.group.weekly or len(s.group.weekdays) > 1
    studied = opening(s.after, "study") or opening(s.after, "arrange") or (s.in_request and s.before.endswith("on "))
    if not has(s.before[-12:] + s.after[:6], "only") and not (several and studied):
        return None
    days = list(s.group.weekdays)
    free = cue("on").search(s.after)
    wishes: dict[str, object] = {"weekdays_off": [day for day in range(7) if day not in days], "weekdays_on": days}
    only = cue("only").search(s.before, max(0, len(s.before) - 12))
    after = free.end() if free else opening(s.after, "only")
    return _Reading(s.widened(len(s.before) - only.start() if only else 0, after), wishes)


def _is_absent(s: _Setting) -> bool:
    if has(s.after, "off") or (s.group.is_range and opening(s.after, "elsewhere")):
        return True
    reason = cue("routine", "event").search(s.after)
    return reason is not None and not s.group.timed and not has(s.after, "errand")


def _away(s: _Setting) -> _Reading | None:
    before = closing(s.before, "off_before")
    excused = has(s.before, "contrast") and len(s.after.strip()) > 2 and not has(s.after, "errand", "study")
    told_first = None if s.after.strip(" 了吧啊呀" + BLANK) and not s.after.isascii() else _reason_before(s)
    if not (before or _is_absent(s) or (excused and not s.group.timed) or told_first is not None):
        return None
    cues = [match.end() for match in cue("off", "routine", "event", "elsewhere").finditer(s.after)]
    start = s.inner[0] - before if told_first is None else min(told_first, s.inner[0] - before)
    end = _reason_end(s, s.inner[1] + (cues[-1] if cues else 0)) if cues or excused else s.inner[1]
    if before and (others := _ALL_OTHERS.match(s.after)):
        end = s.inner[1] + others.end()
    if s.group.weekdays and _is_weekly(s):
        return _Reading((start, end), {"weekdays_off": list(s.group.weekdays)})
    return _Reading((start, end), {"away": [s.phrase]})


def _reason_before(s: _Setting) -> int | None:
    """Where "I'm away" or 不学 begins, in front of its days."""
    reason = cue("off", "routine", "event").search(s.before, s.before.rfind(BLANK) + 1)
    return s.left + reason.start() if reason and not has(s.before, "errand", "plan") else None


def _is_weekly(s: _Setting) -> bool:
    """A bare 周三 is every Wednesday, unless its reason happens once."""
    words = s.before + s.after
    return s.group.weekly or bool(_EVERY_TIME.search(words)) or has(words, "routine") or not has(words, "event")


def _reason_end(s: _Setting, end: int) -> int:
    """A reason runs to the next pause, but not into a request, another wish, or words of consent."""
    tail = blank_all(s.clause.rest[end : s.right], cue("plan", "ask", "daily", "reply", "start_before"))
    pause = PAUSE.search(tail)
    lengths = [duration.span[0] for duration in find_durations(tail) if duration.days > 1]
    return end + min([pause.start() if pause else len(tail), *lengths])


def _moved(s: _Setting) -> _Reading | None:
    """改到下周一."""
    before = closing(s.before, "move_before")
    return _Reading(s.widened(before), {"start": s.phrase}) if before else None
