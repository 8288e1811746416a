import pytest

from guanjia.agents.language.times import Repeat, find_repeats, repeats
from guanjia.agents.language.times.scanner import scan

WORKWEEK = "WEEKLY;BYDAY=MO,TU,WE,TH,FR"
# rule: (its examples and what they mean, a near miss)
CASES = {
    "every_unit": (
        {"每天": "DAILY", "每两周": "WEEKLY;INTERVAL=2", "隔天": "DAILY;INTERVAL=2", "每隔一天": "DAILY;INTERVAL=2",
         "每隔三天": "DAILY;INTERVAL=3", "每季度": "MONTHLY;INTERVAL=3", "每年": "YEARLY"},
        "每日一题",
    ),
    "every_day": ({"天天": "DAILY", "每晚": "DAILY"}, "明天天气"),
    "every_half": ({"每半个月": "DAILY;INTERVAL=15", "每半年": "MONTHLY;INTERVAL=6"}, "每半页"),
    "once_in": ({"两周一次": "WEEKLY;INTERVAL=2"}, "第两周一次"),
    "every_weekday": (
        {"每周四": "WEEKLY;BYDAY=TH", "每周一三五": "WEEKLY;BYDAY=MO,WE,FR", "每个礼拜天": "WEEKLY;BYDAY=SU",
         "每周一到周五": WORKWEEK, "隔周周三": "WEEKLY;INTERVAL=2;BYDAY=WE", "每周六至周一": "WEEKLY;BYDAY=MO,SA,SU"},
        "每周三次",
    ),
    "odd_or_even_weeks_on_any_day": ({"双周": "WEEKLY;INTERVAL=2"}, "双周报"),
    "alternate_weekdays": ({"一三五": "WEEKLY;BYDAY=MO,WE,FR"}, "第一三五章"),
    "weekdays_every_week": ({"mon wed fri every week": "WEEKLY;BYDAY=MO,WE,FR"}, "monday next week"),
    "daily_on_weekdays": ({"周一至周五每天": WORKWEEK}, "周一至周五"),
    "every_weekend": ({"每个周末": "WEEKLY;BYDAY=SA,SU"}, "这个周末"),
    "every_workday": ({"每个工作日": WORKWEEK}, "三个工作日"),
    "monthly_on_days": ({"每月31号": "MONTHLY;BYMONTHDAY=31", "每月1号和15号": "MONTHLY;BYMONTHDAY=1,15"}, "每月32号"),
    "monthly_at_edge": (
        {"每月最后一天": "MONTHLY;BYMONTHDAY=-1", "每月月底": "MONTHLY;BYMONTHDAY=-1",
         "每月初": "MONTHLY;BYMONTHDAY=1"},
        "每月中午",
    ),
    "monthly_on_weekday": ({"每个月第一个周一": "MONTHLY;BYDAY=1MO"}, "每月第六个周一"),
    "yearly_on_day": ({"每年3月5日": "YEARLY;BYMONTH=3;BYMONTHDAY=5"}, "每年2月30日"),
    "every_unit_in_english": ({"every other week": "WEEKLY;INTERVAL=2", "once a month": "MONTHLY"}, "every other page"),
    "odd_or_even_weeks": (
        {"单周周三": "WEEKLY;INTERVAL=2;BYDAY=WE", "每逢双周的周一和周四": "WEEKLY;INTERVAL=2;BYDAY=MO,TH"}, "清单周三",
    ),
    "monthly_on_workday": ({"每月最后一个工作日": "MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1"}, "下月第一个工作日"),
    "alternate_weeks_in_english": (
        {"alternate fridays": "WEEKLY;INTERVAL=2;BYDAY=FR", "tuesdays in odd weeks": "WEEKLY;INTERVAL=2;BYDAY=TU"},
        "an odd friday",
    ),
    "monthly_on_workday_in_english": (
        {"the first workday of every month": "MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=1"}, "the first workday of may",
    ),
    "slashed_weekdays": ({"mon/wed/fri": "WEEKLY;BYDAY=MO,WE,FR"}, "sat/sun"),
    "how_often": ({"daily": "DAILY", "biweekly": "WEEKLY;INTERVAL=2", "annually": "YEARLY"}, "write weekly report"),
    "every_weekday_in_english": (
        {"every monday and wednesday": "WEEKLY;BYDAY=MO,WE", "on fridays": "WEEKLY;BYDAY=FR",
         "every mon-fri": WORKWEEK},
        "on friday",
    ),
    "weekdays_or_weekends": ({"on weekdays": WORKWEEK, "every weekend": "WEEKLY;BYDAY=SA,SU"}, "on the weekend"),
    "every_workday_in_english": ({"every business day": WORKWEEK}, "next business day"),
    "monthly_on_days_in_english": (
        {"monthly on the 1st": "MONTHLY;BYMONTHDAY=1", "the last day of every month": "MONTHLY;BYMONTHDAY=-1"},
        "the 1st of next month",
    ),
    "monthly_on_weekday_in_english": ({"last friday of each month": "MONTHLY;BYDAY=-1FR"}, "last friday of the month"),
    "yearly_on_day_in_english": ({"every year on march 5": "YEARLY;BYMONTH=3;BYMONTHDAY=5"}, "on march 5"),
}  # fmt: skip


def rules_matching(text: str) -> set[str]:
    return {rule.name for rule, _, _ in scan(repeats.rules, text)}


def test_every_rule_has_a_case_and_a_name_of_its_own() -> None:
    assert sorted(rule.name for rule in repeats.rules) == sorted(CASES)


@pytest.mark.parametrize("name", CASES)
def test_a_rule_reads_its_examples(name: str) -> None:
    for text, rule in CASES[name][0].items():
        assert rules_matching(text) == {name}
        assert find_repeats(text) == [Repeat((0, len(text)), f"FREQ={rule}", workdays="workday" in name)]


@pytest.mark.parametrize("name", CASES)
def test_a_rule_leaves_its_near_miss(name: str) -> None:
    assert name not in rules_matching(CASES[name][1])


@pytest.mark.parametrize("text", ["每周五三点", "每周五8:00", "每週五六級聽力"])
def test_a_weekday_list_stops_at_the_next_word(text: str) -> None:
    assert find_repeats(text) == [Repeat((0, 3), "FREQ=WEEKLY;BYDAY=FR")]
