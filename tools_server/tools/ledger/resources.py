"""The summaries as MCP resources. Each holds what the matching tool returns."""

from collections.abc import Awaitable, Callable
from datetime import date

from guanjia.tools_server.store import budgets, totals
from guanjia.tools_server.store.ledger import Filter
from guanjia.tools_server.store.scope import Scope
from guanjia.tools_server.store.tables.ledger import activities
from guanjia.tools_server.tools.family import Resource
from guanjia.tools_server.tools.ledger import review, summaries
from guanjia.tools_server.tools.ledger.arguments import Period
from guanjia.tools_server.tools.refusals import parse


def _first_day(scope: Scope, month: str) -> date:
    return parse(summaries.OneMonth, {"month": month}).month or scope.today.replace(day=1)


async def _money(scope: Scope, month: str = "") -> str:
    return (await summaries.of_month(scope, _first_day(scope, month))).model_dump_json()


async def _time(scope: Scope, month: str = "") -> str:
    first = _first_day(scope, month)
    return (await totals.time(scope, Filter(activities, first, budgets.last_day(first)), "kind")).model_dump_json()


async def _review(scope: Scope, start: str = "", end: str = "") -> str:
    period = parse(Period, {"start": start, "end": end})
    return (await review.review(scope, period.start, period.end)).model_dump_json()


def _resource(path: str, name: str, description: str, render: Callable[..., Awaitable[str]]) -> Resource:
    return Resource(f"guanjia://{path}", name, description, render, mime_type="application/json")


ALL = (
    _resource("money/this-month", "money_this_month", "This month's spending, income, categories and budgets", _money),
    _resource(
        "money/{month}", "money_of_month", "Spending, income, categories and budgets of a month, YYYY-MM", _money
    ),
    _resource("time/this-month", "time_this_month", "This month's study, reading and exercise", _time),
    _resource("time/{month}", "time_of_month", "Study, reading and exercise in a month, YYYY-MM", _time),
    _resource("review/this-week", "review_this_week", "This week's tasks, time, money and notes", _review),
    _resource("review/{start}/{end}", "review_of_period", "Tasks, time, money and notes between two dates", _review),
)
