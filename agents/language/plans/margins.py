"""Finishing ahead of an exam whose day is given elsewhere: 考前学完, 提前两天看完, "2 days before the exam"."""

import re

from guanjia.agents.language.numerals import ENGLISH_NUMBER, NUMBER, read_number
from guanjia.agents.language.plans.clauses import Clause
from guanjia.agents.language.plans.lexicon import has
from guanjia.core.patterns import regex

_LENGTH = rf"(?P<count>{NUMBER})个?(?P<unit>天|周|星期|礼拜)"
_EN_LENGTH = rf"(?P<count>[0-9]{{1,3}}|{ENGLISH_NUMBER}|a|the) (?P<unit>day|week)s?"
_OPENS = r"(?<![^\0 ,在要得想望取好能请我须排划])(?:赶?在)?"
_FINISHED = r"(?=.{0,12}?(?:完|一[遍轮]|搞定|结束|拿下))"
_BEFORE_THE_EXAM = tuple(
    map(
        re.compile,
        (
            rf"{_OPENS}考试?[之以]?前(?:{_LENGTH})?(?!{NUMBER}|开始|冲刺|突击){_FINISHED}",
            rf"(?:{_EN_LENGTH} )?before (?:the|my) (?:exam|test)(?! (?:on|next|this|in)\b)",
        ),
    )
)
_SPARE = regex(
    rf"(?:{_OPENS}考试?前|最后)?[要得想]?(?:留出?|空出){_LENGTH}(?:.{{0,6}}?(?:模考|刷题|真题|机动|缓冲|休息|复盘))?"
)
_EARLY = regex(rf"提[前早]{_LENGTH}{_FINISHED}")
_NAMED_EXAM = regex(rf"期[末中](?:考试?)?[之以]?前{_FINISHED}|before (?:the |my )?(?:finals?|midterms?)(?: exams?)?$")
_LANDMARK = regex(
    f"(?:放?[寒暑]假|放假|开学|学期(?:末|结束)|结课|考试周|期末周|面试|答辩|比赛)[之以]?前{_FINISHED}"
    "|(?:before|by) (?:the )?"
    "(?:(?:winter|summer|spring) (?:break|vacation|holidays?)|end of (?:the )?(?:term|semester))"
)


def read_margin(clause: Clause, *, in_request: bool) -> None:
    """In an answer, 提前两天 moves the whole plan instead."""
    if has(clause.rest, "start_after") and not has(clause.rest, "finish"):
        return
    for pattern in (*_BEFORE_THE_EXAM, *[_EARLY] * in_request):
        if match := pattern.search(clause.rest):
            clause.claim(match.span(), days_before_exam=_days(match))
            return
    if (match := _SPARE.search(clause.rest)) and not re.search("每|一周", clause.rest[: match.start()]):
        clause.claim(match.span(), days_before_exam=_days(match) + 1)


def read_unknown_exam(clause: Clause) -> None:
    """期末前学完 is still here only if no such exam is on record."""
    if match := _NAMED_EXAM.search(clause.rest):
        clause.claim(match.span(), days_before_exam=1)


def read_unknown_end(clause: Clause) -> None:
    """寒假前 stays a deadline, so that drafting asks which day it is instead of passing it over."""
    if match := _LANDMARK.search(clause.rest):
        clause.claim(match.span(), deadline=clause.typed[slice(*match.span())])


def _days(match: re.Match[str]) -> int:
    count = read_number(match["count"] or "") or 1
    return count * (1 if match["unit"] in ("天", "day", None) else 7)
