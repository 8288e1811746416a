"""What surrounds a request for a plan, or an answer to one: background, reasons, names and comments."""

import pytest
from talk import titles

ASKED = "线代排5天，明天开始"  # Thursday the 22nd to Monday the 26th
ERRAND = "明天还书"


async def last(steward, *texts):
    return [await steward.say(text) for text in texts][-1]


async def planned_days(steward):
    tasks = (await steward.call("list_tasks", limit=200))["tasks"]
    return sorted({int(task["due_date"][-2:]) for task in tasks if task["plan_id"]})


@pytest.mark.parametrize(
    "consent",
    [
        "把刚才的线代计划加入",
        "线性代数那个计划加上吧",
        "确认线代计划",
        "刚刚排的计划保存一下",
        "add the linear algebra plan",
    ],
)
async def test_consent_that_names_the_plan_writes_it(steward, consent):
    await last(steward, ASKED, ERRAND, consent)
    assert await planned_days(steward) == [22, 23, 24, 25, 26]


@pytest.mark.parametrize("text", ["把物理计划加入", "再排一个6天的线代计划", "把刚才的线代作业加入"])
async def test_another_name_is_no_consent(steward, text):
    await last(steward, ASKED, ERRAND, text)
    assert await planned_days(steward) == []
    assert "物理计划" not in await titles(steward)


async def test_naming_a_replaced_plan_shows_it_again(steward):
    turn = await last(steward, ASKED, "高数排3天", "还是加线代计划吧")
    assert (turn.status, "行列式" in turn.reply, await titles(steward)) == ("needs_approval", True, [])


@pytest.mark.parametrize(
    ("answer", "days"),
    [
        ("豁出命了，加上", [22, 23, 24, 25, 26]),
        ("这还差不多，加入", [22, 23, 24, 25, 26]),
        ("得嘞 改成周五开始 直接加吧", [23, 24, 25, 26, 27]),
        ("行，隔一天一学，加吧", [22, 24, 26, 28, 30]),
        ("重点放在矩阵上，加入", []),
        ("加入之前我想再看看", []),
    ],
)
async def test_words_beside_consent(steward, answer, days):
    await last(steward, ASKED, answer)
    assert await planned_days(steward) == days
    assert days or not await titles(steward)


@pytest.mark.parametrize(
    ("texts", "days"),
    [
        ([f"{ASKED}，周六闺蜜约我逛街"], [22, 23, 25, 26, 27]),
        (["线代排五天呗 明天开始 周日我要去划船"], [22, 23, 24, 26, 27]),
        ([f"{ASKED}，周末放过我"], [22, 23, 26, 27, 28]),
        (["24号拍毕业照，其余时间学线代，排5天"], [21, 22, 23, 25, 26]),
        ([f"{ASKED}，每周六要做真题，周六不排"], [22, 23, 25, 26, 27]),
        (["线代排5天，下周一动工"], [26, 27, 28, 29, 30]),
        ([f"{ASKED}，周六考六级"], [22, 23, 25, 26, 27]),
        (["下周复习线代，排5天"], [26, 27, 28, 29, 30]),
        (["线代排5天，周五答辩完就开始"], [24, 25, 26, 27, 28]),
        (["线代排5天，歇两天再开始"], [23, 24, 25, 26, 27]),
        (["线代排5天，我周末一般不学习，明天开始"], [22, 23, 26, 27, 28]),
        (["礼拜六从早忙到晚，以后那天别排学习", ASKED], [22, 23, 25, 26, 27]),
        (["我们鼓手周六从来不学习", ASKED], [22, 23, 24, 25, 26]),
        ([f"{ASKED}，周末正好闲着"], [22, 23, 24, 25, 26]),
        (["线代排5天，周五之后"], [24, 25, 26, 27, 28]),
        ([ASKED, "周六我得去看牙"], [22, 23, 25, 26, 27]),
    ],
)
async def test_talk_of_days_shapes_the_plan_and_adds_no_task(steward, texts, days):
    await last(steward, *texts)
    assert await titles(steward) == []
    await steward.say("好")
    assert await planned_days(steward) == days


