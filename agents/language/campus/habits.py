"""Statements of how the user studies: limits, days off, commitments, aliases and facts."""

import re
from collections.abc import Sequence

from guanjia.agents.language.campus.lexicon import core_of, has, says, words
from guanjia.agents.language.campus.requests import Forget, Remember, Requests
from guanjia.agents.language.campus.slots import EVENING, Slots
from guanjia.agents.language.matching import Fit
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.times import find_repeats, find_times
from guanjia.agents.language.times.opaque import readable
from guanjia.core.patterns import regex
from guanjia.core.preferences import Preference
from guanjia.core.profile import clock_of, minute_of
from guanjia.core.text import fold

WEEK = list(range(7))
_ASSUMED_MINUTES = 120  # of a commitment with a start and no end
_LONGEST_NAME = 24
_WORKING_HOURS = ("09:00", "17:00")
_HAS = regex(
    r"^(?:(?:对了|我的?|都|还|也|是|一般|会) ?)*(?:(?P<has>有|(?=满课)|(?<=是)|(?<=是我的))"
    r"|[要得]?(?:去|参加|在|上(?!班))|[要得]|做)? ?(?:做|当|带(?=家教|实验|课|队))?"
    r"|^$"
)
_HAS_IN_ENGLISH = regex(r"^(?:i(?:'ve got| have got| have|'ve)|there(?:'s| is))(?P<has> )|^i (?:go to |do |am at )?")
_TAIL = regex(r"(?:[的啊呀哈哦呢 .!~。]|要[去上]|时间|\b(?:on|at|from|in the|in|every)\b)+$")
_ALIASES = tuple(
    regex(form)
    for form in (
        r"(?:以后|今后)?(?:我(?:以后)?[说讲]的?|说到|提到)(?P<name>.+?)(?:的时候|时)?,?(?:就是指|指的就?是|就是|是指|就指|意思是|是)(?P<text>.+?)",
        r"(?P<name>.+?)就?是(?P<text>.+?)的(?:简称|缩写|别名|简写|意思)",
        r"(?:以后)?(?P<name>.+?)(?:[指说]的就?是|就是指|是指|的?全[称名][是叫]?|的意思是)(?P<text>.+?)",
        r"(?:以后|我们?|咱们?|一般|平时|习惯|都)*[把管](?P<text>.+?)(?:叫做?|称为|简称为?|写成)(?P<name>.+?)",
        r"(?:帮我)?给(?P<text>.+?)(?:加|起|取|设置?)一?个?(?:别名|简称)[是为叫: ]*(?P<name>.+?)",
        r"(?:添加|设置?|加个?)(?:别名|简称)[: ]+(?P<name>.+?) ?(?:=|就?是) ?(?P<text>.+?)",
        r"(?P<text>.+?)(?:以后)?的?(?:我?(?:一般|都|平时|习惯)?简称|又叫|也叫|缩写|别名|我(?:一般|都|平时|习惯)?叫它?)[是为叫]?(?P<name>.+?)",
        r"i (?:usually |just )?call (?P<text>.+?) (?P<name>\".+\"|\S+(?= for short))(?: for short)?",
        r"(?:以后)?(?:看到|见到)(?P<name>.+?)就?(?:理解[成为]|当[成作])(?P<text>.+?)",
        r"(?P<name>.+?)是我对(?P<text>.+?)的(?:叫法|称呼)",
        r"(?:when(?:ever)? i say|by) (?P<name>.+?),? i mean (?P<text>.+?)",
        r"(?P<name>.+?) (?:is short for|stands for|is an alias for|is my name for) (?P<text>.+?)",
        r"(?P<weak>)(?:以后)?(?P<name>.+?)"
        r"(?:也?就是|等于|即|(?<!课)代表| ?= ?|指(?![令针数标导南纹挥定])| means | is )(?P<text>.+?)",
    )
)
_AROUND_AN_ALIAS = regex(
    r"(?i)^(?: |对了|那个|嗯|另外|你要知道|fyi|btw|note that|just so you know)+"
    r"|(?:[ 。.!~哈啊哦呀啦]|这门课|你?记一?下|记住| btw)+$"
)
_QUOTES = " \"'“”「」‘’哈啊哦呀"
_NO_ALIAS = regex(r"[我你他她它这那不没很太了吗,]|\d ?[+*/-] ?\d|\b(?:i|you|it|this|that|not)\b")
_TO_DO = regex(r"^(?:要|得|别忘|一定|千万|去|把|给|[交写买带做取还拿背看发打])|^to ")


