"""A Markdown or text file as the outline of a plan."""

from pathlib import PurePath

from guanjia.agents.language.plans.contents import Entry, read_entries
from guanjia.agents.language.plans.requests import MakePlan
from guanjia.core.patterns import regex
from guanjia.core.text import fold

_LONGEST_TOPIC = 80
_SENTENCE_END = ("。", "！", ".", "!", "；", ";")
_TABLE_ROW = regex(r"(?:[^,\t]*[,\t]){3}|\s*[{\[<]|[A-Z-]+:")
_SAYS_NOTHING = regex(
    r"(?i)的?(?:目录|大纲|提纲)|\b(?:table of contents|contents|toc|outline|syllabus|readme|untitled)\b|新建文本文档"
)


def read_outline_file(text: str, name: str) -> MakePlan | None:
    """A plan of the file's topics, named after its title or the file. None if it is prose or a table."""
    entries = read_entries(text)
    topics = [entry for entry in entries if not _is_prose(entry)]
    structured = [entry for entry in topics if _is_structured(entry)]
    if len(topics) < 2 or (len(structured) < 2 and len(topics) < len(entries)):
        return None
    if len(structured) < 2 and sum(bool(_TABLE_ROW.match(entry.line)) for entry in topics) * 2 > len(topics):
        return None
    title = _own_title(topics)
    left_out = {entry.line for entry in entries if _is_prose(entry)} | ({title.line} if title else set())
    outline = "\n".join(line for line in text.lstrip("\ufeff").splitlines() if line.rstrip() not in left_out)
    return MakePlan(goal=_name(title.title if title else "") or _name(PurePath(name).stem), outline=outline)


def _is_structured(entry: Entry) -> bool:
    return entry.is_paged or not entry.marker.plain


def _is_prose(entry: Entry) -> bool:
    """The paragraphs between a syllabus's headings."""
    is_sentence = len(entry.title) > _LONGEST_TOPIC or entry.title.endswith(_SENTENCE_END)
    return not _is_structured(entry) and (is_sentence or entry.title.startswith((">", "|")))


def _own_title(topics: list[Entry]) -> Entry | None:
    """The one heading above all others, or an unnumbered first line above numbered ones."""
    first, rest = topics[0], topics[1:]
    if first.marker.heading:
        is_alone = all(not 0 < entry.marker.heading <= first.marker.heading for entry in rest)
        return first if is_alone and len(rest) > 1 and read_entries(first.title)[0].marker.plain else None
    is_chapter = fold(first.title)[0].isdigit() or first.title.endswith(("绪论", "导论", "引言"))
    return first if not _is_structured(first) and not is_chapter and 0 <= rest[0].marker.rank <= 1 else None


def _name(title: str) -> str:
    return _SAYS_NOTHING.sub("", title.replace("_", " ")).strip(" -—:：《》")
