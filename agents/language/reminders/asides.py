"""Clauses that lean on the rest of the message: 以后照旧, and the 前一晚 of a reminder beside a task."""

from datetime import date, datetime, time

from guanjia.agents.language.reminders.alarms import lead_in
from guanjia.agents.language.reminders.pieces import Piece
from guanjia.agents.language.times import find_times
from guanjia.core.records import Task
from guanjia.core.reminders import USUAL_TIME


def keeps_the_series(piece: Piece) -> bool:
    """下周照常 and 任务留着 ask for nothing."""
    if not piece.find("as_before") or piece.find("change", "skip", "remind", "called_off"):
        return False
    rest = piece.less("as_before")
    return rest.without(*(each.span for each in rest.times)).less("from_now_on", "this_time", "the_rest").is_empty


def with_its_moment(piece: Piece) -> str | None:
    """前一晚提醒我别吃东西 is a task of its own. This is the clause with that evening spelt out."""
    found = piece.find("remind")
    lead = lead_in(piece.without((found.start(), len(piece.page)))) if found and not found[0].isascii() else None
    if not (found and lead) or piece.without((0, found.end())).is_empty:
        return None
    named = piece.without((lead.span[0], len(piece.page)))
    if not (due := _due_before(piece) if named.is_empty else _due_of(named, piece.without((0, found.end())))):
        return None
    (day, clock), alarm = due, lead.alarms[0]
    moment = datetime.combine(day, alarm.clock or clock or time.fromisoformat(USUAL_TIME)) - alarm.before
    return f"{moment:%Y-%m-%d %H:%M} {piece.typed((found.start(), piece.span[1]))}"


def _due_of(named: Piece, errand: Piece) -> tuple[date, time | None] | None:
    """Of the 面试 of 面试前一天提醒我熨衣服. In 面试前一天提醒我去面试 there is no second task."""
    if named.times or len(tasks := named.less("from_now_on").tasks) != 1 or tasks[0] in errand.tasks:
        return None
    is_an_errand = errand.tokens.has("noun", "text", "word") and bool(named.targets[0].words)
    return _due(tasks[0]) if is_an_errand else None


def _due(task: Task) -> tuple[date, time | None] | None:
    return (task.due_date, time.fromisoformat(task.due_time) if task.due_time else None) if task.due_date else None


def _due_before(piece: Piece) -> tuple[date, time | None] | None:
    """Of the task said earlier in the message, or else of the one just spoken of."""
    scene = piece.scene
    if said := [each for each in find_times(piece.message[: piece.span[0]], scene.now) if not each.problem]:
        return said[-1].end, said[-1].time
    task = next((task for task in scene.tasks if [task.id] == list(scene.focus)), None)
    return _due(task) if task and piece.stands_alone else None
