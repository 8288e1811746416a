"""How full the days are."""

from datetime import date, timedelta

from pydantic import Field

from guanjia.core import limits
from guanjia.core.calendar import DAY
from guanjia.core.errors import ToolError
from guanjia.core.operations import Json
from guanjia.core.words import Words
from guanjia.core.workload import Agenda, Countdown, DayLoads, Workload, day_loads
from guanjia.tools_server.store import tasks, workload
from guanjia.tools_server.store.scope import Scope
from guanjia.tools_server.tools import fields
from guanjia.tools_server.tools.campus.reading import profile_of
from guanjia.tools_server.tools.tool import READS, Context, tool

_WEEK = timedelta(days=6)
_EXAMS_SHOWN = 5
_BAD_RANGE = Words(
    "end 不能早于 start，范围最多 {most} 天。", "end cannot be before start, and a range holds at most {most} days."
)


class ListDayLoads(fields.Arguments):
    start: fields.Day = Field(None, description="YYYY-MM-DD; today by default")
    end: fields.Day = Field(None, description="YYYY-MM-DD, inclusive; six days after start by default")


async def workload_of(scope: Scope) -> Workload:
    return await workload.read(scope, await profile_of(scope))


async def recall(scope: Scope, terms: list[str]) -> Json:
    return {"plans": await workload.briefs(scope)}


@tool(READS, internal=True)
async def read_workload(context: Context, args: fields.Arguments) -> Workload:
    """Read every plan with its tasks, the other open tasks that have a due date, and the profile."""
    async with context.store.reading(context.caller) as scope:
        return await workload_of(scope)


@tool(READS)
async def list_day_loads(context: Context, args: ListDayLoads) -> DayLoads:
    """List each day's minutes: its capacity for study, what plans, tasks and classes take, and what is free."""
    first = args.start or context.caller.now.date()
    last = args.end or first + _WEEK
    if not 0 <= (last - first).days < limits.PLAN_DAYS:
        raise ToolError("bad_arguments", _BAD_RANGE.format(most=limits.PLAN_DAYS), argument="end")
    async with context.store.reading(context.caller) as scope:
        return day_loads(await workload_of(scope), first, last)


@tool(READS)
async def get_agenda(context: Context, args: fields.Arguments) -> Agenda:
    """Get today's classes and tasks, what is overdue, the planned work that is behind, and exam countdowns."""
    async with context.store.reading(context.caller) as scope:
        return await agenda_of(scope)


async def agenda_of(scope: Scope, most: int = limits.ROWS_PER_REPLY) -> Agenda:
    work, today = await workload_of(scope), scope.today
    earlier = await tasks.find(scope, tasks.Filter(due_before=today - DAY))
    running = {plan.id for plan in work.plans if not plan.deadline or plan.deadline >= today}
    groups = {
        ("tasks", "task_count"): await tasks.find(scope, tasks.Filter(due_after=today, due_before=today)),
        ("overdue", "overdue_count"): [row for row in earlier if row["plan_id"] not in running],
        ("behind", "behind_count"): [row for row in earlier if row["plan_id"] in running],
    }
    lists: Json = {}
    for (name, count), rows in groups.items():
        lists |= {name: [tasks.as_task(scope, row) for row in rows[:most]], count: len(rows)}
    (load,) = day_loads(work, today, today).days
    return Agenda(day=today, classes=work.profile.classes_on(today), exams=_countdowns(work), load=load, **lists)


def _countdowns(work: Workload) -> list[Countdown]:
    """The profile's exams, and any other that a plan aims at."""
    exams: list[tuple[date, str]] = [(exam.date, exam.name) for exam in work.profile.exams]
    known = {day for day, _ in exams}
    exams += [(p.spec.exam, p.title) for p in work.plans if p.spec.exam and p.open and p.spec.exam not in known]
    ahead = sorted(exam for exam in exams if exam[0] >= work.today)[:_EXAMS_SHOWN]
    return [Countdown(name=name, day=day, days_left=(day - work.today).days) for day, name in ahead]
