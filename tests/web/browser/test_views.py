"""The views beside the chat, and the frame around them."""

from functools import partial

import pytest
from playwright.async_api import expect
from served import titles

from guanjia.reminding.delivery import keep_delivering
from guanjia.web.demo import fill

pytestmark = pytest.mark.asyncio(loop_scope="session")

HOSTILE = "<img src=x onerror=alert(1)>"
DRAWN = {
    "chat": ".proposal .node.leaf",
    "today": ".task",
    "calendar": ".fc-event.is-class",
    "plans": ".node.leaf",
    "stats": "canvas[width]",
    "notes": ".note",
}


async def drag(page, source, target):
    start, end = await source.bounding_box(), await target.bounding_box()
    await page.mouse.move(start["x"] + start["width"] / 2, start["y"] + start["height"] / 2)
    await page.mouse.down()
    await page.mouse.move(end["x"] + end["width"] / 2, end["y"] + end["height"] / 2, steps=6)
    await page.mouse.up()


async def test_a_task_is_dragged_and_ticked_on_the_calendar_and_either_can_be_undone(tab):
    page, toast = tab.page, tab.page.locator(".toast")
    await tab.call("add_task", title="交报告", due_date="2026-10-22", due_time="15:00", effort_minutes=90)
    await tab.go("calendar")
    await tab.button("月").click()
    thursday, monday = (page.locator(f'.month .fc-daygrid-day[data-date="2026-10-{day}"]') for day in (22, 26))
    await expect(thursday.locator(".day-load")).to_have_text("1.5h")

    await expect(page.locator(".calendar")).to_have_attribute("aria-busy", "false")
    await drag(page, thursday.locator(".fc-event"), monday)
    await expect(monday.locator(".day-load")).to_have_text("1.5h")
    assert [(task["due_date"], task["due_time"]) for task in await tab.tasks()] == [("2026-10-26", "15:00")]
    await toast.get_by_text("撤销").click()

    await thursday.get_by_label("完成：交报告").click()
    await expect(thursday.locator(".is-done")).to_be_visible()
    assert [(task["due_date"], task["status"]) for task in await tab.tasks()] == [("2026-10-22", "done")]


async def test_the_week_shows_classes_and_repeats_and_a_task_moves_by_keyboard(tab):
    page = tab.page
    await tab.call("add_class", name="线代", weekday=3, first_period=1, last_period=2, location="A101")
    await tab.call("add_task", title="背单词", due_date="2026-10-23", repeat="FREQ=DAILY")
    await tab.call("add_task", title="还书", due_date="2026-10-22")
    await tab.go("calendar")
    await expect(page.locator('[data-date="2026-10-22"] .is-class')).to_have_text("线代A101")
    await expect(page.locator(".is-repeat")).to_have_text(["背单词", "背单词"])

    await tab.button("10月22日 周四").press("Enter")
    await tab.button("还书").press("Enter")
    await page.get_by_label("日期").fill("2026-10-24")
    await page.get_by_label("标题").press("Enter")
    await expect(page.locator('[data-date="2026-10-24"] .is-task')).to_have_text("还书")


async def test_a_toast_does_not_undo_a_later_write_from_elsewhere(tab):
    await tab.go("today")
    await tab.button("新任务").click()
    await tab.page.get_by_label("标题").fill("取快递")
    await tab.button("保存").click()
    await expect(tab.page.locator(".toast")).to_contain_text("已添加")
    await tab.call("add_task", title="别处加的")

    await tab.button("撤销").click()
    await expect(tab.page.locator(".toast")).to_contain_text("没有撤销")
    assert await titles(tab.api) == ["取快递", "别处加的"]


async def test_notes_are_searched_with_the_match_marked_and_edited(tab):
    await tab.call("save_note", title="操作系统", body="😀 死锁有四个条件")
    await tab.call("save_note", title="网络", body="三次握手")
    await tab.go("notes")
    await tab.page.get_by_label("搜索笔记").fill("死锁")
    await expect(tab.page.locator(".note mark")).to_have_text(["死锁"])
    await expect(tab.page.locator(".note h2")).to_have_text(["操作系统"])

    await tab.button("操作系统").click()
    await tab.page.get_by_role("dialog").get_by_label("标题").fill("OS")
    await tab.button("保存").click()
    await expect(tab.page.locator(".note h2")).to_have_text(["OS"])


