"""Words that say when, and yet would stay in a new task's title. The date or the repeat is then likely wrong."""

from guanjia.agents.language.readers.due import Due
from guanjia.agents.language.tokens import Tokens
from guanjia.core.patterns import regex
from guanjia.core.text import fold

_N = r"[\d一二两三四五六七八九十半]+"
_SEVERAL_TIMES_A_DAY = regex(
    rf"每[隔过]?(?:{_N})?个?半?(?:小时|分钟|钟头)[就都]?(?:提醒|叫)|\bevery (?:\w+ )?(?:hour|minute)"
)
_ANYWHERE = regex(
    r"下下?[次节].{0,6}课[前后]|[考试级末中]那周|距离.*还[有剩]"
    r"|(?:差不多|大概|[要得花用])一$|/(?:mon|tue|wed|thu|fri|sat|sun)"
)
_BESIDE_A_REPEAT = regex(
    rf"直到|为止|除了|除外|[到从]第?{_N}周|[单双隔]周|(?:节假日|假期|放假|寒假|暑假)[不除跳前]|到(?:期末|学期|放假|[寒暑]假|考)"
    r"|\b(?:until|till|except|excluding|starting|unless)\b"
)


def leaves_a_time_unread(rest: Tokens, due: Due) -> bool:
    if _SEVERAL_TIMES_A_DAY.search(fold(due.clause.text)):
        return True
    said = "".join(" " if token.has("quoted", "title") else token.text + " " * token.is_english for token in rest)
    tight = said.replace(" ", "")
    if _ANYWHERE.search(said) or _ANYWHERE.search(tight):
        return True
    has_another = rest.has("repeat") or any(token.mention and token.mention.time for token in rest.only("time"))
    return bool(due.repeat) and (has_another or any(map(_BESIDE_A_REPEAT.search, (said, tight))))
