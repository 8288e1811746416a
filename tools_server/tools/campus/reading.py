"""Reading the profile, and the lessons that it gives."""

from datetime import timedelta

from pydantic import BaseModel, Field

from guanjia.core.errors import ToolError
from guanjia.core.operations import Json
from guanjia.core.preferences import Remembered, take_in
from guanjia.core.profile import Course, Exam, Lesson, Profile
from guanjia.core.words import Words
from guanjia.tools_server.store import tables, title_index
from guanjia.tools_server.store.scope import Scope
from guanjia.tools_server.tools import fields
from guanjia.tools_server.tools.campus import rows
from guanjia.tools_server.tools.tool import READS, Context, tool

_MOST_DAYS = 1100
_MOST_EXAM_TASKS = 200
_TOO_LONG = Words("一次最多查 {most} 天的课。", "Classes can be listed for at most {most} days at a time.")


class ListClasses(fields.Arguments):
    start: fields.Day = Field(None, description="Today by default")
    end: fields.Day = Field(None, description="Inclusive; six days after `start` by default")
    skip_holidays: bool = True


class Lessons(BaseModel):
    classes: list[Lesson]
    total: int


class GetProfile(fields.Arguments):
    pass


@tool(READS)
async def list_classes(context: Context, args: ListClasses) -> Lessons:
    """Every lesson between two days, in order. Public holidays have none, unless `skip_holidays` is false."""
    async with context.store.reading(context.caller) as scope:
        profile = await profile_of(scope)
    start = args.start or scope.today
    end = args.end or start + timedelta(days=6)
    rows.check_order({"start": start, "end": end}, "start", "end")
    if (end - start).days >= _MOST_DAYS:
        raise ToolError("bad_arguments", _TOO_LONG.format(most=_MOST_DAYS))
    lessons = list(profile.lessons(start, end, skip_holidays=args.skip_holidays))
    return Lessons(classes=lessons, total=len(lessons))


@tool(READS)
async def get_profile(context: Context, args: GetProfile) -> Remembered:
    """All that is remembered of the user: preferences with their ids, the term, weekly class slots and exams."""
    async with context.store.reading(context.caller) as scope:
        return await _remembered(scope)


async def profile_of(scope: Scope) -> Profile:
    return (await _remembered(scope)).profile


async def recall(scope: Scope, terms: list[str]) -> Json:
    return {"profile": await profile_of(scope)}


async def _remembered(scope: Scope) -> Remembered:
    preferences = [rows.as_preference(row) for row in await scope.every(rows.PREFERENCES.table)]
    classes = [Course.model_validate(row) for row in await scope.every(rows.CLASSES.table)]
    exams = [Exam.model_validate(row) for row in await scope.every(rows.EXAMS.table)] + await _exam_tasks(scope)
    profile = Profile(classes=classes, exams=sorted(exams, key=lambda exam: (exam.date, exam.time or "")))
    return Remembered(preferences=preferences, profile=take_in(profile, preferences, scope.today))


async def _exam_tasks(scope: Scope) -> list[Exam]:
    found = await scope.get(tables.tasks, await title_index.pending_exams(scope, _MOST_EXAM_TASKS))
    return [
        Exam(name=row["title"], date=row["due_date"], time=row["due_time"], task_id=row["id"])
        for _, row in sorted(found.items())
        if row["due_date"] >= scope.today.isoformat()
    ]
