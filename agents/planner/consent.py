"""The user's next message, while a proposal waits."""

from dataclasses import replace

from guanjia.agents.language.answers import Answer, read_answer, sets_terms
from guanjia.agents.language.corrections import corrected
from guanjia.agents.language.matching import Fit
from guanjia.agents.language.plans import MakePlan, PlanWishes
from guanjia.agents.language.plans.lexicon import has, opening
from guanjia.agents.language.plans.strays import may_state_terms
from guanjia.agents.language.references import Target
from guanjia.agents.language.requests import AddTask, AnswerProposal, EditTask, Remark, Request, Verdict, target_of
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.understanding import understand
from guanjia.agents.planner.amending import amended
from guanjia.agents.planner.asides import less_asides
from guanjia.agents.planner.plan_names import with_its_name_plain
from guanjia.agents.planner.plan_talk import (
    adds_a_plan,
    day_taken,
    drops_it,
    is_plan_talk,
    leaves_nothing,
    notes_a_task,
    wishes_for,
)
from guanjia.agents.planner.sifting import firm
from guanjia.core.operations import Proposal
from guanjia.core.text import fold

_HARMLESS = ("small_talk", "thanks", "greeting", "goodbye", "no_match")


def answer_to(proposal: Proposal, text: str, scene: Scene, *, just_shown: bool) -> list[Request] | None:
    """None when the message is simply another request."""
    of_plan = proposal.kind == "plan"
    text = less_asides(proposal, text, scene) if just_shown and proposal.kind in ("plan", "repair") else text
    text = with_its_name_plain(proposal, corrected(text, scene.now)) if of_plan else text
    wishes, spans = wishes_for(proposal, text, scene, just_shown=just_shown) if of_plan else (PlanWishes(), [])
    if of_plan and not wishes and notes_a_task(text, scene):
        return None
    return _answered(proposal, text, read_answer(text, proposal.kind, spans), wishes, scene, just_shown=just_shown)


def _answered(
    proposal: Proposal, text: str, answer: Answer, wishes: PlanWishes, scene: Scene, *, just_shown: bool
) -> list[Request] | None:
    of_plan = proposal.kind == "plan"
    rest = understand(answer.rest, scene) if answer.rest else []
    if just_shown and proposal.kind in ("plan", "repair") and not wishes and _weighs_the_load(answer):
        return [AnswerProposal(verdict="wait", of_plan=of_plan)]
    if answer.agrees_somewhere and _says_it_again(rest, proposal, scene):
        return [AnswerProposal(verdict="approve")]
    if of_plan and adds_a_plan(text, rest):
        return [AnswerProposal(verdict="show", of_plan=True)]
    if of_plan and just_shown and (_changes_no_task(rest) or _leaves_terms_unread(answer, wishes, rest, scene)):
        return [AnswerProposal(verdict="revise", wishes=wishes.then(PlanWishes(unread=[answer.rest])), of_plan=True)]
    if just_shown and (
        requests := amended(proposal, answer, scene) or _about_the_plan(proposal, answer, wishes, scene)
    ):
        return requests
    is_an_answer = answer.verdict != "none" or bool(wishes) or (answer.names_it and not answer.rest)
    addressed = just_shown or answer.names_it
    if just_shown and not is_an_answer and sets_terms(text) and _is_only_a_title(rest):
        return [AnswerProposal(verdict="wait", of_plan=of_plan)]
    if not is_an_answer or _is_another_request(firm(understand(text, scene)), answer, proposal, addressed):
        return None
    others = firm(rest)
    if proposal.kind in ("plan", "repair") and not others and may_state_terms(fold(answer.rest), scene.now):
        answer = replace(answer, hesitant=True)
    verdict = (
        _beside_requests(answer, others, proposal, addressed) if others else _alone(answer, wishes, rest, addressed)
    )
    if verdict is None and of_plan and just_shown and (wishes or (answer.verdict == "yes" and answer.hesitant)):
        if _may_only_rule_out_days(answer, others):
            unread = wishes.then(PlanWishes(unread=[answer.rest]))
            return [AnswerProposal(verdict="revise", wishes=unread, of_plan=True)]
        verdict = "revise" if wishes else None  # read afresh, its wishes would become tasks
    if verdict is None:
        return None
    kept = PlanWishes() if verdict == "refuse" else wishes
    return [AnswerProposal(verdict=verdict, wishes=kept, of_plan=of_plan), *others]


def _leaves_terms_unread(answer: Answer, wishes: PlanWishes, rest: list[Request], scene: Scene) -> bool:
    """Asked about at once, since a later yes would write the plan without them."""
    if answer.verdict not in ("yes", "none") or firm(rest) or not may_state_terms(fold(answer.rest), scene.now):
        return False
    return answer.verdict == "yes" or bool(wishes) or _wants_more(answer, scene)


def _weighs_the_load(answer: Answer) -> bool:
    """每天的量有点多 is about the proposal, and adds no daily task."""
    rest = fold(answer.rest)
    return answer.verdict != "no" and bool(opening(rest, "its_load")) and not has(rest, "task_command", "orders")


def _changes_no_task(requests: list[Request]) -> bool:
    """Just after a plan, a new date with nothing named is for the plan."""
    changes = firm(requests)
    return bool(changes) and all(
        isinstance(each, EditTask) and each.when and each.target == Target() for each in changes
    )


def _may_only_rule_out_days(answer: Answer, others: list[Request]) -> bool:
    """Amid changes to a plan, a dated phrase that is no errand is more likely one more change than a task."""
    is_dated = bool(others) and all(isinstance(each, AddTask) and each.when for each in others)
    return is_dated and not has(fold(answer.rest), "task_command", "errand", "besides")


def _about_the_plan(proposal: Proposal, answer: Answer, wishes: PlanWishes, scene: Scene) -> list[Request] | None:
    if proposal.kind != "plan":
        return None
    if _gives_it_up(proposal, answer, wishes, scene):
        return [AnswerProposal(verdict="refuse", of_plan=True)]
    if answer.verdict == "none" and (day := day_taken(proposal, answer.rest, scene)):
        return [AnswerProposal(verdict="revise", wishes=wishes.then(PlanWishes(away=[day])), of_plan=True)]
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


def _is_only_a_title(requests: list[Request]) -> bool:
    return all(isinstance(request, AddTask) for request in firm(requests))


def _is_new_plan(request: Request) -> bool:
    return isinstance(request, MakePlan) and bool(request.goal or request.outline or request.quantity)


def _says_it_again(requests: list[Request], proposal: Proposal, scene: Scene) -> bool:
    """确认删除英语作文 names just what is waiting."""
    changes = firm(requests)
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
