"""A waiting plan's card, and the changes that a page makes on it."""

import json
import sqlite3
from contextlib import closing

import pytest
from talk import titles

OUTLINE = "帮我排个三天的计划\n第一章 绪论\n1.1 稀缺\n1.2 选择\n第二章 供求\n2.1 需求\n2.2 弹性"


async def decide(steward, turn, decision, **changes):
    return await steward.decide(turn.pending.id, turn.pending.revision, decision, changes=changes)


@pytest.fixture
def card(data_dir):
    def of_the_waiting_plan():
        with closing(sqlite3.connect(data_dir / "guanjia.db")) as database:
            (draft,) = database.execute("select draft from proposals where status = 'waiting'").fetchone()
        return json.loads(draft)["source"]["cards"][0]

    return of_the_waiting_plan


def keys_of(card):
    chapters = [chapter for day in card["days"] for chapter in day["chapters"]]
    return {leaf["title"]: leaf["key"] for chapter in chapters for leaf in chapter["leaves"]}


async def test_edits_outlast_a_revision_by_sentence(steward, card):
    shown = await steward.say(OUTLINE)
    keys, second = keys_of(card()), card()["days"][1]["date"]
    edits = {"rename": {keys["2.2 弹性"]: "价格弹性"}, "remove": [keys["1.1 稀缺"]], "away": [second]}
    assert (await decide(steward, shown, "edit", **edits)).status == "needs_approval"
    await steward.say("改成两天")
    assert keys_of(card())["价格弹性"] == keys["2.2 弹性"] and card()["away"] == [second]
    await steward.say("加入")
    assert await titles(steward) == ["1.2 选择", "2.1 需求", "价格弹性"]
    assert second not in {task["due_date"] for task in (await steward.call("list_tasks"))["tasks"]}


async def test_consent_can_carry_edits_to_ranges(steward, card):
    shown = await steward.say("90页，排个3天的计划")
    done = await decide(steward, shown, "approve", remove=[keys_of(card())["第31–60页"]])
    assert (done.status, await titles(steward)) == ("ok", ["第1–30页", "第61–90页"])


async def test_a_day_can_be_unmarked(steward, card):
    shown = await steward.say("90页，排个3天的计划，明天不学")
    (away,) = card()["away"]
    await decide(steward, shown, "edit", back=[away])
    assert card()["days"][1]["date"] == away


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"remove": ["99"]}, "99"),
        ({"rename": {"1": " "}}, "rename.1"),
        ({"away": ["2026-02-30"]}, "away.0"),
        ({"colour": "red"}, "colour"),
        ({"remove": ["1", "2", "3", "4"]}, "至少"),
    ],
)
async def test_a_bad_edit_writes_nothing_and_the_plan_still_waits(steward, changes, cause):
    shown = await steward.say(OUTLINE)
    turn = await decide(steward, shown, "approve", **changes)
    assert (turn.status, cause in turn.reply, await titles(steward)) == ("rejected", True, [])
    assert turn.pending.revision == shown.pending.revision


async def test_a_daily_amount_still_counts_units_after_an_edit(steward, card):
    shown = await steward.say("背500个单词，每天50个，排个计划")
    await decide(steward, shown, "edit", remove=[next(iter(keys_of(card()).values()))])
    assert [len(day["chapters"][0]["leaves"]) for day in card()["days"]] == [1] * 9
