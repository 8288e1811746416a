"""Whether the words around a doubtful reading make it a time: 10.28交论文, but not 习题5.3."""

from guanjia.agents.language.times.pieces import Piece, Trust
from guanjia.agents.language.times.scanner import pattern, preceded
from guanjia.agents.language.times.vocabulary import BEFORE, HAN, MEASURE

_LABEL = pattern(
    r"(?:(?:习题|例题?|练习|题目?|章节?|小节|定理|公式|[图表]|版本|绩点|均分|得分|成绩|比分"
    r"|进度|正确率|学号|编号|单号|房间|教室"
    r"|[花用付买充赚挣考得跑走看做写学背读]了|完成了|[价费]格?|一共|[¥$#]) ?:? ?|第|任务"
    r"|(?:升级|更新|降级|回退|迁移)[到至为成]|[复预学]习|[学看做讲读写背]到"
    r"|\b(?:chapters?|ch|sections?|sec|pages?|pp?|problems?|exercises?|ex|questions?|tasks?|items?|units?|lessons?"
    r"|lectures?|labs?|hw|rooms?|version|v|no|figure|fig|table|step|part|gpa|scored?|got|spent|paid|costs?|python|ios"
    r"|ubuntu|java|gpt|level|grade|number|week|look at|looking at)[. -]{0,2})\Z"
)
_UNIT = pattern(
    rf" ?(?:{MEASURE}|的?(?:习题|练习题|例题|内容|知识点|进度)"
    r"|(?:[kwhgmr]|km|kg|gb|mb|rmb|yuan|dollars?|bucks|percent|points?"
    r"|pages?|words?|times|people|miles?|hours?|hrs?|min(?:ute)?s?|days?|weeks?|months?|years?|chapters?|cups?)\b)"
)
_CUE_BEFORE = pattern(
    r"(?:(?:截止|截至|期限|日期|时间|ddl|deadline|due)(?:日期?|时间)?(?:[是为到在于至]|改[成为到]|设[成为]| is| date)?"
    r"|[改挪推延移调换拖]后?[到至]|(?:推迟|提前|延期|顺延)[到至]|挪|[放换串定][到在成]|(?:调整|更改|变更)[为到至]"
    r"|(?:任务\d{1,4}|那[个条]) ?[改换设][为成]|→|[-=]>|定[在于]"
    r"|安排在|最[晚迟]|不晚于|赶在|等到|提醒我|记得)[ :]{0,2}\Z"
)
_ENGLISH_CUE = pattern(r"\b(?:until|till|since|starting|from|(?:it|\d) to) \Z")
_DEADLINE_VERB = pattern(
    r"\b(?:due|submit|finish|done|send|hand|turn|email|call|back|home|there|ready|leave)\b[^.;\n]*\Z"
)
_CUE_AFTER = pattern(
    rf" ?(?:{BEFORE}|截止|截至|到期|ddl|due\b|deadline|开始|开学|开会|开题"
    r"|起(?![来床])|当天|那天|[之以]后|号|放假|出发|报到"
    r"|[要得就再]?(?:提交|上交|[交考去回]|答辩|面试|体检|体测|报名|上课|汇报"
    r"|参加|集合|见面?|提醒|叫我|有(?:[个课会考]|面试)))"
)
_DUE_AFTER = pattern(rf" ?(?:{BEFORE}|截止|到期|ddl|due\b)")
_TO_DO = pattern(
    "作业|报告|论文|考试|简历|申请|任务|课设|答辩|项目|实验|报名|待办|提交|截稿|初稿|终稿|期末|期中|小测|面试|模考|复试|todo|ddl|essay|report|exam|homework"
)
_MONEY = pattern("[花费元块钱¥]")
_TWO_DIGIT_DAY = pattern(
    r"\d\d?[.-](?:0[1-9]|1[1-9]|[23]\d)(?: ?[-~到至] ?\d\d?\.\d\d?)?|\d\d?\.\d\d? ?[-~到至] ?\d\d?\.[1-3]\d"
)
_ENTRY = pattern(rf"\d\d?\.(?:1[3-9]|[23]\d) ?[{HAN}]")  # 5.28 期末考
_DOTTED = pattern(r"\d\d?\.\d\d?(?: ?[-~到至] ?\d\d?\.\d\d?(?:之间|期间)?)?")
_PRICED = pattern("[花元块钱¥饭餐]|奶茶|咖啡|打车|外卖")
_SET_OFF = pattern(rf"(?:\A|[^{HAN}a-z0-9]|[个下上是]|还有|然后|另外)\Z")
_WORDS_FOLLOW = pattern(f" ?[{HAN}]")
_SECTION = pattern(r"\d\.\d\Z")
_YEAR_CUE = pattern(r"\b(?:since|until|year) \Z")
# To be the whole text is support enough, except for these.
_DOUBTFUL_ALONE = pattern(r"\d\d?[-./]\d0?|\d\d?\.\d\d?\.\d\d?|24/7|一[点时]|十一|may|(?:the )?[a-z]+(?:st|nd|rd|th)")
_WORD = pattern(f"[{HAN}a-z0-9]")
_CLAUSE_START = pattern(rf"(?:\A|[^{HAN}a-z0-9 ]) ?\Z")
_CLAUSE_END = pattern(r" ?(?:\Z|[,.;!?。\n])")
_FILLERS = pattern(r"[吧啊呀呢哈嗯那就是到在从起改成好了的]|开始|截止|\b(?:ok|then|the|please|pls|due|from)\b")
_NEAR = 20


