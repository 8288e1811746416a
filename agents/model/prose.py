"""A model's own words on their way into the reply."""

import re
from dataclasses import dataclass, field

from guanjia.agents.language.requests import LOOKUPS
from guanjia.agents.model.adviser import Adviser
from guanjia.agents.model.claims import claims_in, hints_at_a_write, is_about_the_user, names_records
from guanjia.agents.model.figures import figures_in
from guanjia.agents.work import Work
from guanjia.core.patterns import regex

_LOOKED_UP = (*LOOKUPS, "ask_ledger", "search_notes")
_NOTE = regex(r"(?:笔记|\bnote) ?#?([0-9]+)(?![0-9]| ?[:：]|[分个条遍次])", re.I)
_SPENT = regex(
    r"^(?!如果|假如|if ).*(?:[你您].{0,12}(?:花了|花费了|消费了|支出|学了|学习了)"
    r"|\byou(?:['’]ve| have)? (?:spent|studied))",
    re.I,
)
_MEASURED = regex(r"[¥￥%]|[0-9] ?(?:[元块]|个?小时|分钟|yuan|hours?|min)", re.I)
_LIST_ITEM = regex(r"\s*\n\s*(?:[-*•#|]|\d+[.、)])")
_WANTS_EXAMPLES = regex(r"翻译|译成|造句|例句|怎么说|润色|\btranslat|\bhow (?:do \w+|to) say\b|\bproofread", re.I)


@dataclass
class Prose:
    """Checks each sentence before it is streamed, so that a false claim is never shown and then taken back."""

    work: Work
    model: Adviser
    claims: set[str] = field(default_factory=set)
    shown: str = ""
    is_doubtful: bool = False  # something shown could be taken for a claim
    has_invented: bool = False  # a sentence was held back for a figure or a citation that no tool gave
    _in_claim: bool = False

    def take(self, sentence: str) -> None:
        worded = claims_in(sentence)
        claimed = worded if worded and self._is_ours(sentence) else set()
        self.claims |= claimed
        self._in_claim = bool(claimed or (self._in_claim and _LIST_ITEM.match(sentence)))
        if self._in_claim or not sentence.strip() or self._is_guessing():
            return
        if self._invents(sentence):
            self.has_invented = True
        else:
            self.is_doubtful |= bool(worded) or hints_at_a_write(sentence)
            self._show(sentence)

    def _is_ours(self, sentence: str) -> bool:
        """An explanation or a translation can say 已保存 too. Where a write is at stake, none gets the benefit."""
        dialogue = self.work.open_dialogue
        if dialogue.rules_are_sure or dialogue.asks_for_a_write or dialogue.written or dialogue.written_before:
            return True
        if _WANTS_EXAMPLES.search(self.work.text):
            return names_records(sentence)
        return is_about_the_user(sentence, self.work.text, dialogue.records)

    def _is_guessing(self) -> bool:
        """A sum, a total or a forecast was asked for, and no tool has given it yet."""
        dialogue = self.work.open_dialogue
        only_lookups = dialogue.rules_are_sure and all(request.kind in _LOOKED_UP for request in dialogue.rules)
        return only_lookups and not dialogue.done_kinds

    def _invents(self, sentence: str) -> bool:
        """What the user spent, and which note says what, only a tool can tell."""
        dialogue = self.work.open_dialogue
        told = "\n".join([*dialogue.quotable, *dialogue.heard])
        if set(_NOTE.findall(sentence)) - set(_NOTE.findall(told)):
            return True
        is_of_the_ledger = _SPENT.search(sentence) or (
            "ask_ledger" in dialogue.done_kinds and _MEASURED.search(sentence)
        )
        return bool(is_of_the_ledger and figures_in(sentence) - figures_in(told))

    def _show(self, sentence: str) -> None:
        if self.shown:
            self.work.paragraphs[-1] += sentence
        else:
            self.work.show_lists()
            self.work.paragraphs.append(sentence.lstrip())
        self.shown = self.work.paragraphs[-1]
        self.model.stream(self.work)
