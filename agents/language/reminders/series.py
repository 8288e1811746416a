"""Clauses about a repeating task that exists: skipping or moving one occurrence, and ending the series."""

import re
from collections.abc import Iterator
from datetime import timedelta

from guanjia.agents.language.matching import Fit
from guanjia.agents.language.reminders.ends import count_in
from guanjia.agents.language.reminders.pieces import Piece
from guanjia.agents.language.reminders.requests import EndSeries, MoveOccurrence, SkipOccurrence
from guanjia.agents.language.requests import EditTask, MarkTask, Remark, Request
from guanjia.agents.language.times import Mention, find_repeats
from guanjia.agents.language.times.types import Span
from guanjia.core.records import Task


def _series_named(piece: Piece) -> Piece | None:
    named = piece.less("series_filler")
    is_one = any(task.repeat for task in named.tasks) or (named.targets[0].place is not None)
    return named if is_one and named.is_plain and not named.targets[0].every else None


def _called_off(piece: Piece) -> Iterator[Piece]:
    """What is left without the words that call it off. The verb of 不跑步了 may be the name, unlike that of 不开了."""
    if piece.find("called_off"):
        yield piece.less("called_off")
    found = piece.find("wont")
    if found and found["bare"]:
        yield piece.without(found.span())
    elif found:
        if len(found["verb"]) < 2 or not piece.without(found.span()).less("series_filler").is_empty:
            bare = piece.without(found.span())
            if bare.targets[0].is_named or _is_its_verb(found["verb"], bare):
                yield bare
        with_verb = piece.without((found.start(), found.start("verb")), (found.end("verb"), found.end()))
        if with_verb.targets[0].is_named:
            yield with_verb


def _is_its_verb(verb: str, piece: Piece) -> bool:
    """After a task about running, 今天不跑了 skips it, and 今天不吃了 does not."""
    return verb in ("", "去", "做", "开", "上", "弄", "搞") or any(verb in task.title for task in piece.tasks)


def _first_series(pieces: Iterator[Piece]) -> Piece | None:
    return next(filter(None, map(_series_named, pieces)), None)


def _days(piece: Piece) -> list[Mention]:
    return [mention for mention in piece.times if not mention.problem]


def _with_possessive(piece: Piece, day: Mention) -> Span:
    return day.span[0], day.span[1] + 2 * piece.page[day.span[1] :].startswith("'s")


def skipping(piece: Piece) -> list[Request] | None:
    if not piece.find("skip", "called_off", "wont") or piece.find("from_now_on"):
        return None
    rest = piece.less("this_time")
    days = _days(rest)
    rest = rest.without(*(_with_possessive(piece, day) for day in days))
    if piece.find("skip"):
        named = _series_named(rest.less("skip"))
    else:
        named = _first_series(_called_off(rest)) if days or piece.find("this_time") else None
    if named is None:
        return None
    if days and "了" in piece.page and all(_is_before(days[-1], task, piece) for task in named.tasks):
        return [Remark(topic="left_alone", text=piece.typed(piece.span))]  # 上周组会跳过了
    quotes = [piece.typed((days[0].span[0] if day.inherits else day.span[0], day.span[1])) for day in days] or [""]
    return [SkipOccurrence(target=target, on=on) for target in named.targets for on in reversed(quotes)]


def pausing(piece: Piece) -> list[Request] | None:
    """组会暂停两周 skips that many days' occurrences, from today."""
    length = piece.lengths[0] if len(piece.lengths) == 1 and piece.find("pause") and not piece.times else None
    days = length.days + 30 * length.months if length else 0
    named = _series_named(piece.without(length.span).less("pause")) if length and 1 < days <= 366 else None
    today = piece.scene.today
    on = f"{today}到{today + timedelta(days - 1)}"
    return [SkipOccurrence(target=target, on=on) for target in named.targets] if named else None


def _is_before(day: Mention, task: Task, piece: Piece) -> bool:
    return day.end < min(piece.scene.today, task.due_date or piece.scene.today)


def ending(piece: Piece) -> list[Request] | None:
    """The current occurrence stays: deleting is for the user to ask."""
    is_for_good = piece.find("from_now_on", "stop_series") or (piece.find("wont") and find_repeats(piece.page))
    if not is_for_good or piece.times or count_in(piece.page):
        return None
    rest = piece.less("from_now_on").without(*(repeat.span for repeat in find_repeats(piece.page)))
    if piece.find("stop_series"):
        named = _series_named(rest.less("stop_series"))
    else:
        named = _series_named(rest) if "no longer" in piece.page else _first_series(_called_off(rest))
    return [EditTask(target=target, clear=["repeat"]) for target in named.targets] if named else None


def deleting(piece: Piece) -> list[Request] | None:
    """那个重复任务整个删掉, unlike 把重复删掉, which keeps the task."""
    if not (piece.find("erase") and piece.find("whole_series") and re.search("任务|整个|系列|后|[a-z]{4}", piece.page)):
        return None
    named = None if piece.times else _series_named(piece.less("series_filler").less("erase", "whole_series"))
    return [MarkTask(kind="delete_task", target=target) for target in named.targets] if named else None


