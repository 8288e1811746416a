"""Questions about the calendar. One that names anything but dates (英语作文还有几天) is left to the task reader.

Patterns are over the clause with no spaces, where T is a time, R a range of days and D a length of time.
"""

import re
from functools import cache

from guanjia.agents.language.lookups.clause import LONGEST_SPOKEN, Clause, marked
from guanjia.agents.language.lookups.lexicon import without_lead, without_tail
from guanjia.agents.language.lookups.requests import DateAsk, DateQuestion, Lookup
from guanjia.agents.language.times import Span, find_durations
from guanjia.core.patterns import regex

_CUE = regex(r"几|多[少久长]|哪|日|时候|班|假|休|倒计时|呢|day|date|week|when|long|far|about|and")
_PARTS = {
    "COUNT": "(?:(?:几|多少)个?(?:天|日|周|星期|礼拜|工作日)|多久|多长时间|多远)",
    "MANY": "(?:how many(?:more)?(?:weeks|(?:work(?:ing)?|business)?days)|how(?:long|far(?:away|off)?)|days)",
    "WHICH": "(?:(?:星期|周|礼拜)几|(?:几月)?几[号日]|多少号|哪一?[天日]|什么(?:日子|日期|时候)|啥(?:时候|日子))",
    "WHAT": "(?:(?:what|which)(?:'s|s|is|was)?(?:the)?(?:day of the week|day of week|weekday|day|date)|when(?:'s)?)",
    "WORKED": "(?:工作日|休息日|节假日|法定节?假日|假期|调休|上班|补班|放假|休息|周末)",
    "LEFT": "(?:还|一共|总共|大概|到底)?(?:有|剩下?|差|要过?|需要|得)?",
    "IS": "(?:is|was|will|does|did|are)?(?:it|there)?(?:be)?",
}
_FORMS: tuple[tuple[DateAsk, str], ...] = (
    ("since", "(?:距离?|离|自?从)?T(?:到现在|至今|以来|到今)?(?:已经?|都)?(?:过去?了?|有)COUNT了"),
    (
        "since",
        "(?:距离?|离)?T已经?(?:过去?了?)?COUNT",
    ),
    (
        "since",
        "(?:距离?|离|自?从)?T(?:(?:到现在|至今|以来)(?:已经?|一共)?(?:过去?了?|有)?|过去?了)COUNT了?",
    ),
    ("since", "T是COUNT以?前|MANY(?:has it been|have passed|have gone by|is it)?since T|MANY ago(?:was|is)T"),
    ("until", "(?:从?现在|目前)?(?:距离?|离|到)T(?:那天)?LEFT COUNT"),
    (
        "until",
        "T(?:[距离]离?现在)?(?:还有|还剩下?|还差|还要|剩)COUNT(?:到|才到|就到)?",
    ),
    ("until", "(?:还有|还剩|还差|还要|再过|再有)COUNT(?:就|才)?(?:到|是|过)?T|T倒计时(?:COUNT)?"),
    (
        "until",
        "MANY(?:is it|are there|do(?:i|we)have|are|is)?(?:left|remain(?:ing)?|to go)?(?:until|till?|to|before)?T",
    ),
    ("until", "MANY(?:away)?is T(?:away|from now)?|MANY(?:are there|are)?(?:left|remain(?:ing)?)(?:in|of)T"),
    (
        "between",
        "从?(?:R|T(?:到|至|[和与跟]|距离?|离)T)(?:之间|中间)?(?:相差|相隔|间隔|隔|相距|是|共|已经?过?|过)?了?LEFT了?COUNT了?",
    ),
    ("between", "MANY(?:are there|is it|apart are|are)?(?:between|from)?(?:R|T(?:and|to|until)T)"),
    ("length", "T(?:一共|总共|共)?(?:有|放)?COUNT假?|MANY(?:are there|are)?in T|MANY does T have"),
    ("lunar", "T(?:是|的)?[农阴]历(?:是)?(?:WHICH|初几|多少)"),
    (
        "workday",
        "T(?:那天)?(?:是不是|是否|算不算|是|算|要不要|用不用|需不需要|需要|要|用)?WORKED(?:还是WORKED)?|T(?:上不上班|放不放假|休不休息|调不调休)",
    ),
    ("workday", "(?:is|will|was)T(?:be)?a(?:work(?:ing)?day|business day|(?:public)?holiday|day off|weekday)"),
    ("day", "T(?:那天)?的?(?:日期)?是?在?(?:阳历|公历)?(?:WHICH,?){1,2}|T的日期(?:是?多少|是什么)?|WHICH是T"),
    ("day", "WHAT IS(?:on|for|of)?T(?:be|fall|land)?(?:on)?|T(?:is|falls on)WHAT|what(?:'s|s|is)T(?:'s)?date"),
    (
        "day",
        "从?T?(?:起|开始|算起)?的?(?:(?:再?往|向)[前后](?:推|数|算)?|再?过|加上?|减去?|之?[前后]的?)D(?:之?[前后])?是?(?:WHICH){1,2}",
    ),
    (
        "day",
        "T的?D[之以]?[前后]是?(?:WHICH){1,2}|WHAT IS T(?:plus|minus|[-+])D|(?:what(?:'s|s|is))T(?:plus|minus|[-+])D",
    ),
)
_NEEDS_A_QUESTION = regex(r"[吗么嘛?]|是否|还是|(.)不\1|^(?:is|will|was) ")
_FROM_TODAY = regex("^从?(?:今天|现在)(?:起|开始|算起)(?=.{1,8}后)")
_BARE_OFFSET = regex(r"^what(?:'s| is| was)(?= \w+ (?:days|weeks|months) (?:from|after|before|ago))")
_LABEL = regex("(?<=离T)的?[\u4e00-\u9fff]{2,6}?(?=还[有剩差])")  # 距离6月7日高考还有几天
_EARLIER = regex("前|减|minus|-")
_PAST = regex(r"\b(?:was|did)\b")
_UNITS = {
    "workdays": regex("个?工作日|work|business"),
    "weeks": regex("(?:几|多少)个?(?:周|星期|礼拜)|weeks"),
}
_FOLLOW_UP = regex("(?:距离?|离)?T(?=呢)|(?:whatabout|howabout)T")
_NO_MEANING_HERE = regex(" |,(?=还|是|有|一共|相)|(?<=T)节|了$(?<![天久周日]了)")


