"""Searching, deleting and exporting notes in words that fit no shape: a verb, the word for notes, and talk around them.

None of these writes at once, so a guess costs little.
"""

from guanjia.agents.language.notes.cards import past_period
from guanjia.agents.language.notes.lexicon import Text, rule
from guanjia.agents.language.notes.requests import DeleteNote, ExportNotes, FindNotes, NoteChoice, Requests, ShowNote
from guanjia.agents.language.notes.stored import names_a_task
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.times import find_times

_LONGEST = 80
_LONGEST_SUBJECT = 30
_PAUSE = "<break>|:|(?<![a-z0-9]) (?![a-z0-9])|(?<=笔记) "
_A_RECORD = "[0-9一两半] ?个?(?:块|元|分钟|小时)|[一-鿿][0-9.]+(?:$|[ ,])|[花交付买跑]了|记账|[这那几一]笔(?!记)"
_AGAIN = (
    r"(?:那|再|换成|还有|what about |how about |and )<leads><search>?(?P<words>[^,]{1,20}?)的?(?P<end>呢?)<tails>[?]?"
)


def is_muddled(request: Requests) -> bool:
    """Words of the request itself were taken for its subject."""
    words = request.choice.words if isinstance(request, FindNotes | ShowNote | DeleteNote) else ""
    return bool(
        Text(words).has(
            "<note>|有没有|[记写][了过]| 把|了 |关于|那个|[记写]的|^(?:条|头|[讲说提]到|关键[词字]|got |mentioning )"
        )
    )


def read_loosely(text: Text, scene: Scene) -> Requests | None:
    if len(text) > _LONGEST or text.has(f"<not_for_us>|{_A_RECORD}"):
        return None
    if not text.has("<note>"):
        return _searching_again(text, scene) or _once_noted(text, scene)
    if text.has("<as_a_file>"):
        return _exporting(text, scene)
    choice = _choice(text, scene)
    if choice is None or names_a_task(text, choice, scene):
        return None
    if text.has("<delete>"):
        return DeleteNote(choice=choice) if choice.words and not text.has("[吗么?]|<tags>|[句行段]") else None
    is_a_heading = text.fits("[^, ]{2,20}的笔记") and not text.has("^[记写做补看读改发]")
    return FindNotes(choice=choice) if text.has("<seeking>") or is_a_heading else None


def _exporting(text: Text, scene: Scene) -> ExportNotes | None:
    clause = next(part for part in _clauses(text) if part.has("<note>"))
    note = clause.has("<note>")
    assert note
    choice = _described(clause[: note.start()].without("<as_a_file>|get"), scene)
    if choice is None or _is_dated_ahead(text, scene) or text.has("账|收支|<note>(?:和|跟| and )|[和跟]<note>"):
        return None
    said = clause.has(r"(?<![a-z])<format>(?![a-z])") or text.has(r"(?<=要)<format>(?![a-z])")
    return ExportNotes(choice=choice, format=said[0] if said and said[0] not in ("markdown", "md") else "")


def _choice(text: Text, scene: Scene) -> NoteChoice | None:
    """The subject stands before the word for notes, or else after it."""
    clauses = _clauses(text)
    place, note = next((place, found) for place, part in enumerate(clauses) if (found := part.has("<note>")))
    if _is_dated_ahead(text, scene):
        return None
    before = _described(clauses[place][: note.start()], scene)
    if before is None or before.words:
        return before
    others = (clauses[place][note.end() :], *clauses[place + 1 :], *clauses[:place][-1:] * bool(text.has("有[吗么没]")))
    later = (_subject(part) for part in others)
    return before.model_copy(update={"words": next(filter(None, later), "")})


def _once_noted(text: Text, scene: Scene) -> FindNotes | None:
    """帮我找找之前记的三次握手."""
    found = text.has("(?:之前|以前|上次|我记得|有没有|是不是).{0,3}?(?:记[过的]|记录过)|did i (?:note|write)|i noted")
    if not found or not text.has("<seeking>") or find_times(text.typed, scene.now):
        return None
    words = _subject(next(iter(_clauses(text[found.end() :])), Text("")))
    return FindNotes(choice=NoteChoice(words=words)) if words and not scene.matches(words) else None


def _searching_again(text: Text, scene: Scene) -> FindNotes | None:
    """那TCP呢, straight after a search."""
    is_after_a_search = isinstance(scene.last_request, FindNotes) and scene.last_request.choice.words
    found = (
        (text.fits(_AGAIN) or text.fits("<leads><search> ?(?P<words>[^,]{1,20}?)(?P<end>)<tails>"))
        if is_after_a_search
        else None
    )
    if not found or not (found["end"] or text.has("<search>|about")) or find_times(text.typed, scene.now):
        return None
    words = text.part(found, "words")
    is_other = words.has("<it>|第.{1,3}[条篇个]|账|预算|花|天气|课表|计划") or scene.matches(words.typed)
    return None if is_other else FindNotes(choice=NoteChoice(words=words.unquoted))


def _described(words: Text, scene: Scene) -> NoteChoice | None:
    period, rest = past_period(words, scene)
    subject = _subject(rest)
    return NoteChoice(words=subject, period=period) if len(subject) <= _LONGEST_SUBJECT else None


def _subject(words: Text) -> str:
    if marked := words.has("^.*(?:关于|有关于?(?![的系]))(?=.{2})"):
        words = words[marked.end() :]
    return words.trimmed("<around>", "<trailing>|<around>").unquoted


def _clauses(text: Text) -> list[Text]:
    edges = [0, *(at for found in rule(_PAUSE).finditer(text.folded) for at in found.span()), len(text)]
    return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True) if start < end]


def _is_dated_ahead(text: Text, scene: Scene) -> bool:
    """周五找笔记 is a thing to do."""
    return any(found.start > scene.today or found.time or found.deadline for found in find_times(text.typed, scene.now))
