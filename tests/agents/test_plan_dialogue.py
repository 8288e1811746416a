"""Conversations about plans, waiting and stored, judged by what was stored."""

import pytest
from talk import titles

TREES = "四天学完二叉树"
OUTLINE = "帮我排个三天的计划\n第一章 绪论\n1.1 稀缺\n1.2 选择\n第二章 供求\n2.1 需求\n2.2 弹性\n第三章 市场\n3.1 竞争"


async def last(steward, *texts):
    return [await steward.say(text) for text in texts][-1]


@pytest.mark.parametrize(
    ("asked", "change", "gone", "kept"),
    [
        (TREES, "线索二叉树我已经会了，去掉吧", "线索二叉树", "哈夫曼"),
        (TREES, "哈夫曼树太简单了，删掉吧", "哈夫曼", "线索"),
        (TREES, "去掉哈夫曼树", "哈夫曼", "线索"),
        (TREES, "把哈夫曼树和线索二叉树去掉，改成三天", "哈夫曼", "遍历"),
        (OUTLINE, "第一章跳过", "稀缺", "弹性"),
        ("十天学完线代", "行列式不用了", "行列式的性质", "二次型"),
        ("十天学完线代", "二次型不考", "正定", "行列式"),
        ("五天学完传输层", "删掉UDP", "UDP", "TCP"),
        ("十天学完高数", "只学极限和导数", "级数", "极限"),
        ("三天学完死锁", "skip the banker's algorithm", "银行家", "死锁"),
        ("八天看完马原第1到8章", "第三章不考", "第3章", "第4章"),
        ("十天背完1500个单词", "改成2000个", "第1–150个", "2000个单词"),
        (TREES, "换成概率论吧", "二叉树", "假设检验"),
    ],
)
async def test_a_waiting_plan_changes_its_content(steward, asked, change, gone, kept):
    turn = await last(steward, asked, change)
    assert (turn.status, await titles(steward), "没找到" in turn.reply) == ("needs_approval", [], False)
    await steward.say("好")
    stored = "\n".join(await titles(steward))
    assert (gone in stored, kept in stored) == (False, True)


async def test_consent_can_leave_a_part_out(steward):
    assert (await last(steward, "五天学完传输层", "加入，但是UDP不用看")).status == "ok"
    assert await titles(steward)
    assert "UDP" not in "".join(await titles(steward))


@pytest.mark.parametrize(
    ("asked", "gone", "kept"),
    [
        ("五天学完操作系统，除了文件管理", "文件管理", "内存管理"),
        ("五天学完操作系统除了文件管理", "文件管理", "内存管理"),
        ("一周看完300页，我已经看到第80页了", "第1–", "第81–"),
    ],
)
async def test_a_request_can_leave_a_part_out(steward, asked, gone, kept):
    turn = await steward.say(asked)
    assert (turn.status, gone in turn.reply, kept in turn.reply) == ("needs_approval", False, True)


@pytest.mark.parametrize("change", ["去掉红黑树", "加入，但是红黑树不用看", "加入，去掉哈夫曼树和红黑树"])
async def test_a_part_that_matches_nothing_is_named_and_nothing_is_written(steward, change):
    turn = await last(steward, TREES, change)
    assert (turn.status, "没找到「红黑树」" in turn.reply, await titles(steward)) == ("needs_approval", True, [])


async def test_a_stored_task_can_still_be_deleted_while_a_plan_waits(steward):
    await steward.call("add_task", title="英语作文")
    assert (await last(steward, TREES, "删掉英语作文")).pending.kind == "delete"


@pytest.mark.parametrize("refusal", ["不要了", "删掉吧", "这个计划不要了", "算了，太多了", "我不想学了，删掉吧"])
async def test_a_refusal_still_drops_the_whole_plan(steward, refusal):
    assert (await last(steward, TREES, refusal)).pending is None


@pytest.mark.parametrize(
    "words",
    ["把弹性放到最后", "make it shorter", "第一天太多了", "有点多", "再加一个 3.3 垄断", "加入，再加一个 3.3 垄断"],
)
async def test_other_words_about_a_plan_never_become_a_task(steward, words):
    turn = await last(steward, OUTLINE, words)
    assert (turn.status, await titles(steward)) == ("needs_approval", [])
    assert "改成6天" in turn.reply or "make it 6 days" in turn.reply
    await steward.say("好")
    assert len(await titles(steward)) == 5


@pytest.mark.parametrize("words", ["换成量子力学吧", "改成2000个", "二叉树不学了"])
async def test_a_change_that_cannot_be_made_keeps_the_plan_waiting(steward, words):
    turn = await last(steward, TREES, words)
    assert (turn.pending.kind, await titles(steward)) == ("plan", [])


