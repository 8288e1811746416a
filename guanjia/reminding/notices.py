"""What is due for a user, and how it is worded."""

import asyncio
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from guanjia.core.calendar import day_words
from guanjia.core.text import is_han
from guanjia.core.words import Language, Words
from guanjia.reminding.agenda import agenda_text
from guanjia.tools_server.store import reminders
from guanjia.tools_server.store.scope import Scope
from guanjia.tools_server.store.tables import Row
from guanjia.tools_server.tools.progress.loads import agenda_of

_ON_TIME = timedelta(minutes=6)  # a pass from cron every five minutes is not late

_TITLE = Words("提醒：{title}", "Reminder: {title}")
_BODY = Words("#{id} {title}{due}", "#{id} {title}{due}")
_BRIEF = Words("管家简报", "Your daily brief")
_LATE = Words("（迟到的提醒，原定 {day} {clock}）", "(Late: this was to be sent on {day} at {clock}.)")


@dataclass(frozen=True)
class Notice:
    user: str
    title: str
    body: str
    task_id: int | None  # none for the brief
    late: bool


@dataclass(frozen=True)
class Due:
    subject: str  # a task with all its occurrences, or the brief
    moment: datetime
    language: Language
    task_id: int | None = None
    title: str = ""
    day: date | None = None
    clock: str | None = None

    def is_late(self, now: datetime) -> bool:
        return now - self.moment > _ON_TIME


async def due_for(scope: Scope) -> list[Due]:
    """The latest moment that has come for each subject, sent or not. A week's missed reminders are thus one."""
    rows, brief = await reminders.reminding(scope), await reminders.brief(scope)
    found = await asyncio.to_thread(lambda: [_of_task(row, scope.now) for row in rows])
    found += [_of_brief(brief, scope.now)] if brief else []
    in_order = sorted(filter(None, found), key=lambda due: due.moment)
    return list({due.subject: due for due in in_order}.values())


def _of_task(row: Row, now: datetime) -> Due | None:
    last = reminders.last_moment(row, now)
    if last is None or last[0] < datetime.fromisoformat(row["created_at"]).replace(second=0):
        return None
    language: Language = "zh" if any(map(is_han, row["title"])) else "en"
    return Due(f"task:{row['series_id'] or row['id']}", last[0], language, row["id"], row["title"], *last[1])


def _of_brief(row: Row, now: datetime) -> Due | None:
    """Only today's: yesterday's agenda is of no use."""
    moment = datetime.combine(now.date(), time.fromisoformat(row["time"]), now.tzinfo)
    return Due("brief", moment, row["language"]) if datetime.fromisoformat(row["created_at"]) <= moment <= now else None


async def notice_of(scope: Scope, due: Due) -> Notice:
    language, late = due.language, due.is_late(scope.now)
    if due.task_id is None:
        title, body = _BRIEF[language], agenda_text(await agenda_of(scope), language)
    else:
        when = " ".join(filter(None, [day_words(due.day, scope.today)[language] if due.day else None, due.clock]))
        title = _TITLE.format(title=due.title)[language]
        body = _BODY.format(id=due.task_id, title=due.title, due=f" · {when}" if when else "")[language]
    apology = _LATE.format(day=day_words(due.moment.date(), scope.today), clock=f"{due.moment:%H:%M}")[language]
    return Notice(scope.user, title, f"{body}\n{apology}" if late else body, due.task_id, late)
