"""Today is Sunday 25 October 2026."""

import json

import pytest
from mcp import McpError
from pydantic import AnyUrl

from .harness import Client


async def test_money_is_exact_and_a_refund_comes_off_its_category(client: Client) -> None:
    for amount, kind, category in (
        (0.1, "expense", "餐饮"),
        ("0.20", "expense", "餐饮"),
        (50, "expense", "购物"),
        (20, "refund", "购物"),
        (900, "income", "工资"),
    ):
        await client.call("add_transaction", amount=amount, kind=kind, category=category)
    await client.call("add_transaction", amount=7, date="2026-09-30")
    summary = await client.call("monthly_summary", month="2026-10")
    assert (summary["expense"], summary["income"], summary["balance"]) == ("30.30", "900.00", "869.70")
    assert list(summary["by_category"].items()) == [("购物", "30.00"), ("餐饮", "0.30")]
    weeks = (await client.call("summarize_money", group_by="week"))["groups"]
    assert [(week["key"], week["expense"]) for week in weeks] == [("2026-09-28", "7.00"), ("2026-10-19", "30.30")]
    assert (await client.but(user="other").call("summarize_money"))["count"] == 0


@pytest.mark.parametrize(
    ("tool", "args", "cause"),
    [
        ("add_transaction", {"amount": "1.005"}, "两位小数"),
        ("add_transaction", {"amount": 0}, "大于 0"),
        ("add_transaction", {"amount": "NaN"}, "NaN"),
        ("add_transaction", {"amount": True}, "true"),
        ("add_transaction", {"amount": 10**9}, "太大"),
        ("add_activity", {"minutes": 1441}, "24 小时"),
        ("add_activity", {"minutes": 5, "kind": "睡觉"}, "睡觉"),
        ("monthly_summary", {"month": "2026-13"}, "2026-13"),
        ("list_transactions", {"start": "2026-10-02", "end": "2026-10-01"}, "晚于"),
        ("delete_transaction", {"transaction_id": 9}, "9"),
        ("set_budget", {"amount": 0}, "没有设过"),
    ],
)
async def test_a_refusal_names_its_cause(client: Client, tool: str, args: dict, cause: str) -> None:
    assert cause in (await client.refused(tool, **args))["zh"]


async def test_a_corrected_category_is_learned_and_undone_with_the_correction(client: Client) -> None:
    await client.call("add_transaction", amount=30, note="Night Owl")
    await client.call("update_transaction", transaction_id=1, category="娱乐")
    assert (await client.call("add_transaction", amount=9, note="night owl ticket"))["category"] == "娱乐"
    await client.call("undo")
    await client.call("undo")
    assert (await client.call("add_transaction", amount=9, note="Night Owl"))["category"] == "其他"


async def test_a_keyword_is_only_text(client: Client) -> None:
    for note in ("100%纯棉", "100元", "書包"):
        await client.call("add_transaction", amount=1, note=note)
    found = await client.call("list_transactions", keyword="0%|书", order="oldest")
    assert [each["note"] for each in found["transactions"]] == ["100%纯棉", "書包"]


async def test_a_months_own_budget_outweighs_the_standing_one(client: Client) -> None:
    await client.call("set_budget", amount=1000)
    await client.call("set_budget", amount=700, month="2026-10")
    october, november = [
        (await client.call("monthly_summary", month=month))["budgets"] for month in ("2026-10", "2026-11")
    ]
    assert [(each["amount"], each["days_left"], each["per_day"]) for each in october + november] == [
        ("700.00", 7, "100.00"),
        ("1000.00", 30, "33.33"),
    ]


async def test_a_streak_lasts_until_a_whole_day_is_missed(client: Client) -> None:
    for day in (10, 11, 12, 23, 24, 24):
        await client.call("add_activity", minutes=10, date=f"2026-10-{day}")
    summary = await client.call("summarize_time")
    assert (summary["minutes"], summary["days"], summary["streak"], summary["longest_streak"]) == (60, 5, 2, 3)
    assert (await client.but(now="2026-10-26T09:00+08:00").call("summarize_time"))["streak"] == 0


async def test_resources_hold_what_the_tools_return(client: Client) -> None:
    await client.call("add_transaction", amount=12, note="午饭")
    for path, tool in (
        ("money/this-month", "monthly_summary"),
        ("money/2026-10", "monthly_summary"),
        ("review/this-week", "review_period"),
    ):
        (contents,) = (await client.session.read_resource(AnyUrl(f"guanjia://{path}"))).contents
        assert json.loads(contents.text) == await client.call(tool)
    with pytest.raises(McpError, match="YYYY-MM"):
        await client.session.read_resource(AnyUrl("guanjia://time/someday"))
