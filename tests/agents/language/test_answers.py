import pytest

from guanjia.agents.language.answers import is_a_comment, read_answer


@pytest.mark.parametrize(
    ("verdict", "texts"),
    [
        ("yes", ["好的", "嗯嗯，加进去哈", "行，就这么定了", "沒問題", "OK", "sounds good", "不错，加吧"]),
        ("no", ["算了", "先不加", "不可以", "好，不加了", "这个计划删了吧", "no thanks", "这个我不要了"]),
        ("doubt", ["我再想想", "可以吗？", "也不是不行", "不太确定", "maybe", "要不要加呢"]),
        ("yes", ["这版可以", "看着还行 加吧", "好 这次我一定坚持", "好的呢", "works for me", "perfect, lock it in"]),
        ("no", ["拉倒吧", "scrap that", "no I changed my mind"]),
        ("doubt", ["先放着 我晚上再看", "先留着吧"]),
        ("none", ["你好", "明天交作业", "行政法"]),
    ],
)
def test_an_answer_to_a_plan(verdict, texts):
    assert {text: read_answer(text, "plan").verdict for text in texts} == dict.fromkeys(texts, verdict)


def test_a_verb_consents_only_to_its_own_kind_of_proposal():
    assert read_answer("删吧", "delete").verdict == "yes"
    assert read_answer("加吧", "delete").verdict == "doubt"
    assert read_answer("删吧", "plan").verdict == "no"


def test_keeping_saves_a_draft_and_refuses_a_deletion():
    assert [read_answer("留着吧", kind).verdict for kind in ("note", "delete")] == ["yes", "no"]


def test_a_second_thought_consents_and_an_unnamed_change_does_not():
    texts = ("算了还是存吧", "还是算了吧", "还行 改一下吧")
    assert [read_answer(text, "note").verdict for text in texts] == ["yes", "no", "doubt"]


@pytest.mark.parametrize(
    ("text", "kind", "expected"),
    [
        ("好详细，加入", "plan", True),
        ("存吧，考试要用", "note", True),
        ("加吧，顺序反过来", "plan", False),
        ("加吧，哈夫曼跳过", "plan", False),
        ("好，不错是不错，但是太赶", "plan", False),
        ("好，考试要用", "note", False),
    ],
)
def test_a_comment_beside_consent_asks_for_nothing(text, kind, expected):
    assert is_a_comment(read_answer(text, kind), kind) is expected


def test_merging_consents_only_to_an_import():
    assert [read_answer("合并吧", kind).verdict for kind in ("import", "delete")] == ["yes", "doubt"]


def test_a_cheer_hides_no_request_and_no_reservation():
    assert read_answer("好，明天坚持跑步", "plan").rest == "明天坚持跑步"
    assert read_answer("好，但很难坚持", "plan").hesitant


def test_another_record_is_not_the_draft():
    assert read_answer("删掉刚才那笔", "note").rest


def test_what_else_was_said_comes_back_as_typed():
    answer = read_answer("好，不過第三天太滿", "plan")
    assert (answer.verdict, answer.rest, answer.hesitant) == ("yes", "不過第三天太滿", True)