def ending_later(piece: Piece) -> list[Request] | None:
    if count := count_in(piece.page):
        is_said = piece.find("ends") or piece.page[count.span[0] :].startswith(("再", "还", "重复", "repeat"))
        named = _series_named(piece.without(count.span).less("ends", "ends_filler")) if is_said else None
        return [EndSeries(target=t, times=count.times, days=count.days) for t in named.targets] if named else None
    if not piece.find("ends", "onwards", "up_to", "after") or len(days := _days(piece)) != 1 or days[0].time:
        return None
    rest = piece.without(days[0].span)
    stops_from = _first_series(_called_off(rest.less("onwards", "from_now_on"))) if rest.find("onwards") else None
    if not stops_from and rest.find("after"):
        stops_after = _first_series(_called_off(rest.less("after")))
        if stops_after:
            return [EndSeries(target=target, until=piece.typed(days[0].span)) for target in stops_after.targets]
    named = stops_from or (_series_named(rest.less("ends", "ends_filler")) if rest.find("ends") else None)
    if not named and piece.page[: days[0].span[0]].endswith("到") and rest.without((0, days[0].span[0])).find("wont"):
        named = _first_series(_called_off(rest.less("ends_filler")))  # 到月底就不开了
    until = piece.typed(days[0].span)
    return [EndSeries(target=t, until=until, before=bool(stops_from)) for t in named.targets] if named else None


def retiming(piece: Piece) -> list[Request] | None:
    """Make the mock exam every other week."""
    repeats = find_repeats(piece.page)
    named = _series_named(piece.without(repeats[0].span).less("make")) if repeats and piece.find("make") else None
    if named is None or named.times or not _is_named_in_full(named):
        return None
    return [EditTask(target=target, repeat=piece.typed(repeats[0].span)) for target in named.targets]


def _is_named_in_full(named: Piece) -> bool:
    """Any other word may make it a new task: 以后每周四组会要带电脑."""
    target = named.targets[0]
    return named.scene.fit(target.words) >= Fit.FULL if target.words else target.is_named


def restating(piece: Piece) -> list[Request] | None:
    """组会以后都是下午4点 changes the series with no word for a change."""
    if not piece.find("from_now_on") or piece.find("change") or len(piece.times) != 1:
        return None
    when = piece.times[0]
    named = _series_named(piece.without(when.span).less("from_now_on", "is_at"))
    if not (named and _is_named_in_full(named) and when.form in ("none", "weekday")) or find_repeats(piece.page):
        return None
    return [EditTask(target=target, when=piece.typed(when.span), applies_to="series") for target in named.targets]


def moving_from(piece: Piece) -> list[Request] | None:
    """从下周起组会改到周五 restarts the series on that week's Friday."""
    if not (piece.find("change") and re.search("起|开始|starting|onward", piece.page)):
        return None
    days = _days(piece.less("change"))
    since = next((day for day in days if day.form == "period"), None)
    to = next((day for day in days if day.form == "weekday"), None)
    if since and len(days) == 1 and (repeats := find_repeats(piece.page)):
        named = _series_named(piece.less("change", "onwards").without(since.span, repeats[0].span))
        values = {"when": piece.typed(since.span), "repeat": piece.typed(repeats[0].span)}
        return [EditTask(target=target).model_copy(update=values) for target in named.targets] if named else None
    if len(days) != 2 or not (since and to):
        return None
    named = _series_named(piece.less("change", "onwards").without(since.span, to.span))
    when = f"{piece.typed(since.span)} {piece.typed(to.span)}"
    return [EditTask(target=target, when=when, applies_to="series") for target in named.targets] if named else None


def moving_one(piece: Piece) -> list[Request] | None:
    """下周的组会改到周五 names the occurrence by its day."""
    if (
        not piece.find("change")
        or piece.find("from_now_on", "onwards")
        or len(days := _days(piece.less("change", "this_time"))) != 2
    ):
        return None
    on, to = days
    if on.form == "none" or (on.time and not piece.page[on.span[1] :].startswith("的")):
        return None
    named = _series_named(piece.less("change").without(_with_possessive(piece, on), to.span))
    quotes = {"on": piece.typed(on.span), "to": piece.typed(to.span)}
    return [MoveOccurrence(target=target, **quotes) for target in named.targets] if named else None


def moved_instead(skip: SkipOccurrence, later: Piece) -> Request | None:
    """这周组会不开了，改到周六 moves it and skips nothing."""
    days = _days(later.less("change")) if later.find("change") else []
    if len(days) != 1 or not later.without(days[0].span).less("change", "series_filler", "the_rest").is_empty:
        return None
    to = later.typed(days[0].span)
    if skip.on:
        return MoveOccurrence(target=skip.target, on=skip.on, to=to)
    return EditTask(target=skip.target, when=to, applies_to="occurrence")
