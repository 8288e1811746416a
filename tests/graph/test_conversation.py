"""Routes and approval, seen from outside the graph."""

import json
from typing import Any

import pytest
from conftest import Clock
from langchain_core.messages import AIMessage, HumanMessage
from langgraph.types import Command
from talk import APPROVE, PLAN, REJECT, THREAD, said, titles

from guanjia import Steward


async def route(steward: Steward, given: Any) -> list[str]:
    nodes = [node async for update in steward.graph.astream(given, THREAD, stream_mode="updates") for node in update]
    return ["approval" if node == "__interrupt__" else node for node in nodes]


@pytest.fixture
async def proposed(steward: Steward) -> dict[str, Any]:
    """A deletion waits."""
    await steward.call("add_task", title="复习数据库")
    return dict(await steward.graph.ainvoke(said("删除任务1"), THREAD))


@pytest.mark.parametrize(
    ("text", "nodes"),
    [
        ("你好", ["planner", "reply"]),
        ("我有哪些任务", ["planner", "task_ops", "reply"]),
        ("明天交软工作业", ["planner", "scheduler", "task_ops", "reply"]),
        ("把任务1改到下周五", ["planner", "scheduler", "task_ops", "reply"]),
        ("任务1做完了", ["planner", "task_ops", "reply"]),
        ("删除任务1", ["planner", "task_ops", "reply", "approval"]),
        (PLAN, ["planner", "scheduler", "task_ops", "reply", "approval"]),
    ],
)
async def test_each_kind_of_request_takes_its_route(steward: Steward, text: str, nodes: list[str]) -> None:
    await steward.call("add_task", title="复习数据库")
    assert await route(steward, said(text)) == nodes
    assert (await steward.graph.aget_state(THREAD)).values["turn"]["route"] == nodes


@pytest.mark.parametrize(
    ("consent", "nodes"),
    [
        (said("好的"), ["planner", "task_ops", "reply"]),
        (APPROVE, ["approval", "planner", "task_ops", "reply"]),
        (Command(resume="好的"), ["approval", "planner", "task_ops", "reply"]),
    ],
)
@pytest.mark.usefixtures("proposed")
async def test_consent_writes_whether_typed_or_resumed(steward: Steward, consent: Any, nodes: list[str]) -> None:
    assert await route(steward, consent) == nodes
    state = await steward.graph.aget_state(THREAD)
    assert (state.next, state.values["turn"]["status"], state.values["turn"]["route"]) == ((), "ok", nodes)
    assert await titles(steward) == []


async def test_consent_with_changes_goes_back_through_the_scheduler(steward: Steward) -> None:
    await steward.say(PLAN, "c1")
    nodes = await route(steward, said("加入todolist，从23号开始学习，不过24号我要外出"))
    assert nodes == ["planner", "scheduler", "task_ops", "reply"]
    days = {task["due_date"] for task in (await steward.call("list_tasks", limit=200))["tasks"]}
    assert days == {"2026-10-23", "2026-10-25", "2026-10-26", "2026-10-27"}


async def test_a_proposal_interrupts_with_its_turn_already_set(steward: Steward, proposed: dict[str, Any]) -> None:
    assert proposed.keys() == {"messages", "turn", "__interrupt__"}
    assert proposed["turn"]["status"] == "needs_approval"
    assert proposed["messages"][-1].content == proposed["turn"]["reply"]
    (interrupt,) = proposed["__interrupt__"]
    (action,), (review,) = interrupt.value["action_requests"], interrupt.value["review_configs"]
    assert action["args"]["id"] == proposed["turn"]["pending"]["id"]
    assert "复习数据库" in action["description"]
    assert review == {"action_name": action["name"], "allowed_decisions": ["approve", "reject"]}
    assert await titles(steward) == ["复习数据库"]


@pytest.mark.usefixtures("proposed")
async def test_a_rejection_drops_the_proposal(steward: Steward) -> None:
    state = await steward.graph.ainvoke(REJECT, THREAD)
    assert (state["turn"]["status"], state["turn"]["pending"]) == ("ok", None)
    assert (await steward.graph.ainvoke(APPROVE, THREAD))["turn"]["status"] == "rejected"
    assert await titles(steward) == ["复习数据库"]


@pytest.mark.usefixtures("proposed")
async def test_unreadable_resumes_write_nothing_and_the_proposal_can_still_be_approved(steward: Steward) -> None:
    both = {"decisions": [{"type": "approve"}, {"type": "reject"}]}
    for garbage in (True, 7, {}, [], {"decisions": []}, {"decisions": [{"type": "edit"}]}, both, "\ud800", object()):
        state = await steward.graph.ainvoke(Command(resume=garbage), THREAD)
        assert state["turn"]["pending"] and state["__interrupt__"]
    assert await titles(steward) == ["复习数据库"]
    await steward.graph.ainvoke(APPROVE, THREAD)
    assert await titles(steward) == []


