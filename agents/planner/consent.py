"""The user's next message, while a proposal waits."""

from guanjia.agents.language.answers import Answer, read_answer
from guanjia.agents.language.matching import Fit
from guanjia.agents.language.plans import MakePlan, PlanWishes
from guanjia.agents.language.requests import AnswerProposal, Remark, Request, Target, Unsure, Verdict, target_of
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.understanding import understand
from guanjia.agents.planner.amending import amended
from guanjia.agents.planner.plan_talk import drops_it, is_plan_talk, leaves_nothing, wishes_for
from guanjia.core.operations import Proposal

_HARMLESS = ("small_talk", "thanks", "greeting", "goodbye", "no_match")


def answer_to(proposal: Proposal, text: str, scene: Scene, *, just_shown: bool) -> list[Request] | None:
    """None when the message is simply another request."""
    of_plan = proposal.kind == "plan"
    wishes, spans = wishes_for(proposal, text, scene, just_shown=just_shown) if of_plan else (PlanWishes(), [])
    answer = read_answer(text, proposal.kind, spans)
    rest = understand(answer.rest, scene) if answer.rest else []
    if answer.agrees_somewhere and _says_it_again(rest, proposal, scene):
        return [AnswerProposal(verdict="approve")]
    if just_shown and (
        requests := amended(proposal, answer, scene) or _about_the_plan(proposal, answer, wishes, scene)
    ):
        return requests
    is_an_answer = answer.verdict != "none" or bool(wishes) or (answer.names_it and not answer.rest)
    addressed = just_shown or answer.names_it
    if not is_an_answer or _is_another_request(_requests_in(understand(text, scene)), answer, proposal, addressed):
        return None
    others = _requests_in(rest)
    verdict = (
        _beside_requests(answer, others, proposal, addressed) if others else _alone(answer, wishes, rest, addressed)
    )
    if verdict is None:
        return None
    kept = PlanWishes() if verdict == "refuse" else wishes
    return [AnswerProposal(verdict=verdict, wishes=kept, of_plan=of_plan), *others]


def _about_the_plan(proposal: Proposal, answer: Answer, wishes: PlanWishes, scene: Scene) -> list[Request] | None:
    if proposal.kind != "plan":
        return None
    if _gives_it_up(proposal, answer, wishes, scene):
        return [AnswerProposal(verdict="refuse", of_plan=True)]
    if _wants_more(answer, scene):
        return [AnswerProposal(verdict="revise" if wishes else "wait", wishes=wishes, of_plan=True)]
    return None


def _is_another_request(requests: list[Request], answer: Answer, proposal: Proposal, addressed: bool) -> bool:
    """Its words could pass for an answer, as those of 看看待办 could, but as a whole it asks for something else."""
    if any(_is_new_plan(request) or _is_wider(request, proposal) for request in requests):
        return True
    only_looks = answer.verdict == "look" and not answer.names_it
    return bool(requests) and (only_looks or (not addressed and answer.verdict != "yes"))


def _gives_it_up(plan: Proposal, answer: Answer, wishes: PlanWishes, scene: Scene) -> bool:
    if answer.verdict == "no" and leaves_nothing(plan, wishes):
        return True
    return bool(answer.rest) and drops_it(plan, understand(answer.rest, scene))


def _wants_more(answer: Answer, scene: Scene) -> bool:
    """Something else is asked of the plan, which no wish states."""
    return bool(answer.rest) and answer.verdict not in ("no", "previous") and is_plan_talk(answer.rest, scene)


def _requests_in(requests: list[Request]) -> list[Request]:
    return [request for request in requests if not isinstance(request, Remark | Unsure)]


def _is_new_plan(request: Request) -> bool:
    return isinstance(request, MakePlan) and bool(request.goal or request.outline or request.quantity)


def _says_it_again(requests: list[Request], proposal: Proposal, scene: Scene) -> bool:
    """确认删除英语作文 names just what is waiting."""
    changes = _requests_in(requests)
    proposed = {(operation.tool, operation.args.get("task_id")) for operation in proposal.operations}
    named = {(change.kind, task_id) for change in changes for task_id in _ids_of(target_of(change), scene) or [0]}
    return bool(changes) and named == proposed


def _ids_of(target: Target | None, scene: Scene) -> list[int]:
    if target is None or target.sparing:
        return []
    if target.id is not None:
        return [target.id]
    if not target.is_named:
        return list(scene.focus)
    return [match.task.id for match in scene.matches(target.words) if match.fit > Fit.NEAR]


def _is_wider(request: Request, proposal: Proposal) -> bool:
    """清空待办 is no consent to deleting one task."""
    target = target_of(request)
    return (
        bool(target and target.every and not target.recent)
        and len(proposal.operations) == 1
        and proposal.kind != "plan"
    )


def _beside_requests(answer: Answer, others: list[Request], proposal: Proposal, addressed: bool) -> Verdict | None:
    """In 好的，看看待办 the 好的 may be only a nod, so there it takes a plainer word."""
    amends_it = proposal.kind != "plan" and any(target_of(request) for request in others)
    if answer.verdict == "yes" and addressed and answer.emphatic and not (answer.hesitant or amends_it):
        return "approve"
    return "refuse" if answer.verdict == "no" and addressed else None


def _alone(answer: Answer, wishes: PlanWishes, rest: list[Request], addressed: bool) -> Verdict | None:
    unexplained = answer.hesitant or any(not isinstance(r, Remark) or r.topic not in _HARMLESS for r in rest)
    if answer.verdict == "yes" and addressed and not unexplained:
        return "approve"
    if wishes:
        return "revise"
    if answer.verdict == "no":
        return "refuse"
    if answer.verdict == "doubt" or (answer.verdict == "yes" and addressed):
        return "wait"
    return None if answer.verdict == "previous" else "show"
