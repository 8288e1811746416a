"""The ways to name a plan that was proposed: 刚才排的线代计划, "the calculus plan"."""

import re

from guanjia.agents.scheduler.plans.lookup import look_up
from guanjia.core.operations import Proposal
from guanjia.core.patterns import regex
from guanjia.core.text import fold, is_han

_LONGEST_MESSAGE = 200
_POINTER = "刚才|刚刚|方才|之前|先前|早先|[前上][面头边]|[这那]一?[个份版]"
_LENGTH = "[0-9一二两三四五六七八九十]{1,3}[天周]"
_LINK = "你?(?:给我|帮我)?[排做说弄列]好?的|的|复习|学习|备考|冲刺"
_NOUN = "计划表?|方案|规划| ?plan(?![a-z])"
_TAKEN_UP = "(?=[给帮我就也]{0,3}(?:加入|加上|加进去?|保存)[吧了呗]?$)"
_ORDERS_ANOTHER = regex(r"(?:[个份排做天周]|\ban? |another |new )$")


def with_its_name_plain(plan: Proposal, text: str) -> str:
    """The message with the plan's name put as 那个计划, which is all that the name means here."""
    if plan.kind != "plan" or len(text) > _LONGEST_MESSAGE:
        return text
    folded = fold(text)
    found = _mention(fold(plan.operations[0].args["title"])).search(folded)
    if not found or _ORDERS_ANOTHER.search(folded, 0, found.start()):
        return text
    return text[: found.start()] + ("plan" if found[0].isascii() else "那个计划") + text[found.end() :]


def _mention(title: str) -> re.Pattern[str]:
    """A name is short for the title, so it is made of the title's characters. A length counts only after 那个."""
    aliases = [name for subject in look_up(title).subjects for name in subject.names if name.isascii()]
    words = sorted({*aliases, *re.findall("[a-z0-9]{2,}", title)}, key=len, reverse=True)
    name = "|".join([*(f"(?<![a-z]){re.escape(word)} ?" for word in words), *sorted(set(filter(is_han, title)))]) or "$"
    part = f"(?>{_POINTER}|{_LINK}|{name})"
    pointed = f"(?:{name}){{0,12}}(?:{_POINTER})(?>{_LENGTH}|{part}){{0,16}}?"
    unnamed = f"(?:刚才|刚刚)(?>{_POINTER}|的){{0,2}}(?:{name}){{2,12}}|(?:{name}){{2,12}}那[个份]"
    return re.compile(f"(?:{pointed}|(?:{name}){part}{{0,16}}?)(?:{_NOUN})|(?:{unnamed}){_TAKEN_UP}")
