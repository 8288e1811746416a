"""Clock times and parts of the day."""

from guanjia.agents.language.numerals import ENGLISH_NUMBER
from guanjia.agents.language.times.pieces import Part, Piece, Reading, Trust
from guanjia.agents.language.times.scanner import Match, Rules, pattern, preceded
from guanjia.agents.language.times.vocabulary import (
    DASH,
    ENGLISH_SMALL,
    FRESH,
    MEASURE,
    MONTH,
    NUMERAL,
    SMALL,
    TO,
    number,
)

rules = Rules[Piece]()

_PARTS: dict[Part, str] = {
    "small_hours": "凌晨|黎明|拂晓|后半夜|dawn",
    "morning": "上午|早上|早晨|清晨|清早|一大早|一早|早间|上昼|朝早|头晌|前晌|morning",
    "noon": "中午|正午|晌午|午间|lunchtime",
    "afternoon": "下午|午后|傍晚|黄昏|下昼|晏昼|下晌|后晌|afternoon",
    "night": "晚上|晚间|夜里|夜间|夜晚|深夜|半夜|午夜|evening|night",
}
_PART_OF = {word: part for part, words in _PARTS.items() for word in words.split("|")}
_CHINESE_PARTS = "|".join(word for word in _PART_OF if not word.isascii())
_ENGLISH_PARTS = "|".join(word for word in _PART_OF if word.isascii())

_MINUTES = (
    rf"(?: ?(?P<half>半)(?!小时|个)|(?P<quarters>[一二两三123])刻钟?|过? ?(?P<minutes>{SMALL}) ?分(?![钟享组析])"
    rf"(?:{SMALL}秒)?|(?P<bare>\d\d|[零〇0][一二三四五六七八九1-9]|[二三四五]?十[一二三四五六七八九]?)"
    rf"(?![\d号]|(?<!\d)[{NUMERAL}]|{MEASURE}|个人(?:[开参去到来一]|$))|差(?P<short>一刻|{SMALL})分?钟?)"
)
# 点 is also a point in a list, a geometric point and a decimal point.
_POINTS_AFTER = pattern(
    "建议|意见|要求|原因|理由|看法|想法|体会|感想|心得|启示|区别|不同|说明|注意|内容|好处|问题|之间|[一共]线|确定一|水|式|法|点"
    r"|东西|需?要注意|[\d一二三四五六七八九]+(?:$|公里|小时|[元块倍折米斤万亿版%])"
)
_POINTS_BEFORE = pattern(r"(?:第|[这那哪]|以下|如下|以上|下面|上述|下列|总结了?|分为|涨了?|跌了?|扣了?|百分之)\Z")
_A_LITTLE_AFTER = pattern("[儿都也不没吧啊呀东事小钱]|作业|进度|时间")
_A_LITTLE_BEFORE = pattern(
    r"(?:[快慢多少好大小高低差有了轻重紧松难长短前后迟学看做写吃喝背读]|(?<![今明昨每])[早晚])\Z"
)

_RATIO = pattern(r"(?:比例|比分|配比|比例尺|\bratio|\bscore)(?:[是为:]| of| is)? ?\Z")

_SCALED = pattern("的?(?:大样|详图|模型|图纸|比例|平面|立面|剖面|总平|地形图|稀释|配)")

_HOUR_WORD = "(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
_HOUR = rf"(?:\d\d?|{_HOUR_WORD})"
_MINUTE_WORD = f"(?:oh?[ -]{_HOUR_WORD}|(?=twenty|thirty|forty|fifty|ten|[a-z]+teen){ENGLISH_NUMBER})"
_MERIDIEM = r"(?:[ap]\. ?m\.?|[ap] ?m)"
_ENGLISH_TO = f"(?: ?{DASH} ?| (?:to|till?|until|through|and|or) )"
_MONTH_BEFORE = pattern(rf"\b{MONTH}\.? \Z")
_PLURAL = r"(?! (?!(?:is|was|this|as|pl[us]*s|tues|thurs|weds|class)\b)[a-z]+s\b)"


