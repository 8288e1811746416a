"""Phrases that add a detail to a request: its reminder, its effort, how long it repeats, and what a change reaches."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from guanjia.agents.language.reminders.alarms import alarm_at, lead_in
from guanjia.agents.language.reminders.commands import edits
from guanjia.agents.language.reminders.ends import count_in
from guanjia.agents.language.reminders.lexicon import cue, ending
from guanjia.agents.language.reminders.pieces import Piece
from guanjia.agents.language.requests import AddTask, EditTask, Request
from guanjia.agents.language.times import Mention, find_repeats, find_times
from guanjia.agents.language.times.types import Span
from guanjia.core.reminders import written

_MOST_MINUTES = 60_000


@dataclass(frozen=True)
class Detail:
    span: Span
    values: dict[str, object] = field(default_factory=dict)
    count: str = ""  # quoted, to go after the repeat
    remind_at: Mention | None = None

    def added_to(self, request: AddTask | EditTask, piece: Piece) -> AddTask | EditTask | None:
        """None if the request has no use for it, and so the phrase meant something else."""
        if self.count:
            return request.model_copy(update={"repeat": f"{request.repeat}, {self.count}"}) if request.repeat else None
        if self.remind_at:
            return _reminded(request, self.remind_at, piece)
        if isinstance(request, EditTask) and "applies_to" in self.values and not request.target.among:
            # The 都 of 以后都改到周五 is every occurrence, not every task.
            request = request.model_copy(update={"target": request.target.model_copy(update={"every": False})})
        return (
            request.model_copy(update=self.values) if self.values.keys() <= type(request).model_fields.keys() else None
        )


def _reminded(request: AddTask | EditTask, at: Mention, piece: Piece) -> AddTask | EditTask | None:
    """周五交报告，周四晚上提醒我. With no date of its own, the task takes the reminder's."""
    dues = find_times(request.when, piece.scene.now, certain=True)
    if not dues or (request.repeat and at.form != "none"):
        return None
    clock = next((f"{due.time:%H:%M}" for due in dues if due.time), None)
    if not clock and (at.form == "none" or at.start == dues[0].end):
        return None  # it is the task's own time
    return request.model_copy(update={"reminder": str(alarm_at(at, piece.page, max(dues[0].end, at.start), clock))})


def details_in(piece: Piece) -> Iterator[Detail]:
    readers = (_reminder, _own_effort, _count, _days_left_out, _reach, _announced_repeat, _every_week)
    return filter(None, (read(piece) for read in readers))


def _reminder(piece: Piece) -> Detail | None:
    if piece.find("no_reminding") and piece.less("no_reminding").is_empty:
        return Detail(piece.span, {"reminder": None})
    if not (found := piece.find("remind")):
        return None
    rest = piece.without(found.span())
    if (lead := lead_in(rest)) and not _counts_from_an_exam(rest, lead.span):
        values: dict[str, object] = {"reminder": written(lead.alarms)}
        if rest.without(lead.span).less("both").is_empty:
            return Detail(piece.span, values)
        between = piece.page[min(lead.span[1], found.end()) : max(lead.span[0], found.start())]
        is_in_the_title = not found[0].isascii() and lead.span[0] >= found.end()  # 提醒我提前半小时到教室
        if not (is_in_the_title or cue("padding").sub("", between).strip()):
            ends_the_clause = rest.without((0, max(lead.span[1], found.end()))).is_empty
            start = min(lead.span[0], found.start())
            kept = piece.page.startswith("课前", lead.span[0] - 1)  # that 前 gives the task the lesson's hour
            return Detail(
                (start + kept, piece.span[1]) if ends_the_clause else (lead.span[0] + kept, lead.span[1]), values
            )
    if not piece.message[: found.start()].strip():
        return None  # in 提醒我，明天，四点，还书 every time is the task's own
    if len(rest.times) == 1 and not rest.times[0].problem and rest.without(rest.times[0].span).is_empty:
        return Detail(piece.span, remind_at=rest.times[0])
    return None


def _counts_from_an_exam(piece: Piece, lead: Span) -> bool:
    """六级考试前两天提醒我打印准考证 gives the task its day."""
    return any(
        re.search("考|级|期[末中]|课", piece.page[each.span[0] : lead[0] + 1])
        for each in piece.times
        if each.span[0] <= lead[0] < each.span[1] - 1
    )