@pytest.mark.parametrize(
    "texts",
    [
        [f"{ASKED}，周五交实验报告"],
        [f"{ASKED}，周五做完英语作业"],
        [f"{ASKED}，另外周六去理发"],
        [f"周六去理发，{ASKED}"],
        [ASKED, "周六我要交报告"],
    ],
)
async def test_an_errand_beside_a_plan_is_a_task(steward, texts):
    await last(steward, *texts)
    assert len(await titles(steward)) == 1
    await steward.say("加入计划")
    assert await planned_days(steward) == [22, 23, 24, 25, 26]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("转专业要考高数，安排8天复习", "高等数学"),
        ("计组稀烂，帮我排五天", "没有「稀烂」"),
        ("计网给我整个五天的", "计算机网络"),
        ("病例60例，5天看完，排个计划", "第1–12例"),
        ("力扣100题，每天20道，排一下", "第81–100题"),
    ],
)
async def test_background_talk_hides_no_subject(steward, text, shown):
    turn = await steward.say(text)
    assert (turn.status, shown in turn.reply) == ("needs_approval", True)


@pytest.mark.parametrize("goal", ["高数里的拉普拉斯", "操作系统内核开发", "网络安全"])
async def test_what_may_be_another_course_still_gets_a_question(steward, goal):
    assert (await steward.say(f"{goal}排5天计划")).status == "needs_input"


@pytest.mark.parametrize(("news", "status"), [("小赵周五请假了", "ok"), ("我们周五运动会，请假", "needs_approval")])
async def test_only_the_users_own_leave_repairs_a_plan(steward, news, status):
    assert (await last(steward, ASKED, "好", news)).status == status


async def test_a_refusal_may_run_on_into_its_reason(steward):
    assert (await last(steward, ASKED, "算了吧最近没工夫")).pending is None


@pytest.mark.parametrize("order", ["请在课表里加上", "往课表里添一门", "给我的课表加个"])
async def test_an_order_for_the_timetable_adds_a_class(steward, order):
    await steward.say(f"{order}摄影，每周五14:00-15:50")
    assert [each["name"] for each in (await steward.call("list_classes"))["classes"]] == ["摄影"]
    assert await titles(steward) == []


@pytest.mark.parametrize(
    "texts",
    [
        ["去年栽在线代上了，两道大题全空着，今年给我排5天吧，明天开始"],
        ["周六本来有事，现在取消了，线代排5天，明天开始"],
        ["做仿真要用矩阵，请排5天的线代计划，明天开始"],
        ["我每天最多学9小时，上学期硬撑把身体搞垮了", ASKED],
        ["我每天最多学9小时，晚上还得看店", ASKED],
        ["以后周二别排，我周二要去当家教", ASKED],
    ],
)
async def test_a_tale_or_a_reason_gives_no_terms_and_no_task(steward, texts):
    await last(steward, *texts, "加入，明天我一定早起")
    assert (await planned_days(steward), len(await titles(steward))) == ([22, 23, 24, 25, 26], 112)


@pytest.mark.parametrize(
    "answer", ["算了，我下周要出差，回来再排", "我再想想，明天给你答复", "先不加了，周五问问学长再说"]
)
async def test_putting_the_answer_off_adds_no_task(steward, answer):
    await last(steward, ASKED, answer)
    assert await titles(steward) == []


@pytest.mark.parametrize(
    ("text", "added"), [("周五我要交材料，没空学，计划调一下", 0), ("周五没空学，计划调一下，另外周六交材料", 1)]
)
async def test_an_errand_may_be_the_reason_for_a_repair(steward, text, added):
    await last(steward, ASKED, "好", text, "行，就这么调，周五我要去办事")
    assert (await planned_days(steward), len(await titles(steward))) == ([22, 24, 25, 26, 27], 112 + added)


