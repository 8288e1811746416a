"""Plans for subjects that the library lacks."""

import json

from model.cast import Open
from model.endpoint import Endpoint, calls, refuses, says
from talk import PLAN, titles

from guanjia import Steward

ASKED = "三天学完有机化学"
POINTS = ["烷烃的命名", "1,3-丁二烯", "醇与醚"]
OUTLINE = {
    "chapters": [
        {"title": "烃", "points": [{"title": POINTS[0], "minutes": 45}, {"title": POINTS[1], "minutes": 45}]},
        {"title": "含氧化合物", "points": [POINTS[2]]},
    ]
}


async def test_the_leaves_shown_are_the_leaves_stored(steward: Steward, endpoint: Endpoint) -> None:
    endpoint.will(calls(("write_outline", OUTLINE)))
    shown = await steward.say(ASKED)
    days = shown.pending.tree.children
    assert [point.label for day in days for chapter in day.children for point in chapter.children] == POINTS
    assert (shown.status, len(days), await titles(steward)) == ("needs_approval", 3, [])
    await steward.say("从下周一开始呢")
    await steward.say("加入")
    assert (await titles(steward), len(endpoint.requests)) == (POINTS, 1)


async def test_a_known_subject_needs_no_model(steward: Steward) -> None:
    assert (await steward.say(PLAN)).model_requests == 0


async def test_an_outline_is_repaired_once_and_may_come_as_text(steward: Steward, endpoint: Endpoint) -> None:
    empty = {"chapters": [{"title": "烃", "points": []}]}
    endpoint.will(calls(("write_outline", empty)), says(f"```json\n{json.dumps(OUTLINE)}\n```"))
    assert (await steward.say(ASKED)).status == "needs_approval"
    assert "chapters.0.points" in endpoint.results()[0]


async def test_after_two_bad_outlines_the_user_is_asked_for_one(steward: Steward, endpoint: Endpoint) -> None:
    endpoint.will(says("第一天学烷烃。"), calls(("write_outline", OUTLINE), finish="length"))
    turn = await steward.say(ASKED)
    assert (turn.status, turn.model_requests, "没写出可用的大纲" in turn.reply) == ("needs_input", 2, True)
    assert (await steward.say("第1到6章")).status == "needs_approval"


async def test_a_model_that_has_just_failed_is_not_asked_for_an_outline(open_steward: Open, endpoint: Endpoint) -> None:
    endpoint.will(refuses(402, "Insufficient Balance"))
    turn = await (await open_steward("llm")).say(ASKED)
    assert (turn.status, turn.model_requests, "充值" in turn.reply) == ("needs_input", 1, True)


async def test_a_plan_that_the_model_asks_for_is_laid_out_by_code(open_steward: Open, endpoint: Endpoint) -> None:
    wanted = {"goal": "有机化学", "days": 3, "weekdays_off": ["Thu"]}
    endpoint.will(calls(("make_plan", wanted)), calls(("write_outline", OUTLINE)))
    turn = await (await open_steward("llm")).say(f"{ASKED}，周四不学")
    assert [day.label.split(" · ")[1] for day in turn.pending.tree.children] == [
        "10月21日 周三",
        "10月23日 周五",
        "10月24日 周六",
    ]
