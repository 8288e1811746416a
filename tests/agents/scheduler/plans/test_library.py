"""The built-in outlines, and finding things in them."""

import pytest
from scenes import NOW

from guanjia.agents.language.plans import find_plan
from guanjia.agents.scheduler.plans.library import Subject, subjects
from guanjia.agents.scheduler.plans.lookup import look_up


def test_the_promised_subjects_are_there() -> None:
    promised = {"数据结构", "计算机网络", "操作系统", "计算机组成原理", "高等数学", "线性代数", "概率论"}
    assert promised <= {subject.name for subject in subjects()}


@pytest.mark.parametrize("subject", subjects(), ids=lambda subject: subject.name)
def test_a_subject_has_a_hundred_distinct_points_three_levels_deep(subject: Subject) -> None:
    sections = [section for chapter in subject.chapters for section in chapter.sections]
    points = [point for section in sections for point in section.points]
    assert all(chapter.sections for chapter in subject.chapters) and all(section.points for section in sections)
    assert len({title for title, _ in points}) == len(points) >= 100
    assert all(0 < len(title) <= 200 and minutes > 0 for title, minutes in points)


@pytest.mark.parametrize("subject", subjects(), ids=lambda subject: subject.name)
def test_every_chapter_and_section_is_found_by_its_name(subject: Subject) -> None:
    for chapter in subject.chapters:
        for part in (chapter, *chapter.sections):
            found = look_up(f"{subject.name}的{part.name}")
            assert not found.unknown and chapter.name in {leaf.chapter for leaf in found.leaves}, part.name
            asked, _ = find_plan(f"帮我排5天的计划，学{subject.name}的{part.name}", NOW)
            assert look_up(asked.goal).leaves == found.leaves, part.name


@pytest.mark.parametrize(
    ("goal", "title"),
    [
        ("計網", "计算机网络"),
        ("OS 死锁", "操作系统：死锁"),
        ("王道数据结构", "数据结构"),
        ("数据结构的树和图", "数据结构：树、图"),
        ("二叉树", "数据结构：二叉树"),
        ("网络层", "计算机网络：网络层"),
        ("条件概率", "概率论：条件概率"),
        ("高数上册", "高等数学：上册"),
        ("高数 泰勒", "高等数学：泰勒"),
        ("线代和概率论", "线性代数、概率论"),
        ("计算机网络体系结构", "计算机网络：计算机网络体系结构"),
        ("binary trees", "数据结构：binary trees"),
        ("考研数学线代", "线性代数"),
        ("哥们儿，计组，抱佛脚", "计算机组成原理"),
        ("高数，泰勒公式", "高等数学：泰勒公式"),
        ("计算机网络（谢希仁版）", "计算机网络"),
        ("408", "数据结构、计算机组成原理、操作系统、计算机网络"),
    ],
)
def test_subjects_and_parts_are_found_however_they_are_named(goal: str, title: str) -> None:
    found = look_up(goal)
    assert (found.title, found.unknown) == (title, []) and found.leaves


@pytest.mark.parametrize(
    "goal", ["编译原理", "神经网络", "Java多线程", "数据结构的跳舞链", "民法和操作系统", "概述", "photos", ""]
)
def test_what_the_library_lacks_is_not_replaced_by_something_like_it(goal: str) -> None:
    found = look_up(goal)
    assert found.unknown or not found.leaves
