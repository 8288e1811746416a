"""What a mention says besides its days, and what the public function promises."""

from datetime import date, datetime, time
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from guanjia.agents.language.times import TimeMatch, find_durations, find_repeats, find_times, parse_time


@pytest.mark.parametrize(
    ("text", "span", "deadline"),
    [
        ("这个周五之前交", "这个周五之前", True),
        ("截止11月6日（周五）17:00前提交", "11月6日（周五）17:00前", True),
        ("周五前往南京", "周五", False),
        ("明天前端联调", "明天", False),
        ("本周内科见习", "本周", False),
        ("三天以内回复", "三天以内", True),
        ("周四下午签字", "周四下午", False),
        ("周五晚会彩排", "周五", False),
        ("从明天开始背", "明天", False),
        ("从明天开始到周日背完", "从明天开始到周日", False),
        ("essay due by Friday at 3pm", "by Friday at 3pm", True),
        ("hand it in tomorrow", "tomorrow", False),
        ("exam on Nov 6", "on Nov 6", False),
        ("stop by tomorrow", "tomorrow", False),
    ],
)
def test_a_span_takes_in_its_small_words(text: str, span: str, deadline: bool, now: datetime) -> None:
    [mention] = find_times(text, now)
    assert (text[slice(*mention.span)], mention.deadline) == (span, deadline)


FORMS = {
    "晚上": "none", "三点": "none", "今晚": "relative", "三天后": "offset", "周五": "weekday",
    "下周五": "week_and_weekday", "13号": "day", "3月5日": "month_day", "下个月5号": "full", "月底": "full",
    "中秋": "named", "周末": "period", "国庆假期": "period", "13号到15号": "range", "明天2点到4点": "relative",
}  # fmt: skip


@pytest.mark.parametrize(("text", "form"), FORMS.items())
def test_says_how_the_day_was_given(text: str, form: str, now: datetime) -> None:
    assert [mention.form for mention in find_times(text, now)] == [form]


def test_says_when_the_half_of_the_day_is_a_guess(now: datetime) -> None:
    stated = [mention.half_day_stated for mention in find_times("3点;3:00;下午3点;15:00;3pm", now)]
    assert stated == [False, False, True, True, True]


def test_says_when_holidays_are_not_published(now: datetime) -> None:
    unknown = [mention.holidays_unknown for mention in find_times("三个工作日后;2080年国庆假期;2080年国庆", now)]
    assert unknown == [False, True, False]


def test_keeps_the_date_when_its_weekday_is_wrong(now: datetime) -> None:
    [mention] = find_times("11月6日（周四）", now)
    assert (mention.start, mention.wrong_weekday) == (date(2026, 11, 6), True)


def test_says_which_items_lean_on_their_list(now: datetime) -> None:
    assert [mention.inherits for mention in find_times("下周三和周五;周二和周四", now)] == [False, True, False, False]


def test_parse_time_gives_the_text_as_typed_and_leaves_out_the_impossible(now: datetime) -> None:
    friday = date(2026, 10, 30)
    assert parse_time("2月30日？下週五８點前", now) == [TimeMatch(friday, friday, time(8), (6, 12), "下週五８點前")]


def test_a_bad_preference_is_refused(now: datetime) -> None:
    with pytest.raises(ValueError, match="prefer"):
        parse_time("", now, prefer="soon")  # type: ignore[arg-type]


def test_hours_are_counted_through_a_change_of_the_clocks() -> None:
    [found] = parse_time("in 2 hours", datetime(2026, 3, 29, 0, 30, tzinfo=ZoneInfo("Europe/London")))
    assert found.time == time(3, 30)


WORDS = (
    "0 1 2 5 12 13 24 30 31 99999 2026 1900 零 一 两 三 十 廿 万 半 个 年 月 日 号 周 天 点 分"
    " 刻 差 小时 工作日 季度 上 下 每 隔 第"
    " 最后 前 后 内 到 的 初 底 晚 早 闰 腊月 农历 春节 假期 冬至 年代 世纪"
    " . : / - 、 ( ) , am pm th at in of to from and by the"
    " a half last next every other day week month may fri christmas ago after before noon twenty first end"
)
SOUP = st.lists(st.sampled_from([*WORDS.split(), *[" "] * 20]), max_size=12).map("".join)


@seed(2026)
@settings(max_examples=1500, deadline=None, database=None)
@given(SOUP | st.text(), st.datetimes(), st.booleans(), st.booleans())
def test_no_text_raises_and_spans_are_in_order(text: str, moment: datetime, past: bool, certain: bool) -> None:
    mentions = find_times(text, moment, "past" if past else "future", certain=certain)
    assert all(mention.start <= mention.end for mention in mentions)
    for found in (mentions, find_durations(text), find_repeats(text)):
        edges = [0, *(edge for each in found for edge in each.span), len(text)]
        assert edges == sorted(edges)


@pytest.mark.parametrize(
    "unit", ["1", "一", "周五", "下周三、", "1号到", "《", "the day after ", "前一天", "11月3号、5号、"]
)
def test_a_long_run_of_one_thing_is_read_to_its_end(unit: str, now: datetime) -> None:
    text = f"明天{unit * (20_000 // len(unit))}。后天"
    assert parse_time(text, now)[-1].start == date(2026, 10, 23)