async def test_markup_stays_text_in_every_view(tab):
    markdown = "![x](http://127.0.0.1/x.png) <script>alert(1)</script>"
    await tab.call("add_task", title=HOSTILE, due_date="2026-10-21")
    await tab.call("add_class", name=HOSTILE, weekday=2, first_period=1, last_period=2, location=HOSTILE)
    await tab.call("add_transaction", amount=5, note=HOSTILE, category="<img src=x>")
    await tab.call("save_note", title=HOSTILE, body=markdown, tags=["<img src=x>"])
    await tab.say("打开笔记1")
    await expect(tab.answer).to_contain_text(markdown)
    await tab.say(f"排个两天的学习计划：\n- {HOSTILE}\n- 队列")
    await expect(tab.card.locator(".leaf-title").first).to_have_text(HOSTILE)
    await tab.say("好的")

    for view in DRAWN:
        await tab.go(view)
        await expect(tab.page.locator(f'nav a[href="#{view}"]')).to_have_attribute("aria-current", "page")
        await expect(tab.page.locator("main .fc" if view == "calendar" else "main")).to_contain_text(HOSTILE)
        await expect(tab.page.locator("main img, main script")).to_have_count(0)


async def test_every_view_draws_the_demo_on_a_phone_from_this_server_alone(site, open_tab):
    await fill(site.house)
    tab = await open_tab("local", viewport={"width": 390, "height": 844}, has_touch=True, color_scheme="dark")
    for view, drawn in DRAWN.items():
        await tab.go(view)
        await expect(tab.page.locator(drawn).first).to_be_visible()
        assert await tab.page.locator("main").evaluate("main => main.scrollWidth") == 390, view

    fetched = await tab.page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert {url.startswith(site.url) for url in fetched} == {True}
    assert [plan["behind"] > 0 for plan in (await tab.call("list_plans"))["plans"]] == [False, True]


async def test_a_plan_for_next_year_fits_a_phone(open_tab):
    tab = await open_tab(viewport={"width": 390, "height": 844}, has_touch=True)
    await tab.say("从1月11日开始，四天学完数据结构的二叉树部分")
    await expect(tab.page.locator(DRAWN["chat"]).first).to_be_visible()
    assert await tab.page.locator(".mindmap").evaluate("map => map.scrollWidth - map.clientWidth") == 0


async def test_the_browser_gives_its_zone_choices_are_kept_and_it_signs_out(open_tab):
    tab = await open_tab(timezone_id="America/New_York")
    assert (await tab.api.get("/me")).json()["timezone"] == "America/New_York"
    await tab.page.locator(".account").click()
    await tab.button("深色").click()
    await tab.button("English").click()

    await tab.page.reload()
    await expect(tab.page.locator(".rail")).to_contain_text("Tue 20 Oct")
    await expect(tab.page.locator("html")).to_have_css("color-scheme", "dark")
    await tab.page.locator(".account").click()
    await tab.button("Sign out alice").click()
    await expect(tab.page.get_by_label("令牌 Token")).to_be_visible()
    tab.excuse("401")


@pytest.fixture
def _prompt_reminders(monkeypatch):
    monkeypatch.setattr("guanjia.web.app.keep_delivering", partial(keep_delivering, seconds=0.2))


@pytest.mark.usefixtures("_prompt_reminders")
async def test_a_reminder_is_a_toast_that_can_finish_its_task(tab, clock):
    await tab.say("20分钟后提醒我关火")
    clock.advance(minutes=20)
    await expect(tab.page.locator(".toast")).to_contain_text("提醒：关火")
    await tab.button("完成").click()
    await expect(tab.page.locator(".rail .task.done")).to_contain_text("关火")


async def test_the_api_documentation_loads(tab, site):
    await tab.page.goto(f"{site.url}/docs")
    await tab.page.locator('h3[data-tag="chat"]').click()
    await tab.page.locator('[data-path="/chat"]').click()
    await expect(tab.page.get_by_text("Idempotency-Key")).to_be_visible()
