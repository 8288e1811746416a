"""What code makes of a message: an answer to a question or a proposal, or else new requests."""

from guanjia.agents.language.answers import read_answer
from guanjia.agents.language.notes.finding import opens_with_a_note
from guanjia.agents.language.requests import AddTask, AnswerProposal, Remark, Request
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.understanding import understand
from guanjia.agents.planner.amending import agreed_with_a_comment, amended_at_desk
from guanjia.agents.planner.answering import answered
from guanjia.agents.planner.asides import less_promises
from guanjia.agents.planner.consent import answer_to
from guanjia.agents.planner.plan_names import with_its_name_plain
from guanjia.agents.planner.plan_talk import asks_for_another_plan
from guanjia.agents.planner.sifting import is_firm
from guanjia.agents.task_ops.proposals import pending_of
from guanjia.agents.task_ops.toolbox import Toolbox
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.unsettled import Unsettled
from guanjia.agents.work import Question, Step, Work, words_of
from guanjia.core.limits import MESSAGE_CHARACTERS, REQUESTS_PER_MESSAGE
from guanjia.core.operations import Proposal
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
_NO_LONGER_WAITS = Words(
    "这份提案已经处理过或者更新了，所以什么也没有做。",
    "That proposal was already settled or revised, so nothing was done.",
)


def scene_of(work: Work) -> Scene:
    memory, known = work.memory, work.recalled
    return Scene(
        work.caller.now,
        known.tasks,
        memory.focus,
        memory.last_request,
        memory.records,
        known.profile,
        known.ledger,
        known.plans,
    )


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


def given_steps(work: Work) -> list[Step]:
    """A click answers the very revision that it was made on, or nothing."""
    waiting = work.recalled.proposal
    if work.about and not (waiting and (waiting.id, waiting.revision) == (work.about.id, work.about.revision)):
        raise Unsettled("rejected", _NO_LONGER_WAITS)
    for request in work.given:
        if waiting and isinstance(request, AnswerProposal):
            request.of_plan = waiting.kind == "plan"
    return [Step(request=request) for request in work.given]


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
    if waiting and opens_with_a_note(work.text, scene):
        return understand(work.text, scene)  # a yes in its body is no consent
    if replaced and _takes_up_again(replaced, waiting, work.text):
        return [AnswerProposal(verdict="call_back", of_plan=True)]
    afresh = understand(work.text, scene) if waiting and waiting.kind == "plan" else None
    if afresh and asks_for_another_plan(work.text, afresh):
        return afresh
    if waiting and (requests := amended_at_desk(waiting, work.text, scene, just_shown=just_shown)):
        return requests
    if waiting and (requests := answer_to(waiting, work.text, scene, just_shown=just_shown)):
        text = with_its_name_plain(waiting, work.text)
        is_addressed = just_shown or (waiting.kind == "plan" and "那个计划" in text)
        return _past_a_comment(requests, waiting, text, scene) if is_addressed else requests
    if replaced and _bare_verdict(work.text) == "previous":
        return [AnswerProposal(verdict="call_back", of_plan=replaced.kind == "plan")]
    requests = afresh or understand(work.text, scene)
    if _is_idle(requests, work.text) and (verdict := _bare_verdict(work.text)) in ("yes", "no"):
        return [Remark(topic="agreed" if verdict == "yes" else "dropped")]
    return less_promises(requests)


def _bare_verdict(text: str) -> str | None:
    """The answer that the text gives, if it says nothing else."""
    answer = read_answer(text, "plan")
    return None if answer.rest else answer.verdict


def _takes_up_again(replaced: Proposal, waiting: Proposal | None, text: str) -> bool:
    """还是加线代计划吧, after a plan for something else took its place."""
    plain = with_its_name_plain(replaced, text)
    if plain == text or waiting is None or with_its_name_plain(waiting, text) == plain:
        return False
    return _bare_verdict(plain) in ("yes", "previous")


def _past_a_comment(requests: list[Request], waiting: Proposal, text: str, scene: Scene) -> list[Request]:
    """Consent that was held back only by words which turn out to be a comment."""
    waits = AnswerProposal(verdict="wait", of_plan=waiting.kind == "plan")
    is_consent = requests == [waits] and agreed_with_a_comment(waiting, text, scene)
    return [waits.model_copy(update={"verdict": "approve"})] if is_consent else requests


def _is_idle(requests: list[Request], text: str) -> bool:
    """好的 or 加进去吧, with nothing to agree to. 添加任务 starts something new."""
    is_untitled = not text.lower().startswith(("添加", "创建", "add", "create", "帮我", "记"))
    return all(not is_firm(r) or (is_untitled and _has_no_title(r)) for r in requests)


def _has_no_title(request: Request) -> bool:
    """Or only one made of the words of consent."""
    title = request.title if isinstance(request, AddTask) else ""
    return request == AddTask(title=title) and not read_answer(title, "plan").rest


def _decision(work: Work, was_shown: bool) -> list[Request]:
    waiting = work.recalled.proposal
    if waiting is None:
        return [Remark(topic="agreed")]
    answer = AnswerProposal(verdict="show", of_plan=waiting.kind == "plan")
    if was_shown and work.decision != "unreadable":
        answer.verdict = "approve" if work.decision == "approve" else "refuse"
    return [answer]
