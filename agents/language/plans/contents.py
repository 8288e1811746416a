"""The lines of an outline or a table of contents, cleared of what the printed page added."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from guanjia.agents.language.plans.lists import Marker, read_marker
from guanjia.core.patterns import regex
from guanjia.core.text import fold, is_han

_LONGEST_LINE = 1000  # the patterns below look no further; such a title is refused later
_NOISE = regex(
    r"[\W_]*|```.*|<!--.*-->|!\[.*\)|\[toc\]|[#* ]*(?:[总简]? *目 *[录次]|(?:table of |brief )?contents)[:* ]*"
)
_METADATA = regex(r"\A---\r?\n(?:[\w-]+:.*\n(?:[ \t-].*\n){0,50}?){1,50}---\r?\n")
_ROMAN = "[ivxl]{1,6}|[ⅰ-ⅻⅠ-Ⅻ]{1,3}"
_PAGE = rf"[(\[]?(?:p\.? ?|第)?(?:(?P<page>[0-9]{{1,4}})(?: ?[-–~] ?[0-9]{{1,4}})?|{_ROMAN})页?[)\]]?$"
_LEADER = (
    r"(?<![.…·⋯•_\-—\s])(?:\s*+(?:[.·•_\-—] ?[.·•_\-—] ?[.·•_\-—]|[…⋯])[.…·⋯•_\-—\s]*+|\s*\t\s*+| +(?=p\.? ?[0-9]))"
)
_LED_PAGE = regex(_LEADER + _PAGE)
_SPACED_PAGE = regex(r"(?<![\s/])(?:\s*+/\s*+|\s++|(?=\())" + _PAGE)
_BARE_LEADER = regex(r"(?<![.…·⋯ ]) *+(?:[.·]{4}|[…⋯]{2})[.…·⋯ ]*+$")
_ONLY_PAGE = regex(rf"[\W_]*+(?:{_PAGE[:-1]})[\W_]*")
_RUNNING_HEAD = regex(rf"(?:[0-9]+|{_ROMAN})\W+(?:目 *录|contents)|(?:目 *录|contents)\W+(?:[0-9]+|{_ROMAN})")
_MATTER = regex(
    r"(?:第.{1,2}版|再版|译者|推荐|中文版|丛书|作者|原书)?(?:前言|序言?[一二三]?|自序)|出版说明|内容(?:简介|提要)|[作译]者简介|致谢|后记"
    r"|版权.{0,2}|封[面底]|扉页|书名页|(?:主要)?参考(?:文献|书目|资料)|(?:名词|术语)?索引|(?:部分)?(?:习题)?(?:参考)?答案(?:与提示)?"
    r"|preface.*|foreword|acknowledge?ments?|abouttheauthors?|dedication|copyright|bibliography|references|(?:subject)?index"
    r"|listof(?:figures|tables)"
)
_CLOSING = regex(r"(?:本章|课后|复习|总)?(?:小结|习题|思考题|练习题?|思考与练习|复习题)[ 0-9一二三四五六七八九十-]*")
_LINK = regex(r"\[([^\[\]]{1,300})\]\([^()\s]{0,500}\)")
_BOLD = regex(r"\*\*([^*]+)\*\*")
_NUMBER_ALONE = regex(r"第 ?\S{1,4} ?(?:部分|单元|[章节讲课篇])|(?:chapter|unit|part) \w+|[0-9]+(?:\.[0-9]+)+")
_BARE_CHAPTER = regex(r"\s*([0-9]{1,2})\s+\S")
_FEWEST_PAGES = 3


@dataclass(frozen=True)
class Entry:
    line: str
    marker: Marker
    title: str
    page: int | None = None
    is_paged: bool = False  # front matter has a page too, in Roman numerals


def read_entries(text: str) -> list[Entry]:
    """In order, with wrapped lines joined. A book's front and back matter is left out."""
    lines = [_unmarked(line) for line in _METADATA.sub("", text.lstrip("\ufeff")).splitlines()]
    lines = [line for line in lines if not _is_noise(line)]
    entries = [_entry(line, _LED_PAGE) for line in lines]
    spaced = [entry if entry.is_paged else _entry(entry.line, _SPACED_PAGE) for entry in entries]
    if _pages_run_on(spaced):
        entries = spaced
    if sum(entry.is_paged for entry in entries) >= _FEWEST_PAGES:
        entries = _without_matter(_unwrapped(entries))
    return _with_appendices(_with_closings([entry for entry in entries if entry.title]))


def is_matter(title: str) -> bool:
    return _MATTER.fullmatch("".join(fold(title).split())) is not None


