"""What a loosely worded message asks of a stored plan: its action from keywords, and a role for each of its days."""

from dataclasses import dataclass, field
from datetime import timedelta

from guanjia.agents.language.plans.clauses import Clause
from guanjia.agents.language.plans.daygroups import DayGroup, find_day_groups
from guanjia.agents.language.plans.requests import PlanWishes
from guanjia.agents.language.plans.wishes import gathered, read_clause
from guanjia.agents.language.progress.changes import aimed_plans, read_change
from guanjia.agents.language.progress.lexicon import Sheet, cue, days_in, has
from guanjia.agents.language.progress.requests import RepairPlan
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.times import find_times
from guanjia.core.patterns import regex

_RHYTHM = {"daily_minutes", "weekday_minutes", "every_other_day", "workdays_only", "cycle", "shift_days", "extra_days"}
_WEEKLY = {"weekdays_off", "weekdays_on"}
_LENGTH = {"days", "calendar_days"}
_TODAY = regex("从?(?:今[天日晚儿]|现在)[起开]?始?|(?:from )?(?:today|tonight|now)")
_NOT_THAT = regex(r"(?:(?<!是)不是|^not(?: on)?|instead of|rather than) ?$")
_VAGUE = regex("[这那]?[几两些]天|最近|近期|这阵|这段|那天|当天|that day|.*few")


@dataclass
class _Day:
    sheet: Sheet
    group: DayGroup

    @property
    def phrase(self) -> str:
        return self.sheet.typed[slice(*self.group.span)]

    @property
    def is_today(self) -> bool:
        return bool(_TODAY.fullmatch(self.sheet.text, *self.group.span))


@dataclass
class _Message:
    sheets: list[Sheet]
    words: str
    scene: Scene
    request: RepairPlan
    days: list[_Day] = field(default_factory=list)  # those from today on

    def has(self, *kinds: str) -> bool:
        return has(self.words, *kinds)

    @property
    def of_plan(self) -> bool:
        return self.has("plan") or bool(self.request.plan_ids)

    @property
    def asks(self) -> bool:
        """For the plan to be changed, in whatever way."""
        if self.has("one_task") and not self.has("plan"):
            return False
        if (self.has("plan", "its_work") and self.has("replan", "tweak")) or self.has("plan_for_me"):
            return True
        if self.has("other_thing"):
            return False
        if self.moves_unnamed:
            return True
        has_cause = self.has("missed", "slipped", "no_study", "on_leave", "exam", "come_to", "elsewhere")
        return self.has("replan_alone") or (self.has("make_way") and (has_cause or len(self.sheets) == 1))

    @property
    def moves_unnamed(self) -> bool:
        """明天团建，顺延吧, unless an open task was just spoken of."""
        in_hand = [task for task in self.scene.tasks if task.id in self.scene.focus and task.status == "pending"]
        moving = [_undated(sheet) for sheet in self.sheets if sheet.has("bare_move")]
        return len(in_hand) != 1 and any(not sheet.left("bare_move", "move_filler") for sheet in moving)

    def day_with(self, *kinds: str) -> _Day | None:
        return next((day for day in reversed(self.days) if day.sheet.has(*kinds)), None)

    def length_with(self, *kinds: str) -> int:
        sheets = [sheet.copy() for sheet in self.sheets if sheet.has(*kinds) and not sheet.has("missed", "slipped")]
        return next((days for sheet in sheets if (days := sum(map(days_in, sheet.take_lengths())))), 0)


def read_repair(sheets: list[Sheet], words: str, plan_ids: list[int], scene: Scene) -> RepairPlan | None:
    request = RepairPlan(plan_ids=plan_ids, every=has(words, "every"), recent=has(words, "recent"))
    message = _Message(sheets, words, scene, request, [day for sheet in sheets for day in _days_to_come(sheet)])
    if any(rule(message) for rule in (_resume, _pause, _drop)):
        return request
    found = [rule(message) for rule in (_end, _reached, _rhythm, _away, _start)]
    wishes = request.change.wishes
    if wishes.away and wishes.shift_days == len(wishes.away):
        wishes.shift_days = 0  # 明天有事，往后挪一天 says the same thing twice
    is_behind = any(sheet.has("missed", "slipped") and not sheet.has("not_yet") for sheet in sheets)
    is_behind = is_behind and (message.asks or message.of_plan or message.has("of_study"))
    if is_behind and any(day.is_today and day.sheet.has("missed") for day in message.days):
        request.change.wishes.away = request.change.wishes.away or [message.days[0].phrase]
    return request if any(found) or is_behind or message.asks else None


def _days_to_come(sheet: Sheet) -> list[_Day]:
    days = [_Day(sheet, group) for group in find_day_groups(sheet.text.replace("\0", " "), sheet.now)]
    named = [day for day in days if day.group.names_a_day]
    return [day for day in named if not (_is_over(day) or _VAGUE.match(day.phrase) or _is_denied(day))]


def _is_denied(day: _Day) -> bool:
    """周三请假，不是周四."""
    return bool(_NOT_THAT.search(day.sheet.text, 0, day.group.span[0]))


