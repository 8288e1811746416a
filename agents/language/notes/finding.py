"""The requests about notes in a message. They are looked for first, since a note's body may say anything."""

from guanjia.agents.language.notes.cards import read_card
from guanjia.agents.language.notes.drafts import Parts, closing_note, for_memory, opening_note
from guanjia.agents.language.notes.lexicon import Text, rule
from guanjia.agents.language.notes.loose import is_muddled, read_loosely
from guanjia.agents.language.notes.requests import DraftNote, FindNotes
from guanjia.agents.language.notes.stored import read_deletions, read_edit, read_stored, speaks_of_notes
from guanjia.agents.language.scene import Scene

_LONGEST_COMMAND = 240
_MOST_CLAUSES = 8
_OF_ONE_NOTE = "^<leads>把?<within>.*那一?[条篇]"  # 笔记里的死锁那条删掉 takes no words out of a note


def find(text: str, scene: Scene) -> Parts | None:
    said = Text(text.strip())
    if not (said.has("<cue>|存|码") or speaks_of_notes(scene) or isinstance(scene.last_request, FindNotes)):
        return None
    if remembered := for_memory(said, scene):
        return remembered
    opening = opening_note(said, scene)
    if opening and _has_a_body(opening[0]):
        return opening
    is_short = len(said) <= _LONGEST_COMMAND
    request = (read_card(said, scene) or read_stored(said, scene)) if is_short else None
    if request and not is_muddled(request):
        return [request]
    if several := is_short and read_deletions(said, scene):
        return list(several)
    if is_short and (request := (read_loosely(said, scene) or request) if request or said.has(_OF_ONE_NOTE) else None):
        return [request]
    if edit := read_edit(said, scene):
        return list(edit)
    if parts := closing_note(said, scene) or opening:
        return parts
    request = read_loosely(said, scene) if is_short else None
    return [request] if request else _among_clauses(said, scene) if is_short else None


def opens_with_a_note(text: str, scene: Scene) -> bool:
    """Then nothing in the message answers a waiting proposal, though its body may say 确认."""
    opening = opening_note(said, scene) if (said := Text(text.strip())).has("<cue>") else None
    return bool(opening and _has_a_body(opening[0])) and not said.opens("(?:保存|存一?下|记下来?|save)[^:]*$")


def _has_a_body(part: object) -> bool:
    return isinstance(part, DraftNote) and bool(part.body)


def _among_clauses(text: Text, scene: Scene) -> Parts | None:
    """One run of clauses is about notes, and those around it are left to the other finders."""
    breaks = [found.span() for found in rule(r"<break>+| and (?:then )?").finditer(text.folded)][:_MOST_CLAUSES]
    starts, ends = [0, *(end for _, end in breaks)], [*(start for start, _ in breaks), len(text)]
    for first, start in enumerate(starts):
        for end in reversed(ends[first : first + 2]):
            clause, before = text[start:end], text[:start]
            if (
                len(clause) == len(text)
                or not clause.has("<note>|卡片")
                or before.has(r"(?:说|提醒我|如果|要是|:).{0,8}$")
            ):
                continue
            if request := read_card(clause, scene) or (None if clause.fits("<note>") else read_stored(clause, scene)):
                after = text[end:].trimmed("<break>| and (?:then )?", "$").typed
                return [before.typed, request, *(find(after, scene) or [after])]
            if start and (edit := read_edit(text[start:], scene)):
                return [before.typed, *edit]
    return None