def ruled_out(text: str, piece: Piece) -> bool:
    """A label before it or a unit after it makes a number something else."""
    if piece.trust in (Trust.SURE, Trust.NEVER) or not _is_number(text, piece):
        return False
    labelled = preceded(_LABEL, text, piece.start) and not (
        text[piece.start - 1] == " " and _DUE_AFTER.match(text, piece.end)
    )
    return bool(labelled or _UNIT.match(text, piece.end))


def _is_number(text: str, piece: Piece) -> bool:
    return piece.number is not None or piece.clock is not None or text[piece.start] in "0123456789五六十"


def counts(text: str, piece: Piece, *, certain: bool) -> bool:
    if piece.trust == Trust.WEAK:
        return certain or _supported(text, piece)
    if piece.trust == Trust.BOUND:
        return certain and len(text) <= 3 * _NEAR and _is_all_of(text, piece)
    return piece.trust != Trust.NEVER


def is_set_like_a_date(text: str, piece: Piece) -> bool:
    """11.10贴发票 and 底稿 7.9给, unlike 复习高数5.3 and 咖啡 12.5. Such a number counts if that day is near."""
    if piece.trust != Trust.WEAK or not _DOTTED.fullmatch(text, piece.start, piece.end):
        return False
    if _PRICED.search(text, max(0, piece.start - _NEAR), piece.end + _NEAR):
        return False
    is_set_off = preceded(_SET_OFF, text, piece.start)
    words_follow = _WORDS_FOLLOW.match(text, piece.end)
    is_high = _TWO_DIGIT_DAY.fullmatch(text, piece.start, piece.end)
    labels_a_task = _TO_DO.search(text, max(0, piece.start - _NEAR), piece.start) and text[piece.start - 1] == " "
    is_moved_to = text.endswith("改", 0, piece.start) and _CLAUSE_END.match(text, piece.end)
    return bool(is_moved_to or (is_set_off and words_follow) or (labels_a_task and is_high) or piece.until)


def _is_all_of(text: str, piece: Piece) -> bool:
    rest = f"{text[: piece.start]} {text[piece.end :]}"
    return not any(character.isalnum() for character in _FILLERS.sub("", rest))


def _supported(text: str, piece: Piece) -> bool:
    said = text[piece.start : piece.end]
    if len(text) <= 3 * _NEAR and not _DOUBTFUL_ALONE.fullmatch(said) and not _WORD.search(text.replace(said, "")):
        return True
    if piece.clock and said[0].isascii():  # by 5, but not "multiply by 5"
        verb = preceded(_DEADLINE_VERB, text, piece.start, reach=60)
        return bool(verb) or said.startswith("at ") or _cued(text, piece)
    if said.lstrip("'").isdigit() and len(said) <= 4:  # 2000 is seldom a year
        return bool(preceded(_YEAR_CUE, text, piece.start))
    return piece.deadline or _cued(text, piece) or _english_cue(text, piece) or _labels_a_task(text, piece)


def _cued(text: str, piece: Piece) -> bool:
    return bool(preceded(_CUE_BEFORE, text, piece.start) or _CUE_AFTER.match(text, piece.end))


def _english_cue(text: str, piece: Piece) -> bool:
    said = text[piece.start : piece.end]
    if said.startswith(("on ", "in ", "during ")):
        return not _SECTION.search(said)
    return said[0].isalpha() and bool(preceded(_ENGLISH_CUE, text, piece.start))


def _labels_a_task(text: str, piece: Piece) -> bool:
    """实验报告 10.28. Sections seldom run so high, and the price of a report is seldom noted."""
    if not _TWO_DIGIT_DAY.fullmatch(text, piece.start, piece.end):
        return False
    around = text[max(0, piece.start - _NEAR) : piece.end + _NEAR]
    at_edge = preceded(_CLAUSE_START, text, piece.start) or _CLAUSE_END.match(text, piece.end)
    opens_an_entry = preceded(_CLAUSE_START, text, piece.start) and _ENTRY.match(text, piece.start)
    return bool(opens_an_entry or (at_edge and _TO_DO.search(around))) and not _MONEY.search(around)
