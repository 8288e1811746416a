"""Notes as parts of a reply."""

from datetime import date

from guanjia.agents.replies.tasks import joined, verbatim
from guanjia.core.calendar import day_words
from guanjia.core.notes import FoundNote, Note, NoteContent, Source
from guanjia.core.words import Words

_LABELS = {
    "title": Words("标题", "Title"),
    "date": Words("日期", "Date"),
    "domain": Words("领域", "Domain"),
    "topic": Words("主题", "Topic"),
    "tags": Words("标签", "Tags"),
    "sources": Words("来源", "Sources"),
}
_SOURCES = {
    "message": Words("你的消息", "your message"),
    "task": Words("任务", "task"),
    "transaction": Words("账目", "transaction"),
    "activity": Words("时间记录", "activity"),
    "note": Words("笔记", "note"),
}
_NONE = Words("无", "none")
_FIELD = Words("- {label}：{value}", "- {label}: {value}")
_ADDED = Words("- 正文末尾加上：{text}", "- Added to the body: {text}")
_NEW_BODY = Words("- 正文改为：\n\n{text}", "- The body becomes:\n\n{text}")
_IDS_SHOWN = 8


def counted(count: int) -> Words:
    return Words("{count} 条笔记", "{count} notes").format(count=count)


def name_of(note: Note) -> Words:
    return Words(f"笔记{note.id}「{note.title}」", f"note {note.id} “{note.title}”")


def line_of(note: Note, today: date) -> Words:
    tags = [verbatim(" ".join(f"#{tag}" for tag in note.tags))] if note.tags else []
    return joined([name_of(note), day_words(note.date, today), *tags], " · ")


def numbered(notes: list[Note] | list[FoundNote], today: date) -> Words:
    lines = []
    for place, note in enumerate(notes, 1):
        lines.append(joined([verbatim(f"{place}."), line_of(note, today)], " "))
        if isinstance(note, FoundNote) and note.snippet != note.title:
            lines.append(verbatim(f"   {note.snippet}"))
    return joined(lines, "\n")


def period_of(start: date, end: date, today: date) -> Words:
    return joined([day_words(day, today) for day in dict.fromkeys((start, end))], " 至 ", " to ")


def in_full(note: NoteContent, today: date) -> Words:
    fields = [_FIELD.format(label=_LABELS[name], value=value) for name, value in _values(note, today).items()]
    return joined([joined(fields, "\n"), verbatim(note.body)], "\n\n")


def differences(before: NoteContent, after: NoteContent, today: date) -> Words:
    old, new = _values(before, today), _values(after, today)
    lines = [
        _FIELD.format(label=_LABELS[name], value=joined([old[name], new[name]], " → "))
        for name in old
        if old[name] != new[name] and name != "sources"
    ]
    if after.body.startswith(f"{before.body}\n"):
        lines.append(_ADDED.format(text=after.body[len(before.body) + 1 :]))
    elif after.body != before.body:
        lines.append(_NEW_BODY.format(text=after.body))
    return joined(lines, "\n")


def _values(note: NoteContent, today: date) -> dict[str, Words]:
    return {
        "title": verbatim(note.title),
        "date": day_words(note.date, today),
        "domain": verbatim(note.domain) if note.domain else _NONE,
        "topic": verbatim(note.topic) if note.topic else _NONE,
        "tags": joined(map(verbatim, note.tags), "、", ", ") if note.tags else _NONE,
        "sources": _sources(note.sources),
    }


def _sources(sources: list[Source]) -> Words:
    parts = []
    for kind, name in _SOURCES.items():
        of_kind = [source for source in sources if source.kind == kind]
        ids = [f"#{source.id}" for source in of_kind if source.id]
        listed = "".join(f" {each}" for each in ids[:_IDS_SHOWN]) + "…" * (len(ids) > _IDS_SHOWN)
        parts += [joined([name, verbatim(listed)], "")] if of_kind else []
    return joined(parts, "；", "; ") if parts else _NONE