@pytest.mark.parametrize(("other", "count"), [("明天我要去看牙", 1), ("周日我要去看牙", 2)])
async def test_what_takes_an_occurrences_day_is_no_task(steward, other, count):
    await last(steward, "每周四练琴", f"{other}，把这次练琴改到周五")
    assert len(await titles(steward)) == count


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("计组 明天开始 周日前学完", [22, 23, 24, 25]),
        ("《活着》200页 从明天读到周日", [22, 23, 24, 25]),
        ("线代 3天 隔天", [21, 23, 25]),
        ("排个计划，每项2小时\n- 甲乙\n- 丙丁\n- 戊己", [21, 22, 23]),
        ("周日前学完计组", []),
    ],
)
async def test_terse_requests_and_a_one_word_yes(steward, text, days):
    await last(steward, text, "搞")
    assert await planned_days(steward) == days


@pytest.mark.parametrize(
    ("answer", "is_written"),
    [
        ("每天的量我能接受，加入", True),
        ("加入，我妈知道了肯定高兴", True),
        ("行，这回真学", True),
        ("五天正好，加入", True),
        ("嗯，感觉怪怪的", False),
        ("加入，矩阵得放最前面", False),
        ("每天的量有点吓人，让我再想想", False),
    ],
)
async def test_chatter_beside_an_answer_is_no_task(steward, answer, is_written):
    await last(steward, ASKED, answer)
    assert len(await titles(steward)) == 112 * is_written


@pytest.mark.parametrize(
    ("text", "tasks"),
    [
        ("我习惯说简称，你记一下，大物就是大学物理", []),
        ("9月7号开学，麻烦记一下，后面要用", []),
        ("9月7号开学，明天买教材", ["买教材"]),
        ("每月5号找房东要发票，我脸皮薄，总是不好意思开口", ["找房东要发票"]),
        ("每周五，陪我妈散步", ["陪我妈散步"]),
    ],
)
async def test_chatter_beside_a_habit_or_a_series(steward, text, tasks):
    await steward.say(text)
    assert await titles(steward) == tasks


@pytest.mark.parametrize(
    "text",
    [
        "我室友用了10天，我想快点。线代排5天，明天开始",
        "两份兼职真够呛。线代排5天，明天开始",
        "线代排个计划，从明天开始到下周一完成",
        "五百个单词一天一百，明天开背，排个计划",
    ],
)
async def test_only_the_plans_own_figures_count(steward, text):
    await last(steward, text, "好")
    assert await planned_days(steward) == [22, 23, 24, 25, 26]


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("计划从周五起暂停，下周一恢复", [22, 26, 27, 28, 29]),
        ("I'm off on Friday, not Saturday like I thought, so move the plan around", [22, 24, 25, 26, 27]),
        ("把整个plan推迟3天", [25, 26, 27, 28, 29]),
    ],
)
async def test_a_repair_takes_only_the_days_that_are_meant(steward, text, days):
    await last(steward, ASKED, "好", text, "好")
    assert await planned_days(steward) == days


@pytest.mark.parametrize(("rest", "tasks"), [("我今天加把劲能补回来", []), ("明天买菜", ["买菜"])])
async def test_a_promise_beside_an_undo_is_no_task(steward, rest, tasks):
    await last(steward, ERRAND, f"撤销吧，{rest}")
    assert await titles(steward) == tasks


@pytest.mark.parametrize("text", ["四天学完操作系统的内存管理", "五天复习完操作系统的内存管理，周末不学"])
async def test_a_whole_request_for_another_subject_replaces_the_plan(steward, text):
    turn = await last(steward, "四天学完数据结构的二叉树部分", text, "加入")
    assert "内存管理" in turn.reply and "二叉树" not in turn.reply
