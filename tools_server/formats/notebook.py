"""Notes as one Markdown file."""

import re
from collections.abc import Sequence

from guanjia.core.notes import Note

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&]")
_FENCE = re.compile(r" {0,3}(`{3,}|~{3,})(.*)")
_SOURCES = {"message": "消息", "task": "任务", "transaction": "账目", "activity": "时间记录", "note": "笔记"}


def notebook(notes: Sequence[Note]) -> bytes:
    """Bodies stay as typed, since they may be Markdown already. Every other field is plain text."""
    return ("\n\n".join(["# 笔记", *map(_section, notes)]) + "\n").encode()


def _section(note: Note) -> str:
    sources = [f"{_SOURCES[source.kind]} {source.id or ''}".strip() for source in note.sources]
    facts = {
        "日期": note.date.isoformat(),
        "领域": note.domain,
        "主题": note.topic,
        "标签": "、".join(note.tags),
        "来源": "、".join(dict.fromkeys(sources)),
    }
    lines = "\n".join(f"- {name}：{_plain(value)}" for name, value in facts.items() if value)
    return f"## {_plain(note.title)}\n\n{lines}\n\n<!-- note {note.id} -->\n\n{_closed(note.body)}"


def _plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def _closed(body: str) -> str:
    """A code fence left open would swallow every later note."""
    opened = ""
    for found in filter(None, map(_FENCE.fullmatch, body.splitlines())):
        if not opened and "`" not in found[2]:
            opened = found[1]
        elif found[1].startswith(opened) and not found[2].strip():
            opened = ""
    return f"{body}\n{opened}".rstrip()
