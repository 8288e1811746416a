"""Wishes about pace: how many days, how much a day, which rhythm, and shifts."""

import re
from datetime import datetime

from guanjia.agents.language.numerals import ENGLISH_NUMBER, NUMBER, read_number
from guanjia.agents.language.plans.clauses import Clause
from guanjia.agents.language.plans.lexicon import BLANK, blank_all, closing, cue, either, has, opening
from guanjia.agents.language.plans.quantities import find_quantities
from guanjia.agents.language.plans.requests import Quantity
from guanjia.agents.language.times import find_durations, find_times
from guanjia.agents.language.times.types import Duration, Span
from guanjia.core.patterns import regex

_DAYS_A_MONTH = 30
_FEW = "[1-9一二两三四五六七八九]"
_EN_FEW = "[1-9]|one|two|three|four|five|six"
_REACH = 12  # characters between 每天 and its amount
_REFUSED = regex(r"(?:不要|不用|不必|别|取消|not|no|don't(?: do)?) ?$")
_BOUNDS = ("最多", "至多", "顶多", "最少", "至少", "差不多", "最晚", "最迟", "最早")
_NO_DAYS = regex("(?<![0-9.十百])(?:0|零) ?(?:天|days)")
_GONE_OVER_IN = regex(f"(?:再|先|快速)?过个?({NUMBER})天(?=[吧 ]|$)")  # no date after a subject or a start
_DENIED_LENGTH = regex(f"而?不是{NUMBER}个?(?:天|周|星期)[哈啊哦]?")
_DAYS_AS_NAME = regex(f"(?<![月0-9十从到至])({NUMBER})日(?=(?:学习|复习|冲刺|速成)?计划)")
_COUNTED_IN_DAYS = regex("天|日|day")
_IN_ALL = regex("一共|总共|总计|总时长|其实要|(?:in )?total|in all|altogether")
_SITTINGS = regex(
    f"(?:[分拆排][成个]?|(?:一?共|总共)[学排背看练刷]?)({NUMBER})(?:次|回|个学习日)"
    f"|(?<![天日周])[就只]?(?:学|复习|[背看练刷])(?!一[次回])({NUMBER})[次回](?:就[行好够]了?)?(?=[吧 ]|$)"
    f"|天数[:是为] ?({NUMBER})天?"
    f"|(?<![a-z0-9])([0-9]{{1,4}}|{ENGLISH_NUMBER}) (?:sittings|sessions|study days)"
)
_TIMES_A_DAY = regex(f"[每一]天分?(?:学|复习|[背看练刷]){NUMBER}[次回]吧?")  # a plan has days, and no hours
# In a plan, "4 days from Friday" is a length and a start, unless it is itself the start or the end.
_LENGTH_FROM = regex(f"(?<![a-z0-9])([0-9]{{1,4}}|{ENGLISH_NUMBER}) (day|week)s?(?= from (?!now))")
_A_DATE_FOLLOWS = regex("(?:start|starts|starting|begin|beginning|due|by|is|until|deadline) $")
_TOPICS = " (?:topic|item|thing|section)s?"
_SO_MANY_EACH = regex(
    f"(?:(?P<cue>每一?[天日次回]|一[天次])|(?<=\\0))[学看来背过排就只啃刷搞弄整做读练]{{0,2}}(?P<count>{_FEW})(?:小?[个节项条块套篇]|部分)"
    "(?!半|多?小时|钟|月|星期|礼拜|单?词)"
    f"|(?<![a-z0-9])(?P<number>{_EN_FEW})"
    f"(?:{_TOPICS} (?=\\0)|(?:{_TOPICS})? (?:a|per|each|every) (?:day|time|session))"
)
_SO_MANY_A_DAY = regex(f"(?:每|一)天[学背刷看读做]? ?({NUMBER})(?=[吧呗]?(?:$| (?![分小个页])))")
_FEWEST_BARE = 10  # 每天2 may be hours
_LOWER_BOUND = regex(f"(?:{NUMBER})个? ?(?:到|至|-|~|to|or) ?$")
_AN_HOUR_OR_SO = regex("个把(?:小时|钟头)")
_CYCLES = tuple(
    map(
        re.compile,
        (
            f"每?{either('day_on')}(?P<on>{_FEW})天[,、 ]?[就再]?{either('day_off')}(?P<off>{_FEW})天",
            f"每?间?隔(?P<off>{_FEW})天(?:{either('day_on')}|排)?一[次回天个节章]",
            f"每(?P<every>{_FEW})天(?:{either('day_on')}|排)?一[次回]",
            f"(?P<on>{_EN_FEW}) days? on,? (?:and )?(?P<off>{_EN_FEW})(?: days?)? off",
            f"every (?P<every>{_EN_FEW}) days",
        ),
    )
)
_REST_FIRST = regex(f"先?{either('day_off')}个?({_FEW})天再(?:开始|学)")
_DOES_ALL_DAY = regex("[做上开考玩忙坐跑]$")
_PAUSE = regex(r"(?<=[^\x00-\x7f]) +$|^ +(?=[^\x00-\x7f])")  # 4天 放假不学
_WITHIN = regex("[之以]?内")
# 第三天, 那两天, 三天后 and "in 3 days' time" point at days instead of counting them.
_POINTS_BEFORE = regex("(?:[第每隔这那哪头等]|(?<!不)过|[^提往向]前|^前|最后|(?<!一)[上下]个|after |every )$")
_POINTS_AFTER = regex(
    "[学看]?一[个章节篇套]$|[之以]?[前后](?![推挪移延])| ago| before the| after the| from (?:now|today)"
)


