"""What a student does, and what each step must leave stored, worked out with none of the product's code."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from random import Random
from typing import Literal

NOW = datetime.fromisoformat("2026-10-21T10:00:00+08:00")

Way = Literal["say", "resume", "decide", "import", "undo"]
Fact = tuple[object, ...]

_CONSENTS: dict[Way, str] = {"say": "approve by message", "resume": "approve by resume", "decide": "approve by decide"}


@dataclass(frozen=True)
class Step:
    kind: str  # its row in the report
    way: Way
    text: str  # the message, or the file's content
    shows: str  # the reply must hold this
    adds: tuple[Fact, ...] = ()
    removes: tuple[Fact, ...] = ()
    proposes: bool = False

    @property
    def writes(self) -> bool:
        return bool(self.adds or self.removes)


def write_script(dice: Random) -> list[Step]:
    """Every kind of episode, and each approval in each of its ways, in a random order."""
    episodes: list[Callable[[int], list[Step]]] = [_spending, _task_and_spending, _postponing, _finishing]
    episodes += [_undoing("say"), _undoing("undo")] * 2
    episodes += [_approving(proposal, way) for proposal in (_plan, _import) for way in _CONSENTS]
    episodes += [_approving(proposal, dice.choice(list(_CONSENTS))) for proposal in (_note, _deletion)]
    dice.shuffle(episodes)
    return [step for number, episode in enumerate(episodes, 11) for step in episode(number)]


def _task(title: str, days_ahead: int, status: str = "pending") -> Fact:
    return ("task", title, (NOW + timedelta(days_ahead)).date().isoformat(), status)


def _adding(title: str) -> Step:
    return Step("write", "say", f"明天{title}", title, (_task(title, 1),))


def _spending(number: int) -> list[Step]:
    return [Step("write", "say", f"午饭花了{number}元", f"{number}.00", (("money", number * 100),))]


def _task_and_spending(number: int) -> list[Step]:
    title = f"交实验报告A{number}"
    return [Step("write", "say", f"明天{title}，晚饭花了{number}元", title, (_task(title, 1), ("money", number * 100)))]


def _postponing(number: int) -> list[Step]:
    """Done twice, it would move two days."""
    title = f"交课程论文B{number}"
    return [_adding(title), Step("write", "say", "把它推迟一天", title, (_task(title, 2),), (_task(title, 1),))]


def _finishing(number: int) -> list[Step]:
    title = f"交高数作业C{number}"
    done = Step("write", "say", f"{title}做完了", title, (_task(title, 1, "done"),), (_task(title, 1),))
    return [_adding(title), done]


def _undoing(way: Way) -> Callable[[int], list[Step]]:
    """Done twice, an undo would take the write before it as well."""

    def episode(number: int) -> list[Step]:
        (spending,) = _spending(number)
        kind = "undo by message" if way == "say" else "undo by turn id"
        return [spending, Step(kind, way, "撤销", "已撤销", removes=spending.adds)]

    return episode


def _approving(proposal: Callable[[int], Iterator[Step]], way: Way) -> Callable[[int], list[Step]]:
    def episode(number: int) -> list[Step]:
        *before, consent = proposal(number)
        return [*before, replace(consent, kind=_CONSENTS[way], way=way)]

    return episode


def _plan(number: int) -> Iterator[Step]:
    title, leaves = f"专题{number}", [f"概念{letter}{number}" for letter in "ABCDEF"]
    outline = "\n".join([f"- {title}", *(f"  - {leaf}" for leaf in leaves)])
    yield Step("propose", "say", f"帮我制定学习计划，三天学完，每天一小时：\n{outline}", leaves[-1], proposes=True)
    yield Step("", "say", "好的", "已加入", (("plan", title), *(("leaf", leaf, title) for leaf in leaves)))


def _import(number: int) -> Iterator[Step]:
    tasks = tuple(_task(f"习题{number}之{row}", row) for row in range(1, 31))
    table = "\n".join(["标题,截止日期", *(f"{title},{day}" for _, title, day, _ in tasks)])
    yield Step("import", "import", table, "30", proposes=True)
    yield Step("", "say", "好的", "导入 30", tasks)


def _note(number: int) -> Iterator[Step]:
    body = f"第{number}条心得"
    yield Step("propose", "say", f"记个笔记：{body}", body, proposes=True)
    yield Step("", "say", "好的", "已保存", (("note", body),))


def _deletion(number: int) -> Iterator[Step]:
    title = f"交读书报告D{number}"
    yield _adding(title)
    yield Step("propose", "say", f"删除{title}", title, proposes=True)
    yield Step("", "say", "好的", "已删除", removes=(_task(title, 1),))