def effort(piece: Piece) -> Detail | None:
    """It closes its clause, so 要两小时吗 and 要花两小时复习 are none."""
    length = next((each for each in reversed(piece.lengths) if 0 < each.minutes <= _MOST_MINUTES), None)
    if not length or length.days:
        return None
    before, after = piece.page[: length.span[0]], piece.without((0, length.span[1]))
    opening = ending("effort_opening").search(before, piece.span[0])
    roughly = ending("roughly").search(before, piece.span[0])
    stands_alone = (roughly and roughly.start() == piece.span[0] > 0) or _is_beside_a_later_task(piece, length.span)
    if (
        not (opening or stands_alone or after.find("effort_closing"))
        or after.less("effort_closing", "effort_tail").page.strip()
    ):
        return None
    start = found.start() if (found := opening or roughly) else length.span[0]
    if re.search("(?:每[天日周次晚]|[不没]|n't |not )$", before[:start]):
        return None
    return Detail((start, piece.span[1]), {"effort_minutes": length.minutes})


def _is_beside_a_later_task(piece: Piece, length: Span) -> bool:
    """明天写报告，两个小时. Of today, that may be a record."""
    said = find_times(piece.message[: piece.span[0]], piece.scene.now) if length == piece.span else []
    return any(each.problem or each.end > piece.scene.today for each in said)


def _own_effort(piece: Piece) -> Detail | None:
    """In 明天去医院，路上要40分钟, the length is of something else."""
    detail = effort(piece)
    if detail is None or piece.without(detail.span).is_empty or not piece.message[: piece.span[0]].strip():
        return detail
    return detail if piece.without(detail.span).tokens.has("time", "pronoun", "add") else None


def estimating(piece: Piece) -> list[Request] | None:
    """Of a task that exists: 那个要两小时, set the estimate for task 3 to 2h, 去掉预计时间."""
    if (detail := effort(piece)) and not piece.without(detail.span).times:
        named = piece.without(detail.span).less("i_guess")
        is_pointed_at = named.targets[0].is_named or named.tokens.has("pronoun")
        return edits(named, **detail.values) if is_pointed_at or named.stands_alone else None
    if not piece.find("effort"):
        return _new_estimate(piece)
    rest = piece.less("effort")
    if rest.find("switch_off"):
        return edits(rest.less("switch_off"), clear=["effort_minutes"])
    length = next((each for each in rest.lengths if 0 < each.minutes <= _MOST_MINUTES), None)
    if length and rest.find("change"):
        return edits(rest.without(length.span).less("change"), effort_minutes=length.minutes)
    return None


def _new_estimate(piece: Piece) -> list[Request] | None:
    """改成3小时, of a task that has an estimate."""
    if not (piece.find("change") and piece.lengths) or piece.find("postpone", "shift") or piece.times:
        return None
    length = piece.lengths[-1]
    named = piece.without(length.span).less("change")
    has_one = 0 < length.minutes <= _MOST_MINUTES and any(task.effort_minutes for task in named.tasks)
    is_a_shift = re.search("[推延挪移]|push|move|shift| by ", piece.page)
    return edits(named, effort_minutes=length.minutes) if has_one and not is_a_shift else None


def _count(piece: Piece) -> Detail | None:
    count = count_in(piece.page)
    return Detail(count.span, count=piece.typed(count.span)) if count and find_repeats(piece.message) else None


def _days_left_out(piece: Piece) -> Detail | None:
    """每天背单词，周日不背."""
    if not (piece.find("left_out") and any(each.rule == "FREQ=DAILY" for each in find_repeats(piece.message))):
        return None
    rest = piece.without(*(each.span for each in piece.times)).less("left_out", "series_filler")
    days = [piece.typed(each.span) for each in piece.times if each.form == "weekday" or "末" in piece.typed(each.span)]
    is_only_that = days and len(days) == len(piece.times) and rest.is_empty
    return Detail(piece.span, count=f"除了 {' '.join(days)}") if is_only_that else None


def _announced_repeat(piece: Piece) -> Detail | None:
    """设个每周重复的任务, before the task itself."""
    repeats = find_repeats(piece.message) if piece.find("announces") else []
    is_here = len(repeats) == 1 and piece.span[0] <= repeats[0].span[0] < piece.span[1]
    if not (is_here and piece.without(repeats[0].span).less("announces").is_empty):
        return None
    return Detail(piece.span, {"repeat": piece.typed(repeats[0].span)})


def _every_week(piece: Piece) -> Detail | None:
    """周二晚上练琴，每周都是. Weekdays that already make a repeat keep it."""
    if not (piece.find("every_week") and piece.less("every_week").is_empty and piece.span[0]):
        return None
    return Detail(piece.span, {} if find_repeats(piece.message[: piece.span[0]]) else {"repeat": "每周"})


def _reach(piece: Piece) -> Detail | None:
    if not (piece.find("change", "postpone", "shift") and any(task.repeat for task in piece.scene.tasks)):
        return None
    if found := piece.find("this_time"):  # 这次改到周五，以后照旧
        return Detail(found.span(), {"applies_to": "occurrence"})
    found = None if piece.find("as_before") else piece.find("from_now_on")
    return Detail(found.span(), {"applies_to": "series"}) if found else None
