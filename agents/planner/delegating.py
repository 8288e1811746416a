"""Who serves the steps next, unless one of them must be asked about first."""

from guanjia.agents.language.requests import AnswerProposal, Command, Remark, Request, Unsure
from guanjia.agents.planner.answering import READING_SLOT, UNDO_SLOT
from guanjia.agents.replies.questions import ask_which_reading
from guanjia.agents.scheduler.scheduling import needs_scheduling
from guanjia.agents.unsettled import Unsettled
from guanjia.agents.work import Step, Work
from guanjia.core.limits import PROPOSAL_LIFETIME
from guanjia.core.words import Words

_UNDO_OR_DROP = Words(
    "现在还有一项在等你确认。「撤销」是指：\n1. 放弃这项还没执行的提案\n2. 撤销之前已经写入的上一步\n回复 1 或 2。",
    "Something is waiting for your consent. By “undo”, do you mean:\n"
    "1. drop that proposal\n2. undo the last change that was written\nReply 1 or 2.",
)
_KEEPS_WAITING = Words(
    "还没有写入，它会一直等着。同意就说「确认」，不要就说「算了」；想调整的话，请换个说法告诉我。",
    "Nothing is written, and it keeps waiting. Say “confirm” or “cancel”, or tell me in other words what to change.",
)
_PLAN_KEEPS_WAITING = Words(
    "计划没有改，也还没有写入，它会一直等着。可以调整时间（「改成6天」「从下周一开始」「周末不学」）"
    "或内容（「去掉…」「只学…」「换成概率论」）；要加内容或调顺序，请带上新大纲重新排。\n"
    "照原样加入就说「加入」，不要就说「算了」；另记一件事请说「添加任务：…」。",
    "The plan is unchanged and still waits. You can change its timing (“make it 6 days”, “start Monday”, "
    "“skip weekends”) or its content (“skip …”, “only …”, “switch to probability”). To add or reorder topics, "
    "ask again with a new outline.\nSay “yes” to add it as it is, “no” to drop it, or “add a task: …” for a task.",
)
_EXPIRED = Words("这份提案已经放了一阵子，请再看一遍。", "This has been waiting a while, so please look at it again.")


def delegate(work: Work) -> None:
    for index, step in enumerate(work.steps):
        if step.request.kind == "next_page" and work.memory.next_page and not work.memory.listing:
            step.request = work.memory.next_page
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
        work.delegate = "scheduler" if any(map(needs_scheduling, work.steps)) else "task_ops"


def take_back(work: Work) -> None:
    """The model could not serve the message, so the rules' own reading goes ahead."""
    work.steps = [Step(request=request) for request in work.open_dialogue.rules]
    work.outside_calls, work.needs_consent, work.commit_step = [], False, 0
    delegate(work)


def _doubt(work: Work, request: Request) -> Unsettled | None:
    if isinstance(request, Unsure):
        return Unsettled("needs_input", ask_which_reading(request), READING_SLOT)
    if isinstance(request, Command) and request.kind == "undo" and work.memory.pending and not request.sure:
        return Unsettled("needs_input", _UNDO_OR_DROP, UNDO_SLOT)
    if isinstance(request, AnswerProposal) and request.verdict == "wait":
        return Unsettled("needs_approval", _PLAN_KEEPS_WAITING if request.of_plan else _KEEPS_WAITING)
    return None


def _is_stale(work: Work, consent: AnswerProposal) -> bool:
    """Too old, or a plan whose first day has gone by."""
    proposal = work.proposal_for(consent)
    plans = [operation for operation in proposal.operations if operation.tool == "add_plan"]
    days = [task["due_date"] for operation in plans for task in operation.args.get("tasks", [])[:1]]
    starts_in_the_past = any(day < work.today.isoformat() for day in days) and not consent.wishes.start
    is_yesterdays_repair = proposal.kind == "repair" and proposal.shown_at.date() < work.today
    return starts_in_the_past or is_yesterdays_repair or work.caller.now - proposal.shown_at > PROPOSAL_LIFETIME