def read_habit(slots: Slots, scene: Scene) -> Requests | None:
    if slots.when or slots.periods:
        return None
    for reader in (_limit, _day_off, _changed_commitment, _lifted, read_commitment):
        if request := reader(slots, scene):
            return request
    return None


def _limit(slots: Slots, scene: Scene) -> Requests | None:
    core, last = slots.core, scene.last_request
    if not slots.minutes or slots.start_time or (core.endswith("了") and "能" not in core and "改" not in core):
        return None
    core = re.sub("(?:可以|能)?[多少]学?一?点儿?|^算了|^那", "", core) if isinstance(last, Remember) else core
    core = re.sub("(?<=[能以])[多少]学?一?点儿?", "学", core)  # 周末能多学点，6小时
    earlier = [each for each in last.preferences if each.kind == "limit"] if isinstance(last, Remember) else []
    if earlier and says(core.removeprefix("不对").removeprefix("还是").removeprefix("it"), "study"):
        return limits(slots.minutes, slots.weekdays or [each.weekday for each in earlier])
    is_capped = says(core, "limit") and (slots.daily or slots.every or slots.weekdays in ([5, 6], WEEK[:5]))
    is_a_setting = says(core, "limit") and has(slots.left, "limit") and not re.search("每?周|week", slots.left)
    is_usual = slots.every and slots.daily and says(core, "study") and re.search("学|stud", core)
    is_changed = slots.daily and says(core, "study") and re.search("(?:时间|时长).*[改设调]", core)
    if is_capped or is_changed or is_usual or (is_a_setting and (slots.weekdays or re.search("上限|limit", core))):
        return limits(slots.minutes, slots.weekdays or [None])
    return None


def limits(minutes: int, weekdays: Sequence[int | None]) -> Remember:
    return Remember(preferences=[Preference(kind="limit", minutes=minutes, weekday=day) for day in weekdays])


def limit_beside(slots: Slots) -> Remember | None:
    """The 周末6小时 that follows 工作日最多学3小时."""
    is_a_limit = slots.minutes and slots.weekdays and (says(slots.core, "study") or says(slots.core, "limit"))
    return limits(slots.minutes, slots.weekdays) if is_a_limit else None


def _day_off(slots: Slots, scene: Scene) -> Requests | None:
    """With no sign of a habit, 周四学不了 and 周日不学了 are about one day."""
    core = slots.core.removesuffix("了") if slots.every else slots.core
    days = slots.weekdays or (WEEK if slots.every and slots.part else [])
    if not days or slots.minutes or ("不想" in core and not slots.every):
        return None
    if slots.every and says(core, "only_then"):
        if re.search("工作日|work(?:ing)? ?days", fold(slots.said)):
            return Remember(preferences=[Preference(kind="workdays_only")])
        return days_off([day for day in WEEK if day not in days])
    if not (says(core, "day_off") or (slots.every and says(core, "unable"))):
        return None
    hours = slots.hours(_ASSUMED_MINUTES)
    if hours is None or hours == ("08:00", "22:00"):
        return days_off(days)
    return commitments("busy" if slots.said.isascii() else "不学习", days, hours)


def days_off(weekdays: list[int]) -> Remember:
    return Remember(preferences=[Preference(kind="day_off", weekday=day) for day in weekdays])


