"""Clauses that report how study went, or ask for a change to a stored plan."""

import re
from dataclasses import dataclass, field
from typing import Literal

from guanjia.agents.language.matching import Fit
from guanjia.agents.language.numerals import ENGLISH_NUMBER, NUMBER, read_number
from guanjia.agents.language.progress.lexicon import Sheet, cue, days_in, has
from guanjia.agents.language.progress.requests import Change, Reached
from guanjia.agents.language.scene import Scene
from guanjia.core.patterns import regex

Action = Literal["adjust", "pause", "resume", "drop", "review"]

_PLACE = regex(
    rf"(?P<first>前)?第? ?(?P<number>{NUMBER}) ?多?个?(?P<unit>单元|章|页|讲|课|节|集|篇|套|题|道|个)"
    rf"|(?<![a-z])(?P<name>page|chapter|unit|module|lecture|lesson|word|p)\.? ?(?P<value>[0-9]{{1,6}}|{ENGLISH_NUMBER})"
    rf"|(?P<count>[0-9]{{1,6}}|{ENGLISH_NUMBER}) (?P<plural>page|chapter|unit|module|lecture|lesson|word)s"
)
_BARE_PLACE = regex(r"(?<![0-9])(?P<number>[0-9]{2,6})(?=了?$)(?P<first>)(?P<unit>)")
_SO_FAR = regex(
    "[只才]|已经|目前|了|进度|刚|[卡停还]在|也就|stuck|only|got|reached|made it|i'?m|i am|i'?ve|so far|finished"
)
_TO_COME = regex("[要得想需该]|打算|准备|争取|need|want|have to|must|will")
_FEW_DAYS = regex("(?:这|最近)([两三几])天")
_ONE_DAY = "停一天"
_NEAR_EXAM = 3  # days between a plan's deadline and the exam that it is taken to aim at


@dataclass
class Said:
    """What one clause says. `sure` means that it is about a stored plan even if the message mentions none."""

    sheet: Sheet
    change: Change = field(default_factory=Change)
    action: Action | None = None
    sure: bool = False
    exam_words: str | None = None
    fillers: list[str] = field(default_factory=list)

    def note(self, action: Action, *fillers: str, sure: bool = True) -> None:
        self.action = action if self.action in (None, "adjust") else self.action
        self.sure |= sure
        self.fillers += fillers

    @property
    def left(self) -> str:
        return self.sheet.left(*self.fillers)


def read_change(sheet: Sheet, scene: Scene, message: str, *, of_plan: bool) -> Said:
    """`of_plan` says that the message speaks of a plan. Words that are left over may still be wishes."""
    said = Said(sheet.copy())
    rules = (_end, _sooner, _reached, _review, _missed, _drop, _break, _resume)
    if not any(rule(said, scene, of_plan) for rule in rules) and has(message, "daily"):
        _daily_time(said)
    if not said.sheet.copy().take_lengths() and said.sheet.take("pack"):
        said.change.pack = True
        said.note("adjust", "missed_filler", "pack_filler")
    if said.sheet.has("replan") and not _shifts(said.sheet):
        said.sheet.take("replan")
        said.note("adjust", "replan_filler", sure=said.sheet.has("replan_alone"))
    return said


def _shifts(sheet: Sheet) -> bool:
    """往后推两天 and 顺延到周五 say how far, which makes them wishes."""
    verb = cue("replan").search(sheet.rest)
    after = sheet.copy()
    after.strike((0, verb.end() if verb else len(sheet.rest)))
    return sheet.has("later") and bool(after.take_lengths() or after.take_times())


def _end(said: Said, scene: Scene, of_plan: bool) -> bool:
    """考试提前到20号, 截止日期延后三天."""
    sheet = said.sheet.copy()
    if sheet.take("no_deadline"):
        said.sheet, said.change.no_deadline = sheet, True
        said.note("adjust", sure=False)
        return True
    is_exam = not sheet.take("deadline") and sheet.take("exam")
    if not (is_exam or sheet.has("deadline")) or not sheet.has("earlier", "later", "moved"):
        return False
    days = sheet.phrase(sheet.take_times()[-1:])
    shift = 0 if days else sum(map(days_in, sheet.take_lengths())) * (-1 if sheet.has("earlier") else 1)
    sheet.take("earlier", "later", "moved")
    if not (days or (shift and sheet.has("earlier", "later"))):
        return False
    if is_exam and not _is_of_a_plan(sheet, said, scene, of_plan):
        return False
    said.sheet, said.change.end_shift = sheet, shift
    setattr(said.change.wishes, "exam" if is_exam else "deadline", days or None)
    said.note("adjust", "end_filler", sure=is_exam or (len(scene.focus) != 1 and not sheet.plan_ids))
    return True


