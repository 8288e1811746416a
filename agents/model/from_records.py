"""A model's writing from the user's own records. It gets no tools, and code checks its figures and citations."""

import re
from collections.abc import Sequence

from guanjia.agents.language.notes.requests import AskNotes
from guanjia.agents.model import prompts
from guanjia.agents.model.adviser import Adviser
from guanjia.agents.model.claims import claims_in, is_about_the_user
from guanjia.agents.model.faults import ModelError
from guanjia.agents.model.figures import figures_in
from guanjia.agents.model.messages import said_by
from guanjia.agents.work import Work
from guanjia.core.notes import Note
from guanjia.core.patterns import regex
from guanjia.core.searching import snippet
from guanjia.core.text import fold
from guanjia.core.words import Words

_EXCERPT_CHARACTERS = 600
_DIGEST_CHARACTERS = 4_000
_CITATION = regex(r"[\[【](?:笔记|note)? ?#?([0-9]{1,9}(?:[,、] ?[0-9]{1,9})*)[\]】]|(?:笔记|\bnote) ?#?([0-9]{1,9})")
_SENTENCE = regex(r".+?(?:[。！？\n]|[.!?](?=\s)|$)", re.DOTALL)

_UNFAITHFUL_CARD = Words(
    "模型写的卡片和记录对不上，没有采用。", "The model's card did not keep to the records, so it was not used."
)
_UNFAITHFUL_ANSWER = Words(
    "模型的回答和笔记对不上，没有采用。", "The model's answer did not keep to the notes, so it was not used."
)


async def card_prose(work: Work, model: Adviser, title: str, digest: str) -> str:
    """Raises `ModelError` unless every figure in it is one of the digest's."""
    records = f"{title}\n\n{digest[:_DIGEST_CHARACTERS]}"
    text = await _written(work, model, prompts.card_prompt(work.memory.language), records)
    if not text or figures_in(text) - figures_in(records) or _claims_a_write(text, records, only="add_task"):
        raise ModelError("bad_arguments", _UNFAITHFUL_CARD)
    return text


async def cited_answer(work: Work, model: Adviser, asked: AskNotes, notes: Sequence[Note]) -> tuple[str, list[int]]:
    """The answer and the ids that it cites, or nothing if the notes do not say. Raises `ModelError`."""
    shown = {n.id: f"[{n.id}] {n.title}\n{snippet(n.body, asked.words, _EXCERPT_CHARACTERS)[0]}" for n in notes}
    material = "\n\n".join([*shown.values(), f"Question: {asked.question}"])
    text = await _written(work, model, prompts.answering_prompt(work.memory.language), material)
    if text.strip(".。 ").upper() == "NONE":
        return "", []
    cited = _citations(text, fold(material))
    if not cited or not cited <= shown.keys():
        raise ModelError("bad_arguments", _UNFAITHFUL_ANSWER)
    backing = "\n".join([asked.question, *(shown[note_id] for note_id in cited)])
    if figures_in(text) - figures_in(backing) or _claims_a_write(text, backing):
        raise ModelError("bad_arguments", _UNFAITHFUL_ANSWER)
    return text, sorted(cited)


async def _written(work: Work, model: Adviser, prompt: str, material: str) -> str:
    answer = await model.ask(work, [said_by("system", prompt), said_by("user", material)], [])
    text = "".join(letter for letter in answer.text if letter.isprintable() or letter == "\n").strip()
    return text if answer.is_whole and not answer.calls else ""


def _citations(text: str, material: str) -> set[int]:
    """The a[0] of a note's own code cites nothing."""
    folded = fold(text)
    found = [each for each in _CITATION.finditer(folded) if not _is_subscript(folded, each, material)]
    return {int(number) for each in found for number in re.findall("[0-9]+", each[1] or each[2])}


def _is_subscript(text: str, found: re.Match[str], material: str) -> bool:
    return found.start() > 0 and text[found.start() - 1] != "\n" and text[found.start() - 1 : found.end()] in material


def _claims_a_write(text: str, source: str, only: str | None = None) -> bool:
    """A card may well say that a task was completed, and an answer may repeat what a note says."""
    sentences = [each for each in _SENTENCE.findall(text) if each.strip() not in source]
    claiming = [each for each in sentences if (only in claims_in(each) if only else claims_in(each))]
    return any(is_about_the_user(each, "", ["笔记", "卡片", "note", "card"]) for each in claiming)
