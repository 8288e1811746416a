"""Reads a message as the mere answer to a question. Whatever says more is a request in its own right."""

import re

from guanjia.agents.language.ledger.amounts import read_amount
from guanjia.agents.language.ledger.marking import Stretch, mark
from guanjia.agents.language.ledger.naming import item_in, subject_in
from guanjia.agents.language.ledger.referring import target_in, values_in
from guanjia.agents.language.ledger.requests import EditRecord, Flow, RecordTarget
from guanjia.agents.language.ledger.standing import standing_of
from guanjia.agents.language.scene import Scene
from guanjia.core.ledger import to_amount
from guanjia.core.patterns import regex
from guanjia.core.text import fold

_LONGEST_ANSWER = 60
_IDLE = regex(r"(?:[\W_]|好像|应该|就|是|算|按|记|折合|合|人民币|每个?月|一个月|[跑游走学练看]了?|it|was|a month)*")
_RECORD_IT = regex(
    r"(?:嗯|好的?|对|要|还是|那就|[\W_])*记(?:上|下|一下|录|账)?[吧啊。!]*|(?:yes,? )?(?:record|log) it(?: anyway)?\W*"
)
_AS_FLOW = regex(r"(?:记成?|算|按|as |an? )*(支出|收入|expense|income)(?:记|吧|\W)*")


def _answer(text: str, scene: Scene) -> Stretch | None:
    if len(text) > _LONGEST_ANSWER:
        return None
    said = mark(text, scene)
    return said if standing_of(said) in ("done", "plain", "undated") else None


def amount_in(text: str, scene: Scene, note: str | None) -> tuple[str | None, str]:
    """The sum, and what it was for. Only a record with an empty `note` takes any name; 午饭20 is no price of 奶茶."""
    if (fen := read_amount(text.strip("。.!！ "))) is not None:
        return to_amount(fen), ""
    said = _answer(text, scene)
    if not said or len(said.sums) != 1 or said.days or said.sums[0].foreign or said.sums[0].rough:
        return None, ""
    item = item_in(said)
    if _IDLE.fullmatch(fold(item)):
        return str(said.sums[0].yuan), ""
    return (str(said.sums[0].yuan), item) if note is not None and (not note or item in note) else (None, "")


def minutes_in(text: str, scene: Scene) -> int | None:
    if (fen := read_amount(text.strip("。.!！ 分"))) and not re.search("[元块¥￥]", text):
        return fen // 100
    said = _answer(text, scene)
    is_only_a_length = (
        said
        and len(said.lengths) == 1
        and (subject_in(said) in ("跑步", "游泳") or _IDLE.fullmatch(fold(subject_in(said))))
    )
    return said.lengths[0].minutes if said and is_only_a_length else None


def day_in(text: str, scene: Scene) -> str:
    said = mark(text[:_LONGEST_ANSWER], scene)
    return said.quote(said.days[0]) if said.days and not said.figures and _IDLE.fullmatch(item_in(said)) else ""


def change_in(text: str, scene: Scene) -> EditRecord | None:
    said = _answer(text, scene)
    edit = values_in(said) if said else None
    return None if edit and edit.note and said and said.figures else edit  # 晚饭20 is a new record


def says_to_record(text: str) -> bool:
    return len(text) <= _LONGEST_ANSWER and bool(_RECORD_IT.fullmatch(fold(text).strip()))


def flow_agreed_to(text: str) -> Flow | None:
    found = _AS_FLOW.fullmatch(fold(text[:_LONGEST_ANSWER]).strip())
    return None if not found else "income" if found[1] in ("收入", "income") else "expense"


def choice_in(text: str, scene: Scene) -> RecordTarget | None:
    """午饭20 could pick a record, but so could it add one: words and a sum together need a pointer (那笔)."""
    said = _answer(text, scene)
    if not said or said.has("becomes"):
        return None
    target = target_in(said)
    is_a_record = target.words and said.figures and not said.has("pointer") and "的" not in said.shown
    return None if is_a_record and not re.fullmatch(r"[\d和、,， ]+|and", target.words) else target
