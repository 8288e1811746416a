"""Cuts a message into pieces of at most one record each, even where no punctuation does."""

import re
from collections.abc import Iterator
from itertools import pairwise

from guanjia.agents.language.ledger.cues import TIME, cue
from guanjia.agents.language.ledger.marking import Stretch
from guanjia.agents.language.ledger.naming import names_something
from guanjia.agents.language.times import Span
from guanjia.core.patterns import regex

_BREAK = regex(
    r"(?:[,;。!\n~…、]|\.(?!\d))+|(?<=\?)|然后|接着|另外|哦对(?![了不])|对了(?<!不对了)(?!一?下账)|顺便"
    r"|(?<=[¤§]) ?(?:还有|完了|完事儿?|随后|后来)|(?<=[¤§]) ?\+"
    r"|(?<=[\u3400-\u9fff]) +(?=[\u3400-\u9fff@])"
)
_JOINER = regex(
    r" (?:and then|and also|and|then|plus|but|&) "
    r"|以及|外加|加上|(?<=¤)[和跟加]|和(?=[¤§])|(?=[又还再][花买吃喝打跑看学背读做写练])"
)
_NEW_START = regex(r"@|早上|上午|中午|下午|晚上|[\u3400-\u9fff]了[¤§]|[花用]¤| (?=[¤§])")
_OUTCOME = regex("(?:还没|也没|但|却|就[想不困累睡去]|才[写做看背弄搞]).")  # 写了俩小时还没写完
_TIMES = regex(r" ?[x×*] ?")
_SUFFIX = regex(
    r"(?:钱| ?(?:左右|整|多|[一每/][个件本张杯份瓶斤碗人](?![\u3400-\u9fff]{1,4}¤)|each\b|@+(?= [a-z]|$)))*"
)


def pieces_of(message: Stretch) -> list[Stretch]:
    pieces: list[Stretch] = []
    for clause in _clauses(message):
        edges = [clause.start, *_cuts(clause), clause.end]
        pieces += [clause.part(start, end) for start, end in pairwise(edges)]
    return [piece for piece in pieces if piece.shown.strip()]


def _clauses(message: Stretch) -> Iterator[Stretch]:
    start = 0
    for match in _BREAK.finditer(message.masked):
        clause = message.part(start, match.start())
        if not (match[0].isspace() and "\n" not in match[0] and not clause.shown.strip(TIME + " ")):  # 昨天 午饭20
            yield clause
            start = match.end()
    yield message.part(start, message.end)


def _cuts(clause: Stretch) -> Iterator[int]:
    start, figures = clause.start, clause.figures
    for index, figure in enumerate(figures):
        following = figures[index + 1] if index + 1 < len(figures) else None
        cut = _cut_between(clause, start, figure, following) if following else _cut_after(clause, start, figure)
        if cut is not None and start < cut < clause.end:
            yield (start := cut)


def _cut_between(clause: Stretch, start: int, figure: Span, following: Span) -> int | None:
    masked, end = clause.masked, _end_of(clause, figure)
    if any(link.fullmatch(masked, figure[1], following[0]) for link in (_TIMES, cue("becomes"))):
        return None
    if joiner := _JOINER.search(masked, figure[1], following[0] + 1):
        return joiner.start()
    is_named = names_something(clause.part(start, figure[1]))
    if is_named and not masked[: figure[0]].endswith("了"):
        return end
    opening = _NEW_START.search(masked, end, following[1])
    if is_named and not (opening and opening.start() - end <= 2 and masked[end] != " "):
        return end
    return opening.start() if opening else end


def _cut_after(clause: Stretch, start: int, figure: Span) -> int | None:
    """Before whatever else the clause goes on to ask: 午饭15明天交作业."""
    masked, end = clause.masked, _end_of(clause, figure)
    rest = clause.part(end, clause.end)
    joiner = _JOINER.search(masked, end, clause.end)
    if joiner and (after := clause.part(joiner.end(), clause.end)) and (after.has("intent", "request", "order")):
        return joiner.start()
    if (
        re.match(r" +[\u3400-\u9fff@]", rest.shown)
        and not rest.shown.isascii()
        and names_something(clause.part(start, figure[0]))
    ):
        return end
    if masked.endswith("了", start, figure[0]) and _OUTCOME.match(rest.shown):
        return end
    if cue("meal").match(rest.shown) and clause.part(start, end).has("meal"):  # 午饭14晚饭没吃
        return end
    for day in rest.days:
        later = clause.part(day.span[1], clause.end)
        if names_something(later) and not later.shown.startswith("的") and not later.shown.isascii():
            return day.span[0]
    reminder = cue("intent").search(masked, end, clause.end)
    return (
        reminder.start()
        if reminder and reminder[0] in ("记得", "别忘") and clause.part(start, end).has("past")
        else None
    )


def _end_of(clause: Stretch, figure: Span) -> int:
    suffix = _SUFFIX.match(clause.masked, figure[1], clause.end)
    return suffix.end() if suffix else figure[1]
