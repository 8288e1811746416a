"""Changes to what a plan holds: parts left out or kept, ground already covered, another subject or quantity."""

from collections.abc import Iterable
from datetime import datetime
from itertools import pairwise

from guanjia.agents.language.answers import read_answer
from guanjia.agents.language.numerals import CHINESE_NUMBER, read_number
from guanjia.agents.language.plans.clauses import MOST_CLAUSES, OPAQUE, Clause, split_clauses
from guanjia.agents.language.plans.daygroups import find_day_groups
from guanjia.agents.language.plans.lexicon import BLANK, blank_all, closing, cue, has, opening
from guanjia.agents.language.plans.quantities import find_amount
from guanjia.agents.language.plans.requests import PlanWishes
from guanjia.agents.language.times.types import Span
from guanjia.core.patterns import regex

_LONGEST_NAME = 60
_NOT_A_PART = ("plan", "task_command", "complaint", "question", "routine", "event", "off", "daily", "no_part")
_PROGRESS = regex(
    rf"(?:[看读学背做刷](?P<how>到|完|了|过)了?[第前]? ?|(?:read|done|finished|on|at|up to) (?:the first )?(?:page )?)"
    rf"(?P<count>[0-9]{{1,7}}|{CHINESE_NUMBER}) ?(?P<unit>单元|[章页讲课节集篇套道题个]|pages?|chapters?|words?|$)"
)
_SO_FAR = regex("已|了|already|i'?ve|i have|i'?m|i am")


def read_content_wishes(text: str, explained: Iterable[Span]) -> tuple[PlanWishes, list[Span]]:
    """What the answer to a waiting plan asks of its content, outside the `explained` spans, and where it says so."""
    for start, end in explained:
        text = text[:start] + "," * (end - start) + text[end:]
    clauses = split_clauses(text)[:MOST_CLAUSES]
    for clause in clauses:
        _ = read_progress(clause) or read_left_out(clause) or read_kept(clause) or _read_swap(clause)
    _claim_bare_drops(clauses)
    wishes, spans = PlanWishes(), []
    for clause in clauses:
        if span := clause.explained:
            wishes = wishes.then(clause.wishes)
            spans.append((clause.offset + span[0], clause.offset + span[1]))
    return wishes, spans


def read_progress(clause: Clause, *, anywhere: bool = False) -> bool:
    """看到第80页了 leaves out the first 80. A chapter that is only reached is still to be studied."""
    match = _PROGRESS.search(clause.rest)
    if not match or not _SO_FAR.search(clause.rest):
        return False
    if not anywhere and opening(clause.rest, "part_lead") < match.start():
        return False
    unit = match["unit"] or "pages"
    count = (read_number(match["count"]) or 0) - (match["how"] == "到" and unit in ("章", "单元"))
    is_one_part = match["how"] != "到" and "第" in match[0]
    name = f"{count} {unit}" if unit.isascii() else f"{'第' if is_one_part else '前'}{count}{unit}"
    start = match.start() - closing(clause.rest[: match.start()], "part_lead")
    clause.claim((start, match.end() if anywhere else len(clause.rest)), without=[name] * (count > 0))
    return True


def read_left_out(clause: Clause) -> bool:
    """去掉哈夫曼树, or 二次型不考."""
    start, end = _core(clause)
    words = clause.rest[start:end]
    before, after = opening(words, "drop_before"), _dropping_end(clause)
    name = _name(clause, start + before, end - after) if before or after else ""
    if name:
        clause.claim(_past_consent(clause), without=[name])
    return bool(name)


def read_exception(clause: Clause, now: datetime) -> None:
    """The tail of 学完操作系统除了文件管理. 除了国庆 names days instead."""
    match = cue("drop_within").search(clause.rest)
    name = _name(clause, match.end(), _core(clause)[1]) if match else ""
    if match and name and not find_day_groups(clause.text[match.end() :], now):
        clause.claim((match.start(), len(clause.rest)), without=[name])


def read_kept(clause: Clause) -> bool:
    name = _named_after(clause, "keep_before")
    if name:
        clause.claim(_past_consent(clause), only=[name])
    return bool(name)


def _read_swap(clause: Clause) -> bool:
    name, span = _named_after(clause, "swap_before"), _past_consent(clause)
    amount = find_amount(clause.rest)
    if name and amount:
        clause.claim(span, amount=amount[0])
    elif name and not has(clause.rest, "plan_talk"):
        clause.claim(span, subject=name)
    return bool(name)


def _claim_bare_drops(clauses: list[Clause]) -> None:
    """In 栈我会了，去掉吧 the second clause is about 栈, not the whole plan. In 去掉栈，我会了 it is the reason."""
    for before, clause in pairwise(clauses):
        words = clause.rest[slice(*_core(clause))]
        if not words or _dropping_end(clause) < len(words) or clause.explained:
            continue
        if not before.explained and (name := _topic(before)):
            before.claim((0, len(before.rest)), without=[name])
        if before.wishes.without:
            clause.claim((0, len(clause.rest)))


def _topic(clause: Clause) -> str:
    """The 栈 of 栈太简单了."""
    start, end = _core(clause)
    remark = cue("remark").search(blank_all(clause.rest, cue("term"), OPAQUE), start, end)
    return _name(clause, start, remark.start() if remark else end)


def _named_after(clause: Clause, kind: str) -> str:
    start, end = _core(clause)
    length = opening(clause.rest[start:end], kind)
    return _name(clause, start + length, end) if length else ""


def _dropping_end(clause: Clause) -> int:
    """The length of the closing 不考 or 已经会. Without 了 or 已, 学完 is an aim, not a report."""
    words = clause.rest[slice(*_core(clause))]
    return closing(words, "drop_after") or (closing(words, "known_after") if _SO_FAR.search(clause.rest) else 0)


def _past_consent(clause: Clause) -> Span:
    return opening(clause.rest, "part_consent"), len(clause.rest)


def _core(clause: Clause) -> Span:
    """The clause less its lead-in and its closing particles."""
    start = opening(clause.rest, "part_consent")
    start += opening(clause.rest[start:], "part_lead")
    return start, max(start, len(clause.rest) - closing(clause.rest, "part_tail"))


def _name(clause: Clause, start: int, end: int) -> str:
    """As typed, or nothing if the words can't be a part: 这个, 周末, 太累."""
    start += opening(clause.rest[start:end], "name_opening")
    end -= closing(clause.rest[start:end], "name_closing")
    words = blank_all(clause.rest[start:end], cue("term"), OPAQUE)
    if BLANK in words or len(words) > _LONGEST_NAME or has(words, *_NOT_A_PART):
        return ""
    name = clause.typed[start:end].strip(" 「」“”《》\"'")
    return name if read_answer(name, "plan").rest else ""
