"""The planner: decides what a message asks for, and who does it."""

from datetime import timedelta

from guanjia.agents.language import understanding
from guanjia.agents.model.adviser import Adviser
from guanjia.agents.planner.consulting import consult, resumes_loop, wants_model
from guanjia.agents.planner.delegating import delegate, take_back
from guanjia.agents.planner.reading import check_size, given_steps, read_steps, recall, scene_of
from guanjia.agents.task_ops.toolbox import Toolbox
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.unsettled import Unsettled
from guanjia.agents.work import Question, Work
from guanjia.core.errors import ToolError
from guanjia.core.explanation import Explanation
from guanjia.core.limits import MESSAGE_CHARACTERS
from guanjia.core.operations import Json
from guanjia.core.profile import on_campus

__all__ = ["explain", "plan", "take_back"]

_QUESTION_LIFETIME = timedelta(hours=24)


async def plan(work: Work, toolbox: Toolbox, model: Adviser | None, history: list[Json]) -> None:
    memory, before = work.memory, work.memory.model_copy()
    memory.question, memory.pending_is_latest, memory.model_asked = None, False, False
    memory.outside_text_turns = max(0, memory.outside_text_turns - 1)
    work.said = work.text
    if not work.given:
        memory.language = understanding.language_of(work.text, memory.language)
    try:
        check_size(work)
        question = _still_open(before.question, work)
        await recall(work, toolbox, question)
        if (work.recalled.applied or work.recalled.undone) and not (model and resumes_loop(work)):
            work.delegate = "task_ops"
            return
        just_shown = (before.pending_is_latest or bool(work.decision)) and before.pending == memory.pending
        with on_campus(work.recalled.profile):
            work.steps = given_steps(work) if work.given else read_steps(work, question, just_shown)
            if model and not work.given and wants_model(work, model, model_asked=before.model_asked):
                await consult(Tools(work, toolbox), model, history)
            else:
                delegate(work)
    except Unsettled as problem:
        work.stop(0, problem)
    except ToolError as error:
        memory.question, memory.pending_is_latest = before.question, before.pending_is_latest  # for the retry
        work.fail(error)


async def explain(work: Work, toolbox: Toolbox) -> Explanation:
    """How the message would be read at the start of a conversation. Nothing is written."""
    await recall(work, toolbox, None)
    return understanding.explain(work.text[:MESSAGE_CHARACTERS], scene_of(work))


def _still_open(question: Question | None, work: Work) -> Question | None:
    return question if question and work.caller.now - question.asked_at <= _QUESTION_LIFETIME else None
