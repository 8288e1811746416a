"""Notes through whole conversations."""

from typing import Any

import pytest

from guanjia import Steward, Turn


async def notes(steward: Steward) -> list[dict[str, Any]]:
    return sorted((await steward.call("list_notes"))["notes"], key=lambda note: note["id"])


async def talk(steward: Steward, *texts: str) -> Turn:
    return [await steward.say(text) for text in texts][-1]


async def test_a_draft_is_changed_by_sentence_and_stored_with_its_message(steward: Steward) -> None:
    first = await steward.say("记个笔记：死锁的条件有互斥，循环等待", request_id="m1")
    turn = await talk(steward, "日期改成昨天，加个标签考研", "再补充一句：还有不可剥夺")
    assert first.pending and turn.pending and (turn.pending.id, turn.pending.revision) == (first.pending.id, 3)
    assert "10月20日 周二" in turn.reply and not await notes(steward)
    await steward.say("标题改成死锁，保存")
    (note,) = await notes(steward)
    assert (note["title"], note["body"]) == ("死锁", "死锁的条件有互斥，循环等待\n还有不可剥夺")
    assert (note["date"], note["domain"], note["topic"], note["tags"]) == ("2026-10-20", "计算机", "操作系统", ["考研"])
    assert [(source["kind"], source["turn"]) for source in note["sources"]] == [("message", "m1")]
    await steward.say("撤销")
    assert not await notes(steward)


async def test_closing_hashtags_are_tags_and_no_part_of_the_title(steward: Steward) -> None:
    await talk(steward, "记个笔记：死锁有四个必要条件 #期末 #OS", "保存")
    (note,) = await notes(steward)
    assert (note["title"], note["tags"]) == ("死锁有四个必要条件", ["期末", "OS"])


@pytest.mark.parametrize(
    "answer", ["保存，内容里少了一个条件", "存吧，标题用英文", "先别存，我还要改", "晚点存", "save it but shorter"]
)
async def test_a_draft_waits_while_a_wish_about_it_is_unread(steward: Steward, answer: str) -> None:
    turn = await talk(steward, "记个笔记：死锁的条件有互斥", answer)
    assert turn.status == "needs_approval"
    assert not await notes(steward) and not (await steward.call("list_tasks"))["tasks"]


@pytest.mark.parametrize("bad", [{"date": "2026-02-30"}, {"title": " "}, {"sources": []}, {"tags": "a"}, {"body": ""}])
async def test_a_page_edits_the_card_and_a_bad_edit_loses_nothing(steward: Steward, bad: dict[str, Any]) -> None:
    pending = (await steward.say("note: heaps are complete trees")).pending
    assert pending
    assert (await steward.decide(pending.id, 1, "edit", changes=bad)).status == "rejected"
    changes = {"title": "Heaps", "date": "2026-10-01", "tags": ["exam"], "domain": ""}
    assert (await steward.decide(pending.id, 1, "approve", changes=changes)).status == "ok"
    (note,) = await notes(steward)
    assert {name: note[name] for name in changes} == changes | {"domain": None}


async def test_a_notes_body_answers_no_proposal(steward: Steward) -> None:
    await steward.call("add_task", title="买书")
    await talk(steward, "删除任务1", "记个笔记：握手是请求，确认，再确认", "记一下：栈是后进先出的", "保存这条笔记")
    assert [note["body"] for note in await notes(steward)] == ["栈是后进先出的"]
    assert (await steward.call("list_tasks"))["total"] == 1


async def test_a_missing_body_is_asked_for_and_a_draft_can_be_dropped(steward: Steward) -> None:
    assert (await steward.say("记个笔记")).status == "needs_input"
    assert (await steward.say("明天要交100班费是一个任务")).status == "needs_approval"
    turn = await steward.say("这条笔记不要了")
    assert (turn.status, turn.pending, await notes(steward)) == ("ok", None, [])


async def test_places_and_pronouns_follow_the_list_and_changes_wait(steward: Steward) -> None:
    for title in ("甲", "乙", "丙"):
        await steward.call("save_note", title=title, body=f"{title}的排序心得")
    assert "甲的排序心得" in (await talk(steward, "我的笔记", "第二条", "第三条")).reply
    assert (await steward.say("给它加个标签算法")).status == "needs_approval"
    await steward.say("确认")
    assert (await steward.say("删掉关于排序的笔记")).status == "needs_input"
    assert "乙" in (await steward.say("乙")).reply and len(await notes(steward)) == 3
    await steward.say("确认删除这条笔记")
    assert [(note["title"], note["tags"]) for note in await notes(steward)] == [("甲", ["算法"]), ("丙", [])]


async def test_a_note_changed_meanwhile_is_shown_afresh(steward: Steward) -> None:
    await steward.call("save_note", title="甲", body="一")
    await steward.say("笔记1补充：三")
    await steward.call("update_note", note_id=1, body="一\n二")
    assert (await steward.say("确认")).status == "needs_approval"
    await steward.say("确认")
    assert (await notes(steward))[0]["body"] == "一\n二\n三"


async def test_lists_page_and_near_matches_are_named_as_such(steward: Steward) -> None:
    for number in range(21):
        await steward.call("save_note", title=f"第{number}篇", body="死锁的四个必要条件" if number == 0 else "其他")
    assert "第0篇" not in (await steward.say("看看笔记")).reply
    assert "第0篇" in (await steward.say("下一页")).reply
    reply = (await steward.say("搜索笔记：死锁条件")).reply
    assert "相近" in reply and "第0篇" in reply
    assert "四个必要条件" in (await steward.say("根据我的笔记，死锁有哪些条件？")).reply


async def test_a_card_draws_on_the_period_and_topic_and_links_them(steward: Steward) -> None:
    for title in ("高数第三章习题", "洗衣服"):
        await steward.call("complete_task", task_id=(await steward.call("add_task", title=title))["id"])
    for minutes, day in ((40, "2026-10-19"), (25, "2026-10-20"), (99, "2026-10-12")):
        await steward.call("add_activity", minutes=minutes, subject="高等数学", date=day)
    await steward.call("save_note", title="洛必达", body="高数里只用于未定式")
    await talk(steward, "把这周学的高数整理成知识卡片", "保存")
    card = (await notes(steward))[-1]
    assert all(fact in card["body"] for fact in ("第三章习题", "65 分钟", "未定式")) and "洗衣服" not in card["body"]
    linked = {(source["kind"], source["id"]) for source in card["sources"]}
    assert linked == {("message", None), ("task", 1), ("activity", 1), ("activity", 2), ("note", 1)}
    turn = await steward.say("总结一下上个月的化学，整理成知识卡片")
    assert (turn.status, turn.pending) == ("needs_input", None)
