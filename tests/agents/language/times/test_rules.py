"""Every rule has an example and a near miss. Today is Wednesday 2026-10-21, at 10:00."""

from collections.abc import Callable

import pytest

from guanjia.agents.language.times.opaque import readable
from guanjia.agents.language.times.parser import RULES
from guanjia.agents.language.times.scanner import scan

# rule: (example, its times, near miss, its times)
CASES = {
    "look_alike": ("刷今日头条", "", "今日交表", "10-21"),
    "near_day": ("大后天取票", "10-24", "注明日期", ""),
    "near_day_and_part": ("明晚八点", "10-22 20:00", "睡前晚点名", ""),
    "cantonese_day": ("聽日交功課", "10-22", "听日语广播", ""),
    "few_near_days": ("明后天都行", "10-22..10-23", "这两天没学", ""),
    "now": ("现在到周五", "10-21..10-23", "现在有啥待办", ""),
    "weekday": ("礼拜天爬山", "10-25", "一周三次", ""),
    "listed_weekday": ("周四、六有课", "10-22; 10-24", "周五六级模考", "10-23"),
    "bracketed_weekday": ("11/6（五）17:00", "11-06 17:00", "作业3（五）", ""),
    "week_and_weekday": ("下下周二", "11-03", "这周一共三门课", "10-19..10-25"),
    "weekend": ("下周末", "10-31..11-01", "期末", ""),
    "relative_period": ("上个月", "09-01..09-30", "写下周报", ""),
    "near_year": ("前年", "2024-01-01..2024-12-31", "目前年级第一", ""),
    "year": ("二〇二七年", "2027-01-01..2027-12-31", "学了12年", ""),
    "month": ("十二月份", "12-01..12-31", "三个月", ""),
    "quarter": ("明年二季度", "2027-04-01..2027-06-30", "两个季度", ""),
    "half": ("11月下半月", "11-16..11-30", "提前半月", ""),
    "rest_of_period": ("年内", "10-21..12-31", "半年内", "10-21..2027-04-21"),
    "decade": ("上世纪八十年代", "1980-01-01..1989-12-31", "那个年代", ""),
    "republican_year": ("民國116年1月4日", "2027-01-04", "民国史", ""),
    "season": ("明年夏天", "2027-06-01..2027-08-31", "夏天真热", ""),
    "day_of_month": ("廿八号", "10-28", "坐2号线", ""),
    "listed_day": ("27、28号", "10-27; 10-28", "去1、2号楼", ""),
    "spaced_day": ("11月13 14 15号", "11-13; 11-14; 11-15", "奶茶13 24号", "10-24"),
    "bare_numeral": ("十一月六交", "11-06", "十二月六级", "12-01..12-31"),
    "edge": ("下月初", "11-01", "11月初试", "11-01..11-30"),
    "ten_days": ("12月中旬", "12-11..12-20", "年过七旬", ""),
    "nth": ("下个月第二个周三", "11-11", "第9周周三", ""),
    "part_of_day": ("周四下午", "10-22", "喝下午茶", ""),
    "short_part_of_day": ("周五晚7点", "10-23 19:00", "晚点再说", ""),
    "bedtime": ("睡前十点半", "10-21 22:30", "睡前看书", ""),
    "first_class": ("明天早八", "10-22 08:00", "最讨厌早八", ""),
    "spoken_clock": ("三点一刻", "10-21 15:15", "提三点建议", ""),
    "minutes_short": ("差五分十一点", "10-21 10:55", "差五分及格", ""),
    "first_hour_of_range": ("2到4点", "10-21 14:00-16:00", "2到4题", ""),
    "dotted_clock_after_part": ("晚上7.30", "10-21 19:30", "晚上7.50元", "10-21"),
    "digital_clock": ("19:05", "10-21 19:05", "比例1:20", ""),
    "clock_with_meridiem": ("7.30pm", "10-21 19:30", "7 amps", ""),
    "oclock": ("four o'clock", "10-21 16:00", "four clocks", ""),
    "clock_in_words": ("tomorrow nine thirty", "10-22 09:30", "buy two twenty-litre bins", ""),
    "continental_clock": ("tomorrow 15h30", "10-22 15:30", "studied 1h30", ""),
    "noon_or_midnight": ("midnight", "10-21 23:59", "noonday sun", ""),
    "past_or_to": ("quarter to four", "10-21 15:45", "count 10 to 6", ""),
    "hour_after_preposition": ("call mum at 5", "10-21 17:00", "look at 5 problems", ""),
    "hour_before_its_half": ("8 in the evening", "10-21 20:00", "read chapter 8 tonight", "10-21"),
    "bare_hour_range": ("Friday from 2 to 4", "10-23 14:00-16:00", "count from 2 to 4", ""),
    "part_of_day_in_english": ("tomorrow evening at 7", "10-22 19:00", "good evening", ""),
    "near_day_in_english": ("the day after tmrw", "10-23", "tomorrowland", ""),
    "tonight": ("last night at 11", "10-20 23:00", "movie night", ""),
    "end_of_day": ("EOD Friday", "10-23", "geode", ""),
    "now_in_english": ("from now until Friday", "10-21..10-23", "what now", ""),
    "weekday_in_english": ("due thurs", "10-22", "sat the exam", ""),
    "which_weekday": ("next Tues", "10-27", "last Friday of November", "11-27"),
    "weekend_in_english": ("next weekend", "10-31..11-01", "weekender bag", ""),
    "relative_period_in_english": ("last quarter", "07-01..09-30", "last week of November", "11-23..11-29"),
    "period_after_next": ("the week after next", "11-02..11-08", "the one after next", ""),
    "the_period": ("end of the year", "12-31", "book of the year", ""),
    "month_in_english": ("in May", "2027-05-01..2027-05-31", "task 2 may be late", ""),
    "which_month": ("next February", "2027-02-01..2027-02-28", "this may help", ""),
    "month_and_day_unspaced": ("nov5", "11-05", "nova5", ""),
    "ordinal_day": ("pay rent on the 1st", "11-01", "delete the 1st", ""),
    "date_around_month": ("05-Jan-27", "2027-01-05", "05-abc-27", ""),
    "year_in_words": ("June twenty twenty-seven", "2027-06-01..2027-06-30", "write two thousand words", ""),
    "decade_in_english": ("the 1990s", "1990-01-01..1999-12-31", "took 90s", ""),
    "rest_of_period_in_english": ("the rest of the week", "10-21..10-25", "the rest of the book", ""),
    "bare_number_word": ("November six", "11-06", "six apples", ""),
    "quarter_in_english": ("Q1 2027", "2027-01-01..2027-03-31", "solve Q1", ""),
    "half_year_in_english": ("second half of 2027", "2027-07-01..2027-12-31", "second half of the book", ""),
    "season_in_english": ("next summer", "2027-06-01..2027-08-31", "don't fall", ""),
    "edge_of": ("start of next week", "10-26", "start of the essay", ""),
    "period_end": ("by EOM", "10-31", "geometry", ""),
    "early_or_late": ("late November", "11-21..11-30", "late homework", ""),
    "nth_in_english": ("first Monday of December", "12-07", "first day of school", ""),
    "length_away": ("俩礼拜后", "11-04", "学了两小时后", ""),
    "after_passing": ("过两天", "10-23", "超过两天", ""),
    "coming_stretch": ("未来三天", "10-21..10-24", "未来三件事", ""),
    "past_stretch": ("最近7天", "10-15..10-21", "将近7天", ""),
    "length_beside": ("平安夜前一天", "12-23", "提前一天", ""),
    "nth_day_after": ("元旦后第一个工作日", "2027-01-04", "开学后第一个工作日", ""),
    "its_week": ("11月11日那周", "11-09..11-15", "考试那周", ""),
    "same_day": ("去年的今天", "2025-10-21", "去年的题", "2025-01-01..2025-12-31"),
    "next_length": ("下两周", "10-21..11-04", "剩下两周", ""),
    "same_day_in_english": ("this time next week", "10-28", "this time next door", ""),
    "next_workday": ("下个工作日", "10-22", "只在工作日学", ""),
    "next_day_in_english": ("next business day", "10-22", "next business plan", ""),
    "in_a_length": ("in half an hour", "10-21 10:30", "model it in 3d", ""),
    "length_ago": ("two weeks ago", "10-07", "move it two weeks later", ""),
    "within_a_length": ("within 3 days", "10-21..10-24", "within 3 pages", ""),
    "stretch_in_english": ("the past 3 days", "10-18..10-20", "the past 3 papers", ""),
    "counted_from": ("a week from Friday", "10-30", "a week from graduation", ""),
    "week_of": ("the week of Nov 11", "11-09..11-15", "the week of finals", ""),
    "festival": ("明年端午", "2027-06-09", "买圣诞礼物", ""),
    "festival_in_english": ("Thanksgiving", "11-26", "buy Christmas gifts", ""),
    "coming_holiday": ("节后第一天", "2027-01-04", "这一节后面", ""),
    "lunar_date": ("正月十五", "2027-02-20", "一月十五", "2027-01-15"),
    "new_year_day": ("大年初三", "2027-02-08", "教初三数学", ""),
    "whole_lunar_month": ("腊月", "2027-01-08..2027-02-05", "反正月底交", "10-31"),
    "year_month_day": ("2027/1/5", "2027-01-05", "10.2027.1.5", ""),
    "eight_digits": ("20261105", "11-05", "学号20261105", ""),
    "three_numbers": ("25/12/2026", "12-25", "升级到3.11.12", ""),
    "year_and_month": ("2027-02", "2027-02-01..2027-02-28", "2026-27学年", ""),
    "month_and_day": ("10.29交论文", "10-29", "看10.2节", ""),
    "four_digits": ("2027年0105", "2027-01-05", "去1105找老师", ""),
    "bare_year": ("in 2027", "2027-01-01..2027-12-31", "in 2000 words", ""),
    "bare_number": ("Nov 6", "11-06", "午饭 16", ""),
}


def test_every_rule_has_a_case_and_a_name_of_its_own() -> None:
    assert sorted(rule.name for rule in RULES) == sorted(CASES)


@pytest.mark.parametrize("name", CASES)
def test_a_rule_reads_its_example(name: str, read: Callable[..., str]) -> None:
    example, expected, _, _ = CASES[name]
    assert name in {rule.name for rule, _, _ in scan(RULES, readable(example))}
    assert read(example) == expected


@pytest.mark.parametrize("name", CASES)
def test_a_rule_leaves_its_near_miss(name: str, read: Callable[..., str]) -> None:
    _, _, near_miss, expected = CASES[name]
    assert read(near_miss) == expected
