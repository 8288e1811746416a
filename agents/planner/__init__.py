"""The planner: decides what a message asks for, and who does it."""

from datetime import timedelta

from guanjia.agents.language import understanding
from guanjia.agents.language.answers import read_answer
from guanjia.agents.language.requests import AddTask, AnswerProposal, Command, Remark, Request, Unsure
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.understanding import language_of, understand
from guanjia.agents.planner.answering import READING_SLOT, UNDO_SLOT, answered
from guanjia.agents.planner.consent import answer_to
from guanjia.agents.replies.questions import ask_which_reading
from guanjia.agents.scheduler import needs_scheduling
from guanjia.agents.task_ops.proposals import pending_of
from guanjia.agents.task_ops.toolbox import Toolbox
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.unsettled import Unsettled
from guanjia.agents.work import Question, Step, Work
from guanjia.core.errors import ToolError
from guanjia.core.explanation import Explanation
from guanjia.core.limits import MESSAGE_CHARACTERS, PROPOSAL_LIFETIME, REQUESTS_PER_MESSAGE
from guanjia.core.words import Words

_QUESTION_LIFETIME = timedelta(hours=24)

_EMPTY = Words(
    "消息是空的。说点什么吧，比如「明天交报告」。", "The message is empty. Try something like “essay due tomorrow”."
)
_TOO_LONG = Words(
    "消息超过了 {limit} 个字符的上限，没有处理。",
    "The message is over the limit of {limit} characters, so it was not read.",
)
_TOO_MANY = Words(
    "一条消息最多处理 {limit} 件事，这条有 {size} 件，没有写入。请分几次发。",
    "A message can hold {limit} requests and this has {size}, so nothing was written. Send it in parts.",
)
_UNDO_OR_DROP = Words(
    "现在还有一项在等你确认。「撤销」是指：\n1. 放弃这项还没执行的提案\n2. 撤销之前已经写入的上一步\n回复 1 或 2。",
    "Something is waiting for your consent. By “undo”, do you mean:\n1. drop that proposal\n2. undo the last change that was written\nReply 1 or 2.",
)
_KEEPS_WAITING = Words(
    "还没有写入，它会一直等着。同意就说「确认」，不要就说「算了」；想调整的话，请换个说法告诉我。",
    "Nothing is written, and it keeps waiting. Say “confirm” or “cancel”, or tell me in other words what to change.",
)
_EXPIRED = Words("这份提案已经放了一阵子，请再看一遍。", "This has been waiting a while, so please look at it again.")


async def plan(work: Work, toolbox: Toolbox) -> None:
    memory = work.memory
    question, memory.question = memory.question, None
    just_shown, memory.pending_is_latest = memory.pending_is_latest, False
    if question and work.caller.now - question.asked_at > _QUESTION_LIFETIME:
        question = None
    work.said, memory.language = work.text, language_of(work.text, memory.language)
    try:
        _check_size(work)
        shown = memory.pending
        await _recall(work, toolbox, question)
        if work.recalled.applied or work.recalled.undone:
            work.delegate = "task_ops"
            return
        work.steps = _steps(work, question, just_shown=(just_shown or bool(work.decision)) and shown == memory.pending)
    except Unsettled as problem:
        work.stop(0, problem)
    except ToolError as error:
        memory.question, memory.pending_is_latest = question, just_shown  # a retry must find them as they were
        work.fail(error)
    else:
        _delegate(work)


async def explain(work: Work, toolbox: Toolbox) -> Explanation:
    """How the message would be read at the start of a conversation. Nothing is written."""
    await _recall(work, toolbox, None)
    return understanding.explain(work.text[:MESSAGE_CHARACTERS], _scene(work))


def _scene(work: Work) -> Scene:
    return Scene(work.caller.now, work.recalled.tasks, work.memory.focus, work.memory.last_request)


def _check_size(work: Work) -> None:
    if not work.decision and not work.text.strip():
        raise Unsettled("rejected", _EMPTY)
    if len(work.text) > MESSAGE_CHARACTERS:
        raise Unsettled("rejected", _TOO_LONG.format(limit=MESSAGE_CHARACTERS))