def _clock(hour: str, minute: int = 0) -> Reading:
    value = number(hour)
    return Reading(value, minute, exact=value > 12 or value == 0 or hour[0] == "0")


def _english_minute(text: str | None) -> int:
    return number((text or "").lstrip(":. -").removeprefix("oh").removeprefix("o").lstrip(" -"))


@rules.chinese(_CHINESE_PARTS)
def part_of_day(match: Match) -> Piece:
    return Piece(part=_PART_OF[match[0]], trust=Trust.BOUND if match[0] in ("黎明", "黄昏", "一早") else Trust.SURE)


@rules.chinese(f"[早晚](?![饭餐会自点些安了到报宴课修睡起操读退就已于期一八])|[早晚夜](?= ?(?!一点){SMALL}[点:时])")
def short_part_of_day(match: Match) -> Piece:
    return Piece(part="morning" if match[0] == "早" else "night", trust=Trust.NEVER)


@rules.chinese(f"睡觉?前(?= ?{SMALL}[点:])")
def bedtime(match: Match) -> Piece:
    return Piece(part="night", trust=Trust.NEVER)


@rules.chinese(f"(?:早|(?<=[今明]早))[八8](?![点:时\\d十]|{MEASURE})")
def first_class(match: Match) -> Piece:
    """早八 is students' word for eight in the morning."""
    return Piece(clock=Reading(8, exact=True), trust=Trust.BOUND)


@rules.chinese(
    f"{FRESH}(?P<hour>{SMALL})(?:(?<=[两三四五六七八])[三四五六七八九](?=点))? ?"
    f"(?P<mark>点钟?|时(?![间候期代长效刻]))(?:{_MINUTES}|整(?![理个合改体])|多钟?(?![少看做写背学练读]))?"
)
def spoken_clock(match: Match) -> Piece | None:
    minute = 30 if match["half"] else 15 * number(match["quarters"]) + number(match["minutes"] or match["bare"])
    minute -= 15 if match["short"] == "一刻" else number(match["short"])
    trust = _trust_in_hour(match) if match.end() == match.end("mark") and match["mark"] != "点钟" else Trust.SURE
    if trust is None or number(match["hour"]) > 30:
        return None
    return Piece(clock=_clock(match["hour"], minute), trust=trust)


def _trust_in_hour(match: Match) -> Trust | None:
    text, (start, end) = match.string, match.span()
    if match["mark"] == "时":  # also "when": 做到第3时, 一时想不起来
        return Trust.WEAK if match["hour"] in NUMERAL else Trust.LIKELY
    if preceded(_POINTS_BEFORE, text, start) or text.startswith("点", end):
        return None
    if match["hour"] in ("一", "1"):
        ends_a_range = text.endswith(("到下午", "到中午", "到凌晨"), 0, start)  # 到下午一点都在复习
        if not ends_a_range and (_A_LITTLE_AFTER.match(text, end) or preceded(_A_LITTLE_BEFORE, text, start)):
            return None
        return Trust.WEAK if match["hour"] == "一" else Trust.LIKELY
    return Trust.BOUND if _POINTS_AFTER.match(text, end) else Trust.SURE


@rules.chinese(f"差(?P<short>一刻|{SMALL}(?=分))分?钟?到?(?P<hour>{SMALL})点钟?")
def minutes_short(match: Match) -> Piece:
    return Piece(clock=_clock(match["hour"], -15 if match["short"] == "一刻" else -number(match["short"])))


@rules.chinese(f"{FRESH}(?P<hour>{SMALL})(?= ?{TO} ?{SMALL} ?(?:点|时(?!间)|:\\d\\d))")
def first_hour_of_range(match: Match) -> Piece:
    return Piece(clock=_clock(match["hour"]), trust=Trust.LIKELY)