async def test_a_resume_addressed_to_an_earlier_interrupt_does_nothing(
    steward: Steward, proposed: dict[str, Any]
) -> None:
    await steward.call("add_task", title="背单词")
    latest = await steward.graph.ainvoke(said("删除任务2"), THREAD)
    await steward.graph.ainvoke(Command(resume={proposed["__interrupt__"][0].id: APPROVE.resume}), THREAD)
    assert await titles(steward) == ["复习数据库", "背单词"]
    await steward.graph.ainvoke(Command(resume={latest["__interrupt__"][0].id: APPROVE.resume}), THREAD)
    assert await titles(steward) == ["复习数据库"]


@pytest.mark.usefixtures("proposed")
async def test_a_proposal_can_be_resumed_after_another_request(steward: Steward) -> None:
    assert (await steward.say("明天交软工作业", "c1")).pending
    await steward.graph.ainvoke(APPROVE, THREAD)
    assert await titles(steward) == ["交软工作业"]


@pytest.mark.usefixtures("proposed")
async def test_an_old_proposal_is_shown_afresh_and_the_next_resume_approves(steward: Steward, clock: Clock) -> None:
    clock.advance(hours=25)
    assert (await steward.graph.ainvoke(APPROVE, THREAD))["turn"]["status"] == "needs_approval"
    assert (await steward.graph.ainvoke(APPROVE, THREAD))["turn"]["status"] == "ok"
    assert await titles(steward) == []


@pytest.mark.usefixtures("proposed")
async def test_a_spare_resume_does_not_approve_the_next_proposal(steward: Steward) -> None:
    await steward.call("add_task", title="背单词")
    for _ in range(2):
        await steward.graph.ainvoke(APPROVE, THREAD)
    assert (await steward.say("删除任务2", "c1")).status == "needs_approval"
    assert await titles(steward) == ["背单词"]


async def test_a_resume_with_nothing_waiting_is_rejected_unless_it_is_text(steward: Steward) -> None:
    assert "没有等待" in (await steward.graph.ainvoke(APPROVE, THREAD))["turn"]["reply"]
    await steward.graph.ainvoke(Command(resume="明天交软工作业"), THREAD)
    assert await titles(steward) == ["交软工作业"]


@pytest.mark.usefixtures("proposed")
async def test_input_cannot_carry_a_decision_or_private_state(steward: Steward) -> None:
    message = HumanMessage("谢谢", additional_kwargs={"decision": "approve"})
    state = await steward.graph.ainvoke({"messages": [message], "memory": {}}, THREAD)
    assert state["turn"]["pending"]
    assert await titles(steward) == ["复习数据库"]


async def test_content_may_be_a_list_of_blocks(steward: Steward) -> None:
    await steward.graph.ainvoke(said([{"type": "text", "text": "明天交软工作业"}]), THREAD)
    assert await titles(steward) == ["交软工作业"]


async def test_a_client_may_send_the_history_back(steward: Steward) -> None:
    first = await steward.graph.ainvoke(said("明天交软工作业"), THREAD)
    second = await steward.graph.ainvoke({"messages": [*first["messages"], HumanMessage("你好")]}, THREAD)
    assert [message.type for message in second["messages"]] == ["human", "ai", "human", "ai"]
    assert second["turn"]["calls"] == []


@pytest.mark.parametrize("given", [{}, {"messages": []}, {"messages": [AIMessage("好的")]}, {"messages": [7]}, "好的"])
@pytest.mark.usefixtures("proposed")
async def test_input_with_no_human_message_is_rejected(steward: Steward, given: Any) -> None:
    state = await steward.graph.ainvoke(given, THREAD)
    assert (state["turn"]["status"], bool(state["turn"]["pending"])) == ("rejected", True)
    assert "messages" in state["turn"]["reply"]
    assert {message.type for message in state["messages"]} == {"human", "ai"}


async def test_a_run_with_no_thread_id_is_rejected(steward: Steward) -> None:
    assert "thread_id" in (await steward.graph.ainvoke(said("明天交软工作业")))["turn"]["reply"]
    await steward.graph.with_config(THREAD).ainvoke(said("明天背单词"))
    assert await titles(steward) == ["背单词"]


async def test_every_checkpoint_holds_plain_json_beside_the_messages(steward: Steward) -> None:
    await steward.say(PLAN, "c1")
    async for state in steward.graph.aget_state_history(THREAD):
        private = {name: value for name, value in state.values.items() if name != "messages"}
        assert json.loads(json.dumps(private)) == private
    values = (await steward.graph.aget_state(THREAD)).values
    assert (values["work"], values["answer"]) == (None, None)
