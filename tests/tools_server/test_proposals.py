import asyncio
from typing import Any

import pytest

from guanjia.core.operations import Json

from .harness import Client, op, plan


@pytest.fixture
def chat(client: Client) -> Client:
    return client.but(conversation="c1")


async def propose(chat: Client, summary: str, **more: Any) -> Json:
    return await chat.apply(propose={"kind": "plan", "summary": summary, "operations": [plan("a")], **more})


def consent(applied: Json) -> Json:
    return {"id": applied["proposal"]["id"], "revision": applied["proposal"]["revision"]}


async def test_a_proposal_waits_in_its_conversation_and_writes_nothing(chat: Client) -> None:
    proposal = (await propose(chat, "四天", source={"days": [1, None]}))["proposal"]
    assert (proposal["status"], proposal["revision"], proposal["source"]) == ("waiting", 1, {"days": [1, None]})
    assert (await chat.recalled())["proposal"] == proposal
    assert (await chat.but(conversation="c2").recalled())["proposal"] is None
    assert (await chat.tasks(), (await chat.call("list_history"))["total"]) == ([], 0)


async def test_of_two_approvals_only_one_writes(chat: Client) -> None:
    given = consent(await propose(chat, "四天"))
    results = await asyncio.gather(
        *(chat.asking(id_).raw("apply", operations=[plan("a")], consume=given) for id_ in "xy")
    )
    assert sorted(result.isError for result in results) == [False, True]
    assert await chat.titles() == ["a"]
    assert (await chat.recalled())["proposal"] is None
    assert (await chat.refused("apply", drop=given["id"]))["code"] == "stale_proposal"


async def test_a_refused_write_leaves_the_proposal_waiting(chat: Client) -> None:
    given = consent(await propose(chat, "四天"))
    await chat.refused("apply", operations=[op("delete_task", task_id=9)], consume=given)
    assert (await chat.apply(plan("a"), consume=given))["consumed"] == given["id"]


async def test_consent_counts_only_for_the_latest_revision_in_its_own_conversation(chat: Client) -> None:
    old = consent(await propose(chat, "四天"))
    revised = await propose(chat, "五天", revises=old["id"])
    assert (consent(revised), revised["replaced"]) == (old | {"revision": 2}, None)
    attempts = [(chat, old), (chat.but(conversation="c2"), consent(revised)), (chat.but(user="x"), consent(revised))]
    for caller, given in attempts:
        assert (await caller.refused("apply", consume=given))["code"] == "stale_proposal"


async def test_a_replaced_proposal_can_be_called_back(chat: Client) -> None:
    first = await propose(chat, "first")
    second = await propose(chat, "second")
    assert second["replaced"] == first["proposal"] | {"status": "replaced"}
    assert (await chat.refused("apply", consume=consent(first)))["code"] == "stale_proposal"
    await propose(chat, "third")
    back = await propose(chat.but(now="2026-10-27T10:00+08:00"), "first", revises=first["proposal"]["id"])
    assert back["proposal"] == first["proposal"] | {"revision": 2, "shown_at": "2026-10-27T10:00:00+08:00"}
    recalled = await chat.recalled()
    assert (recalled["proposal"]["summary"], recalled["replaced"]["summary"]) == ("first", "third")


async def test_a_dropped_proposal_is_gone(chat: Client) -> None:
    given = consent(await propose(chat, "四天"))
    await chat.apply(drop=given["id"])
    recalled = await chat.recalled()
    assert (recalled["proposal"], recalled["replaced"]) == (None, None)
    assert (await chat.refused("apply", consume=given))["code"] == "stale_proposal"


async def test_what_could_not_be_written_is_not_proposed(chat: Client) -> None:
    draft = {"kind": "plan", "summary": "", "operations": [plan("长" * 201)]}
    assert (await chat.refused("apply", propose=draft))["code"] == "bad_arguments"