@rules.chinese(
    rf"(?:(?<=[上中下]午)|(?<=[早晚]上)|(?<=[今明][早晚]))(?P<hour>\d\d?)\.(?P<minute>[0-5][05])(?!\d|{MEASURE})"
)
def dotted_clock_after_part(match: Match) -> Piece | None:
    return Piece(clock=_clock(match["hour"], int(match["minute"]))) if int(match["hour"]) <= 12 else None


@rules.digits(
    r"(?<![\d:])(?<!\d\.)(?:(?<![a-z])|(?<=\dt)|(?<=ddl))(?P<hour>[0-2]?\d):(?P<minute>\d\d)"
    r"(?::\d\d(?:\.\d{1,6})?)?(?!\d|:\d)(?:分(?![钟享组析])|整(?![理个合改体])|点|z\b| ?h(?:rs|ours)?\b)?"
)
def digital_clock(match: Match) -> Piece | None:
    is_a_scale = match["hour"] == "1" and _SCALED.match(match.string, match.end())
    if is_a_scale or preceded(_RATIO, match.string, match.start()):
        return None
    clock = _clock(match["hour"], int(match["minute"]))
    return Piece(clock=clock._replace(exact=clock.exact or match.string[match.start() - 1 : match.start()] == "t"))


@rules.english(
    rf"(?P<hour>{_HOUR})(?P<minute>[:. ]\d\d|[0-5]\d|[ -]{_MINUTE_WORD})?(?::\d\d)?(?: ?o'? ?clock)?"
    rf"(?: ?(?P<half>{_MERIDIEM})|(?:(?<=:\d\d)|(?<=at \d)|(?<=at \d\d))(?P<letter>[ap]))"
)
def clock_with_meridiem(match: Match) -> Piece | None:
    hour, afternoon = number(match["hour"]), (match["half"] or match["letter"])[0] == "p"
    if (match["minute"] or "").startswith(" ") and match["minute"][1:].isdigit() and _after_a_month(match):
        return None  # March 5 10 am
    hour = hour if hour > 12 else hour % 12 + 12 * afternoon
    return Piece(clock=Reading(hour, _english_minute(match["minute"]), exact=True))


def _after_a_month(match: Match) -> bool:
    return bool(preceded(_MONTH_BEFORE, match.string, match.start()))


@rules.english(f"(?P<hour>{_HOUR})(?: ?o'? ?clock|-?ish)")
def oclock(match: Match) -> Piece:
    return Piece(clock=_clock(match["hour"]))


@rules.english(f"(?P<hour>{_HOUR_WORD}) (?P<minute>{_MINUTE_WORD}){_PLURAL}|half (?P<half>{_HOUR_WORD}){_PLURAL}")
def clock_in_words(match: Match) -> Piece:
    """Nine thirty, and the British "half nine"."""
    minute = 30 if match["half"] else _english_minute(match["minute"])
    return Piece(clock=_clock(match["hour"] or match["half"], minute), trust=Trust.WEAK)


@rules.english(
    r"(?P<hour>[01]?\d|2[0-3])h(?P<minute>[0-5]\d)|(?P<hours>[01]\d|2[0-3])(?P<minutes>[0-5]\d) ?h(?:rs|ours)"
)
def continental_clock(match: Match) -> Piece:
    """15h30 and 1530 hrs, which can as well be lengths."""
    hour, minute = int(match["hour"] or match["hours"]), int(match["minute"] or match["minutes"])
    return Piece(clock=Reading(hour, minute, exact=True), trust=Trust.WEAK if hour > 6 else Trust.BOUND)


@rules.english("(?:12(?::00)? ?|twelve )?(?:noon|mid-?day|(?P<midnight>mid-?night))(?:-?ish)?")
def noon_or_midnight(match: Match) -> Piece:
    return Piece(clock=Reading(24 if match["midnight"] else 12, exact=True))


