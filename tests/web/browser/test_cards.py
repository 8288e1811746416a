"""Proposals as cards."""

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")

PLAN = "排个三天的学习计划：栈、队列、树、图"
BILL = """微信支付账单明细
交易时间,交易类型,交易对方,商品,收/支,金额(元),支付方式,当前状态,交易单号,商户单号,备注
2026-10-21 08:05:00,商户消费,第一食堂,/,支出,¥18.00,零钱,支付成功,4200001,/,/
2026-10-20 16:40:00,商户消费,书店,/,支出,¥45.50,零钱,支付成功,4200002,/,/
"""
DROP = """text => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "十月.csv"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


async def test_a_plan_is_edited_on_its_map_outlasts_a_reload_and_is_written_as_shown(tab):
    leaves, days = tab.card.locator(".leaf-title"), tab.card.locator(".node.day b")
    await tab.say(PLAN)
    await expect(leaves).to_have_text(["栈", "队列", "树", "图"])
    await tab.button("去掉 队列").click()
    await expect(leaves).to_have_text(["栈", "树", "图"])
    await tab.button("树").click()
    await tab.page.get_by_label("标题").fill("二叉树")
    await tab.page.keyboard.press("Enter")
    await expect(leaves).to_have_text(["栈", "二叉树", "图"])
    await tab.button("10月22日 周四 不学").click()
    await expect(tab.button("恢复 10月22日 周四")).to_be_visible()

    await tab.page.reload()
    await expect(leaves).to_have_text(["栈", "二叉树", "图"])
    await expect(days).to_have_text(["10月21日 周三", "10月23日 周五", "10月24日 周六"])
    assert await tab.tasks() == []

    await tab.button("加入待办").click()
    await expect(tab.answer).to_contain_text("已加入计划")
    await expect(tab.card).to_have_count(0)
    written = [(task["title"], task["due_date"]) for task in await tab.tasks()]
    assert written == [("栈", "2026-10-21"), ("二叉树", "2026-10-23"), ("图", "2026-10-24")]


async def test_a_click_on_a_card_that_was_settled_elsewhere_writes_nothing(tab):
    await tab.say(PLAN)
    conversation = (await tab.api.get("/conversations")).json()["conversations"][0]["id"]
    await tab.api.post("/chat", json={"conversation_id": conversation, "message": "算了"})

    await tab.button("加入待办").click()
    await expect(tab.page.locator(".toast")).to_contain_text("已经处理过")
    await expect(tab.card).to_have_count(0)
    assert await tab.tasks() == []
    tab.excuse("409")


async def test_what_is_typed_in_a_note_is_saved_by_a_click_or_by_a_message(tab):
    await tab.say("笔记：死锁有四个必要条件")
    await tab.card.get_by_label("标题").fill("死锁")
    await tab.card.get_by_label("标签").fill("期末，OS")
    await tab.button("保存").click()
    await expect(tab.card).to_have_count(0)

    await tab.say("笔记：快排最坏是平方级")
    await tab.card.get_by_label("标题").fill("快速排序")
    await tab.say("保存")

    notes = (await tab.call("list_notes"))["notes"]
    assert {note["title"]: note["tags"] for note in notes} == {"死锁": ["期末", "OS"], "快速排序": []}


async def test_a_dropped_bill_is_previewed_with_its_merge_which_can_be_refused(tab):
    await tab.say("午饭18")
    await tab.go("today")
    await tab.page.evaluate(DROP, BILL)
    await expect(tab.card.locator(".merges")).to_contain_text("午饭 ↔ 第一食堂")
    await expect(tab.card.locator("tr")).to_contain_text(["书店"])

    await tab.button("不是同一笔").click()
    await expect(tab.card.locator("tr")).to_have_count(2)
    assert (await tab.call("list_transactions"))["total"] == 1
    await tab.button("导入").click()
    await expect(tab.answer).to_contain_text("导入 2 笔")
    assert (await tab.call("monthly_summary"))["expense"] == "81.50"


async def test_a_picked_file_can_be_declined(tab):
    async with tab.page.expect_file_chooser() as chooser:
        await tab.button("导入文件").click()
    await (await chooser.value).set_files({"name": "账.csv", "mimeType": "text/csv", "buffer": BILL.encode()})
    await tab.button("算了").click()
    await expect(tab.page.locator(".turns .said")).to_have_text(["账.csv", "不要了"])
    assert (await tab.call("list_transactions"))["total"] == 0


async def test_a_plan_that_is_behind_is_repaired_from_its_before_and_after(tab, clock):
    await tab.say("排个三天的学习计划：栈、队列、树")
    await tab.say("好的")
    clock.advance(days=1)
    await tab.page.reload()
    await tab.go("plans")
    await expect(tab.page.locator(".plan")).to_contain_text("落后 1 项")

    await tab.button("重新排一下").click()
    await expect(tab.card.locator("tbody tr").first.locator("td")).to_have_text(
        ["栈", "10月21日 周三", "10月22日 周四"]
    )
    await tab.button("就这样调整").click()
    await expect(tab.card).to_have_count(0)
    assert (await tab.call("list_plans"))["plans"][0]["behind"] == 0