async def test_illness_is_a_day_away(steward):
    turn = await last(steward, TREES, "后天发烧了要去医院")
    assert ("跳过：10月23日" in turn.reply, await titles(steward)) == (True, [])


@pytest.mark.parametrize(
    ("answer", "left", "status"),
    [
        ("我想取消刚才的删除", ["交报告"], "ok"),
        ("撤销刚才那个", ["交报告"], "needs_input"),
        ("撤销上一步", [], "ok"),
        ("2", [], "ok"),
    ],
)
async def test_undo_beside_a_deletion_reverts_a_write_only_when_that_is_plain(steward, answer, left, status):
    turn = await last(steward, "明天交报告", "删除任务1", "撤销", answer)
    assert (turn.status, await titles(steward)) == (status, left)


async def test_no_change_needed_is_no_refusal(steward):
    await last(steward, TREES, "好的，不用改了")
    assert await titles(steward)


@pytest.mark.parametrize("refusal", ["二叉树计划不要了", "算了，二叉树不学了"])
async def test_a_waiting_plan_is_dropped_by_its_name(steward, refusal):
    assert (await last(steward, TREES, refusal)).pending is None


async def two_plans(steward):
    await last(steward, "三天学完死锁", "加入", "十天学完线代", "加入")


async def plans(steward):
    return (await steward.call("list_plans"))["plans"]


@pytest.mark.parametrize(
    ("texts", "left"),
    [
        (["删除死锁计划"], ["线性代数"]),
        (["把操作系统的计划删了"], ["线性代数"]),
        (["线代计划不要了"], ["操作系统：死锁"]),
        (["把计划删了", "2"], ["操作系统：死锁"]),
        (["把计划删了", "死锁那个"], ["线性代数"]),
        (["把计划删了", "死锁的计划"], ["线性代数"]),
        (["删除所有计划"], []),
    ],
)
async def test_a_stored_plan_is_deleted_whole(steward, texts, left):
    await two_plans(steward)
    await last(steward, *texts, "确认")
    assert [plan["title"] for plan in await plans(steward)] == left


async def test_a_stored_plan_moves_whole(steward):
    await two_plans(steward)
    await last(steward, "死锁计划推迟一天", "确认")
    days = [(plan["first_day"], plan["last_day"]) for plan in await plans(steward)]
    assert days == [("2026-10-22", "2026-10-24"), ("2026-10-21", "2026-10-30")]


async def test_a_list_of_a_plan_shows_its_progress(steward):
    await two_plans(steward)
    reply = (await last(steward, "完成任务1", "死锁的计划还剩多少")).reply
    assert ("1/8" in reply, "银行家" in reply, "线性代数" in reply) == (True, True, False)


@pytest.mark.parametrize("count", ["8章", "8"])
async def test_with_no_outline_a_chapter_count_will_do(steward, count):
    turn = await last(steward, "四天学完微观经济学", "我没有大纲")
    assert (turn.status, "几章" in turn.reply) == ("needs_input", True)
    assert "微观经济学 第7–8章" in (await steward.say(count)).reply


async def test_an_unnamed_outline_is_titled_by_its_headings(steward):
    assert "- 绪论、供求、市场\n" in (await steward.say(OUTLINE)).reply


async def test_a_row_that_would_not_differ_says_so(steward):
    await steward.call("add_task", title="交报告", priority="高")
    await steward.call("add_task", title="背单词")
    assert "交报告 · 不变" in (await steward.say("把所有任务改成高优先级")).reply


async def test_no_other_finder_takes_a_topic(steward):
    await last(steward, "make a 4 day plan\nClasses\nInheritance\nTesting\nScheduling", "yes")
    assert await titles(steward) == ["Classes", "Inheritance", "Testing", "Scheduling"]


@pytest.mark.parametrize(("answer", "is_alternate"), [("隔一天", True), ("不管它", False)])
async def test_terms_that_cannot_be_read_are_asked_about(steward, answer, is_alternate):
    asked = await steward.say("排个4天的二叉树计划，只排单号")
    shown = await steward.say(answer)
    assert (asked.status, shown.status, "隔一天学一次" in shown.reply) == (
        "needs_input",
        "needs_approval",
        is_alternate,
    )


async def test_a_yes_with_unread_terms_asks_and_writes_nothing(steward):
    asked = await last(steward, TREES, "好的，只排单号")
    assert (asked.status, await titles(steward)) == ("needs_input", [])
    assert "隔一天学一次" in (await steward.say("隔一天")).reply
    assert (await steward.say("好")).status == "ok" and await titles(steward)


async def test_a_bare_day_moves_the_start(steward):
    assert "第1天 · 11月9日" in (await last(steward, TREES, "还是11月9号吧")).reply
