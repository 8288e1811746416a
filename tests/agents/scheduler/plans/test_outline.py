"""Pasted outlines become leaves, as typed."""

import pytest

from guanjia.agents.scheduler.plans.outline import read_outline


@pytest.mark.parametrize(
    ("text", "leaves"),
    [
        ("- 供给\n* 需求\n• 弹性\n-税收", [(None, "供给"), (None, "需求"), (None, "弹性"), (None, "税收")]),
        ("1. 甲\r\n2、乙\r\n3）丙\r\n", [(None, "甲"), (None, "乙"), (None, "丙")]),
        (" 9. 甲\n10. 乙", [(None, "甲"), (None, "乙")]),
        ("- 层\n  - 握手\n  - 5.8 TCP拥塞控制", [("层", "握手"), ("层", "5.8 TCP拥塞控制")]),
        ("力学\n\t运动\n\t\t速度\n热学\n\u3000\u3000温度", [("力学", "速度"), ("热学", "温度")]),
        ("# 生物\n## Cells\n- [ ] **DNA**\n## Genes\nMendel", [("Cells", "DNA"), ("Genes", "Mendel")]),
        ("力学：\n- 运动\n热学：\n- 温度", [("力学", "运动"), ("热学", "温度")]),
        ("一、总则\n（一）原则\n1. 平等\n二、物权\n（一）占有", [("总则", "平等"), ("物权", "占有")]),
        (
            "目录\n第一章 绪论……1\n1.1 概念 ...... 2\n1.1.1 数据\t3\n1.2 算法\n小结\n---\n第二章 表",
            [("第一章 绪论", "1.1.1 数据"), ("第一章 绪论", "1.2 算法"), ("第一章 绪论", "小结"), (None, "第二章 表")],
        ),
        ("1 绪论\n1.1 概念\n2 表\n2.1 链表", [("1 绪论", "1.1 概念"), ("2 表", "2.1 链表")]),
        ("1. 力学\n运动\n受力\n2. 热学\n温度", [("力学", "运动"), ("力学", "受力"), ("热学", "温度")]),
        ("栈、树（二叉、多叉）、图", [(None, "栈"), (None, "树（二叉、多叉）"), (None, "图")]),
        ("1.供给 2.需求、价格 3.IPv6", [(None, "供给"), (None, "需求、价格"), (None, "IPv6")]),
        ("- C++ 11\n- 3D建模\n- 802.11", [(None, "C++ 11"), (None, "3D建模"), (None, "802.11")]),
        ("", []),
    ],
)
def test_leaves_keep_their_words_and_their_chapter(text: str, leaves: list[tuple[str | None, str]]) -> None:
    assert [(leaf.chapter, leaf.title) for leaf in read_outline(text)] == leaves


def test_an_effort_in_brackets_is_honoured() -> None:
    leaves = read_outline("- 甲（30分钟）\n- 乙 (1.5h)\n- 丙（选学）")
    assert [(leaf.title, leaf.minutes) for leaf in leaves] == [("甲", 30), ("乙", 90), ("丙（选学）", None)]
