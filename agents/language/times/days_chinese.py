"""Chinese words for days, weeks, months, quarters and years."""

from datetime import timedelta

from guanjia.agents.language.times import picks
from guanjia.agents.language.times.periods import Days, Period, nest
from guanjia.agents.language.times.pieces import NOT_A_TIME, Piece, Trust
from guanjia.agents.language.times.scanner import Match, Rules, pattern, preceded
from guanjia.agents.language.times.vocabulary import (
    CHINESE_NTH,
    FRESH,
    HAN,
    MEASURE,
    NUMERAL,
    SMALL,
    SMALL_CHINESE,
    TO,
    WEEK,
    YEAR,
    number,
    ordinal,
    unit_of,
    weekday_index,
)

rules = Rules[Piece]()

_SHIFTS = {"今": 0, "本": 0, "即": 0, "明": 1, "来": 1, "后": 2, "昨": -1, "去": -1, "前": -2}
# 上 and 下 also end words: 马上周五了, 看一下周五的课.
_WHICH = (
    "(?P<which>(?:(?=[上下]个)|(?=上)(?<![马加晚早线赶记补带网])|(?=下)(?<![线剩以私楼])(?<!(?<![周期拜])一)"
    "(?!(?<=记)下(?:下|(?:周|星期|礼拜)[一二三四五六日天末1-7])))"  # 记下 is a word
    "(?:上{1,4}|下{1,4})(?! )|这|今(?=个|周|月|星期|礼拜)(?<![如至]今)|本(?<![日课版基剧样]本)"
    "(?<!(?<![改换调设变定挪移弄整完])成本))(?:一?个|一)? ?"
)
_DAY_NAME = r"(?:[一二三四五六]|日(?![程常语志历本]|记(?![得一下]))|天(?![气津文])|[1-7](?![\d号月]|[.:/]\d|点))"
# After 下周, a numeral may begin the next word: 这周一共, 下周三门考试.
_NOT_A_DAY = (
    "(?!一(?:[共定直般样些切]|下(?!午)|起[去吃看玩打做学复出来聚])"
    "|[一二三四五六1-7](?:[次篇场遍]|个(?!人)|天(?![气津])|门(?!诊)|节课|小时))"
)
_NUMBERED_THING = pattern(
    "[楼馆厅床位桌窗房栋字]|[院球](?![赛队运级里])|机(?![考试])|车|门(?!诊)|线(?![上下代性])|电池|任务|待办|选手|宿舍楼|公寓|教学楼|教室|食堂|站台|出口|文件"
    "|实验室|场地|柜|病房|同学(?![聚会来们过请约找])|题(?!目)"
)
_NUMBERED_BY = pattern(r"(?:[第路街巷弄]|任务|编号|序号|学号|尾号)\Z")
_DAYS_OF_A_MONTH = pattern(r"月(?:\d\d? ){1,7}\Z")
_WEEKDAY_LIST = pattern(rf"{WEEK}(?:[一二三四五六](?:[、和/,]|{TO})?){{1,6}}\Z")


def _shift(which: str) -> int:
    return which.count("下") - which.count("上")


@rules.chinese(
    "今日头条|明日方舟|明日之[星后子]|今日说法|每日一[题句练词文图]|后天性|[聪清]明天|[然以之最今往]后天|[以之目提]前天"
    "|五月天(?!气)|一日三[餐顿]|下午茶"
)
def look_alike(match: Match) -> Piece:
    return NOT_A_TIME


@rules.chinese(
    "(?P<far>大{0,3})(?P<day>[前后])(?:天|儿个?)|(?P<near>[今明昨])(?:天|儿个?|个儿?(?!月|星期|礼拜|周)|日(?![期志记常语程历]))"
    "|(?P<formal>(?<![日课版成基剧样])本日|即日|(?<![之以然最目提今])[前后]日(?![期志记常语程历子本]))"
)
def near_day(match: Match) -> Piece:
    shift = _SHIFTS[(match["day"] or match["near"] or match["formal"])[0]]
    return Piece(picks.relative("day", shift + len(match["far"] or "") * (1 if shift > 0 else -1)))


