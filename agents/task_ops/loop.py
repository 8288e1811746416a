"""The tool loop: ask the model, run its calls as steps, and ask again with the results."""

from guanjia.agents.model import prompts
from guanjia.agents.model.adviser import Adviser
from guanjia.agents.model.catalogue import CATALOGUE, listing_of
from guanjia.agents.model.faults import ModelError, empty
from guanjia.agents.model.messages import Answer, result_of, tool_listing
from guanjia.agents.model.prose import Prose
from guanjia.agents.model.vetting import BadCall, Vetting, without_twins
from guanjia.agents.scheduler.scheduling import needs_scheduling
from guanjia.agents.task_ops.endings import close, give_up
from guanjia.agents.task_ops.oversteps import oversteps
from guanjia.agents.task_ops.rounds import Round
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.work import Work
from guanjia.core.errors import ToolError
from guanjia.core.operations import Json
from guanjia.core.outside import OutsideTool
from guanjia.core.turn import Call, Fault
from guanjia.core.words import Words

_UNMENDED = Words(
    "模型连续给出了无法执行的调用（{problem}）：请换个说法，或换一个更强的 LLM_MODEL。",
    "The model kept making calls that cannot be run ({problem}): rephrase, or set a stronger LLM_MODEL.",
)


async def ask_for_steps(tools: Tools, model: Adviser) -> None:
    """Ends with steps to run, or with the turn over."""
    try:
        while not await _ask(tools, model):
            pass
    except ModelError as error:
        give_up(tools.work, error)


async def serve_round(tools: Tools, model: Adviser) -> None:
    """Runs the model's latest calls, and goes on unless they ended in a question, a proposal or a failure."""
    work, served = tools.work, Round(tools, model)
    try:
        await served.run()
        if work.status == "ok":
            _send_results(work, served.results, served.bad, prompts.ALREADY_DONE)
    except ModelError as error:
        give_up(work, error)
        return
    except ToolError as error:
        work.fail(error)
    if work.status == "ok":
        await ask_for_steps(tools, model)


async def _ask(tools: Tools, model: Adviser) -> bool:
    """False if the calls were sent back."""
    work, dialogue, prose = tools.work, tools.work.open_dialogue, Prose(tools.work, model)
    outside = {tool.name: tool for tool in await tools.outside_tools()}
    answer = await model.ask(work, dialogue.messages, _listings(dialogue.tool_names, outside), prose.take)
    if not answer.calls:
        if not (answer.text or _results_speak(work)):
            raise empty(model.client.config)
        close(work, prose, is_whole=answer.is_whole)
        return True
    answer.calls = without_twins(answer.calls)
    dialogue.messages.append(answer.as_message())
    vetting = Vetting(dialogue, outside, work.caller.now)
    vetting.check(answer)
    if vetting.bad:  # as with a user's message, one invalid request holds back them all
        _trace_refusals(work, answer, vetting.bad)
        _send_results(work, {}, vetting.bad, prompts.NOT_RUN)
        return False
    _take_steps(work, vetting)
    return True


def _results_speak(work: Work) -> bool:
    """The reply already holds what the calls gave, so the model need add nothing."""
    dialogue = work.open_dialogue
    return bool(dialogue.done_kinds or dialogue.written_before) and bool(work.paragraphs or dialogue.unshown)


def _listings(names: list[str], outside: dict[str, OutsideTool]) -> list[Json]:
    theirs = (outside[name] for name in names if name in outside)
    return [
        *(listing_of(name) for name in names if name in CATALOGUE),
        *(tool_listing(tool.name, tool.description, tool.input_schema) for tool in theirs),
    ]


def _take_steps(work: Work, vetting: Vetting) -> None:
    work.forget_lists()
    work.steps, work.outside_calls = vetting.steps, vetting.outside
    work.needs_consent = work.memory.outside_text_turns > 0 or oversteps(work)
    work.delegate = "scheduler" if any(needs_scheduling(step) for step in work.steps) else "task_ops"
    requests = (step.request for step in reversed(work.steps) if step.request.kind != "make_plan")
    work.memory.last_request = next(requests, None)


def _trace_refusals(work: Work, answer: Answer, bad: dict[str, BadCall]) -> None:
    for call in (call for call in answer.calls if call.id in bad):
        fault = Fault(code=bad[call.id].code, message=bad[call.id].problem)
        work.calls.append(Call(name=call.name[:64], args=call.parsed() or {}, error=fault))


def _send_results(work: Work, results: dict[str, str], bad: dict[str, BadCall], otherwise: str) -> None:
    """Every call gets an answer, as providers demand. Bad calls go back once a turn."""
    dialogue = work.open_dialogue
    if bad and dialogue.was_corrected:
        first = next(iter(bad.values()))
        raise ModelError(first.code, _UNMENDED.format(problem=first.problem.split(". ")[0].rstrip(".。")))
    dialogue.was_corrected, dialogue.unmended = dialogue.was_corrected or bool(bad), bool(bad)
    dialogue.quotable += results.values()
    answers = results | {call_id: prompts.REPAIR.format(problem=call.problem) for call_id, call in bad.items()}
    call_ids = [call["id"] for call in dialogue.messages[-1]["tool_calls"]]
    dialogue.messages += [result_of(call_id, answers.get(call_id, otherwise)) for call_id in call_ids]
