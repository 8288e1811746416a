"""Yes, no and maybe. Code reads these, so that no model can approve in the user's place."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from guanjia.agents.language.lexicon import answer_lexicon
from guanjia.agents.language.times.types import Span
from guanjia.agents.language.tokens import Token, Tokens
from guanjia.agents.language.words import tag_words
from guanjia.core.patterns import regex
from guanjia.core.text import fold

Verdict = Literal["yes", "no", "doubt", "look", "previous", "none"]

_PAUSES = ("comma", "stop", "line", "colon")
_IDLE = ("filler", "emoji", "symbol", "bracket")
_UNKNOWN = ("text", "number")
_RESERVATIONS = ("contrast", "doubt", "asks", "no", "unwanted", "spare")
_OPENINGS = ("yes", "yep", "yup", "yeah", "nah", "nope")
_CLOSES_A_REFUSAL = ("吧", "呗", "算了")
_CHEER_CHARACTERS = 4
_ONE_VERB = regex(r"\W*[搞弄上走收准来排][吧呗]?[\s,，。!！~]*")  # consent only by itself: 再来 and 上次 are none
# The 就行 of 改成五天就行 says that the change is enough, not that the plan may be written.
_CLOSES_A_CHANGE = regex(
    r"(?:[来的了]?(?:应该|其实)?(?:就|便|即|也|都)| 就)?(?:行|可以?|好|成|中|妥|ok|没问题)"
    r"(?=[了啦吧啊呀哈的咯嘞]*(?:\W|$))"
)
_A_TIME = regex("[0-9天周月号日点早晚午]|星期|礼拜")
_NEW = ("plan", "note", "import")
_LONGEST_COMMENT = 40
_PRAISE = regex(
    "详细|明白|清楚|合理|合适|满意|喜欢|不错|靠谱|科学|人性化|[真挺很蛮]好|的强|强多了|可以$|试试|试一[下试]|棒"
    r"|\b(?:good|great|perfect|nice|works|helpful|right)\b"
)
_A_WISH = regex(
    "[0-9不别没改换挪调删去加减少多满累赶紧松除只再先等从到把天周月号点]|一半|[前后]面|顺序|休息|星期|礼拜|工作日|假|标[题签]|其[他余]|[这那]两"
    r"|\b(?:no|except|only|start|skip|move|change|make|more|less|instead|without|after|before|\w*days?|week\w*)\b"
)
_ASKS_FOR_MORE = regex(r"[要想得请帮让给按放用排分拆合补留带标写学看做]|希望|重点|最好|应该|记得|[一点]些|一点|[a-z]")
_OF_A_DRAFT = regex(r"标[题签]|名字|正文|内容|主题|领域|分类|[少漏]了|错别?字|\b(?:title|tags?|body|topic|typo)\b")
_STILL_EDITING = regex(r"[还再]要?[改补](?!天)|没写完|\b(?:edit|not (?:done|finished))\b")
_ON_TERMS = regex(
    r"^\W*(?:(?:ok|yes|sure|please)\W+)*(?:save|add|import) (?:it|them)\b|^\W*(?:只保?存|保?存[为成到一])"
    r"|^\W*(?:晚点|等[会下]儿?|待会儿?|回头|明天|以后)再?(?:保?存|导入?|加|删)吧?\W*$"
    r"|^\W*(?:加入?|添加|保?存|导入)(?:[之以]前(?![的那])|个?(?:屁|毛线?|锤子|鬼|啥|什么)[啊呀]?\W*$)"
)
_ADDING = ("plan", "add", "note", "import")
_NAMES = ("计划", "学习计划", "复习计划", "方案", "提案", "plan", "proposal", "草稿", "draft")
_VERB_FOR_KIND = {"delete": "delete", "change": "change", "repair": "change"} | dict.fromkeys(_ADDING, "add")
_THE_WRITE = regex("上一[步条次]|已经?写入|之前(?:写|做|的操作)|written|last (?:change|step|action|write)|earlier")
_THE_PROPOSAL = regex("提案|提议|没执行|待确认|等.?确认|放弃|proposal|pending|waiting|drop")
_PROPOSALS_OF_KIND = {
    "plan": regex("计划|方案|plan"),
    "delete": regex("删|delet|remov"),
    "change": regex("修改|改动"),
    "note": regex("笔记|草稿|卡片|note|draft"),
    "import": regex("导入|账单|import"),
    "repair": regex("调整|重排|计划|方案|plan"),
}


@dataclass(frozen=True)
class Answer:
    verdict: Verdict
    emphatic: bool  # 确认 or 加入吧, where 好的 might only be a nod
    names_it: bool  # 那个计划
    agrees_somewhere: bool  # 确认删除英语作文: a yes, even if inside a longer sentence, and no question
    rest: str  # what else was said
    hesitant: bool  # the rest holds a "but" or a question
    concludes: bool  # the word that carries it out comes after all the rest


def read_answer(text: str, kind: str, explained: Iterable[Span] = ()) -> Answer:
    """`kind` is what a yes would do, and `explained` spans were already read as changes to it."""
    characters, lowered = list(text), fold(text)
    for start, end in explained:
        closing = _CLOSES_A_CHANGE.match(lowered, end) if kind in ("plan", "repair") else None
        stop = closing.end() if closing else end
        characters[start:stop] = "," * (stop - start)
    text = "".join(characters)
    if kind in ("plan", "repair") and _ONE_VERB.fullmatch(text):
        text = "确认"
    pieces = _pieces(tag_words(text, answer_lexicon()))
    pieces = [piece for piece in pieces if not (piece.head.has("concession") or _only_cheers(piece, pieces))]
    others = [piece for piece in pieces if piece.has(*_UNKNOWN) or (kind in _NEW and piece.has("transaction"))]
    said = Tokens(token for piece in pieces if piece not in others for token in piece)
    rest = Tokens(token for piece in others for token in piece)
    acts = [token for token in said if _carries_it_out(token, kind)]
    verdict, folded = _verdict(said, bool(acts), kind), fold(text)
    is_unfinished = kind == "note" and verdict == "no" and _STILL_EDITING.search(folded)  # 先别存，我还要改
    return Answer(
        verdict="doubt" if is_unfinished else verdict,
        emphatic=bool(acts) or said.has("go_ahead"),
        names_it=bool(acts) or any(token.text in _NAMES for token in said),
        agrees_somewhere=(said.has("yes", "go_ahead") or _confirms(rest))
        and not said.has("no", "doubt", "asks")
        and (kind == "note" or not said.has("spare"))
        and not rest.has("asks", "doubt"),
        rest="，".join(piece.typed(text) for piece in others),
        hesitant=rest.has(*_RESERVATIONS)
        or (kind == "note" and any(_OF_A_DRAFT.search(piece.typed(folded)) for piece in others)),
        concludes=bool(acts and rest) and acts[-1].start >= rest[-1].end,
    )


def is_a_comment(answer: Answer, kind: str) -> bool:
    """Whether what came with a yes only praises or gives a reason.

    A plan has many ways to be changed, so there it must praise, or lead up to the yes and ask for nothing.
    """
    rest = fold(answer.rest)
    if answer.verdict != "yes" or not rest or answer.hesitant or len(rest) > _LONGEST_COMMENT or _A_WISH.search(rest):
        return False
    if kind == "plan" and answer.concludes and not _ASKS_FOR_MORE.search(rest):
        return True
    return bool(_PRAISE.search(rest)) or (answer.emphatic and kind in ("note", "delete") and not _A_TIME.search(rest))


def sets_terms(text: str) -> bool:
    """保存为私密 and "save it but shorter" are about the proposal, whatever else they could be read as."""
    return _ON_TERMS.search(fold(text)) is not None


def undo_refers_to(text: str, kind: str) -> Literal["proposal", "write"] | None:
    """Whether the words point to the waiting proposal of this kind or to the last write. 刚才的 could be either."""
    folded = fold(text)
    to_proposal = any(words.search(folded) for words in (_THE_PROPOSAL, _PROPOSALS_OF_KIND.get(kind, _THE_PROPOSAL)))
    if to_proposal == bool(_THE_WRITE.search(folded)):
        return None
    return "proposal" if to_proposal else "write"


def _carries_it_out(token: Token, kind: str) -> bool:
    if token.has("spare") or token.means("do", "merge"):
        return kind == ("note" if token.has("spare") else "import")
    return token.has("do") and (kind == "mixed" or token.means("do", _VERB_FOR_KIND.get(kind, "")))


def _only_cheers(piece: Tokens, pieces: list[Tokens]) -> bool:
    """The second half of 好，这次我一定坚持."""
    unknown = "".join(token.text for token in piece.only(*_UNKNOWN))
    is_plain = len(unknown) <= _CHEER_CHARACTERS and not (_A_TIME.search(unknown) or piece.has(*_RESERVATIONS))
    return piece.has("cheer") and is_plain and any(other.has("yes", "go_ahead", "do") for other in pieces)


def _confirms(tokens: Tokens) -> bool:
    return any(len(token.text) > 1 for token in tokens.only("go_ahead"))


def _pieces(tokens: Tokens) -> list[Tokens]:
    pieces: list[list[Token]] = [[]]
    for token in tokens:
        if token.has(*_PAUSES) or (pieces[-1] and (_space_parts(pieces[-1], token) or _runs_on(pieces[-1], token))):
            pieces.append([])
        if not token.has(*_PAUSES):
            pieces[-1].append(token)
    return [Tokens(piece) for piece in pieces if piece]


def _runs_on(piece: list[Token], following: Token) -> bool:
    """In 算了吧最近没工夫, a reason follows a refusal with no pause."""
    if piece[-1].text not in _CLOSES_A_REFUSAL or not (following.has("text") or following.text == "我"):
        return False
    return Tokens(piece).has("no") and not Tokens(piece).has(*_UNKNOWN)


def _space_parts(piece: list[Token], following: Token) -> bool:
    """Between English words a space is no pause, except after an opening yes or no."""
    if piece[-1].end >= following.start:
        return False
    return not (piece[-1].is_english and following.is_english) or (len(piece) == 1 and piece[0].text in _OPENINGS)


def _verdict(said: Tokens, acts: bool, kind: str) -> Verdict:
    agrees = acts or said.has("yes", "go_ahead")
    if said.has("previous"):
        return "previous"
    if said.has("asks") or (said.has("doubt") and not said.has("no", "spare")):
        return "doubt"
    if kind == "plan" and said.has("no") and all(token.has("go_ahead") for token in said.only("no")):
        return "yes" if acts or said.has("yes") else "doubt"  # 不用改了 refuses a change, but not a plan
    if acts and _thinks_better_of_it(said):
        return "yes"
    if said.has("no"):
        # 不，删吧 and 好，不加 both pull two ways; only the second is plain.
        return (
            "doubt"
            if acts and said.first("no") is said.without(*_IDLE).head and len(said.without(*_IDLE)) > 1 and _apart(said)
            else "no"
        )
    if said.has("spare") and kind != "note":
        return "doubt" if kind == "plan" else "no"
    if said.has("unwanted"):
        return "yes" if agrees and kind == "delete" else "no"
    if kind in _ADDING and any(token.means("do", "delete") for token in said):
        return "no"
    if said.has("look") and not said.has("doubt"):
        return "look"
    if _holds_back(said, acts, kind):
        return "doubt"
    return "yes" if agrees else "none"


def _holds_back(said: Tokens, acts: bool, kind: str) -> bool:
    """还行，改一下吧 has yet to say what to change, and 加吧 is no answer to a deletion."""
    wants_a_change = any(token.means("do", "change") and said.next(token).text == "一下" for token in said)
    is_another_verb = said.has("do") and not acts and not said.has("yes", "go_ahead")
    return said.has("doubt", "contrast") or (kind in _NEW and wants_a_change) or is_another_verb


def _thinks_better_of_it(said: Tokens) -> bool:
    """算了，还是存吧 gives up the doubt, not the draft."""
    words = [token.text for token in said]
    return [token.text for token in said.only("no")] == ["算了"] and "还是" in words[words.index("算了") :]


def _apart(said: Tokens) -> bool:
    refusal = said.first("no")
    return bool(refusal) and said.next(refusal).start > refusal.end and (refusal.text == "no" or not refusal.is_english)