def read_rhythm(clause: Clause) -> None:
    _read_cycle(clause)
    if match := cue("class_days").search(clause.rest):
        clause.claim(match.span(), class_days_off=True)
    if match := cue("weekends_off").search(clause.rest):
        clause.claim(match.span(), weekdays_off=[5, 6])
    for kind, wish in (("alternate", "every_other_day"), ("workdays_only", "workdays_only")):
        if match := cue(kind).search(clause.rest):
            refusal = _REFUSED.search(clause.rest[: match.start()])
            clause.claim(((refusal or match).start(), match.end()), **{wish: not refusal})
    if match := cue("no_gaps").search(clause.rest):
        clause.claim(match.span(), every_other_day=False)


def _read_cycle(clause: Clause) -> None:
    """学三天休一天, 隔两天学一次, "every third day". One on and one off is `every_other_day`."""
    for match in filter(None, (pattern.search(clause.rest) for pattern in _CYCLES)):
        found = {name: read_number(number) or 0 for name, number in match.groupdict().items()}
        cycle = (found.get("on", 1), found.get("off") or found.get("every", 0) - 1)
        if cycle != (1, 1) and min(cycle) > 0:
            clause.claim(match.span(), cycle=cycle)
        elif match.re is _CYCLES[0]:
            clause.claim(match.span(), every_other_day=True)


def read_daily(clause: Clause) -> None:
    """每天一小时, 20 pages a day."""
    if not has(clause.rest, "daily"):
        return
    # The cue is hidden, or "2 hours a day" would be one duration.
    for duration in find_durations(blank_all(clause.rest, cue("daily"))):
        if duration.minutes and (daily := _daily_beside(clause, duration.span)):
            lower = _LOWER_BOUND.search(clause.rest, 0, duration.span[0])
            clause.claim(
                daily,
                ((lower.start() if lower else duration.span[0]), duration.span[1]),
                daily_minutes=duration.minutes,
            )
    if (rough := _AN_HOUR_OR_SO.search(clause.rest)) and (daily := _daily_beside(clause, rough.span())):
        clause.claim(daily, rough.span(), daily_minutes=60)
    if (bare := _SO_MANY_A_DAY.search(clause.rest)) and (count := read_number(bare[1]) or 0) >= _FEWEST_BARE:
        clause.claim(bare.span(), daily_quantity=Quantity(last=count, unit="个"))
    for quantity, span in sorted(find_quantities(clause.rest), key=lambda found: found[1][0]):
        if quantity.first == 1 and not clause.wishes.daily_quantity and (daily := _daily_beside(clause, span)):
            clause.claim(daily, span, daily_quantity=quantity)


def read_daily_hours(clause: Clause, now: datetime) -> None:
    """每天晚上7点到9点 gives the daily time, though tasks get no clock time."""
    daily = cue("daily").search(clause.rest)
    for mention in find_times(blank_all(clause.rest, cue("daily"), " "), now) if daily else ():
        if daily and mention.time and mention.end_time and mention.form == "none":
            start, end = (clock.hour * 60 + clock.minute for clock in (mention.time, mention.end_time))
            clause.claim(daily.span(), mention.span, daily_minutes=(end - start) % (24 * 60))


def read_topic_time(clause: Clause) -> None:
    """每个专题一小时."""
    each = cue("each_topic").search(clause.rest)
    for duration in find_durations(clause.rest[each.end() :])[:1] if each else ():
        if each and duration.minutes and duration.span[0] < 2:
            clause.claim((each.start(), each.end() + duration.span[1]), topic_minutes=duration.minutes)


def read_total_time(clause: Clause) -> None:
    """The 一共12小时 of a big task."""
    total = _IN_ALL.search(clause.rest)
    if total and (times := [duration for duration in find_durations(clause.rest) if duration.minutes]):
        clause.claim(total.span(), times[0].span, total_minutes=times[0].minutes)


