"""来得及吗, asked of a task whose hours the same message gives: 实验报告要6小时，周四交，来得及吗."""

from guanjia.agents.language.plans.big_tasks import read_big_task
from guanjia.agents.language.plans.clauses import split_clauses
from guanjia.agents.language.progress.lexicon import cue
from guanjia.agents.language.progress.naming import sheet_of
from guanjia.agents.language.progress.questions import tasks_in
from guanjia.agents.language.progress.requests import Outlook
from guanjia.agents.language.scene import Scene
from guanjia.core.patterns import regex
from guanjia.core.text import fold

_IF = regex("要是|如果|假如|的话")


def read_supposed_task(text: str, scene: Scene) -> Outlook | None:
    clauses = split_clauses(text)
    question = cue("feasible", "can_make_it").search(fold(text), clauses[-1].offset) if len(clauses) > 1 else None
    if not question:
        return None
    task = read_big_task(text[: clauses[-2].span[1]], scene.now)
    task = task or read_big_task(_IF.sub("", text[: question.start()]), scene.now)  # 要是写10小时来得及吗
    sheets = [sheet_of(clause, scene) for clause in split_clauses(task.goal)] if task else []
    if not task or any(sheet.plan_ids and not sheet.left() for sheet in sheets):
        return None
    asking = sheet_of(clauses[-1], scene)
    by = task.wishes.deadline or asking.phrase(asking.take_times()) or None
    ids = tasks_in(sheets, scene)[:1]
    if not (ids or by):
        return None
    supposed = {"by": by, "daily_minutes": task.wishes.daily_minutes, "effort_minutes": task.effort_minutes}
    return Outlook.model_validate(supposed | ({"task_ids": ids} if ids else {"title": task.goal}))
