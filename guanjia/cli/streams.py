"""The standard streams, in whatever encoding the shell uses."""

import io
import json
import os
import re
import sys
from collections.abc import Iterator
from typing import TextIO

from guanjia.core.decoding import SURROGATE, decode, wide_encoding
from guanjia.core.errors import SetupError
from guanjia.core.words import Words

# Control characters, the marks that reverse the text after them, and halves of surrogate pairs.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_NOT_TEXT = Words("输入不是 UTF-8、UTF-16 或 GBK 文本。", "The input is not UTF-8, UTF-16 or GBK text.")


def printable(text: str) -> str:
    """Text that cannot steer a terminal."""
    return _UNSAFE.sub("\ufffd", text.replace("\r\n", "\n"))


def one_line(text: str, longest: int | None = None) -> str:
    line = " ".join(printable(text).split())
    return line if longest is None or len(line) <= longest else f"{line[:longest]}…"


def make_output_safe() -> None:
    """A character that the output's encoding lacks becomes `?`, not a crash."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=_encoding_for(stream), errors="replace")


def _encoding_for(stream: TextIO) -> str:
    # Western Windows gives a redirected stream cp1252, which would turn every reply into question marks.
    chosen = stream.isatty() or "PYTHONIOENCODING" in os.environ
    return stream.encoding if chosen or "管".encode(stream.encoding, "ignore") else "utf-8"


def print_json(value: object) -> None:
    """Escaped wherever the stream could garble it, so that it always parses back to the same value."""
    text = json.dumps(value, ensure_ascii=(sys.stdout.encoding or "").lower() not in ("utf-8", "utf8"))
    print(_UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text), flush=True)


def warn(sentence: str) -> None:
    print(one_line(sentence), file=sys.stderr, flush=True)


def _decoded(data: bytes) -> str:
    try:
        return decode(data).replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        raise SetupError("bad_encoding", _NOT_TEXT) from error


def _stdin() -> io.BufferedIOBase | io.BytesIO:
    return sys.stdin.buffer if sys.stdin else io.BytesIO()  # type: ignore[return-value]


def message_from(argument: str) -> str:
    """The text that a command was given: `-` stands for all of standard input."""
    if argument == "-":
        return _decoded(_stdin().read()).strip()
    # Python keeps an argument's undecodable bytes as surrogates; they are most likely GBK.
    return _decoded(os.fsencode(argument)) if SURROGATE.search(argument) else argument


def piped_lines() -> Iterator[str]:
    """Lines as they arrive, so that another program can wait for each answer."""
    source = _stdin()
    for number, data in enumerate(iter(source.readline, b"")):
        # In UTF-16 the byte of a line feed also occurs inside characters, so it is decoded whole.
        whole = data + source.read() if number == 0 and wide_encoding(data) else data
        yield from _decoded(whole).split("\n")
