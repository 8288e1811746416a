"""The user's next message, after a question about a note or while its draft waits."""

from guanjia.agents.desks.desk import Amendment
from guanjia.agents.desks.notes.choosing import WHICH_SLOT
from guanjia.agents.desks.notes.drafting import BODY_SLOT
from guanjia.agents.language.answers import read_answer
from guanjia.agents.language.choices import read_choice
from guanjia.agents.language.notes.changes import read_changes
from guanjia.agents.language.notes.finding import find, opens_with_a_note
from guanjia.agents.language.notes.lexicon import Text, rule
from guanjia.agents.language.notes.requests import DraftNote, EditNote, NoteChoice
from guanjia.agents.language.requests import at_places
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.understanding import understand
from guanjia.agents.work import Question, Step
from guanjia.core.operations import Proposal
from guanjia.core.text import fold

_NOT_A_BODY = ("list_tasks", "undo", "history", "export_tasks", "search_notes", "draft_note", "draft_card")
_LONGEST_COMMAND = 12
_THE_DRAFT = "(?:<it>的?|该|此)?(?:笔记草稿|笔记|知识卡片|卡片)|(?:the |this |that )?(?:note|card)"


def answered(question: Question, text: str, scene: Scene) -> list[Step] | None:
    request, answer = question.steps[question.index].request, read_answer(text, "note")
    if answer.verdict == "no" and not answer.rest:
        return None
    if question.slot == BODY_SLOT:
        assert isinstance(request, DraftNote)
        return [Step(request=request.model_copy(update={"body": text.strip()}))] if _is_a_body(text, scene) else None
    if question.slot == WHICH_SLOT:
        ids = _picked(question, text, scene)
        return [Step(request=request.model_copy(update={"choice": NoteChoice(id=each)})) for each in ids] or None
    reading = read_changes(Text(text), scene.now, lambda _: True)
    edit = EditNote(choice=NoteChoice(id=question.choices[0]["id"]), changes=[reading.changes])
    return [Step(request=edit)] if reading.fields else None


def _is_a_body(text: str, scene: Scene) -> bool:
    answer = read_answer(text, "note")
    if opens_with_a_note(text, scene) or (answer.verdict != "none" and not answer.rest):
        return False
    return len(text) > _LONGEST_COMMAND or all(each.kind not in _NOT_A_BODY for each in understand(text, scene))


def _picked(question: Question, text: str, scene: Scene) -> list[int]:
    ids, said = [choice["id"] for choice in question.choices], Text(text)
    if found := said.fits("<leads>是?<note> ?#?(?P<id>[0-9]{1,9})<tails>"):
        return [int(found["id"])]
    asked = question.steps[question.index].request.kind
    if any(each.kind not in (asked, "remark", "unsure", "show_note", "show_task") for each in understand(text, scene)):
        return ids if asked == "delete_note" and said.fits("(?:两[条个]|全部?)?都?<delete><tails>") else []
    choice = read_choice(text, scene)
    if places := [*choice.numbers, *choice.places]:
        return at_places(ids, *places)
    if choice.all or find(text, scene):
        return ids * choice.all
    words = said.trimmed("<lead>|是", "<tail>|<note>|那[一]?[条篇个]|的").folded
    named = [each["id"] for each in question.choices if words and words in fold(each["title"])]
    return named if len(named) == 1 else []


def amendment_in(proposal: Proposal, text: str, scene: Scene, *, shown: bool) -> Amendment | None:
    """After talk of another record, 标题改成… may be of that one, so it takes a word that only a note has."""
    said, bodies = Text(text), [card["note"]["body"] for card in proposal.source["cards"] if card["type"] == "note"]
    if opens_with_a_note(text, scene):
        return None
    if (
        shown
        or not (scene.focus or scene.records)
        or said.has("草稿|笔记|卡片|标签|领域|主题|正文|draft|note|card|tag")
    ):
        reading = read_changes(said, scene.now, lambda old: any(fold(old) in fold(body) for body in bodies))
        if reading.fields:
            return Amendment(reading.changes.model_dump(mode="json", exclude_defaults=True), reading.spans)
    return _naming_it(said)


def _naming_it(said: Text) -> Amendment | None:
    """保存这条笔记 changes nothing, and is plain consent once its name for the draft is explained."""
    spans = [found.span() for found in rule(_THE_DRAFT).finditer(said.folded)]
    answer = read_answer(said.typed, "note", spans)
    is_an_answer = answer.verdict == "no" or (answer.verdict == "yes" and answer.names_it)
    return Amendment({}, spans) if spans and is_an_answer and not answer.rest else None


def consent_to_delete(step: Step, text: str) -> Amendment | None:
    """确认删除这条笔记, or 是的，删除笔记3 when that is the one that waits."""
    said = Text(text)
    found = said.has(f"(?:<note> ?#?(?P<id>[0-9]{{1,9}}))|[这那][几些两]条?笔记|{_THE_DRAFT}")
    if not found or (found["id"] and [int(found["id"])] != step.settled.get("ids")):
        return None
    answer = read_answer(text, "delete", [found.span()])
    agrees = answer.verdict == "yes" and answer.agrees_somewhere
    return Amendment({}, [found.span()]) if (agrees or answer.verdict == "no") and not answer.rest else None
