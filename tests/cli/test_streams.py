import io
import json

import pytest

from guanjia import SetupError
from guanjia.cli.streams import make_output_safe, message_from, piped_lines, print_json

# 学习 in GBK is also valid UTF-8, and 上 in UTF-16 holds the byte of a line feed.
LINES = ["学习", "明天上午交作业", "exit"]


def pipe_in(monkeypatch: pytest.MonkeyPatch, data: bytes) -> None:
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data), encoding="ascii"))


def pipe_out(monkeypatch: pytest.MonkeyPatch, encoding: str) -> io.BytesIO:
    written = io.BytesIO()
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(written, encoding=encoding, write_through=True))
    monkeypatch.setattr("sys.stderr", io.StringIO())
    make_output_safe()
    return written


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_piped_text_reads_the_same_from_any_shell(monkeypatch: pytest.MonkeyPatch, encoding: str, newline: str) -> None:
    data = newline.join([*LINES, ""]).encode(encoding)
    pipe_in(monkeypatch, data)
    assert list(filter(None, piped_lines())) == LINES
    pipe_in(monkeypatch, data)
    assert message_from("-") == "\n".join(LINES)


@pytest.mark.parametrize("text", ["café at 20°C", "lǜ", "α+β", "привет", "ə 音标"])
def test_other_alphabets_are_not_taken_for_gbk(monkeypatch: pytest.MonkeyPatch, text: str) -> None:
    pipe_in(monkeypatch, text.encode())
    assert message_from("-") == text


def test_input_that_is_not_text_is_refused(monkeypatch: pytest.MonkeyPatch) -> None:
    pipe_in(monkeypatch, b"\x81\xff\x81\xff")
    with pytest.raises(SetupError, match="GBK"):
        message_from("-")


@pytest.mark.parametrize(
    ("encoding", "expected"), [("gbk", "作业?".encode("gbk")), ("cp1252", "作业📚".encode())], ids=["gbk", "cp1252"]
)
def test_a_narrow_encoding_loses_no_chinese(monkeypatch: pytest.MonkeyPatch, encoding: str, expected: bytes) -> None:
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    written = pipe_out(monkeypatch, encoding)
    print("作业📚", end="")
    assert written.getvalue() == expected


@pytest.mark.parametrize("encoding", ["utf-8", "gbk", "ascii"])
def test_json_survives_any_encoding_with_no_control_characters(monkeypatch: pytest.MonkeyPatch, encoding: str) -> None:
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    written = pipe_out(monkeypatch, encoding)
    print_json("作业📚\x1b\x9b\u202e")
    text = written.getvalue().decode("utf-8").strip()
    assert text.isprintable()
    assert json.loads(text) == "作业📚\x1b\x9b\u202e"
