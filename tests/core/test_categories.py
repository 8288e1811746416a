import pytest

from guanjia.core.categories import category_named, category_of


@pytest.mark.parametrize(
    ("note", "category"),
    [
        ("瑞幸", "餐饮"),
        ("打车去医院", "交通"),
        ("去医院看牙", "医疗"),
        ("超市买水果", "餐饮"),
        ("超市", "购物"),
        ("話費", "通讯"),
        ("Textbooks", "学习"),
        ("taxi to the cinema", "交通"),
        ("共享单车月卡", "交通"),
        ("月卡", "娱乐"),
        ("business", None),
    ],
)
def test_a_note_points_to_the_category_of_what_was_bought(note: str, category: str | None) -> None:
    assert category_of(note) == category


def test_what_the_user_taught_comes_first_but_stays_on_its_side_of_the_ledger() -> None:
    learned = {"咖啡": "学习", "红包": "生活费"}
    assert category_of("一杯咖啡", learned=learned) == "学习"
    assert category_of("红包", learned=learned) == "人情"
    assert category_of("红包", "income", learned) == "生活费"


def test_only_a_category_s_own_names_name_it() -> None:
    assert [category_named(name) for name in ("吃饭", "Food", "奶茶")] == ["餐饮", "餐饮", None]


@pytest.mark.parametrize("note", ["豆浆加油条", "在医院门口吃了碗面", "电影院旁边喝了点东西"])
def test_food_is_not_filed_by_a_word_that_only_stands_near_it(note: str) -> None:
    assert category_of(note) == "餐饮"


@pytest.mark.parametrize("note", ["肉疼", "吃土", "图书馆门口", "结果"])
def test_a_word_that_only_looks_like_an_item_tells_no_category(note: str) -> None:
    assert category_of(note) is None
