"""What must hold for every sentence of a kind. Seeded, so that a failure repeats."""

from hypothesis import given, settings
from hypothesis import strategies as st
from scenes import scene, writes

from guanjia.agents.language.answers import read_answer
from guanjia.agents.language.choices import read_choice, read_new_task, read_values
from guanjia.agents.language.lexicon import request_lexicon
from guanjia.agents.language.requests import AddTask
from guanjia.agents.language.understanding import explain, language_of
from guanjia.core.text import fold

seeded = settings(derandomize=True, deadline=None, max_examples=200, database=None)

errands = st.sampled_from(
    ["交读书报告", "去银行办卡", "给奶奶打电话", "复习第3章", "写Python爬虫", "看《活着》", "退宿舍押金"]
)
dates = st.sampled_from(["明天", "下周五", "11月6日", "后天下午3点", "周六19:30", "月底前", "三天后", "2026-12-01"])
names = st.sampled_from(["任务2", "英语作文", "计网实验报告", "高数作业"])
actions = st.sampled_from(["删掉", "改到周五", "推迟两天", "标记为完成", "设为高优先级"])
prohibitions = st.sampled_from(["别", "不要", "先别", "不用", "千万别", "暂时不要"])
pauses = st.sampled_from(["", " ", "，"])
openings = st.sampled_from(["", "请", "麻烦你", "那个，", "你好，", "啊对了 "])
closings = st.sampled_from(["", "吧", "，谢谢", "哈~", "🙏", "。"])
fragments = st.sampled_from(
    [*sorted(request_lexicon().senses), *"，。：？、 \n《》①", "明天", "3点", "任务1", "第二个", "两天", "每周四"]
)


def widened(text):
    return "".join(chr(ord(c) + 0xFEE0) if "!" <= c <= "~" else c for c in text)


@seeded
@given(openings, dates, errands, closings)
def test_politeness_changes_nothing_in_a_new_task(opening, date, errand, closing):
    (task,) = writes(f"{opening}提醒我{date}{errand}{closing}")
    assert task.reminder
    assert task == AddTask(title=errand, when=date, reminder=task.reminder)


@seeded
@given(openings, names, actions, closings)
def test_politeness_changes_nothing_in_a_change(opening, name, action, closing):
    plain = writes(f"把{name}{action}")
    assert len(plain) == 1
    assert writes(f"{opening}帮我把{name}{action}{closing}") == plain


@seeded
@given(
    dates, errands, st.sampled_from(["{d}{e}", "{d}，{e}", "{e}，{d}", "{e} {d}", "{e}，截止{d}", "记一下：{e}，{d}"])
)
def test_the_date_may_stand_anywhere(date, errand, order):
    assert writes(order.format(d=date, e=errand)) == [AddTask(title=errand, when=date)]


@seeded
@given(dates, errands)
def test_full_width_characters_mean_the_same_and_stay_as_typed(date, errand):
    (task,) = writes(widened(f"{date},{errand}"))
    assert (task.title, fold(task.when)) == (widened(errand), date)


@seeded
@given(prohibitions, st.sampled_from(["", "帮我"]), names, pauses, actions)
def test_a_prohibition_removes_a_change(prohibition, for_me, name, pause, action):
    assert writes(f"{prohibition}{for_me}把{name}{pause}{action}") == []


@seeded
@given(st.one_of(names, st.sampled_from(["逾期的任务", "明天的事"])), pauses, actions)
def test_a_pause_before_the_verb_keeps_its_tasks(name, pause, action):
    every = "全部" * ("的" in name)
    plain = writes(f"{name}{every}{action}")
    assert len(plain) == 1
    assert writes(f"{name}{pause}{every}{action}") == plain


@seeded
@given(dates, errands, st.sampled_from(["{d}不用{e}", "{d}别{e}", "不用提醒我{d}{e}", "{d}{e}，先别记", "{d}要{e}吗"]))
def test_a_prohibition_or_a_question_removes_a_new_task(date, errand, frame):
    assert writes(frame.format(d=date, e=errand)) == []


@settings(seeded, max_examples=500)
@given(st.one_of(st.text(max_size=60), st.lists(fragments, max_size=12).map("".join)))
def test_any_text_is_read_as_something(text):
    here = scene(focus=[1], last_request=AddTask(title="x"))
    explanation = explain(text, here)
    assert explanation.requests
    assert all(text[span.start : span.end] == span.text for span in explanation.spans)
    assert language_of(text, "zh") in ("zh", "en")
    for read in (read_choice, read_values, read_new_task):
        read(text, here)
    read_answer(text, "delete")