def _sooner(said: Said, scene: Scene, of_plan: bool) -> bool:
    """提前两天学完 shortens the plan, where 提前两天 moves it."""
    sheet = said.sheet.copy()
    if not (sheet.take("sooner") and sheet.take("earlier")) or "了" in sheet.text:
        return False
    if not (days := sum(map(days_in, sheet.take_lengths()))):
        return False
    said.sheet, said.change.wishes.extra_days = sheet, -days
    said.note("adjust")
    return True


def _daily_time(said: Said) -> None:
    """The 改成半小时 that follows 每天一小时太多了."""
    sheet = said.sheet.copy()
    minutes = sum(length.minutes for length in sheet.take_lengths())
    if minutes and not sheet.has("daily") and sheet.take("moved") and not sheet.left():
        said.sheet, said.change.wishes.daily_minutes = sheet, minutes
        said.note("adjust")


def aimed_plans(scene: Scene, name: str) -> list[int] | None:
    """The plans that end just before the exam of that name. None if no such exam is on record."""
    if not (exam := scene.profile.exam_named(name, scene.today)):
        return None
    return [p.id for p in scene.plans if p.open and p.deadline and 0 <= (exam.date - p.deadline).days <= _NEAR_EXAM]


def _is_of_a_plan(sheet: Sheet, said: Said, scene: Scene, of_plan: bool) -> bool:
    """An exam that is on record, and that no plan ends at, moves by itself."""
    struck = zip(sheet.typed, sheet.text, strict=True)
    name, unknown = "".join(typed for typed, read in struck if read == "\0"), sheet.left("end_filler", "replan")
    exam = aimed_plans(scene, name + unknown)
    aimed = [plan_id for plan_id in exam or [] if not sheet.plan_ids or plan_id in sheet.plan_ids]
    if unknown and aimed and (start := sheet.rest.find(unknown)) >= 0:
        sheet.strike((start, start + len(unknown)))
    if (unknown and not aimed) or (exam is not None and not aimed and not of_plan):
        return False
    said.exam_words = name + unknown
    sheet.plan_ids = aimed if name or unknown else sheet.plan_ids
    sheet.plan_ids = sheet.plan_ids or said.sheet.plan_ids
    return True


def _reached(said: Said, scene: Scene, of_plan: bool) -> bool:
    """只看到第80页, 前三章学完了, 学到生产成本了. 明天看到第80页 is something to do."""
    sheet = said.sheet.copy()
    place, comes = _PLACE.search(sheet.rest), sheet.take("come_to")
    place = place or (_BARE_PLACE.search(sheet.rest) if comes else None)
    is_total = bool(place and _is_total(place, sheet.text, scene, of_plan))
    if not (comes or (is_total and sheet.take("went_through"))) or not _SO_FAR.search(sheet.text):
        return False
    if _TO_COME.search(sheet.text[: place.start()] if place else sheet.text[:3]):
        return False
    reached = _at_place(sheet, place, finished=not comes) if place else _at_topic(sheet, scene)
    days = sheet.take_times("past")
    if not reached or any(day.start > scene.today for day in days) or (days and not comes):
        return False  # 今天只看了20页 counts one day, not the whole book
    said.sheet, said.change.reached = sheet, reached
    said.note("adjust", "reached_filler")
    return True


def _is_total(place: re.Match[str], text: str, scene: Scene, of_plan: bool) -> bool:
    """前三章 and 只看了50页 count from the start. 前两个 are places in a list, and 第2章 may be one task."""
    if place["unit"] == "个" and "词" not in text:
        return False
    is_chapter = place["unit"] in ("章", "单元") and "第" in place[0]
    has_parts = any(task.plan_id and place[0] in (task.chapter or "") for task in scene.tasks)
    return bool(place["first"] or re.search("[只才共]|only|the first", text) or (is_chapter and (of_plan or has_parts)))


def _at_place(sheet: Sheet, place: re.Match[str], *, finished: bool) -> Reached:
    sheet.strike(place.span())
    found = place.groupdict("")
    name = found.get("name") or found.get("plural")
    unit = found.get("unit") or ("pages" if name == "p" else f"{name}s" if name else "")
    number = read_number(found["number"] or found["value"] or found["count"])
    return Reached(
        number=number, unit=unit, finished=finished or bool(re.search("完|through|finished|done", sheet.text))
    )


