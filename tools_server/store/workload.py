"""Reading plans and dated tasks as work that takes time."""

from collections import defaultdict

from sqlalchemy import func, or_, select

from guanjia.core.profile import Profile
from guanjia.core.workload import Item, PlanBrief, StoredPlan, Workload
from guanjia.tools_server.store.scope import Scope, owned
from guanjia.tools_server.store.tables import Row, plans, tasks

_COLUMNS = (
    *("id", "title", "due_date", "due_time", "effort_minutes"),
    *("chapter", "status", "completed_at", "version", "plan_id"),
)
_NAMES = select(plans.c.id, plans.c.title, plans.c.deadline).where(owned(plans))
_OPEN_DAYS = (
    select(tasks.c.plan_id, func.count().label("open"))
    .add_columns(func.min(tasks.c.due_date).label("first_day"), func.max(tasks.c.due_date).label("last_day"))
    .where(owned(tasks), tasks.c.status == "pending", tasks.c.plan_id.is_not(None))
    .group_by(tasks.c.plan_id)
)


async def read(scope: Scope, profile: Profile) -> Workload:
    """Plans whose tasks have all been deleted are left out, and so is a task that a plan's sittings stand for."""
    dated = (tasks.c.status == "pending") & tasks.c.due_date.is_not(None)
    query = select(*(tasks.c[name] for name in _COLUMNS)).where(scope.owns(tasks))
    by_plan: dict[int | None, list[Item]] = defaultdict(list)
    for row in await scope.rows(query.where(or_(tasks.c.plan_id.is_not(None), dated)).order_by(tasks.c.id)):
        by_plan[row["plan_id"]].append(_item(scope, row))
    rows = await scope.rows(select(plans).where(scope.owns(plans)).order_by(plans.c.id))
    stored = [_plan(row, by_plan[row["id"]]) for row in rows if row["id"] in by_plan]
    work = Workload(now=scope.now, profile=profile, plans=stored, tasks=by_plan[None])
    return work.less_task(*(plan.spec.task_id for plan in stored if plan.open))


def _plan(row: Row, leaves: list[Item]) -> StoredPlan:
    return StoredPlan.model_validate(row | {"spec": row["spec"] or {}, "leaves": leaves})


def _item(scope: Scope, row: Row) -> Item:
    done_on = row["completed_at"] and scope.local(row["completed_at"]).date()
    known = {"day": row["due_date"], "minutes": row["effort_minutes"], "done": row["status"] == "done"}
    return Item.model_validate(row | known | {"done_on": done_on, "time": row["due_time"]})


async def briefs(scope: Scope) -> list[PlanBrief]:
    """Of every plan that was not undone. A user with none costs one look at an empty index range."""
    named = await scope.rows(_NAMES)
    if not named:
        return []
    figures = {row["plan_id"]: row for row in await scope.rows(_OPEN_DAYS)}
    return sorted((PlanBrief(**row, **figures.get(row["id"], {})) for row in named), key=lambda plan: plan.id)