def _is_over(day: _Day) -> bool:
    mentions = find_times(day.phrase, day.sheet.now, certain=True)
    return bool(mentions) and mentions[-1].end < day.sheet.now.date()


def _resume(m: _Message) -> bool:
    is_paused = any(plan.open and not plan.first_day for plan in m.scene.plans)
    if not m.has("resume", "back_to_it") or (m.has("pause", "halt") and not is_paused and not m.has("was_paused")):
        return False
    is_of_it = m.of_plan or (is_paused and (m.has("of_study", "back_again", "resume_alone") or len(m.words) < 4))
    if not is_of_it or (not is_paused and (m.days or m.asks) and not m.has("back_again", "was_paused")):
        return False
    if not is_paused and not m.has("resume_alone", "was_paused"):
        return m.has("back_again")  # nothing was paused, so it is only to catch up
    start = m.day_with("resume", "back_to_it", "from")
    m.request.action, m.request.change.wishes.start = "resume", start.phrase if start else None
    return True


def _pause(m: _Message) -> bool:
    pausing = [sheet for sheet in m.sheets if sheet.has("pause", "halt")]
    is_bare = any(not _undated(sheet).left("pause", "halt", "until", "rest_filler") for sheet in pausing)
    length, change = m.length_with("pause", "halt"), m.request.change
    is_alone = is_bare and (length or m.days or m.has("pause_alone"))
    if not pausing or not (m.of_plan or is_alone or any(s.has("of_study") for s in pausing)):
        return False
    own = [day for day in m.days if day.sheet in pausing]
    until = m.day_with("resume", "back_to_it") or next((day for day in own if day.sheet.has("until")), None)
    first = next((day for day in own if day is not until and not day.is_today and day.sheet.has("from")), None)
    if until and first and (stretch := _stretch(first, until)):
        change.wishes.away = [stretch]
    elif until and not until.group.is_range:
        change.rest_until = until.phrase
    elif own and not (own[0].is_today and length):
        change.wishes.away = [own[0].phrase + f"起{length}天" * (length > 1)]
    elif length == 1 and m.days:
        change.wishes.away = [m.days[0].phrase]
    elif length:
        change.rest_days = length
    else:
        m.request.action = "pause"
    return True


def _stretch(first: _Day, resumed: _Day) -> str:
    """The days of a pause that has yet to begin."""
    starts, ends = (find_times(day.phrase, day.sheet.now, certain=True) for day in (first, resumed))
    is_ordered = starts and ends and starts[0].start < ends[0].start
    return f"{starts[0].start}到{ends[0].start - timedelta(days=1)}" if is_ordered else ""


def _undated(sheet: Sheet) -> Sheet:
    sheet = sheet.copy()
    sheet.take_times()
    sheet.take_lengths()
    return sheet


def _drop(m: _Message) -> bool:
    """With a day, it gives up that day only. With other words after the verb, it may be about one topic."""
    dropping = [sheet for sheet in m.sheets if sheet.has("drop", "discard")]
    if m.days or m.asks or not m.has("plan"):
        return False
    is_whole = any(
        not _from_its_verb(sheet).left("drop", "discard", "drop_filler", "dropping_filler") for sheet in dropping
    )
    m.request.action = "drop" if is_whole else "adjust"
    return is_whole


def _from_its_verb(sheet: Sheet) -> Sheet:
    """In English the object follows, so what comes first is chatter: "ugh just drop this plan"."""
    verb, sheet = cue("drop", "discard").search(sheet.rest), sheet.copy()
    if verb and verb[0].isascii() and has(sheet.rest[verb.end() :], "plan"):
        sheet.strike((0, verb.start()))
    return sheet


def _end(m: _Message) -> bool:
    """An exam that moved, or a day to be done by."""
    change, is_moved = m.request.change, m.has("earlier", "later", "moved", "changed")
    exam = next((sheet for sheet in m.sheets if sheet.has("exam") and not sheet.has("deadline")), None)
    if exam and (is_moved or m.asks) and not exam.has("no_study") and _moves_exam(m, exam):
        return True
    limits = [day for day in m.days if day.sheet.has("deadline", "extended_to") or _is_finish_line(day)]
    if limits and (m.of_plan or m.asks or any(day.sheet.has("sooner", "be_done") for day in limits)):
        change.wishes.deadline = limits[-1].phrase
        m.days = [day for day in m.days if day not in limits]
    return bool(change.wishes.deadline)


def _is_finish_line(day: _Day) -> bool:
    is_of_all = day.sheet.has("plan", "its_work") or not _undated(day.sheet).left("finishing", "finish_filler")
    is_told = day.sheet.has("missed", "slipped", "no_study", "finished")
    return day.sheet.has("finishing") and is_of_all and not is_told