@rules.chinese(
    f"(?:[今明昨]|(?<![{HAN}\\d])[前后](?=晚(?![饭餐自会点])))(?<![证聪清文]明)(?<!如今)(?:(?P<night>[晚夜]上?)|早[上晨]?|晨)"
)
def near_day_and_part(match: Match) -> Piece:
    return Piece(picks.relative("day", _SHIFTS[match[0][0]]), part="night" if match["night"] else "morning")


@rules.chinese(
    "(?<![收接试打旁好])听(?:日(?![语文本剧])|(?P<part>朝早?|晚(?![安会间])))|(?P<last>(?<![钢提弹练])[琴寻])(?:日(?![语文本常])|(?P<night>晚(?!会)))|今朝(?!有)"
)
def cantonese_day(match: Match) -> Piece:
    day = picks.relative("day", -1 if match["last"] else 0 if match[0] == "今朝" else 1)
    return Piece(day, part="night" if "晚" in match[0] else "morning" if "朝" in match[0] else None)


@rules.chinese("今明两?天|明后两?天|今明后三?天|(?<![了过])这一?两天")
def few_near_days(match: Match) -> Piece:
    """这两天 can look either way, so it is a time only when one was asked for."""
    first, last = int(match[0][0] == "明"), 2 if "后" in match[0] else 1
    days = Days("period", "day", lambda today: Period(*(today.start + timedelta(n) for n in (first, last))))
    return Piece(days, Trust.BOUND if match[0][0] == "这" else Trust.SURE)


@rules.chinese("现在|此刻|目前|当前")
def now(match: Match) -> Piece:
    return Piece(picks.relative("day", 0), Trust.BOUND)


@rules.chinese(f"{WEEK}(?P<day>{_DAY_NAME})(?![次遍])(?!(?<=[一二三四五六1-7])天(?![气津文]))")
def weekday(match: Match) -> Piece:
    index = weekday_index(match["day"])
    return Piece(picks.weekday(index), weekday=index)


@rules.chinese(f"(?<=[一二三四五六、和/,到至~-])[二三四五六日](?![十点时号月教期记程语常本]|{MEASURE}|六级|食堂)")
def listed_weekday(match: Match) -> Piece | None:
    """The later days of 周一三五, 周二、四 and 周一到五."""
    listed = preceded(_WEEKDAY_LIST, match.string, match.start())
    if not listed or listed[0][-1] == match[0]:
        return None
    last, index = listed[0][-1], weekday_index(match[0])
    if last in NUMERAL and weekday_index(last) >= index:
        return None
    return Piece(picks.weekday(index), weekday=index, inherits=True)


@rules.chinese(r"(?:(?<=[\d日号]\()|(?<=[\d日号] \())[一二三四五六日](?=\))")
def bracketed_weekday(match: Match) -> Piece:
    """Taiwan's 11/6（五）."""
    return Piece(picks.weekday(weekday_index(match[0])), Trust.NEVER, weekday=weekday_index(match[0]))


@rules.chinese(f"{_WHICH}{WEEK}{_NOT_A_DAY}(?P<day>{_DAY_NAME})")
def week_and_weekday(match: Match) -> Piece:
    index = weekday_index(match["day"])
    return Piece(nest(picks.relative("week", _shift(match["which"])), picks.weekday(index)), weekday=index)


@rules.chinese(f"(?:{_WHICH})?(?:周末|双休日?|礼拜[末尾])")
def weekend(match: Match) -> Piece:
    days = picks.part_of_week(5, 6)
    return Piece(nest(picks.relative("week", _shift(match["which"])), days) if match["which"] else days)


