from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guanjia.agents.language.lookups import Calculate, GetWeather, SearchWeb, answer_lookup, find_lookups

NOW = datetime.fromisoformat("2026-10-21T10:00+08:00")
PIECES = [
    *"0159.,+-*/()%!?x 一两十百万点亿折的除加再，\n",
    "分之",
    "平均",
    "多少",
    "明天",
    "还有几天",
    "天气",
    "上网搜",
    "of ",
]


def read(text: str, before: object = None) -> list[object]:
    found = find_lookups(text, NOW, before)
    return list(found.lookups) if found else []


@pytest.mark.parametrize(
    ("text", "expressions"),
    [
        ("2加3乘4", ["2+3*4"]),
        ("3加5的和乘以4", ["(3+5)*4"]),
        ("三分之一加四分之一", ["(1/3)+(1/4)"]),
        ("200加10%", ["200*(1+10%)"]),
        ("12乘8再除以4", ["12*8", "ans/4"]),
        ("房租2400三个人分，一人多少", ["2400/3"]),
        ("每人35，4个人多少钱", ["35*4"]),
        ("take 50, add 25, then divide by 5", ["50", "ans+25", "ans/5"]),
        ("脑子不转了 47*23得几", ["47*23"]),
        ("360除以8等于好多", ["360/8"]),
        ("时薪20，一天4小时，干5天能拿多少", ["20*4*5"]),
        ("奶茶18，买三杯多少钱", ["18*3"]),
        ("12.5*8 多少 懒得动脑", ["12.5*8"]),
        ("稿费800，平台抽成10%，到手多少", ["800*(1-10%)"]),
        ("300页10天看完每天多少页", ["300/10"]),
        ("一本书320页，每天看40页，几天看完", ["320/40"]),
        ("平时35分加卷面52分等于多少", ["35+52"]),
        ("锅底60加上菜钱90，三个人摊，一人掏多少", ["(60+90)/3"]),
        ("8加4再加9是多少 懒得想", ["8+4", "ans+9"]),
        ("2+3，4*5", ["2+3", "4*5"]),
    ],
)
def test_spoken_arithmetic_keeps_its_grouping(text: str, expressions: list[str]) -> None:
    assert read(text) == [Calculate(expression=expression) for expression in expressions]


def test_a_bare_chu_keeps_both_readings() -> None:
    assert read("4除100") == read("100除4") == [Calculate(expression="100/4", or_else="4/100")]


@pytest.mark.parametrize(
    "text",
    [
        *("做习题5.3和6-2", "明天算一下学分", "周五查天气预报的论文", "1和3都做完了", "2026-02-30", "提醒我看天气"),
        *("搜索英语", "英语作文还有几天截止", "今天天气真好", "明天下雨", "明天查北京天气", "明天上网查资料", "3-5"),
        *("上网查文献，周五前", "提醒我，查北京天气", "CPU温度多少", "138-1234-5678", "明天上班", "明天交作业，5+3"),
        *(
            "网上查了一下没找到",
            "上网查资料做完了",
            "3点还有多久",
            "珍珠奶茶 15×3",
            "add 3 and 4 to my list",
            "作业：\n1. 计算3+5\n2. 背课文",
        ),
    ],
)
def test_tasks_and_remarks_are_left_alone(text: str) -> None:
    assert find_lookups(text, NOW) is None


@pytest.mark.parametrize(
    "text",
    [
        "每天看20页，一共300页，要多少天",
        "一共300页，看了100页，还要看多少",
        "平均分85，我考了90，高多少",
    ],
)
def test_a_story_of_another_kind_gets_no_wrong_sum(text: str) -> None:
    assert read(text) == []


def test_adding_carries_on_only_after_a_sum() -> None:
    assert read("add 7", Calculate(expression="1+1")) == [Calculate(expression="ans+7")]
    assert read("add 7") == read("再加两天", Calculate(expression="1+1")) == []


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("北京明天天气怎么样", GetWeather(city="北京", when="明天")),
        ("明天去南京要带伞吗", GetWeather(city="南京", when="明天")),
        ("义乌这几天天气如何", GetWeather(city="义乌", days=3)),
        ("明天会下雨吗", GetWeather(when="明天")),
        ("what's the weather in New York tomorrow", GetWeather(city="new york", when="tomorrow")),
        ("百度一下 Python GIL", SearchWeb(query="Python GIL")),
        ("look up rust lifetimes online", SearchWeb(query="rust lifetimes")),
    ],
)
def test_weather_and_web_requests_are_read(text: str, wanted: object) -> None:
    assert read(text) == [wanted]


def test_a_search_that_is_on_the_list_is_about_that_task() -> None:
    assert find_lookups("上网查资料很重要", NOW, titles=["上网查资料"]) is None


@pytest.mark.parametrize("step", ["再乘3", "如果下雨就提醒我带伞"])
def test_a_step_that_needs_the_weather_is_kept_unread(step: str) -> None:
    found = find_lookups(f"查北京明天的气温，{step}", NOW, Calculate(expression="1+1"))
    assert found and (len(found.lookups), found.unread, found.rest) == (1, [step], "")


def test_a_city_alone_answers_the_question() -> None:
    asked = GetWeather(when="明天")
    assert answer_lookup(asked, "我在杭州") == GetWeather(city="杭州", when="明天")
    assert [answer_lookup(asked, text) for text in ("算了", "明天交作业", "看看待办", "2+3")] == [None] * 4


@settings(deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=30))
def test_no_text_makes_it_raise(text: str) -> None:
    find_lookups(text, NOW, Calculate(expression="1+1"))


@pytest.mark.parametrize(
    ("text", "expression"),
    [
        ("一箱水36，6个人分，每人多少", "36/6"),
        ("一件衣服80，一双鞋120，一共多少", "sum(80,120)"),
        ("笔3块一支买4支，本子6块一本买2本，胶带5块，一共多少", "3*4+6*2+5"),
        ("12+30+8 加起来多少", "12+30+8"),
    ],
)
def test_a_story_uses_each_figure_for_what_it_is(text: str, expression: str) -> None:
    assert read(text) == [Calculate(expression=expression)]


@pytest.mark.parametrize(
    "text",
    [
        "衣服200，裤子100打八折，一共多少",
        "360六个人分每人多少，还有50的酒水",
        "苹果5块一斤买了3斤，给了50，找多少",
    ],
)
def test_a_story_with_a_figure_left_over_is_declined_whole(text: str) -> None:
    found = find_lookups(text, NOW)
    assert found
    assert (found.lookups, found.unread, found.rest) == ([], [text], "")


def test_only_figures_of_one_kind_are_added() -> None:
    assert read("租车3天600，4个人分每人多少") == read("饭钱300，优惠了20，4个人分，每人多少") == []
    assert read("24瓶水，6个人分，每人多少") == [Calculate(expression="24/6")]
