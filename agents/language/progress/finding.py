"""How stored plans are going, and repairs to them. With no stored plan, only 来得及吗 and 忙不忙 are taken."""

from guanjia.agents.language.corrections import corrected
from guanjia.agents.language.plans import find_plan
from guanjia.agents.language.plans import lexicon as plan_words
from guanjia.agents.language.plans.background import is_chatter, less, less_history, less_lead_in, phrase_spans
from guanjia.agents.language.plans.clauses import split_clauses
from guanjia.agents.language.progress.absences import read_absences
from guanjia.agents.language.progress.gist import find_gist, is_meant
from guanjia.agents.language.progress.lexicon import has
from guanjia.agents.language.progress.naming import sheet_of
from guanjia.agents.language.progress.reading import Part, Reading, read
from guanjia.agents.language.progress.requests import Change, ExportPlan, Outlook, PlanStatus, RepairPlan, ReviewPlan
from guanjia.agents.language.progress.supposing import read_supposed_task
from guanjia.agents.language.requests import Request
from guanjia.agents.language.scene import Scene
from guanjia.core.patterns import regex
from guanjia.core.text import fold

_LONGEST = 300  # a longer message is pasted text
_QUESTIONS = ("feasible", "busy")
_CUES = (
    *("plan", "status", "what_to_study", "mind_map", "replan_alone", "missed", "pack", "pause", "rest", "resume"),
    *("drop", "review", "exam", "deadline", "come_to", "went_through", "sooner", "absent", "daily", "missed_plan"),
)
_HOW_IT_SLIPPED = regex("(?<=不对)[,， ]我?[看记听弄搞][错岔混][^,，。 ]{0,8}(?=[,， ])")
_LEFT_AS_IT_IS = regex("(?P<name>[^的]{2,20}?)[就都先]*(?:别|不要|不用|不)[动变改][了哈啊吧]?$")
_DAYS = {"away", "back"}


def find(text: str, scene: Scene) -> list[Request | str] | None:
    text = _as_corrected(less_history(text, scene.now), scene)
    if len(text) > _LONGEST or text.strip().count("\n") > 2:
        return None
    if not any(plan.open for plan in scene.plans) and (absences := read_absences(text, scene)):
        return [*absences]
    if supposed := read_supposed_task(text, scene):
        return [supposed]
    found = _sparing_the_rest(text, scene) or _past_chatter(text, scene)
    for repair in (each for each in found or [] if isinstance(each, RepairPlan)):
        has_days = repair.change.wishes.away or repair.change.rest_days
        repair.is_absence = (
            bool(has_days) and not repair.plan_ids and has(fold(text), "leave", "cannot_study", "elsewhere")
        )
    return found


def _as_corrected(text: str, scene: Scene) -> str:
    """周三请假，不对，看岔了，是周四: how the slip came about stands in the way of its correction."""
    plainer = _HOW_IT_SLIPPED.sub("", text)
    return corrected(plainer, scene.now) if plainer != text else text


def _sparing_the_rest(text: str, scene: Scene) -> list[Request | str] | None:
    """In 周五学不了，其他的别动, the second half denies no repair."""
    kept = [span for span in phrase_spans(text) if _is_spared(fold(text[slice(*span)]), scene)] if scene.plans else []
    return _past_chatter(rest, scene) if kept and (rest := less(text, kept)) else None


def _is_spared(phrase: str, scene: Scene) -> bool:
    """Or it names something outside the plans, which no repair moves."""
    if has(phrase, "rest_kept"):
        return True
    if not (named := _LEFT_AS_IT_IS.search(phrase)):
        return False
    matches = scene.matches(named["name"])
    return not any(match.task.plan_id for match in matches) if matches else "交的" in phrase


def _past_chatter(text: str, scene: Scene) -> list[Request | str] | None:
    """Other people and negations in a lead-in block nothing, if what follows plainly is the user's request."""
    found = _find(text, scene)
    if found is None and (rest := less_lead_in(text, scene.now)) != text and _is_plainly_asked(fold(rest)):
        found = _find(rest, scene)
    return found and [each for each in found if not (isinstance(each, str) and _is_idle(each, scene))]


def _is_plainly_asked(text: str) -> bool:
    return has(text, "feasible", "can_make_it", "plan_for_me") or (has(text, "plan") and has(text, "no_study", "tweak"))


