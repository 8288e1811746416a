"""Clauses that ask how things stand, or for a mind map. None of them changes a record."""

import re

from guanjia.agents.language.matching import Fit
from guanjia.agents.language.progress.lexicon import Sheet, cue
from guanjia.agents.language.progress.requests import ExportPlan, HowBusy, Outlook, PlanStatus, WhatToStudy
from guanjia.agents.language.scene import Scene
from guanjia.core.text import fold

Question = Outlook | PlanStatus | HowBusy | WhatToStudy | ExportPlan

_TASK_ID = r"(?:任务|task|#) ?#?([0-9]{1,9})"


def read_question(sheet: Sheet, scene: Scene) -> Question | None:
    rules = (_outlook, _export, _status, _what_to_study, _how_busy)
    return next(filter(None, (rule(sheet.copy(), scene) for rule in rules)), None)


def _outlook(sheet: Sheet, scene: Scene) -> Outlook | None:
    if not sheet.take("feasible"):
        return None
    outlook = Outlook(plan_ids=sheet.plan_ids, task_ids=_take_ids(sheet, scene))
    lengths = sheet.take_lengths() if not _names_days(sheet) else []
    if any(not length.minutes for length in lengths):
        return None  # 三天学完线代来得及吗 is about a plan that does not exist
    outlook.daily_minutes = lengths[0].minutes if lengths and sheet.take("daily") else None
    outlook.by = sheet.phrase([each for each in sheet.take_times() if each.deadline or each.end > scene.today]) or None
    if words := sheet.left("feasible_filler"):
        named = tasks_in([sheet], scene) if sheet.has("and") else _tasks_named(sheet, scene)
        return outlook.model_copy(update={"task_ids": named, "plan_ids": []}) if named and words else None
    outlook.task_ids = outlook.task_ids or (
        [] if sheet.has("plan") else _tasks_named(sheet, scene) * bool(sheet.plan_ids)
    )
    outlook.every = sheet.has("plan") and not sheet.plan_ids and bool(scene.plans)
    return None if lengths and not outlook.daily_minutes else outlook


def _names_days(sheet: Sheet) -> bool:
    return not sheet.has("daily") and bool(sheet.copy().take_times())


def _take_ids(sheet: Sheet, scene: Scene) -> list[int]:
    known = {task.id for task in scene.tasks}
    matches = [match for match in re.finditer(_TASK_ID, sheet.rest) if int(match[1]) in known]
    for match in matches:
        sheet.strike(match.span())
    return [int(match[1]) for match in matches]


def _tasks_named(sheet: Sheet, scene: Scene) -> list[int]:
    """With the plans' names put back, because 线代作业 is a task."""
    struck = zip(fold(sheet.typed), sheet.text, sheet.spaced, strict=False)
    words = "".join(typed if named == "\0" else left for typed, named, left in struck)
    words = " ".join(cue("feasible_filler", "filler").sub(" ", words).split())
    fits = [match.task for match in scene.matches(words) if match.fit >= Fit.LOOSE]
    return [task.id for task in fits if task.status == "pending"]


def tasks_in(sheets: list[Sheet], scene: Scene) -> list[int]:
    """The open tasks outside plans that are named anywhere, by id, by title or by a part of it."""
    text = ",".join(fold(sheet.typed) for sheet in sheets)
    tasks = [task for task in scene.tasks if task.status == "pending" and not task.plan_id]
    ids = [task_id for sheet in sheets for task_id in _take_ids(sheet.copy(), scene)]
    ids += [task.id for task in tasks if fold(task.title) in text]
    known = cue("can_make_it", "feasible", "feasible_filler", "filler")
    pieces = [piece for piece in re.findall(r"[^\W\d]{2,}", known.sub(" ", text)) if scene.fit(piece) >= Fit.FULL]
    ids += [match.task.id for piece in pieces for match in scene.matches(piece) if match.task in tasks]
    return list(dict.fromkeys(ids))


def _export(sheet: Sheet, scene: Scene) -> ExportPlan | None:
    is_map = sheet.take("mind_map")
    if not scene.plans or not (is_map or (sheet.has("plan") and sheet.has("export_verb"))):
        return None
    if not (sheet.take("export") or sheet.has("plan")) or sheet.left("export_filler"):
        return None
    if not (sheet.has("plan", "export_verb") or sheet.text.isascii()) and (sheet.plan_ids or "画" in sheet.text):
        return None  # 画线代思维导图 is something to do
    format_ = "mermaid" if "mermaid" in sheet.text else "markdown"
    return ExportPlan(plan_ids=sheet.plan_ids, every=sheet.has("every"), recent=sheet.has("recent"), format=format_)


def _status(sheet: Sheet, scene: Scene) -> PlanStatus | None:
    if not scene.plans or not (sheet.take("status") or (sheet.has("plan") and sheet.take("status_of_plan"))):
        return None
    return None if sheet.left("asking_filler") else PlanStatus(plan_ids=sheet.plan_ids)


def _what_to_study(sheet: Sheet, scene: Scene) -> WhatToStudy | None:
    if not any(plan.open for plan in scene.plans) or not sheet.take("what_to_study"):
        return None
    days = sheet.take_times()
    is_past = any(day.end < scene.today for day in days)
    return (
        None if is_past or sheet.left("study_filler") else WhatToStudy(plan_ids=sheet.plan_ids, when=sheet.phrase(days))
    )


def _how_busy(sheet: Sheet, scene: Scene) -> HowBusy | None:
    if not sheet.take("busy") or sheet.has("you"):
        return None
    days = sheet.take_times()
    if any(day.end < scene.today or day.time for day in days) or sheet.left("busy_filler", "asking_filler"):
        return None
    return HowBusy(when=sheet.phrase(days)) if days or sheet.has("me") else None