def commitments(name: str, weekdays: list[int], hours: tuple[str, str]) -> Remember:
    each = Preference(kind="commitment", name=name, start_time=hours[0], end_time=hours[1])
    return Remember(preferences=[each.model_copy(update={"weekday": day}) for day in weekdays])


def _lifted(slots: Slots, scene: Scene) -> Requests | None:
    profile = scene.profile
    if slots.weekdays and set(slots.weekdays) & set(profile.days_off) and says(slots.core, "day_on"):
        return Forget(kinds=["day_off"], weekdays=slots.weekdays, is_news=True)
    if profile.workdays_only and slots.weekdays == WEEK[5:] and says(slots.core, "day_on"):
        return Forget(kinds=["workdays_only"], is_news=True)
    if (profile.daily_minutes or profile.weekday_minutes) and says(slots.core, "no_limit"):
        return Forget(kinds=["limit"], weekdays=slots.weekdays, is_news=True)
    name = commitment_in(slots.left, scene)
    if name and says(core_of(slots.left.replace(name, " ")), "quit") and re.search("了|[a-z]", slots.left):
        is_for_good = slots.every or not slots.weekdays or re.search("退|辞|没有?了|quit|more|longer", slots.left)
        return Forget(kinds=["commitment"], weekdays=slots.weekdays, words=name, is_news=True) if is_for_good else None
    return None


def commitment_in(text: str, scene: Scene) -> str:
    """The words of `text` that name a stored commitment: 社团 does for 社团活动."""
    names = [fold(each.name) for each in scene.profile.commitments]
    short = [found[0] for name in names if (found := words("recurring").search(name))]
    return next((name for name in (*names, *short) if name in text), "")


def _changed_commitment(slots: Slots, scene: Scene) -> Requests | None:
    name, change = commitment_in(slots.left, scene), words("change").search(fold(slots.said))
    if not (name and change) or scene.fit(name) >= Fit.FULL:
        return None
    if core_of(words("change").sub(" ", slots.left.replace(name, " "))).strip("把的了") not in ("", "move", "moveto"):
        return None
    now_on = {each.weekday for each in scene.profile.commitments if name in fold(each.name)}
    days = [day for day in slots.weekdays if day not in now_on] or slots.weekdays or sorted(now_on)
    hours = slots.hours(_ASSUMED_MINUTES)
    if not (hours or slots.weekdays):
        return None
    moved = commitments(name, days, hours or ("", ""))
    return moved.model_copy(update={"moves": True})


def read_commitment(slots: Slots, scene: Scene, *, rules_out_study: bool = False) -> Requests | None:
    rest = _TAIL.sub("", slots.rest)
    lead = _HAS_IN_ENGLISH.match(fold(rest)) or _HAS.match(fold(rest))
    name = re.sub(r"^(?:on|an?) ", "", rest[lead.end() :].strip()) if lead else ""
    hours = slots.hours(slots.minutes or _ASSUMED_MINUTES)
    days = slots.weekdays or (WEEK if slots.daily and hours and "满课" not in name else [])
    if not (lead and days and 0 < len(name) <= _LONGEST_NAME):
        return None
    if has(fold(name), "not_a_name", "unreal", "task_command") or not _stands(slots, fold(name), lead, rules_out_study):
        return None
    start, end = hours or (_WORKING_HOURS if has(fold(name), "all_day") else EVENING)
    return commitments(name, days, (start, clock_of(minute_of(start) + slots.minutes) if slots.minutes else end))


def _stands(slots: Slots, name: str, lead: re.Match[str], rules_out_study: bool) -> bool:
    """周三晚上有社团 takes that time every week. 周五有演出 and 每周四7点开组会 are tasks."""
    is_stated, is_recurring = (
        lead["has"] is not None or bool(re.search("一般|固定|通常", slots.said)),
        has(name, "recurring") and not has(name, "one_off"),
    )
    is_a_block = bool(slots.end_time or not slots.start_time)
    if slots.every or slots.daily:
        is_a_meeting = is_a_block and has(name, "meeting")
        is_described = is_stated and (is_a_meeting or not has(name, "one_off"))
        return rules_out_study or is_described or (is_recurring and is_a_block and bool(lead[0] or slots.part))
    if len(slots.weekdays) > 1:
        return is_recurring and bool(lead[0])
    return name == "满课" or (is_stated and is_recurring and is_a_block and bool(slots.part or slots.end_time))


