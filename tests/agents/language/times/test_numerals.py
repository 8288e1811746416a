import re

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from guanjia.agents.language.numerals import ENGLISH_NUMBER, NUMBER, read_number

CHINESE = {
    "0": 0, "07": 7, "零": 0, "两": 2, "俩": 2, "仨": 3, "十": 10, "十五": 15, "二十": 20, "廿三": 23, "卅": 30,
    "零五": 5, "一百零五": 105, "一百一十": 110, "两百三": 230, "三百六十五": 365, "一千二": 1200, "一千零二十": 1020,
    "一万五": 15000, "两万零三": 20003, "十二万三千": 123000, "二〇二六": 2026,
}  # fmt: skip
ENGLISH = {"six": 6, "sixteen": 16, "sixty": 60, "twenty-one": 21, "forty five": 45}
OTHER = {"1,299": 1299, "3千": 3000, "2万5": 25000, "a hundred and five": 105, "two thousand twenty-six": 2026}


@pytest.mark.parametrize(("text", "value"), (CHINESE | ENGLISH | OTHER).items())
def test_reads_a_number(text: str, value: int) -> None:
    assert read_number(text) == value


@pytest.mark.parametrize(
    "text", ["", "三四", "十十", "百", "万一", "千万", "二三十", "十一二", "1.5", "-3", "-six", "one two", "几", "十零"]
)
def test_what_is_not_one_whole_number_is_none(text: str) -> None:
    assert read_number(text) is None


def test_the_fragments_take_a_number_whole() -> None:
    assert [re.findall(NUMBER, f"共{text}个") for text in CHINESE] == [[text] for text in CHINESE]
    assert [re.findall(ENGLISH_NUMBER, text) for text in ENGLISH] == [[text] for text in ENGLISH]


@seed(1)
@given(st.text("零一两十百千万廿05,- ", max_size=8) | st.text())
def test_no_text_raises(text: str) -> None:
    assert (read_number(text) or 0) >= 0
