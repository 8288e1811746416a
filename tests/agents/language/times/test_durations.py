import pytest

from guanjia.agents.language.times import Duration, durations, find_durations

LENGTHS = {
    "三天": {"days": 3}, "俩礼拜": {"days": 14}, "兩週": {"days": 14}, "半个月": {"days": 15}, "半年": {"months": 6},
    "一个半月": {"months": 1, "days": 15}, "两天半": {"days": 2, "minutes": 720}, "五个工作日": {"workdays": 5},
    "一个半钟头": {"minutes": 90}, "半个钟": {"minutes": 30}, "三刻钟": {"minutes": 45}, "1.5小时": {"minutes": 90},
    "1小时20分": {"minutes": 80}, "两个多小时": {"minutes": 120}, "30 分钟": {"minutes": 30}, "两三天": {"days": 3},
    "45min": {"minutes": 45}, "2h": {"minutes": 120}, "1h30m": {"minutes": 90}, "a week": {"days": 7},
    "half an hour": {"minutes": 30}, "an hour and a half": {"minutes": 90}, "two and a half hours": {"minutes": 150},
    "2 hours and 10 minutes": {"minutes": 130}, "a quarter of an hour": {"minutes": 15}, "3 workdays": {"workdays": 3},
    "a couple of days": {"days": 2}, "twenty-one days": {"days": 21}, "a fortnight": {"days": 14},
}  # fmt: skip
NEAR_MISSES = [
    "第三天", "3月", "每一天", "每隔三天", "2026年", "三年级", "一周年", "上半年", "这两天", "总有一天", "周五天气",
    "考了90分", "8点20分", "最后一个周五", "90年代", "《一百天》", "30秒", "twice a week", "a second try", "3d model",
    "ran 800m",
]  # fmt: skip


@pytest.mark.parametrize(("text", "length"), LENGTHS.items())
def test_reads_a_length(text: str, length: dict[str, int]) -> None:
    assert find_durations(f"花 {text} 学") == [Duration((2, 2 + len(text)), **length)]


@pytest.mark.parametrize("text", NEAR_MISSES)
def test_finds_no_length_in_a_near_miss(text: str) -> None:
    assert find_durations(text) == []


def test_a_weekday_keeps_its_numeral() -> None:
    assert find_durations("周三两小时") == [Duration((2, 5), minutes=120)]


def test_every_rule_has_an_example() -> None:
    assert all(any(rule.search(text, 0) for text in LENGTHS) for rule in durations.rules)