async def _recall(work: Work, toolbox: Toolbox, question: Question | None) -> None:
    """The tasks that are evidence for reading this message, and the proposal as the store has it."""
    memory = work.memory
    text = f"{work.text}\n{question.said}" if question else work.text
    ids = [*(question.task_ids if question else []), *memory.focus]
    work.recalled = await Tools(work, toolbox).recall(text, ids)
    memory.pending = pending_of(work.recalled.proposal) if work.recalled.proposal else None


def _steps(work: Work, question: Question | None, just_shown: bool) -> list[Step]:
    scene = _scene(work)
    if question and not work.decision and (steps := answered(question, work.text, scene)):
        if work.recalled.proposal or not any(isinstance(step.request, AnswerProposal) for step in steps):
            work.said = question.said
            return steps
    requests = _requests(work, scene, just_shown)
    if len(requests) > REQUESTS_PER_MESSAGE:
        raise Unsettled("rejected", _TOO_MANY.format(size=len(requests), limit=REQUESTS_PER_MESSAGE))
    return [Step(request=request) for request in requests]


def _requests(work: Work, scene: Scene, just_shown: bool) -> list[Request]:
    waiting, replaced = work.recalled.proposal, work.recalled.replaced
    if work.decision:
        return _decision(work, just_shown)
    if waiting and (requests := answer_to(waiting, work.text, scene, just_shown=just_shown)):
        return requests
    answer = read_answer(work.text, "plan")
    if answer.verdict == "previous" and replaced and not answer.rest:
        return [AnswerProposal(verdict="call_back", of_plan=replaced.kind == "plan")]
    requests = understand(work.text, scene)
    if answer.verdict in ("yes", "no") and not answer.rest and _is_idle(requests, work.text):
        return [Remark(topic="agreed" if answer.verdict == "yes" else "dropped")]
    return requests


def _is_idle(requests: list[Request], text: str) -> bool:
    """好的 or 加进去吧, with nothing to agree to. 添加任务 starts something new."""
    is_untitled = not text.lower().startswith(("添加", "创建", "add", "create", "帮我", "记"))
    return all(isinstance(r, Remark | Unsure) or (is_untitled and r == AddTask(title="")) for r in requests)


def _decision(work: Work, was_shown: bool) -> list[Request]:
    waiting = work.recalled.proposal
    if waiting is None:
        return [Remark(topic="agreed")]
    answer = AnswerProposal(verdict="show", of_plan=waiting.kind == "plan")
    if was_shown and work.decision != "unreadable":
        answer.verdict = "approve" if work.decision == "approve" else "refuse"
    return [answer]


def _delegate(work: Work) -> None:
    for index, step in enumerate(work.steps):
        if problem := _doubt(work, step.request):
            work.stop(index, problem)
            work.memory.pending_is_latest = isinstance(step.request, AnswerProposal)
            return
        if (
            isinstance(step.request, AnswerProposal)
            and step.request.verdict == "approve"
            and _is_stale(work, step.request)
        ):
            work.tell(_EXPIRED)
            step.request.verdict = "show"
    requests = [step.request for step in work.steps if not isinstance(step.request, Remark)]
    work.memory.last_request = requests[-1] if requests and requests[-1].kind != "make_plan" else None
    if requests:
        work.delegate = "scheduler" if any(map(needs_scheduling, requests)) else "task_ops"


def _doubt(work: Work, request: Request) -> Unsettled | None:
    if isinstance(request, Unsure):
        return Unsettled("needs_input", ask_which_reading(request), READING_SLOT)
    if isinstance(request, Command) and request.kind == "undo" and work.memory.pending and not request.sure:
        return Unsettled("needs_input", _UNDO_OR_DROP, UNDO_SLOT)
    if isinstance(request, AnswerProposal) and request.verdict == "wait":
        return Unsettled("needs_approval", _KEEPS_WAITING)
    return None


def _is_stale(work: Work, consent: AnswerProposal) -> bool:
    """Too old, or a plan whose first day has gone by."""
    proposal = work.proposal_for(consent)
    days = [task["due_date"] for operation in proposal.operations for task in operation.args.get("tasks", [])[:1]]
    starts_in_the_past = any(day < work.today.isoformat() for day in days) and not consent.wishes.start
    return starts_in_the_past or work.caller.now - proposal.shown_at > PROPOSAL_LIFETIME