@rules.chinese(
    f"{_WHICH}(?P<unit>周(?!报(?![告名到销])|记(?![得录住一])|[刊边围岁]|期(?![末中]))|星期|礼拜|月(?![亮饼球光度报])|季度|年(?![级龄纪]))"
)
def relative_period(match: Match) -> Piece:
    return Piece(picks.relative(unit_of(match["unit"]), _shift(match["which"])))


@rules.chinese(
    "(?P<far>大{0,2})(?P<which>[今明]|(?<![过失])去|(?<![以近年未原出])来"
    "|(?<![之以然最目提今当])[前后])年(?![级龄纪轻])"
)
def near_year(match: Match) -> Piece:
    shift = _SHIFTS[match["which"]]
    return Piece(picks.relative("year", shift + len(match["far"]) * (1 if shift > 0 else -1)))


@rules.chinese(
    rf"{FRESH}(?:(?P<long>{YEAR}|[一二][零〇○九][零〇○一二三四五六七八九]{{2}})"
    r"|\d\d|[零〇一二九八][零〇一二三四五六七八九]) ?年(?!级)度?"
)
def year(match: Match) -> Piece:
    digits = "".join(str(number(digit)) for digit in match[0].rstrip(" 年度"))
    return Piece(picks.year(picks.full_year(int(digits))), Trust.SURE if match["long"] else Trust.BOUND)


@rules.chinese(f"{FRESH}(?P<month>{SMALL})(?: ?月(?![亮饼球]|[一两\\d]次)份?|(?={TO}{SMALL}月))|元月份?")
def month(match: Match) -> Piece:
    value = number(match["month"] or "1")
    return Piece(picks.month(value), Trust.SURE if 1 <= value <= 12 else Trust.BOUND)


@rules.chinese(f"第?{FRESH}(?P<number>[一二三四1-4])季度|第(?P<nth>[一二三四1-4])个季度")
def quarter(match: Match) -> Piece:
    return Piece(picks.quarter(number(match["number"] or match["nth"])))


@rules.chinese("(?P<which>[上下]|(?<![提往推])[前后](?=半[月周]))半个?(?P<unit>年|月|周)")
def half(match: Match) -> Piece:
    index = int(match["which"] in "下后")
    return Piece(picks.months(1 + 6 * index, 6) if match["unit"] == "年" else picks.half(index, unit_of(match["unit"])))


@rules.chinese(f"(?<![{NUMERAL}\\d个半几多])(?P<unit>[年月周])内(?![容部科])")
def rest_of_period(match: Match) -> Piece:
    return Piece(picks.rest_of(unit_of(match["unit"])), deadline=True)


@rules.chinese(
    rf"{FRESH}(?:(?P<century>{SMALL})世纪)?(?P<decade>(?:19|20)?\d0|[二三四五六七八九]十)年代|上个?世纪(?P<last>\d0|[二三四五六七八九]十)年代"
)
def decade(match: Match) -> Piece:
    first, century = number(match["decade"] or match["last"]), 20 if match["last"] else number(match["century"])
    return Piece(picks.decade(100 * (century - 1) + first % 100 if century else picks.full_year(first)), Trust.LIKELY)


@rules.chinese(r"民国 ?(?P<year>\d{2,3}) ?年")
def republican_year(match: Match) -> Piece:
    return Piece(picks.year(1911 + int(match["year"])))


@rules.chinese("[春夏秋冬][天季]")
def season(match: Match) -> Piece:
    return Piece(picks.months(3 + 3 * "春夏秋冬".index(match[0][0]), 3), Trust.BOUND)