@rules.english(
    f"(?:(?P<half>half)|(?:a )?(?P<quarter>quarter)|(?P<minutes>{ENGLISH_SMALL})(?P<unit> min(?:ute)?s?)?)"
    f"[ -](?P<way>past|after|to|till?|before) (?:(?P<hour>{_HOUR})(?![:.]\\d)(?: o'?clock)?"
    f"(?: ?(?P<meridiem>{_MERIDIEM}))?|(?P<word>noon|midnight))"
)
def past_or_to(match: Match) -> Piece | None:
    minutes = 30 if match["half"] else 15 if match["quarter"] else number(match["minutes"])
    if match["minutes"] and not match["unit"] and match["way"] != "past" and not _minutes_to(match):
        return None
    minutes *= 1 if match["way"] in ("past", "after") else -1
    if match["word"]:
        return Piece(clock=Reading(12 if match["word"] == "noon" else 24, minutes, exact=True))
    if match["meridiem"]:
        return Piece(clock=Reading(number(match["hour"]) % 12 + 12 * (match["meridiem"][0] == "p"), minutes, True))
    return Piece(clock=_clock(match["hour"], minutes))


def _minutes_to(match: Match) -> bool:
    """Tells "at ten to six" from the range "from 10 to 6"."""
    no_range = match["way"] == "after" or match.string.endswith("at ", 0, match.start())
    return no_range and number(match["minutes"]) in (5, 10, 20, 25)


@rules.english(
    rf"(?:(?P<at>(?<=\bat )|(?<=@ )|(?<=@))|(?<=\bby )|(?<=\bbefore )|(?<=\baround )|(?<=\bafter )|(?<=\buntil )"
    r"|(?<=\bat about ))"
    rf"(?P<hour>{_HOUR})(?P<minute>\.[0-5]\d|[ -]{_MINUTE_WORD})?(?![./:,-]\d| (?:of|{MONTH})\b){_PLURAL}"
)
def hour_after_preposition(match: Match) -> Piece | None:
    at = match["at"] is not None
    if number(match["hour"]) > 24 or ("." in match[0] and not at):  # by 10.28 is a date
        return None
    return Piece(
        clock=_clock(match["hour"], _english_minute(match["minute"])), trust=Trust.LIKELY if at else Trust.WEAK
    )


@rules.english(
    rf"(?P<hour>{_HOUR})(?P<minute>\.[0-5]\d|[ -]{_MINUTE_WORD})?(?= in the (?:morning|afternoon|evening)| at night"
    rf"| (?:this|tomorrow) (?:morning|afternoon|evening|night)| tonight"
    rf"|{_ENGLISH_TO}{_HOUR}(?:(?:[:.]\d\d)? ?(?:{_MERIDIEM}|o'?clock|in the (?:morning|afternoon|evening))\b|:\d\d))"
)
def hour_before_its_half(match: Match) -> Piece | None:
    """The 8 of "8 in the morning" and of "8 to 10am"."""
    if _after_a_month(match) or number(match["hour"]) > 12:
        return None
    return Piece(clock=_clock(match["hour"], _english_minute(match["minute"])), trust=Trust.LIKELY)


@rules.english(
    rf"(?:(?<=from )|(?<=between ))(?P<first>{_HOUR}){_ENGLISH_TO}(?P<last>{_HOUR})"
    rf"(?![./:]\d| ?(?:{_MERIDIEM}|o'?clock|of|{MONTH})\b){_PLURAL}"
)
def bare_hour_range(match: Match) -> Piece | None:
    if max(number(match["first"]), number(match["last"])) > 24:
        return None
    return Piece(clock=_clock(match["first"]), until=Piece(clock=_clock(match["last"])), trust=Trust.BOUND)


@rules.english(f"(?P<lead>in the |at |the )?(?:early |late )?(?P<part>{_ENGLISH_PARTS})")
def part_of_day_in_english(match: Match) -> Piece:
    alone = match["lead"] in ("in the ", "at ")  # not "good morning" or "movie night"
    return Piece(part=_PART_OF[match["part"]], trust=Trust.SURE if alone else Trust.BOUND)
