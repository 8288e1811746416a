"""A made-up student's tasks and messages, each checked as it is answered."""

import random
from collections.abc import Iterator
from contextlib import AbstractAsyncContextManager
from datetime import datetime
from itertools import product
from pathlib import Path

from guanjia import Steward
from guanjia.core.turn import Turn

NOW = datetime.fromisoformat("2026-03-02T09:00:00+08:00")
ZONE = "Asia/Shanghai"

_SUBJECTS = (
    "高数 线代 概率论 大学物理 有机化学 数据结构 操作系统 计算机网络 编译原理 数据库 软件工程 离散数学 "
    "英语 日语 近代史 马原 经济学 会计学 天文学 心理学 电路 材料力学 机器学习 数字逻辑 工程制图"
)
_WORK = "作业 实验报告 习题 课程论文 读书报告 预习提纲 错题 思维导图 小组展示 讲义"
_VERBS = "写 交 整理 打印 修改"


def titles(seed: int) -> Iterator[str]:
    """25,000 different ones, made of few words: each shares some with thousands of others, which is the hard case."""
    parts = list(product(_VERBS.split(), _SUBJECTS.split(), range(1, 21), _WORK.split()))
    random.Random(seed).shuffle(parts)
    return (f"{verb}{subject}第{chapter}章{work}" for verb, subject, chapter, work in parts)


def open_steward(folder: Path) -> AbstractAsyncContextManager[Steward]:
    return Steward.open(folder, "student", ZONE, clock=lambda: NOW, mode="rules", transport="local")


async def say(steward: Steward, text: str, tool: str, conversation: str = "default") -> Turn:
    """A turn that did something else must not pass for a fast one."""
    turn = await steward.say(text, conversation)
    calls = [(call.name, (call.result or {}).get("outcome", "written")) for call in turn.calls]
    if turn.status != "ok" or calls != [(tool, "written")]:
        raise RuntimeError(f"{text} did not end in one {tool}: {turn.reply}")
    return turn