def _at_topic(sheet: Sheet, scene: Scene) -> Reached | None:
    verb = cue("come_to").search(sheet.text)
    start = verb.end() if verb else 0
    topic = re.sub(r"(?:这[里儿一]?[章节块]?|那[里儿]|部分|[了呢啊呀\W]| so far)+$", "", sheet.typed[start:]).strip()
    in_plans = [task for task in scene.tasks if task.plan_id]
    is_known = any(match.task.plan_id and match.fit >= Fit.FULL for match in scene.matches(topic))
    if not (is_known or any(task.chapter == topic for task in in_plans)):
        return None
    sheet.strike((start, len(sheet.rest)))
    return Reached(topic=topic, finished="完" in sheet.text[:start])


def _review(said: Said, scene: Scene, of_plan: bool) -> bool:
    sheet = said.sheet
    if not (sheet.has("review") and sheet.has("review_asked") and sheet.has("reviewing")):
        return False
    sheet.take("review")
    said.note("review", "review_filler")
    return True


def _missed(said: Said, scene: Scene, of_plan: bool) -> bool:
    """Days gone by need no marking, since no repair uses them. A missed today is taken out."""
    sheet = said.sheet.copy()
    is_of_a_day = bool(re.match("[昨前]天的没", sheet.text))  # 昨天的没做完
    kinds = ("missed", "missed_plan") if of_plan or sheet.plan_ids or is_of_a_day else ("missed",)
    if not sum(map(sheet.take, kinds)):
        return False
    before = sheet.copy()
    before.strike((cue("missed", "missed_plan").search(sheet.text).start(), len(sheet.rest)))  # type: ignore[union-attr]
    if any(day.start > scene.today for day in before.take_times("past")):
        return False
    if not _shifts(sheet):
        sheet.take_times("past")
        sheet.take_lengths()
    elif days := before.take_lengths() + said.sheet.copy().take_times("past")[:1]:
        sheet.strike(days[0].span)
    if today := re.search("今[天日晚]|today|tonight", sheet.text):
        if sheet.has("not_yet"):
            return False
        said.change.wishes.away = [today[0]]
    sheet.take("missed_filler", "reason")
    said.sheet = sheet
    said.note("adjust")
    return True


def _break(said: Said, scene: Scene, of_plan: bool) -> bool:
    """暂停计划 has no end. 暂停一周, 暂停到周一 and 请三天假 are days away."""
    sheet = said.sheet.copy()
    pauses = sheet.has("pause") and not sheet.has("resume")
    if not (pauses or sheet.has("rest")):
        return False
    sheet.take("pause", "rest")
    if few := _FEW_DAYS.search(sheet.rest):
        sheet.strike(few.span())
    days = sheet.take_times()
    length = (read_number(few[1]) or 3) if few else sum(map(days_in, sheet.take_lengths()))
    if len(days) == 1 and length == 1 and pauses:
        length = 0  # 明天停一天
    if days and (length or not pauses):
        return False  # the wishes read these
    if days and sheet.has("until") and days[0].form != "range":
        said.change.rest_until = sheet.phrase(days)
    elif days:
        said.change.wishes.away = [sheet.phrase(days)]
    elif not (length or pauses):
        return False
    said.sheet, said.change.rest_days = sheet, length
    said.note(
        "adjust" if days or length else "pause",
        "until",
        "rest_filler",
        sure=not pauses or "学习" in sheet.text or _ONE_DAY in sheet.text,
    )
    return True


def _resume(said: Said, scene: Scene, of_plan: bool) -> bool:
    if not said.sheet.take("resume"):
        return False
    is_paused = any(plan.open and not plan.first_day for plan in scene.plans)
    said.change.wishes.start = said.sheet.phrase(said.sheet.take_times()) or None
    said.note("resume", "resume_filler", sure=is_paused and (bool(said.sheet.plan_ids) or "学" in said.sheet.text))
    return True


def _drop(said: Said, scene: Scene, of_plan: bool) -> bool:
    sheet = said.sheet.copy()
    if not sheet.take("drop") or sheet.left("drop_filler"):
        return False
    said.sheet = sheet
    name = "".join(typed for typed, read in zip(sheet.typed, sheet.text, strict=False) if read == "\0")
    is_named = bool(sheet.plan_ids) and scene.fit(name) < Fit.EXACT  # a plan may be titled after its first topics
    said.note("drop", "drop_filler", sure=is_named and bool(re.search("放弃|不.*学|give up", sheet.text)))
    return True
