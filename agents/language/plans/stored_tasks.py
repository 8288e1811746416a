"""Splitting a task that is already stored into sittings: 课设帮我拆成几次做."""

from guanjia.agents.language.matching import Fit
from guanjia.agents.language.plans.big_tasks import read_terms
from guanjia.agents.language.plans.clauses import Clause
from guanjia.agents.language.plans.lexicon import blank_all, cue, has
from guanjia.agents.language.plans.requests import MakePlan
from guanjia.agents.language.plans.wishes import gathered, wish_clauses
from guanjia.agents.language.scene import Scene
from guanjia.core.patterns import regex
from guanjia.core.records import Task
from guanjia.core.text import fold

_LONGEST_MESSAGE = 200
_ONE_SITTING = 120
_ID = regex("(?:任务|task|#) ?#?([0-9]{1,9})")
_PIECE = regex(r"[^\0 ]+(?: [a-z]+)*")


def find_split(text: str, scene: Scene) -> MakePlan | None:
    folded = fold(text)
    if (
        not scene.tasks
        or len(text) > _LONGEST_MESSAGE
        or "\n" in text.strip()
        or not has(folded, "split", "plan", "arrange")
    ):
        return None
    words = blank_all(folded, cue("polite_question", "vague_count"))
    if has(words, "no_split", "daydream", "someone_else", "feasible", "money") or (
        has(words, "advice", "question", "yes_no") and not has(folded, "ask", "polite")
    ):
        return None
    clauses = wish_clauses(_ID.sub(lambda match: "它" * len(match[0]), folded), scene.now)
    efforts = [minutes for clause in clauses if (minutes := read_terms(clause, scene.now))]
    task = _task_named(folded, clauses, scene)
    if not task or any(clause.dated and not clause.wishes for clause in clauses):
        return None
    if not (has(folded, "split", "into_days") or _is_to_be_planned(task, folded)):
        return None
    wishes = gathered(clauses)
    if task.due_date and task.due_date >= scene.today and not wishes.deadline:
        wishes.deadline = f"{task.due_date} {task.due_time or ''}".strip()
    minutes = efforts[0] if efforts else task.effort_minutes
    return MakePlan(goal=task.title, effort_minutes=minutes, task_id=task.id, wishes=wishes)


def _is_to_be_planned(task: Task, text: str) -> bool:
    """给课程论文排个计划, of a task with hours to spread. 安排到周五 only moves it."""
    is_big = (task.effort_minutes or 0) > _ONE_SITTING and fold(task.title) in text
    rest = text.replace(fold(task.title), "")
    return is_big and has(rest, "plan", "arrange") and not has(rest, "move_before", "existing", "placing", "negator")


def _task_named(text: str, clauses: list[Clause], scene: Scene) -> Task | None:
    """By its id, by its title, by a part of its title, or as the one just spoken of."""
    tasks = [task for task in scene.tasks if task.status == "pending" and not task.plan_id]
    if number := _ID.search(text):
        return next((task for task in tasks if task.id == int(number[1])), None)
    if whole := [task for task in tasks if fold(task.title) in text]:
        return max(whole, key=lambda task: len(task.title))
    fillers = cue("too_big", "into_days", "task_filler", "split", "goal_filler", "split_filler")
    pieces = [piece for clause in clauses for piece in _PIECE.findall(blank_all(clause.rest, fillers))]
    named = {match.task.id for piece in pieces for match in scene.matches(piece) if match.fit >= Fit.FULL}
    meant = [task for task in tasks if task.id in (named if pieces else scene.focus)]
    return meant[0] if len(meant) == 1 else None
