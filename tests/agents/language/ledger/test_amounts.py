import pytest
from hypothesis import given
from hypothesis import strategies as st

from guanjia.agents.language.ledger.amounts import find_amounts, read_amount

FEN = {
    "15块5": 1550, "十二块五": 1250, "9块99": 999, "三块零五": 305, "3块2毛5": 325, "两块半": 250, "八毛": 80,
    "两百三": 23000, "两百零三": 20300, "一万二": 1200000, "1万2": 1200000, "3k": 300000, "5.6k": 560000,
    "1,299": 129900, "￥８.８": 880, "369r": 36900, "十二点五": 1250, "twenty five yuan": 2500, "0.07元": 7,
}  # fmt: skip


@pytest.mark.parametrize(("text", "fen"), FEN.items())
def test_a_sum_is_exact_however_it_is_said(text: str, fen: int) -> None:
    assert read_amount(text) == fen


@pytest.mark.parametrize("text", ["$5", "20美元", "三十多块", "两三百", "午饭", ""])
def test_what_is_no_exact_sum_in_yuan_has_no_value(text: str) -> None:
    assert read_amount(text) is None


def test_a_count_after_a_price_is_not_its_small_change() -> None:
    assert find_amounts("15块3杯")[0].fen == 1500


@given(st.integers(1, 10**10))
def test_any_number_of_fen_survives_being_written(fen: int) -> None:
    assert read_amount(f"¥{fen // 100:,}.{fen % 100:02}") == fen