def _moves_exam(m: _Message, exam: Sheet) -> bool:
    moving = ("earlier", "later", "moved", "changed")
    day = m.day_with(*moving) if m.day_with(*moving) and not m.has("no_study") else None
    day = day or (m.days[-1] if m.days and (exam.has(*moving) or m.day_with("exam")) else None)
    shift = 0 if day or not exam.has("earlier", "later") else m.length_with("exam")
    if not (day or shift) or (day and not (day.sheet is exam or exam.has(*moving) or day.sheet.has(*moving))):
        return False
    if not exam.has(*moving) and m.has("another"):
        return False  # 周四有场考试，计划调一下 takes a day
    name = _undated(exam).left("exam", *moving, "end_filler", "news_filler")
    aimed = aimed_plans(m.scene, name + "".join(p.title for p in m.scene.plans if p.id in exam.plan_ids))
    if (name and not (aimed or m.asks or m.of_plan)) or (aimed == [] and not (m.asks or m.has("plan"))):
        return False
    m.request.exam_words, m.request.plan_ids = name if aimed else "", m.request.plan_ids or aimed or []
    m.request.change.wishes.exam = day.phrase if day else None
    m.request.change.end_shift = -shift if exam.has("earlier") else shift
    m.days = [each for each in m.days if each.sheet is not exam and (not day or each.sheet is not day.sheet)]
    return True


def _reached(m: _Message) -> bool:
    changes = [read_change(sheet, m.scene, m.words, of_plan=m.of_plan or m.asks).change for sheet in m.sheets]
    m.request.change.reached = next((change.reached for change in changes if change.reached), None)
    m.request.change.pack = any(change.pack for change in changes) and (m.of_plan or m.has("its_work", "of_study"))
    return bool(m.request.change.reached or m.request.change.pack)


def _rhythm(m: _Message) -> bool:
    if not (m.asks or (m.has("plan", "its_work") and m.has("changing"))):
        return False
    clauses = [_wishes_in(sheet) for sheet in m.sheets if not sheet.has("exam", "deadline")]
    said = gathered(clauses).model_dump(exclude_defaults=True)
    m.request.change.wishes = m.request.change.wishes.then(PlanWishes.model_validate(said))
    if said.keys() & (_WEEKLY | {"weekday_minutes", "workdays_only"}):
        m.days = [day for day in m.days if not day.group.weekdays]
    return bool(said)


def _is_weekly(sheet: Sheet) -> bool:
    """周末不学 holds for good, but 周末想出去玩 only once."""
    return sheet.has("weekly") and (sheet.has("for_good") or not sheet.has("elsewhere"))


def _wishes_in(sheet: Sheet) -> Clause:
    folded = sheet.text.replace("\0", " ")
    clause = Clause(0, sheet.typed, folded, folded)
    read_clause(clause, sheet.now, in_request=False)
    kept = _RHYTHM | (_WEEKLY if _is_weekly(sheet) else set()) | (_LENGTH if sheet.has("to_length") else set())
    kept -= {"shift_days", "extra_days"} if sheet.has("missed", "slipped") and not sheet.has("later") else set()
    clause.wishes = PlanWishes.model_validate(clause.wishes.model_dump(include=kept))
    return clause


def _away(m: _Message) -> bool:
    is_off = m.has("no_study", "on_leave")
    is_report = m.has("missed", "slipped") and not is_off
    days = [day for day in m.days if not (_is_a_start(day) or day.sheet.has("making_up"))]
    days = [day for day in days if not is_report or day.sheet.has("to_come")]
    days = [day for day in days if not day.is_today or is_off or not m.has("missed", "slipped", "replan_alone")]
    is_off = is_off or (is_report and any(day.sheet.has("elsewhere") for day in days))
    if not (is_off or m.asks) or (m.has("for_good") and any(day.group.weekdays for day in days)):
        return False
    change, length = m.request.change, m.length_with("no_study", "on_leave")
    if len(days) == 1 and length > 1 and not days[0].group.is_range and find_day_groups(days[0].phrase, m.scene.now):
        change.wishes.away = [f"{days[0].phrase}起{length}天" if _counts_on(days[0]) else days[0].phrase]
    elif days:
        change.wishes.away = [day.phrase for day in days]
    elif not m.days and not m.has("missed", "slipped") and not any(map(_looks_back, m.sheets)):
        change.rest_days = length
    return bool(days or change.rest_days)


def _looks_back(sheet: Sheet) -> bool:
    """上周请了两天假 asks for no break."""
    return any(day.end < sheet.now.date() for day in sheet.copy().take_times())


def _counts_on(day: _Day) -> bool:
    """明天起请三天假 counts on from its day. 周四周五两天 names them all."""
    return len(find_times(day.phrase, day.sheet.now, certain=True)) == 1 and not day.phrase.endswith("两天")


def _is_a_start(day: _Day) -> bool:
    return day.sheet.has("from", "moved_to") and not day.group.is_range and not day.sheet.has("no_study", "on_leave")


def _start(m: _Message) -> bool:
    starts = [day for day in m.days if _is_a_start(day) and not day.is_today]
    if starts and (m.asks or (m.has("plan") and m.has("moved"))):
        m.request.change.wishes.start = starts[-1].phrase
    return bool(m.request.change.wishes.start)
