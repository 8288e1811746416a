import json
from pathlib import Path
from typing import Any

import pytest

from guanjia import SetupError
from guanjia.evals.reader import read_cases


def line(name: str = "a", step: dict[str, Any] | None = None, **fields: Any) -> str:
    case = {"id": name, "tags": ["add"], "now": "2026-10-21T10:00:00+08:00", "turns": [{"say": "学习", **(step or {})}]}
    return json.dumps(case | fields, ensure_ascii=False)


def saved(folder: Path, text: str, name: str = "cases.jsonl", encoding: str = "utf-8") -> Path:
    (folder / name).write_bytes(text.encode(encoding))
    return folder / name


def refusal(*paths: Path, tag: str | None = None) -> str:
    with pytest.raises(SetupError) as caught:
        read_cases(paths, tag)
    return caught.value.words.en


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gbk"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path: Path, encoding: str, newline: str) -> None:
    path = saved(tmp_path, newline.join(["", line("a"), "  ", line("b"), ""]), encoding=encoding)
    assert [(case.id, case.turns[0].say) for case in read_cases([path])] == [("a", "学习"), ("b", "学习")]


def test_a_line_separator_inside_a_message_does_not_end_the_case(tmp_path: Path) -> None:
    [case] = read_cases([saved(tmp_path, line(step={"say": "甲\u2028乙"}))])
    assert case.turns[0].say == "甲\u2028乙"


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (line("b", colour="red"), "unknown key colour"),
        (line("b", {"add": {}}), "unknown key turns.0.add"),
        (line("b", turns=[{"said": "x"}]), "unknown key turns.0.said"),
        (line("b", {"adds": {"task": []}}), "unknown key turns.0.adds.task"),
        (line("b", {"adds": {"tasks": [{"titel_has": ["x"]}]}}), "unknown key 'titel_has'"),
        (line("b", {"adds": {"tasks": [{"title_has": "x"}]}}), "must be a list"),
        (line("b", {"adds": {"transactions": [{"amount": "三十"}]}}), "a positive number"),
        (line("b", {"adds": {"tasks": [{"due_date": "2026/10/22"}]}}), "YYYY-MM-DD or null, not '2026/10/22'"),
        (line("b", {"adds": {"tasks": [{"priority": "high"}]}}), "高, 中 or 低"),
        (line("b", {"changes": {"tasks": [{"status": "done"}]}}), "needs a numeric 'id'"),
        (line("b", {"plan": {"days": ["2026-10-21"]}, "adds": {"tasks": [{}]}}), "cannot have both"),
        (line("b", {"status": ["okay"]}), "turns.0.status.0"),
        (line("b", now="2026-10-21T10:00:00"), "timezone"),
        (line("b", turns=[]), "turns"),
        (line("a"), "the id 'a' is already used at"),
        ('{"id": "b"}', "now is missing"),
        ('{"id": "b", "id": "c"}', "appears twice"),
        ('{"id": ', "not JSON"),
        ("[]", "dictionary"),
    ],
)
def test_a_bad_case_is_named_by_file_and_line(tmp_path: Path, bad: str, cause: str) -> None:
    path = saved(tmp_path, f"{line()}\n\n{bad}\n")
    message = refusal(path)
    assert f"{path}:3" in message
    assert cause in message


def test_an_id_cannot_be_used_again_in_another_file(tmp_path: Path) -> None:
    message = refusal(saved(tmp_path, line(), "one.jsonl"), saved(tmp_path, line(), "two.jsonl"))
    assert "two.jsonl:1" in message
    assert "one.jsonl:1" in message


def test_a_folder_stands_for_its_case_files_and_a_tag_chooses_among_them(tmp_path: Path) -> None:
    saved(tmp_path, line("b", tags=["edit"]), "2.jsonl")
    saved(tmp_path, line("a"), "1.jsonl")
    saved(tmp_path, "not a case", "README.md")
    assert [case.id for case in read_cases([tmp_path])] == ["a", "b"]
    assert [case.id for case in read_cases([tmp_path], "edit")] == ["b"]
    assert "there are add, edit" in refusal(tmp_path, tag="edti")


def test_a_missing_empty_or_binary_file_is_refused_by_name(tmp_path: Path) -> None:
    assert "Cannot read" in refusal(tmp_path / "absent.jsonl")
    assert "no cases" in refusal(saved(tmp_path, "\n"))
    assert "not UTF-8" in refusal(saved(tmp_path, "\x81\xff\x81\xff", encoding="latin-1"))