def _is_idle(text: str, scene: Scene) -> bool:
    return not scene.fit(text) and all(is_chatter(text[slice(*span)], scene.now) for span in phrase_spans(text))


def _find(text: str, scene: Scene) -> list[Request | str] | None:
    exact = _find_exactly(text, scene)
    is_resumed = has(fold(text), "was_paused") and has(fold(text), "resume", "back_to_it")
    if exact and not is_resumed and not any(isinstance(each, str) for each in exact):
        return exact
    folded = fold(text)
    if not (scene.plans or has(folded, "feasible", "can_make_it")):
        return [PlanStatus()] if _presumes_a_plan(text, scene) else None
    gist = find_gist(text, scene)
    if gist and not _wants_a_new_plan(text, gist, scene):
        return _fuller(gist, exact or [])
    is_only_talk = any(isinstance(each, RepairPlan) for each in exact or []) and has(folded, "afterwards")
    return None if is_only_talk and not is_meant(folded) else exact


def _wants_a_new_plan(text: str, gist: list[Request | str], scene: Scene) -> bool:
    """Something to study, and terms for it. A request to change a plan gives at most the name of a stored one."""
    found = find_plan(text, scene.now)
    if not found or any(isinstance(each, Outlook | ExportPlan) for each in gist):
        return False
    plan, folded = found[0], fold(text)
    if any(isinstance(each, ReviewPlan) for each in gist):
        return bool(plan.quantity or plan.wishes.spreads or plan.wishes.exam) and not has(folded, "reviewing_later")
    is_old = has(
        folded, "replan", "replan_alone", "resume", "pause", "halt", "moved", "earlier", "later", "make_way", "its_work"
    )
    is_ordered = plan.quantity or (plan.wishes.days and plan_words.has(folded, "make", "make_short"))
    is_a_report = has(folded, "missed", "slipped", "no_study") and not is_ordered
    return bool(plan.outline or plan.effort_minutes) or not (is_old or is_a_report)


def _presumes_a_plan(text: str, scene: Scene) -> bool:
    """暂停计划, or "I fell behind". With no plan, the answer to that is that there is none."""
    folded = fold(text)
    if not (has(folded, "fell_behind") or (has(folded, "plan") and has(folded, "pause", "resume"))):
        return False
    sheets = [sheet_of(clause, scene) for clause in split_clauses(text)]
    return not any(sheet.left("fell_behind", "missed", "missed_filler", "pause", "resume") for sheet in sheets)


def _fuller(gist: list[Request | str], exact: list[Request | str]) -> list[Request | str]:
    """Where the gist is only to catch up, the exact rules may have read more."""
    repair = next((each for each in exact if isinstance(each, RepairPlan)), None)
    is_bare = [isinstance(each, RepairPlan) and each.action == "adjust" and each.change == Change() for each in gist]
    return [repair if bare and repair else each for each, bare in zip(gist, is_bare, strict=True)]


def _find_exactly(text: str, scene: Scene) -> list[Request | str] | None:
    folded = fold(text)
    if not (has(folded, *_QUESTIONS) or (scene.plans and has(folded, *_CUES))):
        return None
    reading = read(text, scene)
    _suppose(reading, folded)
    repair = None if has(folded, "not_meant") else _repair(reading, folded, scene)
    if repair and _is_background(reading, repair, folded):
        repair = None
    if not (repair or any(part.question for part in reading.parts)):
        return None
    found = _in_order(reading, repair, text)
    rest = [each for each in found if isinstance(each, str)]
    # In 还有10天考线代，帮我安排下复习 only the whole message shows that a new plan is wanted.
    suspects = [text] if rest and isinstance(repair, ReviewPlan) else rest
    return None if any(find_plan(each, scene.now) for each in suspects) else found


def _is_background(reading: Reading, repair: RepairPlan | ReviewPlan, text: str) -> bool:
    """这两天没学，还来得及吗 only asks."""
    asks = any(isinstance(part.question, Outlook | PlanStatus) for part in reading.parts)
    return asks and repair == RepairPlan(plan_ids=repair.plan_ids) and not has(text, "replan")