@rules.chinese(f"{FRESH}(?P<day>{SMALL}) ?(?P<mark>号|日(?![语元本游]|记(?![得一])))")
def day_of_month(match: Match) -> Piece:
    value, trust = number(match["day"]), Trust.SURE
    if match["mark"] == "日" and match["day"] in NUMERAL:  # 一日三餐, 七日速成
        trust = Trust.WEAK
    if not 1 <= value <= 39 or preceded(_NUMBERED_BY, match.string, match.start()):
        trust = Trust.BOUND
    if match["mark"] == "号" and _NUMBERED_THING.match(match.string, match.end()):
        trust = Trust.NEVER
    return Piece(picks.day_of_month(value), trust)


@rules.chinese(f"{FRESH}(?P<day>{SMALL})(?=(?: ?(?:[、和与或]|{TO}) ?{SMALL}){{1,8}} ?[号日](?![楼线门馆]|任务))")
def listed_day(match: Match) -> Piece:
    """The earlier days of 19、20号 and 13到15号."""
    return Piece(picks.day_of_month(number(match["day"])), Trust.LIKELY)


@rules.chinese(r"(?<![\d#a-z.:/~-])(?P<day>\d\d?)(?= (?P<next>\d\d?)(?: \d\d?){0,7}[号日](?![楼线门馆]|任务))")
def spaced_day(match: Match) -> Piece | None:
    """The earlier days of 13 14号. Weak, for the 13 may be a price. 11 20号 is likelier a month and its day."""
    day, following, text = int(match["day"]), int(match["next"]), match.string
    if not 0 < day < following <= 31 or preceded(_NUMBERED_BY, text, match.start()):
        return None
    if preceded(_DAYS_OF_A_MONTH, text, match.start()):
        return Piece(picks.day_of_month(day), Trust.LIKELY)
    return Piece(picks.day_of_month(day), Trust.WEAK) if day > 12 or following - day <= 3 else None


@rules.chinese(f"(?<=月)(?!一[{HAN}]|两){SMALL_CHINESE}(?![{NUMERAL}])|(?<![^就那是 ]){SMALL_CHINESE}(?=[吧啊呀前 ]|$)")
def bare_numeral(match: Match) -> Piece:
    return Piece(number=number(match[0]), trust=Trust.BOUND)


@rules.chinese(
    "(?:(?P<unit>月|年|季度?|周(?=初))|(?<=(?P<shared>[月年周度]))|(?<=月份))"
    "(?P<edge>[底末尾](?![层下])|初(?![试赛稿级中步审始])|终(?![奖总])(?<=年终)"
    "|中(?![午国文期考心学间秋医药旬级英外山华央奖]))"
)
def edge(match: Match) -> Piece:
    which: picks.Edge = "start" if match["edge"] == "初" else "middle" if match["edge"] == "中" else "end"
    word = (match["unit"] or match["shared"] or "月").replace("度", "季")
    return Piece(picks.edge(which, unit_of(word)), Trust.SURE if match["unit"] else Trust.NEVER)


@rules.chinese("[上中下]旬")
def ten_days(match: Match) -> Piece:
    return Piece(picks.third("上中下".index(match[0][0]), "month"))


@rules.chinese(
    f"(?P<nth>{CHINESE_NTH})(?:个?(?P<workday>工作日)|个(?P<weekend>周末)|个{WEEK}(?P<day>{_DAY_NAME})"
    f"|个?(?P<unit>{WEEK}|天|月)(?:(?<=[周期拜])(?P<within>{_DAY_NAME}))?)"
)
def nth(match: Match) -> Piece:
    """These count from a period, so alone they name no day: 第12周 may be a week of the term."""
    count = ordinal(match["nth"])
    if match["workday"]:
        return Piece(picks.nth_workday(count), Trust.NEVER)
    if match["weekend"]:
        return Piece(picks.nth_weekend(count), Trust.NEVER)
    if match["day"]:
        return Piece(picks.nth_weekday(count, weekday_index(match["day"])), Trust.NEVER)
    days = picks.nth_unit(count, unit_of(match["unit"]))
    return Piece(nest(days, picks.weekday(weekday_index(match["within"]))) if match["within"] else days, Trust.NEVER)
