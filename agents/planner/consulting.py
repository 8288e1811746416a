"""Opening a dialogue with the model: the date, the last turns, the records that matter, and its tools."""

from guanjia.agents.language.matching import search_terms
from guanjia.agents.language.scene import Scene
from guanjia.agents.model.adviser import Adviser
from guanjia.agents.model.dialogue import TURNS_SHOWN, Dialogue
from guanjia.agents.model.messages import said_by
from guanjia.agents.model.prompts import remembered, steward_prompt
from guanjia.agents.model.reach import fits_its_tool
from guanjia.agents.planner.handover import blocks_writes, dates_itself, is_for_code, is_sure, tools_for
from guanjia.agents.planner.reading import scene_of
from guanjia.agents.replies.tasks import line_of
from guanjia.agents.task_ops.loop import ask_for_steps
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.task_ops.writing import report
from guanjia.agents.work import Work
from guanjia.core.operations import Json
from guanjia.core.outside import OutsideTool
from guanjia.core.records import TaskPage
from guanjia.core.text import fold

# Kept small for local models: Ollama's default context is 4,096 tokens.
_MATCHES_SHOWN = 10
_UPCOMING_SHOWN = 8
_LATEST_CHARACTERS = 1_200
_OLDER_CHARACTERS = 160
_MOST_OUTSIDE_TOOLS = 24


def resumes_loop(work: Work) -> bool:
    """An earlier try of this request wrote something in the model's loop, and did not reach a proposal."""
    applied = work.recalled.applied
    return applied is not None and work.recalled.last_step > 0 and applied.proposal is None


def wants_model(work: Work, model: Adviser, *, model_asked: bool) -> bool:
    requests = [step.request for step in work.steps]
    if resumes_loop(work):
        return True
    if work.is_answer or work.decision:
        return False
    if model_asked and all(request.kind == "remark" and request.topic == "agreed" for request in requests):
        return True  # nothing of ours waits for this 好的, so it answers the model's own question
    goes_first = model.goes_first and all(map(fits_its_tool, requests))
    return not is_for_code(requests) and (goes_first or not is_sure(requests, work.text, scene_of(work)))


async def consult(tools: Tools, model: Adviser, history: list[Json]) -> None:
    work = tools.work
    if work.recalled.applied:
        report(tools, work.recalled.applied)
        work.commit_step = work.recalled.last_step
    work.dialogue = await _dialogue(tools, scene_of(work), history)
    await ask_for_steps(tools, model)


async def _dialogue(tools: Tools, scene: Scene, history: list[Json]) -> Dialogue:
    work, requests = tools.work, [step.request for step in tools.work.steps]
    earlier, facts = _shortened(history[-2 * TURNS_SHOWN :]), await _facts(tools)
    prompt = steward_prompt(work.caller.now, work.memory.language, facts)
    records = [line for lines in facts.values() for line in lines]
    sure = is_sure(requests, work.text, scene) and any(request.kind != "remark" for request in requests)
    elsewhere = [] if sure and dates_itself(requests) else [*(message["content"] for message in earlier), *records]
    return Dialogue(
        messages=[said_by("system", prompt), *earlier, said_by("user", work.text)],
        tool_names=[*tools_for(requests, work.text), *await _outside_names(tools)],
        quotable=[work.text, *elsewhere],
        message=work.text,
        heard_before=[] if sure else [message["content"] for message in earlier if message["role"] == "user"][-1:],
        records=records,
        rules=requests,
        rules_are_sure=sure,
        rules_block_writes=blocks_writes(requests, work.text, scene),
        written_before=work.recalled.applied.receipts if work.recalled.applied else [],
    )


def _shortened(history: list[Json]) -> list[Json]:
    """It starts with the user, as some chat templates demand."""
    start = next((index for index, message in enumerate(history) if message["role"] == "user"), len(history))
    limits = [_OLDER_CHARACTERS] * (len(history) - 2) + [_LATEST_CHARACTERS] * 2
    cut = [said_by(m["role"], m["content"][:limit] or "…") for m, limit in zip(history, limits, strict=False)]
    return cut[start:]


async def _facts(tools: Tools) -> dict[str, list[str]]:
    work, memory = tools.work, tools.work.memory
    upcoming = TaskPage.model_validate(await tools.quietly("list_tasks", limit=_UPCOMING_SHOWN))
    matches = [task for task in work.recalled.tasks[:_MATCHES_SHOWN] if task not in upcoming.tasks]
    return remembered(work.recalled.profile) | {
        f"Pending tasks, soonest first ({len(upcoming.tasks)} of {upcoming.total})": [
            line_of(task, work.today)[memory.language] for task in upcoming.tasks
        ],
        "Other tasks that may be meant": [line_of(task, work.today)[memory.language] for task in matches],
        "Just spoken of": [" ".join(f"#{task_id}" for task_id in memory.focus)] if memory.focus else [],
        "The last calculation gave": [memory.last_result] if memory.last_result else [],
        "Waiting for the user's consent": [memory.pending.summary[:_OLDER_CHARACTERS]] if memory.pending else [],
        "Already done for this message, so do only the rest": work.paragraphs.copy(),
    }


async def _outside_names(tools: Tools) -> list[str]:
    """Those that share most words with the message, if there are too many. A server that is down is named once."""
    work, offered = tools.work, await tools.outside_tools()
    problems = tools.toolbox.outside.problems if tools.toolbox.outside else []
    for problem in (problem for problem in problems if problem.en not in work.memory.outside_problems):
        work.tell(problem)
    work.memory.outside_problems = [problem.en for problem in problems]
    terms = search_terms(work.text)
    return [tool.name for tool in sorted(offered, key=lambda tool: -_overlap(tool, terms))[:_MOST_OUTSIDE_TOOLS]]


def _overlap(tool: OutsideTool, terms: list[str]) -> int:
    about = fold(f"{tool.name} {tool.description}")
    return sum(term in about for term in terms)
