"""A 考研 year laid out and repaired: 4 plans, 2,000 leaves, 300 days."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path

from guanjia import Steward
from guanjia.agents.language.plans import MakePlan, PlanWishes
from guanjia.agents.scheduler.plans import draft_plan, plan_operation
from guanjia.agents.scheduler.repairs.laying import lay_out
from guanjia.agents.scheduler.repairs.wishing import begin
from guanjia.core.profile import Profile
from guanjia.core.workload import StoredPlan, Workload
from guanjia.evals.benchmarks.figures import Figure, Times

SUBJECTS, LEAVES, DAYS, MISSED = ("数学", "英语", "政治", "专业课"), 500, 300, 10
START = datetime.fromisoformat("2026-02-23T08:00:00+08:00")
LIMIT, DAILY, MOST_SECONDS = 480, 120, 1
LAST_DAY = (START + timedelta(days=DAYS + MISSED)).date().isoformat()


def outline(subject: str) -> str:
    return "\n".join(f"- {subject}考点{number}（{30 + number * 7 % 5 * 10}分钟）" for number in range(1, LEAVES + 1))


@contextmanager
def timed(name: str, figures: list[Figure]) -> Iterator[None]:
    times = Times()
    with times.one():
        yield
    figures.append(Figure(name, times.wall[0], MOST_SECONDS, " s"))


def laid_out() -> Workload:
    work = Workload(now=START, profile=Profile(daily_minutes=LIMIT))
    for number, subject in enumerate(SUBJECTS):
        wishes = PlanWishes(days=DAYS, daily_minutes=DAILY, deadline=LAST_DAY)
        args = plan_operation(
            draft_plan(MakePlan(goal=subject, outline=outline(subject), wishes=wishes), START, work)
        ).args
        leaves = [
            {"id": id_, "title": task["title"], "day": task["due_date"], "minutes": task["effort_minutes"]}
            for id_, task in enumerate(args["tasks"], number * LEAVES + 1)
        ]
        work.plans.append(StoredPlan.model_validate(args | {"id": number + 1, "leaves": leaves}))
    return work


def algorithms(figures: list[Figure]) -> None:
    with timed("laying out the 4 plans", figures):
        work = laid_out()
    for missed in (2, MISSED, 100):
        work.now = START + timedelta(days=missed)
        with timed(f"repairing them after {missed} missed days", figures):
            repairs = lay_out([begin(plan, work) for plan in work.plans], work)
        if not any(each.pairs for each in repairs):
            raise RuntimeError("the repair moved nothing")


async def turns(folder: Path, figures: list[Figure]) -> None:
    async def turn(name: str, text: str, status: str) -> None:
        with timed(f"a whole turn: {name}", figures):
            answer = await steward.say(text)
        if answer.status != status:
            raise RuntimeError(f"{name} ended as {answer.status}: {answer.reply[:200]}")

    now = START
    async with Steward.open(folder, timezone="Asia/Shanghai", clock=lambda: now, mode="rules") as steward:
        await steward.say("我每天最多学8小时")
        for number, subject in enumerate(SUBJECTS, 1):
            request = f"把下面的内容排成{DAYS}天的计划，每天两小时，{LAST_DAY}前学完\n{outline(subject)}"
            await turn(f"show plan {number}", request, "needs_approval")
            await turn(f"store plan {number}", "加入", "ok")
        now += timedelta(days=MISSED)
        await turn("来得及吗", "来得及吗", "ok")
        await turn(f"show the repair after {MISSED} missed days", "这几天没学", "needs_approval")
        await turn("store the repair", "确认", "ok")


def measure(folder: Path) -> list[Figure]:
    figures: list[Figure] = []
    algorithms(figures)
    asyncio.run(turns(folder, figures))
    return figures