def _suppose(reading: Reading, text: str) -> None:
    """In 每天学3小时的话，来得及吗 the first clause is part of the question."""
    outlook = next((part.question for part in reading.parts if isinstance(part.question, Outlook)), None)
    supposed = reading.wishes.model_dump(exclude_defaults=True)
    if outlook and supposed and supposed.keys() <= {"daily_minutes", "deadline"} and not has(text, "moved"):
        outlook.daily_minutes = reading.wishes.daily_minutes or outlook.daily_minutes
        outlook.by = reading.wishes.deadline or outlook.by
        outlook.plan_ids = [*outlook.plan_ids, *(i for p in reading.parts if p.is_wish for i in p.sheet.plan_ids)]
        reading.parts = [part for part in reading.parts if not part.is_wish]


def _repair(reading: Reading, text: str, scene: Scene) -> RepairPlan | ReviewPlan | None:
    saids = reading.saids
    about = [part.said.sheet if part.said else part.sheet for part in reading.parts if part.said or part.is_aside]
    ids = list(dict.fromkeys(plan_id for sheet in about for plan_id in sheet.plan_ids))
    actions = [said.action for said in saids if said.action not in (None, "adjust")]
    named = {plan_id for sheet in about if len(sheet.plan_ids) == 1 for plan_id in sheet.plan_ids}
    every = any(sheet.has("every") for sheet in about) or len(named) > 1 or (len(ids) > 1 and has(text, "and"))
    recent = any(sheet.has("recent") for sheet in about)
    if "review" in actions:
        return ReviewPlan(plan_ids=ids, every=every, recent=recent) if scene.plans and not reading.wishes else None
    if not saids or not any(plan.open and (not ids or plan.id in ids) for plan in scene.plans):
        return None
    if len(set(actions)) > 1 or has(text, "new_plan") or (actions[:1] == ["drop"] and reading.wishes):
        return None
    if not _is_meant(reading, text, scene, of_plan=any(sheet.has("plan") for sheet in about), is_named=bool(ids)):
        return None
    exam_words = next((said.exam_words for said in saids if said.exam_words is not None), None)
    request = RepairPlan(plan_ids=ids, every=every, recent=recent, change=reading.change, exam_words=exam_words)
    return request.model_copy(update={"action": actions[0]} if actions else {})


def _is_meant(reading: Reading, text: str, scene: Scene, *, of_plan: bool, is_named: bool) -> bool:
    """With no word of a plan, only what can hardly be about anything else."""
    wished = reading.wishes.model_dump(exclude_defaults=True).keys()
    acts = any(said.action for said in reading.saids)
    if any(said.sure for said in reading.saids) or (of_plan and (acts or has(text, "changing", "absent"))):
        return True
    if is_named and any(said.action in ("pause", "adjust") for said in reading.saids) and not has(text, "deadline"):
        return True
    if wished and wished <= _DAYS:
        return acts or has(text, "no_study") or _is_only_absence(reading)
    is_follow_up = isinstance(scene.last_request, Outlook | RepairPlan)
    return "daily_minutes" in wished and has(text, "changing") and (is_named or is_follow_up or has(text, "moved"))


def _is_only_absence(reading: Reading) -> bool:
    """明天请假, but not 明天找辅导员请假, which is something to do."""
    sheets = [part.sheet.copy() for part in reading.parts if not part.question]
    for sheet in sheets:
        sheet.take_times()
        sheet.take_lengths()
    is_absent = [sheet.take("absent") and not sheet.left("absent_filler") for sheet in sheets]
    return any(is_absent) and all(part.said or part.question or part.is_aside for part in reading.parts)


def _in_order(reading: Reading, repair: Request | None, text: str) -> list[Request | str]:
    """Neighbouring clauses that are not taken stay one stretch of text."""
    found: list[Request | str] = []
    start: int | None = None
    for part in reading.parts:
        if not _is_taken(part, repair):
            start = part.clause.span[0] if start is None else start
            found[len(found) - (start < part.clause.span[0]) :] = [text[start : part.clause.span[1]]]
            continue
        start, request = None, part.question or (repair if part.said else None)
        found += [request] if request and request not in found else []
    return found


def _is_taken(part: Part, repair: Request | None) -> bool:
    return bool(part.question or part.is_aside or (part.said and (repair or part.said.sure)))
