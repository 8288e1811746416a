"""One period's tasks, time, money and notes, in one read."""

from datetime import date, timedelta

from sqlalchemy import func, select

from guanjia.core import limits
from guanjia.core.operations import Json
from guanjia.core.profile import monday_of
from guanjia.core.summaries import Review
from guanjia.tools_server.store import ledger, tasks, totals
from guanjia.tools_server.store.scope import Scope
from guanjia.tools_server.store.tables.ledger import activities, transactions
from guanjia.tools_server.store.tables.notes import notes
from guanjia.tools_server.tools.ledger.arguments import Period
from guanjia.tools_server.tools.tool import READS, Context, tool

_LISTED = 50


@tool(READS)
async def review_period(context: Context, args: Period) -> Review:
    """Tasks done, slipped and still due, time spent, money and notes in a period. This week by default."""
    async with context.store.reading(context.caller) as scope:
        return await review(scope, args.start, args.end)


async def review(scope: Scope, start: date | None = None, end: date | None = None) -> Review:
    """With no start, the period begins on its last week's Monday; with only a start, it runs to today."""
    end = end or (max(start, scope.today) if start else monday_of(scope.today) + timedelta(days=6))
    start = start or monday_of(end)
    time_spent = ledger.Filter(activities, start, end)
    return Review(
        start=start,
        end=end,
        **await _tasks(scope, "done", tasks.Filter("done", completed_after=start, completed_before=end)),
        **await _tasks(scope, "slipped", tasks.Filter(due_after=start, due_before=end, overdue=True)),
        **await _tasks(scope, "upcoming", tasks.Filter(due_after=start, due_before=end, overdue=False)),
        time=await totals.time(scope, time_spent, "kind"),
        subjects=(await totals.time(scope, time_spent, "subject")).groups[: limits.ROWS_PER_REPLY],
        money=await totals.money(scope, ledger.Filter(transactions, start, end), "category"),
        **await _notes(scope, start, end),
    )


async def _tasks(scope: Scope, name: str, wanted: tasks.Filter) -> Json:
    found = [tasks.as_task(scope, row) for row in await tasks.find(scope, wanted, _LISTED)]
    return {name: found, f"{name}_count": await tasks.count(scope, wanted)}


async def _notes(scope: Scope, start: date, end: date) -> Json:
    within = (scope.owns(notes), notes.c.date.between(start.isoformat(), end.isoformat()))
    briefs = select(notes.c.id, notes.c.title, notes.c.date).where(*within).order_by(notes.c.date, notes.c.id)
    total = await scope.connection.scalar(select(func.count()).where(*within))
    return {"notes": await scope.rows(briefs.limit(_LISTED)), "note_count": total}
