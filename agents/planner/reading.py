"""What code makes of a message: an answer to a question or a proposal, or else new requests."""

from guanjia.agents.language.answers import read_answer
from guanjia.agents.language.requests import AddTask, AnswerProposal, Remark, Request, Unsure
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.understanding import understand
from guanjia.agents.planner.answering import answered
from guanjia.agents.planner.consent import answer_to
from guanjia.agents.task_ops.proposals import pending_of
from guanjia.agents.task_ops.toolbox import Toolbox
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.unsettled import Unsettled
from guanjia.agents.work import Question, Step, Work, words_of
from guanjia.core.limits import MESSAGE_CHARACTERS, REQUESTS_PER_MESSAGE
from guanjia.core.words import Words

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


def scene_of(work: Work) -> Scene:
    return Scene(work.caller.now, work.recalled.tasks, work.memory.focus, work.memory.last_request)


def check_size(work: Work) -> None:
    if not work.decision and not work.text.strip():
        raise Unsettled("rejected", _EMPTY)
    if len(work.text) > MESSAGE_CHARACTERS:
        raise Unsettled("rejected", _TOO_LONG.format(limit=MESSAGE_CHARACTERS))


async def recall(work: Work, toolbox: Toolbox, question: Question | None) -> None:
    """The tasks that are evidence for reading this message, and the proposal as the store has it."""
    memory = work.memory
    text = f"{work.text}\n{question.said}\n{words_of(question.steps)}" if question else work.text
    ids = [*(question.task_ids if question else []), *memory.focus]
    work.recalled = await Tools(work, toolbox).recall(text, ids)
    memory.pending = pending_of(work.recalled.proposal) if work.recalled.proposal else None


def read_steps(work: Work, question: Question | None, just_shown: bool) -> list[Step]:
    scene = scene_of(work)
    if question and not work.decision and (steps := _answered(work, question, scene)):
        return steps
    requests = _requests(work, scene, just_shown)
    if len(requests) > REQUESTS_PER_MESSAGE:
        raise Unsettled("rejected", _TOO_MANY.format(size=len(requests), limit=REQUESTS_PER_MESSAGE))
    return [Step(request=request) for request in requests]


def _answered(work: Work, question: Question, scene: Scene) -> list[Step] | None:
    """An answer finishes the earlier message under the same guards."""
    steps = answered(question, work.text, scene, work.recalled.proposal.kind if work.recalled.proposal else "")
    if not steps or (not work.recalled.proposal and any(isinstance(step.request, AnswerProposal) for step in steps)):
        return None
    work.said, work.is_answer = question.said, True
    if not all(isinstance(step.request, Remark) for step in steps):
        work.outside_calls, work.needs_consent = question.outside_calls, question.needs_consent
    return steps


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
