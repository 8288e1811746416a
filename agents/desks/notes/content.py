"""A note's fields: the first guess at them, and changes to them."""

import re
from datetime import date, datetime

from guanjia.agents.language.notes.changes import hashtags_at
from guanjia.agents.language.notes.lexicon import Text, in_english, subjects
from guanjia.agents.language.notes.requests import NoteChanges
from guanjia.agents.language.times import find_times
from guanjia.agents.unsettled import NO_SUCH_DAY, Unsettled
from guanjia.core.notes import NoteContent
from guanjia.core.patterns import regex
from guanjia.core.text import fold
from guanjia.core.words import Language, Words

_TITLE_WIDTH = 48  # a Chinese character counts as two
_SHORTEST_TITLE = 4
_CLAUSE_END = regex(r"[，。；！？：;\n]|[,.!?:](?:\s|$)")
_NOT_IN_NOTE = Words("这条笔记里没有「{words}」。", "The note does not say “{words}”.")
_NO_SUCH_TAG = Words("这条笔记没有「{tag}」这个标签。", "The note has no tag “{tag}”.")


def first_draft(body: str, today: date, language: Language, topic: str | None) -> NoteContent:
    domain, guessed = subject_of(topic or body, language)
    return NoteContent(title=title_of(body), body=body, date=today, domain=domain, topic=topic or guessed)


def title_of(body: str) -> str:
    """Its first clause, cut to fit a list."""
    text = body[: hashtags_at(Text(body))].strip().lstrip("#>*- ") or body.strip()
    ends = (found.start() for found in _CLAUSE_END.finditer(text))
    clause = " ".join(text[: next((end for end in ends if end >= _SHORTEST_TITLE), len(text))].split())
    width = 0
    for index, character in enumerate(clause):
        width += 1 if character.isascii() else 2
        if width > _TITLE_WIDTH:
            return (re.sub(r" [A-Za-z]*$", "", clause[:index]) or clause[:index]) + "…"
    return clause


def subject_of(text: str, language: Language) -> tuple[str | None, str | None]:
    """The domain and topic whose words the text uses most."""
    folded = fold(text)
    scored = [(len(set(words.findall(folded))), domain, topic) for domain, topic, words in subjects()]
    hits, domain, topic = max(scored, key=lambda each: each[0])
    if not hits:
        return None, None
    return (domain, topic) if language == "zh" else (in_english(domain), in_english(topic))


def changed(note: NoteContent, changes: NoteChanges, now: datetime) -> NoteContent:
    body = note.body if changes.body is None else changes.body
    for old, new in changes.replace:
        body = _replaced(body, old, new)
    fields = {
        "title": _title(note, changes, body),
        "body": f"{body}\n{changes.append}" if changes.append else body,
        "date": days_of(changes.date, now)[0] if changes.date else note.date,
        "tags": _tags(note.tags, changes),
    }
    labels = {
        name: value.strip() or None for name in ("domain", "topic") if (value := getattr(changes, name)) is not None
    }
    return note.model_copy(update=fields | labels)


def _title(note: NoteContent, changes: NoteChanges, body: str) -> str:
    """One that was taken from the body follows the body."""
    if changes.title is not None:
        return changes.title.strip()
    return title_of(body) or note.title if note.title == title_of(note.body) else note.title


def _replaced(body: str, old: str, new: str) -> str:
    starts = [found.start() for found in re.finditer(re.escape(fold(old)), fold(body))] if old else []
    if not starts:
        raise Unsettled("rejected", _NOT_IN_NOTE.format(words=old))
    for start in reversed(starts):
        body = body[:start] + new + body[start + len(old) :]
    return body if new else Text(body).trimmed(r"[,;\s]", r"[,;\s]").typed


def _tags(tags: list[str], changes: NoteChanges) -> list[str]:
    kept = {fold(tag): tag for tag in (*(tags if changes.tags is None else changes.tags), *changes.add_tags)}
    for tag in changes.remove_tags:
        if kept.pop(fold(tag), None) is None:
            raise Unsettled("rejected", _NO_SUCH_TAG.format(tag=tag))
    return list(kept.values())


def days_of(phrase: str, now: datetime) -> tuple[date, date]:
    """The first and last day of a quoted period, looking back."""
    found = find_times(phrase, now, "past", certain=True)
    if not found or any(mention.problem for mention in found):
        raise Unsettled("rejected", NO_SUCH_DAY.format(phrase=phrase[:40]))
    return min(mention.start for mention in found), max(mention.end for mention in found)
