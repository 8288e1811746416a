"""Yes, no and maybe. Code reads these, so that no model can approve in the user's place."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from guanjia.agents.language.lexicon import answer_lexicon
from guanjia.agents.language.times.types import Span
from guanjia.agents.language.tokens import Token, Tokens
from guanjia.agents.language.words import tag_words
from guanjia.core.text import fold

Verdict = Literal["yes", "no", "doubt", "look", "previous", "none"]

_PAUSES = ("comma", "stop", "line", "colon")
_IDLE = ("filler", "emoji", "symbol", "bracket")
_UNKNOWN = ("text", "number")
_VERB_FOR_KIND = {"plan": "add", "add": "add", "delete": "delete", "change": "change"}
_THE_WRITE = re.compile("上一[步条次]|已经?写入|之前(?:写|做|的操作)|written|last (?:change|step|action|write)|earlier")
_THE_PROPOSAL = re.compile("提案|提议|没执行|待确认|等.?确认|放弃|proposal|pending|waiting|drop")
_PROPOSALS_OF_KIND = {
    "plan": re.compile("计划|方案|plan"),
    "delete": re.compile("删|delet|remov"),
    "change": re.compile("修改|改动"),
}


@dataclass(frozen=True)
class Answer:
    verdict: Verdict
    emphatic: bool  # 确认 or 加入吧, where 好的 might only be a nod
    names_it: bool  # 那个计划
    agrees_somewhere: bool  # 确认删除英语作文: a yes, even if inside a longer sentence, and no question
    rest: str  # what else was said
    hesitant: bool  # the rest holds a "but" or a question


def read_answer(text: str, kind: str, explained: Iterable[Span] = ()) -> Answer:
    """`kind` is what a yes would do, and `explained` spans were already read as changes to it."""
    characters = list(text)
    for start, end in explained:
        characters[start:end] = "," * (end - start)
    text = "".join(characters)
    pieces = _pieces(tag_words(text, answer_lexicon()))
    pieces = [piece for piece in pieces if not piece.head.has("concession")]
    others = [piece for piece in pieces if piece.has(*_UNKNOWN)]
    said = Tokens(token for piece in pieces if piece not in others for token in piece)
    rest = Tokens(token for piece in others for token in piece)
    acts = [token for token in said.only("do") if kind == "mixed" or token.means("do", _VERB_FOR_KIND.get(kind, ""))]
    return Answer(
        verdict=_verdict(said, bool(acts), kind),
        emphatic=bool(acts) or said.has("go_ahead"),
        names_it=bool(acts)
        or any(token.text in ("计划", "学习计划", "复习计划", "方案", "提案", "plan", "proposal") for token in said),
        agrees_somewhere=(said.has("yes", "go_ahead") or _confirms(rest))
        and not said.has("no", "doubt", "asks")
        and not rest.has("asks", "doubt"),
        rest="，".join(piece.typed(text) for piece in others),
        hesitant=rest.has("contrast", "doubt", "asks", "no", "unwanted"),
    )


def undo_refers_to(text: str, kind: str) -> Literal["proposal", "write"] | None:
    """Whether the words point to the waiting proposal of this kind or to the last write. 刚才的 could be either."""
    folded = fold(text)
    to_proposal = any(words.search(folded) for words in (_THE_PROPOSAL, _PROPOSALS_OF_KIND.get(kind, _THE_PROPOSAL)))
    if to_proposal == bool(_THE_WRITE.search(folded)):
        return None
    return "proposal" if to_proposal else "write"


def _confirms(tokens: Tokens) -> bool:
    return any(len(token.text) > 1 for token in tokens.only("go_ahead"))


def _pieces(tokens: Tokens) -> list[Tokens]:
    pieces: list[list[Token]] = [[]]
    for token in tokens:
        last = pieces[-1][-1] if pieces[-1] else None
        if token.has(*_PAUSES) or (last and last.end < token.start and not (last.is_english and token.is_english)):
            pieces.append([])
        if not token.has(*_PAUSES):
            pieces[-1].append(token)
    return [Tokens(piece) for piece in pieces if piece]


def _verdict(said: Tokens, acts: bool, kind: str) -> Verdict:
    agrees = acts or said.has("yes", "go_ahead")
    if said.has("previous"):
        return "previous"
    if said.has("asks") or (said.has("doubt") and not said.has("no")):
        return "doubt"
    if kind == "plan" and said.has("no") and all(token.has("go_ahead") for token in said.only("no")):
        return "yes" if acts or said.has("yes") else "doubt"  # 不用改了 refuses a change, but not a plan
    if said.has("no"):
        # 不，删吧 and 好，不加 both pull two ways; only the second is plain.
        return (
            "doubt"
            if acts and said.first("no") is said.without(*_IDLE).head and len(said.without(*_IDLE)) > 1 and _apart(said)
            else "no"
        )
    if said.has("unwanted"):
        return "yes" if agrees and kind == "delete" else "no"
    if kind in ("plan", "add") and any(token.means("do", "delete") for token in said):
        return "no"
    if said.has("look"):
        return "look"
    if said.has("contrast") or (said.has("do") and not acts and not said.has("yes", "go_ahead")):
        return "doubt"
    return "yes" if agrees else "none"


def _apart(said: Tokens) -> bool:
    refusal = said.first("no")
    return bool(refusal) and said.next(refusal).start > refusal.end and not refusal.is_english
