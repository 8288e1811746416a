"""How lists are written: markers at the start of a line, and separators within one."""

import re
from dataclasses import dataclass

from guanjia.agents.language.times.types import Span
from guanjia.core.patterns import regex
from guanjia.core.text import fold

_NUMERAL = "[0-9一二三四五六七八九十百零]{1,4}"
_SPELT = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_PLAIN_RANK = 5
_DECIMAL_RANK = 7
_BULLET_RANK = 20
# Outer styles rank lower. The `drop` group is a list marker; any other numbering is part of the title.
_STYLES = tuple(
    (rank, regex(pattern))
    for rank, pattern in (
        (0, rf"第 ?{_NUMERAL} ?(?:部分|篇|编)|[上中下][篇编](?![^ :])|part (?:[0-9ivx]+|{_SPELT})\b"),
        (1, rf"第 ?{_NUMERAL} ?(?:章|单元|讲|课|周)|(?:专题|项目|模块|单元){_NUMERAL}"),
        (1, rf"(?:chapter|unit|week|module|lecture|lesson|ch\.?) ?(?:[0-9]+|(?:[ivx]+|{_SPELT})\b)"),
        (2, rf"第 ?{_NUMERAL} ?节"),
        (3, r"(?P<drop>[一二三四五六七八九十]{1,3}[、.] *)"),
        (4, r"(?P<drop>\([一二三四五六七八九十]{1,3}\)[、.]? *)"),
        (6, r"(?P<drop>[0-9]{1,4}(?:\.(?![0-9])|、|\)) *)"),
        (_DECIMAL_RANK, r"[*§]? ?[0-9]{1,3}(?P<levels>(?:\.[0-9]{1,3}){1,6})"),
        (15, r"(?P<drop>[(\[][0-9]{1,3}[)\]][、.]? *)"),
        (16, r"(?P<drop>[①-⑳][、.]? *)"),
        (17, r"(?P<drop>[a-h][.)] +|\([a-h]\) *)"),
        (_BULLET_RANK, r"(?P<drop>(?:[-*+—] +|[-*—](?![-*0-9a-z])|[•·●○◦▪■□◆◇▶►☐✓√] *)(?:\[[ x]\] *)?)"),
    )
)
_HEADING = regex(r"(#{1,6})(?: +|(?=[^\x00-\x7f]))")
_INDENTS = {"\t": 4, "\u3000": 2}
_BRACKETED = regex(r"\([^()]{0,80}\)|《[^《》]{0,80}》")
_INLINE_NUMBER = regex(r"(?<![^ ,;、])[0-9]{1,2}[.、)](?![0-9])|[①-⑳]")


@dataclass(frozen=True)
class Marker:
    indent: int
    length: int  # of what comes before the title
    rank: int = _PLAIN_RANK
    heading: int = 0  # the level of a Markdown heading

    @property
    def numbered(self) -> bool:
        return self.rank not in (_PLAIN_RANK, _BULLET_RANK)

    @property
    def is_part(self) -> bool:
        return self.rank == 0

    @property
    def is_section(self) -> bool:
        return self.rank == 2

    @property
    def plain(self) -> bool:
        return self.rank == _PLAIN_RANK and not self.heading


def read_marker(line: str) -> Marker:
    start = len(line) - len(line.lstrip())
    indent = sum(_INDENTS.get(space, 1) for space in line[:start])
    folded = fold(line[start : start + 40])
    if heading := _HEADING.match(folded):
        return Marker(indent, start + heading.end(), heading=len(heading[1]))
    for rank, style in _STYLES:
        if match := style.match(folded):
            found = match.groupdict("")
            return Marker(indent, start + len(found.get("drop", "")), rank + found.get("levels", "").count("."))
    return Marker(indent, start)


def inline_items(line: str) -> list[Span]:
    """The items of 栈、队列、树, of "a, b, c" or of 1.栈 2.队列. Separators inside brackets do not count."""
    folded = _BRACKETED.sub(lambda match: "_" * len(match[0]), fold(line))
    if len(_INLINE_NUMBER.findall(folded)) > 1:
        folded = _INLINE_NUMBER.sub(lambda match: ";" * len(match[0]), folded)
    item = r"[^;。]+" if ";" in folded.strip("; ") else r"[^,;、。]+"
    spans = ((match.start(), match[0]) for match in re.finditer(item, folded))
    trimmed = [(start + len(text) - len(text.lstrip()), start + len(text.rstrip(" ,、"))) for start, text in spans]
    return [(start, end) for start, end in trimmed if start < end]
