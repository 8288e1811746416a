from pathlib import Path
from typing import Any

from guanjia import Steward


async def test_each_step_of_a_chain_is_its_own_call(steward: Steward) -> None:
    turn = await steward.say("先算7乘6，再减2，最后除以5")
    assert [call.args["expression"] for call in turn.calls] == ["7*6", "42-2", "40/5"]
    assert all(step in turn.reply for step in ("7 × 6 = 42", "42 - 2 = 40", "40 ÷ 5 = 8"))


async def test_the_last_result_survives_a_restart_unrounded(data_dir: Path, clock: Any) -> None:
    async with Steward.open(data_dir, timezone="Asia/Shanghai", clock=clock) as steward:
        assert "四舍五入" in (await steward.say("1除以3")).reply
    async with Steward.open(data_dir, timezone="Asia/Shanghai", clock=clock) as steward:
        assert (await steward.say("再乘3")).reply.endswith("= 1")


async def test_an_invalid_sum_stops_the_writes_beside_it(steward: Steward) -> None:
    assert (await steward.say("明天交报告，算一下5除以0")).status == "rejected"
    assert (await steward.call("list_tasks"))["total"] == 0


async def test_a_search_that_is_not_set_up_does_not_hold_up_a_task(steward: Steward) -> None:
    turn = await steward.say("明天交报告，顺便上网搜一下二叉树")
    assert turn.status == "failed" and "GUANJIA_SEARXNG_URL" in turn.reply and "交报告" in turn.reply
    assert (await steward.call("list_tasks"))["total"] == 1


async def test_with_no_city_it_asks_for_one(steward: Steward) -> None:
    turn = await steward.say("明天会下雨吗")
    assert (turn.status, turn.calls) == ("needs_input", [])


async def test_a_year_with_no_known_holidays_says_so(steward: Steward) -> None:
    assert "还没有数据" in (await steward.say("2040年3月5日是工作日吗")).reply