def _daily_beside(clause: Clause, span: Span) -> Span | None:
    following = clause.rest[span[1] :]
    after = len("/day") if following.startswith("/day") else opening(following, "daily")
    if after and (following[:after].isascii() or not following[after:].strip()):
        return span[1], span[1] + after
    earlier = list(cue("daily").finditer(clause.rest, max(0, span[0] - _REACH), span[0]))
    return earlier[-1].span() if earlier and BLANK not in clause.rest[earlier[-1].end() : span[0]] else None


def read_changes(clause: Clause) -> None:
    """往后推两天, 多加两天, "two days earlier"."""
    if rest := _REST_FIRST.search(clause.rest):
        clause.claim(rest.span(), start=f"{rest[1]}天后")
    changes = (("earlier", "shift_days", -1), ("later", "shift_days", 1), ("fewer", "extra_days", -1))
    for duration in find_durations(clause.rest):
        for kind, wish, sign in (*changes, ("more", "extra_days", 1)) if _days(duration) else ():
            if words := _change_words(clause, duration.span, kind):
                clause.claim(words, duration.span, **{wish: sign * _days(duration)})
                break


def _change_words(clause: Clause, span: Span, kind: str) -> Span | None:
    before, after = clause.rest[: span[0]].removesuffix("个"), clause.rest[span[1] :]
    if before.endswith(_BOUNDS):
        return None
    if length := closing(before, kind):
        return len(before) - length, span[0]
    if not clause.text.isascii() or before.endswith("to "):
        return None
    if length := opening(after, kind):
        return span[1], span[1] + length
    verb = cue(kind).search(before)  # English parts the verb from its amount: "delay it by two days"
    return verb.span() if verb and not has(before[verb.start() :], "reply") else None


def read_named_length(clause: Clause) -> None:
    """The 7日 of 7日复习计划 is no date."""
    if match := _DAYS_AS_NAME.search(clause.rest) or _SITTINGS.search(clause.rest):
        start = match.start() + match[0].startswith("排")  # which still asks for the plan
        clause.claim((start, match.end()), days=read_number(match[match.lastindex or 1]))
    match = _GONE_OVER_IN.search(clause.rest)
    if match and any(closing(clause.rest[: match.start()], word) for word in ("known_subject", "start_after")):
        clause.claim(match.span(), days=read_number(match[1]))
    if match := _DENIED_LENGTH.fullmatch(clause.rest) or _TIMES_A_DAY.fullmatch(clause.rest):
        clause.claim(match.span())
    if (match := _LENGTH_FROM.search(clause.rest)) and not _A_DATE_FOLLOWS.search(clause.rest, 0, match.start()):
        count = read_number(match[1]) or 0
        clause.claim(match.span(), **({"days": count} if match[2] == "day" else {"calendar_days": 7 * count}))


def read_topics_a_day(clause: Clause) -> None:
    """一天一个, 隔天来一节, "one topic each time": a count of whatever the content is made of."""
    match = _SO_MANY_EACH.search(clause.rest)
    if match and (match["cue"] or match["number"] or clause.wishes.every_other_day):
        count = read_number(match["count"] or match["number"]) or 1
        clause.claim(match.span(), daily_quantity=Quantity(last=count, unit="个"))


def read_length(clause: Clause) -> None:
    """5天 is five days of study. 两周 and 十天内 are stretches of the calendar, days off included."""
    if none := _NO_DAYS.search(clause.rest):
        clause.claim(none.span(), days=0)  # for drafting to refuse
    for duration in find_durations(clause.rest):
        start, end = duration.span
        spoken, before = clause.rest[start:end], clause.rest[:start]
        if not _days(duration) or _points_at_days(before, clause.rest[end:]):
            continue
        if _days(duration) == 1 and (clause.wishes.days or clause.wishes.away or _DOES_ALL_DAY.search(before)):
            continue  # 排4天，15号要做一天实验
        within = _WITHIN.match(clause.rest, end)
        if duration.workdays:
            clause.claim(duration.span, days=duration.workdays, workdays_only=True)
        elif within or before.endswith("within ") or not _COUNTED_IN_DAYS.search(spoken):
            clause.claim((start, within.end() if within else end), calendar_days=_days(duration))
        else:
            clause.claim(duration.span, days=_days(duration))


def _points_at_days(before: str, after: str) -> bool:
    before, after = _PAUSE.split(before)[-1], _PAUSE.split(after)[0]
    is_absence = (
        opening(after.removeprefix("都"), "off")
        or opening(after, "event")
        or closing(before, "off")
        or closing(before, "day_off")
        or closing(before, "event")
    )
    return bool(is_absence or _POINTS_BEFORE.search(before) or _POINTS_AFTER.match(after))


def _days(duration: Duration) -> int:
    return duration.days + duration.workdays + duration.months * _DAYS_A_MONTH