def _is_noise(line: str) -> bool:
    folded = fold(line).strip()
    is_page = _ONLY_PAGE.fullmatch(folded) and folded.startswith(("..", "…"))  # it ends the line above
    return not is_page and bool(_NOISE.fullmatch(folded) or _RUNNING_HEAD.fullmatch(folded))


def _unmarked(line: str) -> str:
    """Markdown's links and bold type, as their words."""
    return _BOLD.sub(r"\1", _LINK.sub(r"\1", line)).replace("\u200b", "").rstrip()


def _entry(line: str, page_pattern: re.Pattern[str]) -> Entry:
    marker = read_marker(line)
    title = line[marker.length :].strip()
    folded = "\t".join(map(fold, title.split("\t"))) if len(title) < _LONGEST_LINE else ""
    if folded.startswith(("..", "…")) and (alone := _ONLY_PAGE.fullmatch(folded)):
        return Entry(line, marker, "", int(alone["page"]) if alone["page"] else None, is_paged=True)
    found = page_pattern.search(folded)
    if not found or (page_pattern is _SPACED_PAGE and _NUMBER_ALONE.fullmatch(folded)):
        leader = _BARE_LEADER.search(folded)
        return Entry(line, marker, title[: leader.start()] if leader else title)
    page = int(found["page"]) if found["page"] else None
    return Entry(line, marker, title[: found.start()].strip(), page, is_paged=True)


def _pages_run_on(entries: list[Entry]) -> bool:
    """With no leaders, numbers are pages only if most lines end in one and they rise, unlike 练习 1, 练习 2."""
    paged = [entry for entry in entries if entry.page is not None]
    pages = [entry.page or 0 for entry in paged]
    if len(pages) < _FEWEST_PAGES or len(pages) * 2 <= len(entries):
        return False
    falls = sum(later < page for page, later in pairwise(pages))
    is_counting = all(later - page == 1 for page, later in pairwise(pages))
    is_years = min(pages) > 1500
    return falls * 10 <= len(pages) and not (is_counting or is_years) and len({entry.title for entry in paged}) > 1


def _unwrapped(entries: list[Entry]) -> list[Entry]:
    joined: list[Entry] = []
    for entry in entries:
        if joined and _continues(joined[-1], entry):
            first = joined.pop()
            joined.append(
                replace(first, title=_glued(first.title, entry.title), page=entry.page, is_paged=entry.is_paged)
            )
        elif entry.is_paged or not _ONLY_PAGE.fullmatch(fold(entry.line)):  # the contents' own page numbers
            joined.append(entry)
    return joined


def _continues(first: Entry, second: Entry) -> bool:
    """A numbered line with no page runs on into an unnumbered line that has one."""
    if first.is_paged or not second.marker.plain or is_matter(second.title):
        return False
    if not second.title or _NUMBER_ALONE.fullmatch(fold(first.title)):
        return True
    return (
        second.is_paged and first.marker.numbered and not first.marker.is_part and not _BARE_CHAPTER.match(second.line)
    )


def _glued(first: str, second: str) -> str:
    if first.endswith("-") and second[:1].islower():
        return first[:-1] + second
    is_tight = not second or (is_han(first[-1:] or " ") and not _NUMBER_ALONE.fullmatch(fold(first)))
    return first + ("" if is_tight else " ") + second


def _without_matter(entries: list[Entry]) -> list[Entry]:
    """The title page's lines come before anything numbered or paged."""
    start = next(place for place, e in enumerate(entries) if e.is_paged or not e.marker.plain)
    kept = [entry for entry in entries[start:] if not is_matter(entry.title)]
    return [entry for entry in kept if entry.page is not None or not entry.is_paged or entry.marker.numbered]


def _with_closings(entries: list[Entry]) -> list[Entry]:
    """习题 and 本章小结 stand beside the section before them, not under it."""
    for place in range(1, len(entries)):
        above, entry = entries[place - 1].marker, entries[place]
        is_beside = above.is_section and entry.marker.indent <= above.indent
        if is_beside and entry.marker.plain and _CLOSING.fullmatch(fold(entry.title)):
            entries[place] = replace(entry, marker=replace(entry.marker, rank=above.rank, indent=above.indent))
    return entries


def _with_appendices(entries: list[Entry]) -> list[Entry]:
    """An appendix is a chapter of its own, not a section of the last one."""
    chapter = next((entry.marker for entry in entries if entry.marker.rank == 1), None)
    return [
        replace(entry, marker=replace(entry.marker, rank=1, indent=chapter.indent))
        if chapter and entry.marker.plain and fold(entry.title).startswith(("附录", "appendix"))
        else entry
        for entry in entries
    ]
