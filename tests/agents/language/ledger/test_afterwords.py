from datetime import datetime

import pytest

from guanjia.agents.language.ledger.requests import AddActivity, AddTransaction
from guanjia.agents.language.requests import Request
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.understanding import understand

NOW = datetime.fromisoformat("2026-10-21T10:00:00+08:00")  # a Wednesday


def read(text: str) -> list[Request]:
    return [request for request in understand(text, Scene(NOW)) if request.kind != "remark"]


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("买了个本子12，明天上课用", "add_transaction"),
        ("理发40，周末好见人", "add_transaction"),
        ("咖啡22，每天一杯续命", "add_transaction"),
        ("买了西装300，下周面试穿", "add_transaction"),
        ("买了电池10块，明天用", "add_transaction"),
        ("打印5块，明天要交的", "add_transaction"),
        ("跑步30分钟，为了下周体测", "add_activity"),
        ("打印12，明天答辩要用，周五交报告", "add_transaction add_task"),
        ("午饭18，明天查一下报名费用", "add_transaction add_task"),
        ("打车30，下午赶着去面试", "add_transaction"),
        ("跑步30分钟，每天坚持", "add_activity"),
        ("午饭18，明天买点吃的", "add_transaction add_task"),
        ("午饭18，每天背单词", "add_transaction add_task"),
        ("夜宵43，不记上回头又忘了", "add_transaction"),
        ("夜宵43，不记了", ""),
        ("帮我记录阅读35分钟", "add_activity"),
        ("路上背了半小时单词", "add_activity"),
        ("学长说他上个月去了趟西安，住宿就花了800", ""),
        ("学姐说考研很费钱，资料就花了800", "unsure"),
        ("室友说她不吃了，我午饭花了15", "add_transaction"),
        ("周五前把那道题啃了 记上", "add_task"),
        ("周五前把100块班费交了", "add_task"),
        ("昨天把100块班费交了", "add_transaction"),
    ],
)
def test_what_is_said_around_a_record(text: str, kinds: str) -> None:
    assert [request.kind for request in read(text)] == kinds.split()


def test_a_bill_still_to_pay_is_no_expense() -> None:
    assert not any(isinstance(request, AddTransaction) for request in read("班费100，明天要交的"))


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("电费交了50，昨天交的", ["昨天"]),
        ("工资800，前天发的", ["前天"]),
        ("跑步30分钟，昨天跑的", ["昨天"]),
        ("话费39，昨天交的，午饭18", ["昨天", ""]),
        ("鞋退了199，上周买的", [""]),
        ("看书30分钟，昨天买的", [""]),
    ],
)
def test_a_day_said_afterwards_dates_only_its_own_deed(text: str, days: list[str]) -> None:
    assert [each.when for each in read(text) if isinstance(each, AddTransaction | AddActivity)] == days


@pytest.mark.parametrize(
    ("text", "amount"), [("外卖32优惠了8块", None), ("外卖32，用了5块红包", None), ("外卖花了32，优惠了8块", "32")]
)
def test_a_price_that_may_be_before_its_discount_is_asked_for(text: str, amount: str | None) -> None:
    assert [each.amount for each in read(text) if isinstance(each, AddTransaction)] == [amount]