def read_reason(slots: Slots, scene: Scene) -> Requests | None:
    """Before 学不了 or 别排学习, any weekly thing is a commitment, and one with no hours takes the day."""
    if slots.when or not (request := read_commitment(slots, scene, rules_out_study=True)):
        return None
    return request if slots.hours(_ASSUMED_MINUTES) else days_off(slots.weekdays)


def rules_out_that_day(slots: Slots) -> bool:
    """以后那天别排 takes the whole of the day, whatever hours its reason has."""
    said = fold(slots.said)
    core = core_of(words("planning", "that_day", "standing").sub("", said))
    return has(said, "that_day") and has(said, "standing", "planning") and says(core, "consequence")


def read_alias(text: str, scene: Scene, *, is_told: bool) -> Remember | None:
    said = _AROUND_AN_ALIAS.sub("", text)
    shown = readable(said, quotations=True)  # the = of an address equates nothing
    match = next((found for form in _ALIASES if (found := form.fullmatch(shown))), None)
    if match is None or has(fold(text).removeprefix("when"), "question", "unreal") or find_times(text, scene.now):
        return None
    name, meaning = (said[slice(*match.span(part))].strip(_QUOTES) for part in ("name", "text"))
    if not (name and meaning) or max(len(name), len(meaning)) > 2 * _LONGEST_NAME or fold(name) == fold(meaning):
        return None
    if any(_NO_ALIAS.search(fold(side)) for side in (name, meaning)):
        return None
    if "weak" in match.groupdict() and not (is_told or _looks_like_an_alias(fold(name), fold(meaning), scene)):
        return None
    return Remember(preferences=[Preference(kind="alias", name=name, text=meaning)])


def _looks_like_an_alias(name: str, meaning: str, scene: Scene) -> bool:
    """高数就是高等数学, unlike 高数就是噩梦."""
    short, full = sorted((name, meaning), key=len)
    letters = iter(full)
    if full.isascii() and not has(full, "subject"):
        return False
    if full.isascii() and short.isalpha() and full.startswith(short[:2]) and len(short) < len(full) / 2:
        return True  # orgo, linalg
    full = full.replace("考研", "")
    if len(short) > 1 and all(letter in letters for letter in short) and not has(full, "not_a_name"):
        return True
    is_known = any(fold(course.name) == meaning for course in scene.profile.classes) or scene.fit(meaning) >= Fit.FULL
    is_a_subject = has(meaning, "subject") and not re.search("玄学|的", meaning)
    is_initials = name.isascii() and name[0].isalpha() and len(name) <= 4 and not meaning.isascii() and len(meaning) > 3
    return (
        len(name) <= 6
        and not meaning.isascii()
        and (is_known or is_a_subject or is_initials)
        and not has(meaning, "not_a_name")
    )


def read_fact(text: str, scene: Scene) -> Remember | None:
    """What follows 记住, unless it is something to do."""
    said, folded = text.strip(" ,，:：。.!！"), fold(text).strip(" ,:")
    is_dated = any(mention.form != "none" or mention.time for mention in find_times(said, scene.now))
    is_personal = re.search(
        r"^我每天(?!.*[要得])|生日|喜欢|习惯|效率|一般|通常|birthday|prefer|usually|\blike\b", folded
    )
    if len(core_of(folded)) < 3 or _TO_DO.match(folded) or has(folded, "task_command") or re.search(r"[吗?]$", folded):
        return None
    if ((is_dated or find_repeats(said)) and not is_personal) or re.match(r"\d|这些|所有|单词", folded):
        return None
    return Remember(preferences=[Preference(kind="fact", text=" ".join(said.split()))])
