import pytest

from guanjia.agents.language.answers import read_answer


@pytest.mark.parametrize(
    ("verdict", "texts"),
    [
        ("yes", ["好的", "嗯嗯，加进去哈", "行，就这么定了", "沒問題", "OK", "sounds good", "不错，加吧"]),
        ("no", ["算了", "先不加", "不可以", "好，不加了", "这个计划删了吧", "no thanks", "这个我不要了"]),
        ("doubt", ["我再想想", "可以吗？", "也不是不行", "不太确定", "maybe", "要不要加呢"]),
        ("none", ["你好", "明天交作业", "行政法"]),
    ],
)
def test_an_answer_to_a_plan(verdict, texts):
    assert {text: read_answer(text, "plan").verdict for text in texts} == dict.fromkeys(texts, verdict)


def test_a_verb_consents_only_to_its_own_kind_of_proposal():
    assert read_answer("删吧", "delete").verdict == "yes"
    assert read_answer("加吧", "delete").verdict == "doubt"
    assert read_answer("删吧", "plan").verdict == "no"


def test_what_else_was_said_comes_back_as_typed():
    answer = read_answer("好，不過第三天太滿", "plan")
    assert (answer.verdict, answer.rest, answer.hesitant) == ("yes", "不過第三天太滿", True)
