"""Messages, receipts and conversations."""

import pytest
from playwright.async_api import expect
from served import titles

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_task_is_added_shown_with_its_call_and_undone(tab):
    await tab.button("记任务 明天晚上8点交高数作业").click()
    await expect(tab.box).to_be_focused()
    await tab.page.keyboard.press("Enter")
    await expect(tab.answer).to_contain_text("交高数作业 · 10月22日 周四 20:00")
    await tab.button("1 次工具调用").click()
    await tab.page.get_by_text("add_task").click()
    await expect(tab.page.locator(".calls pre")).to_contain_text('"due_date": "2026-10-22"')

    await tab.say("后天还书")
    await tab.button("撤销").first.click()
    await expect(tab.answer).to_contain_text("已撤销")
    await expect(tab.button("撤销")).to_have_count(1)
    assert await titles(tab.api) == ["还书"]


async def test_enter_sends_only_once_the_input_method_has_finished(tab):
    chrome = await tab.page.context.new_cdp_session(tab.page)
    await tab.box.fill("明天交")
    await chrome.send("Input.imeSetComposition", {"text": "zuoye", "selectionStart": 5, "selectionEnd": 5})
    await chrome.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 13})
    await chrome.send("Input.insertText", {"text": "作业"})
    # As Safari reports the key that ended a composition.
    await chrome.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229})
    await tab.box.press("Shift+Enter")
    await expect(tab.box).to_have_value("明天交作业\n")

    await tab.box.press("Enter")
    await expect(tab.answer).to_contain_text("已添加")
    assert await titles(tab.api) == ["交作业"]


async def test_a_message_whose_answer_was_lost_is_sent_again_and_written_once(tab):
    keys = []

    async def lose_the_answer(route):
        keys.append(route.request.headers["idempotency-key"])
        if len(keys) > 1:
            return await route.continue_()
        await route.fetch()
        return await route.abort()

    await tab.page.route("**/chat/stream", lose_the_answer)
    await tab.say("午饭18")

    assert keys == [keys[0]] * 2
    assert (await tab.call("list_transactions"))["total"] == 1
    tab.excuse("ERR_FAILED")


async def test_a_message_that_cannot_be_sent_waits_to_be_tried_again(tab):
    await tab.page.route("**/chat/stream", lambda route: route.abort())
    await tab.box.fill("明天交作业")
    await tab.button("发送").click()
    await expect(tab.page.get_by_role("alert")).to_contain_text("连不上")

    await tab.page.unroute("**/chat/stream")
    await tab.button("重试").click()
    await expect(tab.answer).to_contain_text("已添加")
    assert await titles(tab.api) == ["交作业"]
    tab.excuse("ERR_FAILED")


async def test_conversations_are_kept_apart_and_one_can_be_deleted(tab):
    await tab.say("明天交作业")
    await tab.button("新对话").click()
    await tab.say("午饭18")
    await tab.page.locator(".conversations").get_by_text("明天交作业").click()
    await expect(tab.page.locator(".said")).to_have_text(["明天交作业"])

    await tab.button("删除对话：明天交作业").click()
    await tab.button("删除").click()
    await expect(tab.page.locator(".conversations li")).to_have_text(["午饭18"])
    assert await titles(tab.api) == ["交作业"]


async def test_a_summary_has_bars_and_an_export_is_a_download(tab):
    await tab.say("午饭30，打车10")
    await tab.say("这个月账单")
    await expect(tab.answer.locator(".bars tr")).to_have_text(["餐饮30.00 元75%", "交通10.00 元25%"])

    await tab.say("导出这个月的账单")
    async with tab.page.expect_download() as download:
        await tab.answer.get_by_role("link").click()
    assert "午饭" in (await (await download.value).path()).read_text(encoding="utf-8-sig")


async def test_dictation_is_typed_and_a_reply_is_read_aloud(tab):
    """The browser's recogniser needs a microphone and its maker's servers, so the speech API is stood in for."""
    await tab.page.add_init_script("""
        window.SpeechRecognition = class {
          start() { setTimeout(() => { this.onresult({ results: [[{ transcript: "明天交作业" }]] }); this.onend(); }); }
          abort() {}
        };
        speechSynthesis.speak = ({ lang, text }) => (window.spoken = `${lang} ${text}`);
    """)
    await tab.page.reload()
    await tab.button("语音输入").click()
    await expect(tab.box).to_have_value("明天交作业")
    await tab.button("发送").click()
    await tab.button("朗读").click()
    assert (await tab.page.evaluate("spoken")).startswith("zh-CN 已添加： 交作业")
