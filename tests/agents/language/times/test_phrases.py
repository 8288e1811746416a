"""Whole expressions. Today is Wednesday 2026-10-21, at 10:00."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

import pytest

from guanjia.agents.language.times import find_times

Read = Callable[..., str]

DAYS = {
    "明儿个": "10-22", "周3": "10-21", "周一": "10-26", "这周一": "10-19", "上上周日": "10-11", "下周的周五": "10-30",
    "禮拜四": "10-22", "１１月６日": "11-06", "3 月 5 日": "2027-03-05", "二〇二六年十一月五日": "11-05",
    "下个月8号": "11-08", "下月15交房租": "11-15", "31号": "10-31", "2月29日": "2028-02-29", "月中": "11-15",
    "明年2月底": "2027-02-28", "年底": "12-31", "本季度末": "12-31", "下月最后一个工作日": "11-30",
    "12月倒数第二天": "12-30", "11月第二周的周三": "11-11", "看一下周五的课": "10-23", "下周一下午": "10-26",
    "下周一起去吃饭": "10-26..11-01", "下周天气": "10-26..11-01", "今年前三个月": "01-01..03-31",
    "11月6日（周五）": "11-06", "10月16日 周五": "10-16", "明天周四": "10-22", "Friday the 13th": "11-13",
    "Mon 14th": "12-14", "5 March 2028": "2028-03-05", "the twenty-first of May": "2027-05-21",
    "October, 30th": "10-30", "Tuesday of next week": "10-27", "Thursday evening next week": "10-29",
    "this coming Wednesday": "10-28", "this past Friday": "10-16", "last Friday of the month": "10-30",
    "Sat, 17 Aug 2013": "2013-08-17", "11/6/26": "11-06", "26.11.6截止": "11-06", "mid-November": "11-11..11-20",
    "明天（10月22日）": "10-22", "December the 15": "12-15",
}  # fmt: skip
OFFSETS = {
    "三个工作日后": "10-26", "5日内": "10-21..10-26", "5日前": "11-05", "3天前": "10-18", "一个半月后": "12-06",
    "两三天后": "10-24", "半小时后": "10-21 10:30", "20小时后": "10-22 06:00", "2小时内": "10-21 12:00",
    "两周后的周五": "11-06", "3天后下午3点": "10-24 15:00", "过去两小时": "10-21 08:00-10:00",
    "in two weeks on Friday": "11-06", "in an hour and a half": "10-21 11:30", "two days before Christmas": "12-23",
    "the Monday after Thanksgiving": "11-30", "in 3 business days": "10-26", "a month from now": "11-21",
}  # fmt: skip
CLOCKS = {
    "八点零五": "10-22 08:05", "10点": "10-21 10:00", "6点": "10-21 18:00", "早上6点": "10-22 06:00",
    "06:30": "10-22 06:30", "中午1点": "10-21 13:00", "十点差一刻": "10-22 09:45", "15时30分": "10-21 15:30",
    "睡前十点半": "10-21 22:30",
    "今晚12点": "10-21 23:59", "周五24:00": "10-23 23:59", "今晚1点": "10-22 01:00", "晚上12点半": "10-22 00:30",
    "明天凌晨12点": "10-22 00:00", "周二十点": "10-27 10:00", "明天8点20个单词": "10-22 08:00",
    "一点开会": "10-21 13:00", "每晚10点": "10-21 22:00", "每天早上7点": "10-22 07:00",
    "every evening at 8": "10-21 20:00", "12am": "10-22 00:00", "12 p.m.": "10-21 12:00",
    "noon tomorrow": "10-22 12:00", "at ten to six": "10-21 17:50", "half past 7 tonight": "10-21 19:30",
    "2026-11-05T03:00": "11-05 03:00", "Dec 1st at 11:59pm": "12-01 23:59",
    "twenty after 3pm": "10-21 15:20",
}  # fmt: skip
RANGES = {
    "23号到25号": "10-23..10-25", "20号到30号": "10-20..10-30", "11月3-5日": "11-03..11-05",
    "下周一到周五": "10-26..10-30", "周一到五": "10-26..10-30", "12月30日至1月2日": "12-30..2027-01-02",
    "3-5月": "2027-03-01..2027-05-31", "周五和周日之间": "10-23..10-25", "明天下午2点半到4点": "10-22 14:30-16:00",
    "明天11点到1点": "10-22 11:00-13:00", "晚上10点到凌晨2点": "10-21..10-22 22:00-02:00",
    "11月3日至5日 9:00-17:00": "11-03..11-05 09:00-17:00", "March 5-7, 2028": "2028-03-05..2028-03-07",
    "5-7 March": "2027-03-05..2027-03-07", "11-1pm": "10-21 11:00-13:00", "between Monday and Friday": "10-26..10-30",
    "3 to 5pm tomorrow": "10-22 15:00-17:00", "tomorrow 3pm to Friday 5pm": "10-22..10-23 15:00-17:00",
    "move it from Friday to Monday": "10-23; 10-26",
}  # fmt: skip
LISTS = {
    "周二和周四": "10-27; 10-22", "下周三和周五": "10-28; 10-30", "下周一三五": "10-26; 10-28; 10-30",
    "周六周日": "10-24; 10-25", "12月3号、5号": "12-03; 12-05", "11月30号、2号": "11-30; 12-02",
    "周五下午2点或4点": "10-23 14:00; 10-23 16:00", "Dec 5 and 7": "12-05; 12-07", "5 and 7 December": "12-05; 12-07",
}  # fmt: skip
NAMED = {
    "冬至": "12-22", "清明": "2027-04-05", "今年中秋": "09-25", "除夕": "2027-02-05", "2026年除夕": "02-16",
    "农历八月十五": "2027-09-15", "2025年闰六月初一": "2025-07-25", "腊八": "2027-01-15", "母亲节": "2027-05-09",
    "今年国庆假期": "10-01..10-07", "今年五一假期": "05-01..05-05", "五一回家": "2027-05-01",
    "Easter 2027": "2027-03-28", "last Christmas": "2025-12-25",
}  # fmt: skip
SUPPORTED = {
    "简历 11.6前": "11-06", "读书报告 11/9": "11-09", "12.12 考六级": "12-12", "课程论文 10.28": "10-28",
    "ddl改成11.3": "11-03", "11-6截止": "11-06", "11.6 下午3点": "11-06 15:00", "11.6周五": "11-06",
    "due 1/3": "2027-01-03", "10.28": "10-28", "周五前提交": "10-23", "submit it by 5": "10-21 17:00",
    "due sat": "10-24",
}  # fmt: skip
IMPOSSIBLE_DAYS = ["2月30日", "2026-02-30", "4月31号", "13月5日", "32号", "2027年2月29日", "2026年闰三月初一", "Feb 30"]
NOT_TIMES = [
    "5.3节", "习题5.3和6-2", "第1-7章", "十一章", "一点点", "快一点", "两点之间", "有两点要注意", "3号楼", "5号电池",
    "周报", "周记", "一周年", "每日一题", "9块9", "5.6k", "python3.11", "1/3", "完成了2/3", "打车12.5", "改成12.5",
    "绩点3.8", "任务1-3完成", "把3号任务删了", "中山路5号", "小雪来找我", "然后天黑了", "考试前三天", "5.6", "一点",
    "may", "march on", "the second one", "extend by 2", "《明天会更好》", "“12月1日的录音”", "「周五」", "'tomorrow'",
    "https://example.org/2026/12/30", "每周四", "每月1号", "every Monday",
]  # fmt: skip


@pytest.mark.parametrize(("text", "expected"), (DAYS | OFFSETS | CLOCKS | RANGES | LISTS | NAMED | SUPPORTED).items())
def test_reads_a_phrase(text: str, expected: str, read: Read) -> None:
    assert read(text) == expected


@pytest.mark.parametrize("text", NOT_TIMES)
def test_finds_nothing_in_what_only_looks_like_a_time(text: str, read: Read) -> None:
    assert read(text) == ""


@pytest.mark.parametrize("text", IMPOSSIBLE_DAYS)
def test_reports_an_impossible_day(text: str, read: Read) -> None:
    assert read(text) == "no_such_day"


@pytest.mark.parametrize("text", ["25点", "25:61", "明天8点70分"])
def test_reports_an_impossible_clock_time(text: str, read: Read) -> None:
    assert read(text) == "no_such_time"


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "周五": "10-16",
        "周三": "10-21",
        "31号": "08-31",
        "11月3日": "2025-11-03",
        "中秋": "09-25",
        "3点": "10-20 15:00",
    }.items(),
)
def test_looks_back_when_the_past_is_preferred(text: str, expected: str, read: Read) -> None:
    assert read(text, "past") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "5.6": "2027-05-06",
        "一点": "10-21 13:00",
        "13": "11-13",
        "就十三吧": "11-13",
        "1105": "11-05",
        "第三天": "",
    }.items(),
)
def test_weak_readings_count_in_text_that_is_certain(text: str, expected: str, read: Read) -> None:
    assert read(text, certain=True) == expected


@pytest.mark.parametrize(
    ("at", "text", "expected"),
    [
        ("2026-10-25T09:00", "下周五", "10-30"),
        ("2026-10-25T09:00", "周末", "10-24..10-25"),
        ("2026-10-22T00:30", "今晚1点", "10-22 01:00"),
        ("2026-10-03T09:00", "国庆后第一个工作日", "10-08"),
        ("2026-09-30T09:00", "三个工作日后", "10-10"),
        ("2027-01-31T09:00", "一个月后", "2027-02-28"),
        ("2027-01-10T09:00", "腊月二十三", "2027-01-30"),
    ],
)
def test_reads_across_the_edges_of_weeks_holidays_and_years(at: str, text: str, expected: str, read: Read) -> None:
    assert read(text, at=at) == expected


@pytest.mark.parametrize(
    "day", ["周五", "周五前", "下个月5号", "11.6", "13", "中秋", "三天后", "next Friday", "by Nov 6"]
)
@pytest.mark.parametrize("clock", ["晚上8点前", "20:00", "8pm", "at 8pm", "晚8点"])
def test_a_day_and_a_clock_join_in_either_order(day: str, clock: str, read: Read) -> None:
    expected = f"{read(day, certain=True)} 20:00"
    assert read(f"{day} {clock}", certain=True) == read(f"{clock} {day}", certain=True) == expected


@pytest.mark.parametrize("text", DAYS | OFFSETS | CLOCKS | RANGES | NAMED | SUPPORTED)
def test_a_quoted_span_reads_the_same_again(text: str, now: datetime) -> None:
    for mention in find_times(text, now):
        start, end = mention.span
        assert find_times(text[start:end], now, certain=True) == [replace(mention, span=(0, end - start))]
