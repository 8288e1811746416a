"""Fragments of regular expressions that several rules share, and the functions that read them."""

from guanjia.agents.language.numerals import ENGLISH_NUMBER, read_number
from guanjia.agents.language.times.periods import Unit
from guanjia.agents.language.times.scanner import pattern

HAN = "\u3400-\u9fff"
NUMERAL = "零〇一二两三四五六七八九十廿卅"
# A number starts here, and is not the tail of a longer one. The 五 of 周五三点 belongs to the weekday.
FRESH = rf"(?:(?=\d)(?<!\d)(?<!\d[.:])|(?=[{NUMERAL}俩仨半])(?:(?<![{NUMERAL}百千万])|(?<=[周期拜][一二三四五六])))"
SMALL_CHINESE = (
    "(?:[二三四五]?十[一二三四五六七八九]?|[廿卅][一二三四五六七八九]?|[零〇]?[一二两三四五六七八九]|[零〇])"
)
SMALL = rf"(?:\d\d?|{SMALL_CHINESE})"
ENGLISH_SMALL = rf"(?:\d\d?|{ENGLISH_NUMBER})"
YEAR = r"(?:1[89]|2[01])\d\d"

WEEK = "(?:周|星期|礼拜)"
DASH = "(?:[-~—―−]{1,2})"
TO = f"(?:到|至|{DASH})"
# 前 and 内 also begin words: 前往, 内容.
BEFORE = (
    "(?:[之以]前|前(?![往端台沿言景辈夕缀置锋男女]|面(?!试)|方(?!案)|进(?!行)|提(?![交醒前出])|任(?!务)|后(?!端)"
    f"|[{NUMERAL}\\d几半]{{1,3}}[章节题页课名个道单]))"
)
WITHIN = "(?:[之以]内|内(?![科容心地涵蒙衣裤卷网置]|存(?![好档])|部(?!署)|核(?![对实])|测(?!试)))"
# What a number can count or measure.
MEASURE = (
    "(?:[次遍篇章页题道套份条件张位名级届岁元块毛角折倍米克斤吨度万千百亿%秒层楼栋室组期版杯瓶集首]"
    "(?<!期(?=[中末]))(?<!组(?=[会织队]))(?<!集(?=[合训中体]))(?<!毛(?=概))(?<!元(?=旦))"
    "|个(?!人)|本(?![科周月学])|节(?![日目])|门(?![诊口])|天(?![气津文])|分(?![享组析配])|人(?![工文力])|场(?!地)"
    "|周(?![一二三四五六日天末1-7])|小时|钟头|公里|公斤|千米|学分|单元|小节|星期(?![一二三四五六日天1-7]))"
)

WEEKDAY_NAMES = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_MONTH_NAMES = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
WEEKDAY = r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun)"
MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?"
    "|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth"
    " fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_ORDINAL_VALUES = {word: value for value, word in enumerate(_ORDINALS.split(), 1)} | {"thirtieth": 30}
ORDINAL = rf"(?:\d\d?(?:st|nd|rd|th)|(?:(?:twenty|thirty)[ -]?)?(?:{'|'.join(_ORDINAL_VALUES)}))"
NTH = f"(?:{ORDINAL}|last|final)"
CHINESE_NTH = f"(?:(?:倒数)?第{SMALL}|最后[一1]?|头一|首)"
# Earlier in the sentence, these turn "from Friday to Monday" and "two days later" into a change of date.
MOVING = pattern(r"\b(?:mov(?:e|ed|ing)|push|pushed|reschedul\w+|chang(?:e|ed)|postpon\w+|shift|bring)\b[^.;\n]*\Z")

_UNITS: dict[str, Unit] = {"天": "day", "日": "day", "月": "month", "季": "quarter", "年": "year"}
_UNITS |= {"d": "day", "m": "month", "q": "quarter", "y": "year"}


def number(text: str | None) -> int:
    """For text that a rule has already matched as a number. An optional one that is absent is 0."""
    return read_number(text or "") or 0


def unit_of(word: str) -> Unit:
    return _UNITS.get(word[0], "week")


def weekday_index(word: str) -> int:
    """Monday is 0. Takes an English name, or the last character of a Chinese one."""
    if word[:3] in WEEKDAY_NAMES:
        return WEEKDAY_NAMES.index(word[:3])
    return 6 if word in "日天" else number(word) - 1


def month_number(name: str) -> int:
    return _MONTH_NAMES.index(name[:3]) + 1


def ordinal(text: str) -> int:
    """Of 3rd, twenty-first or 第三. Counting from the end is negative: last, 最后, 倒数第二."""
    if text in ("last", "final") or text.startswith("最后"):
        return -1
    if not text.isascii():
        return (number(text.partition("第")[2]) if "第" in text else 1) * (-1 if text.startswith("倒数") else 1)
    if text[0].isdigit():
        return int(text[:-2])
    return _ORDINAL_VALUES.get(text) or number(text[:6]) + _ORDINAL_VALUES[text[6:].lstrip(" -")]
