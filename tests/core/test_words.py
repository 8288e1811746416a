import pytest

from guanjia.core.words import Words


@pytest.mark.parametrize(
    ("template", "values", "expected"),
    [
        ("{days} days, {count} open tasks", {"days": 1, "count": 2}, "1 day, 2 open tasks"),
        ("{days} days, {count} open tasks", {"days": 11, "count": 1}, "11 days, 1 open task"),
        ("in {seconds:g} seconds", {"seconds": 1.0}, "in 1 second"),
        ("Task #{id} stays", {"id": 1}, "Task #1 stays"),
        ("{title}, {count} times", {"title": "chapter 1 notes", "count": 1}, "chapter 1 notes, 1 time"),
    ],
)
def test_a_count_of_one_takes_the_singular(template, values, expected):
    assert Words("", template).format(**values).en == expected