@cache
def _forms() -> list[tuple[DateAsk, re.Pattern[str]]]:
    def expanded(form: str) -> str:
        return re.sub("|".join(_PARTS), lambda part: _PARTS[part[0]], form).replace(" ", "")

    return [(asks, re.compile(expanded(form))) for asks, form in _FORMS]


def read_date_question(clause: Clause) -> list[Lookup]:
    if len(clause.text) > LONGEST_SPOKEN or not _CUE.search(clause.text):
        return []
    text = without_tail(without_lead(clause.core, "polite", "look", "calculate_verb"), "particle")
    text = _BARE_OFFSET.sub("what day is", _FROM_TODAY.sub("", text))
    marks = _marks(text, clause)
    shape = _NO_MEANING_HERE.sub("", marked(text, marks))
    shape = _LABEL.sub("", shape) if re.search("[0-9][日号]", text) else shape
    quoted = {mark: [text[slice(*span)] for span, kind in marks if kind in mark] for mark in ("TR", "D")}
    if isinstance(clause.before, DateQuestion) and _is_follow_up(shape, clause):
        return [clause.before.model_copy(update={"when": quoted["TR"][0], "shift": ""})]
    asks = next((asks for asks, form in _forms() if form.fullmatch(shape)), None)
    if asks is None or (asks == "workday" and not _NEEDS_A_QUESTION.search(clause.text)):
        return []
    return [_question(asks, shape, quoted["TR"], quoted["D"], past=bool(_PAST.search(text)))]


def _is_follow_up(shape: str, clause: Clause) -> bool:
    return (
        bool(_FOLLOW_UP.match(shape + "呢" * ("呢" in clause.text))) and shape.endswith("T") and shape.count("T") == 1
    )


def _marks(text: str, clause: Clause) -> list[tuple[Span, str]]:
    times = [found for found in clause.times_in(text) if found.form != "none" and not _is_asked_about(text, found.span)]
    marks = [(found.span, "R" if found.form == "range" else "T") for found in times]
    lengths = [found.span for found in find_durations(text) if not found.minutes]
    free = [span for span in lengths if not any(span[0] < end and start < span[1] for (start, end), _ in marks)]
    return marks + [(span, "D") for span in free if not _is_asked_about(text, span)]


def _is_asked_about(text: str, span: Span) -> bool:
    """The 一天 of 哪一天, the 周末 of 是不是周末, and the end of "is it a workday"."""
    before, words = text[: span[0]], text[slice(*span)]
    return (
        before.endswith("哪")
        or (words == "周末" and before.endswith("是"))
        or words.startswith(("a work", "a bus", "a day"))
    )


def _question(asks: DateAsk, shape: str, times: list[str], lengths: list[str], past: bool) -> DateQuestion:
    when, other = (*times, "", "")[:2]
    question = DateQuestion(asks=asks, when=when, other=other, past=past or asks == "since")
    if lengths:
        question.shift, question.earlier = lengths[0], bool(_EARLIER.search(shape))
    if question.counts and _UNITS["workdays"].search(shape):
        question.unit = "workdays"
    elif question.counts and _UNITS["weeks"].search(shape):
        question.unit = "weeks"
    return question
