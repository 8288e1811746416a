"""Bytes to text, however an editor or a shell saved them."""

import codecs
import re

SURROGATE = re.compile("[\ud800-\udfff]")  # half of a pair, which has no UTF-8 form

# Short GBK text can be valid UTF-8 by chance (学习 reads as ѧϰ), and then it lands on letters that are seldom typed.
_UNLIKELY_LETTER = re.compile("[\u0180-\u01cc\u01dd-\u02ff\u03d0-\u03ff\u0460-\u07ff]")
_BEYOND_CHANCE = "\u0800"


def wide_encoding(start: bytes) -> str | None:
    """The UTF-16 codec for data that starts like this, or None if it is not UTF-16."""
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if start[1:4:2] == b"\0\0":
        return "utf-16-le"
    return "utf-16-be" if start[0:4:2] == b"\0\0" else None


def decode(data: bytes) -> str:
    """UTF-8 with or without a BOM, UTF-16, or GBK. Raises `UnicodeDecodeError` for anything else."""
    if wide := wide_encoding(data):
        return data.decode(wide)
    if data.startswith(codecs.BOM_UTF8):
        return data.decode("utf-8-sig")
    try:
        text = data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("gb18030")
    return (_as_common_chinese(data) or text) if _looks_misread(text) else text


def _looks_misread(text: str) -> bool:
    return bool(_UNLIKELY_LETTER.search(text)) and max(text) < _BEYOND_CHANCE


def _as_common_chinese(data: bytes) -> str | None:
    try:
        return data.decode("gb2312")
    except UnicodeDecodeError:
        return None
