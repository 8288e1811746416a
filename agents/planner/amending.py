"""Changes to a waiting proposal: tasks left out, another date or priority for them, or what its desk can read."""

from guanjia.agents.desks.registry import desk_for
from guanjia.agents.language.answers import Answer, is_a_comment, read_answer
from guanjia.agents.language.choices import read_values
from guanjia.agents.language.corrections import corrected
from guanjia.agents.language.narrowing import left_out
from guanjia.agents.language.progress.answers import with_day_corrected
from guanjia.agents.language.progress.requests import RepairPlan
from guanjia.agents.language.references import Target
from guanjia.agents.language.requests import AnswerProposal, Request
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.understanding import understand
from guanjia.agents.planner.sifting import firm
from guanjia.agents.work import Step
from guanjia.core.operations import Proposal


def amended(proposal: Proposal, answer: Answer, scene: Scene) -> list[Request] | None:
    """With consent the change is written. Without, the proposal is shown again."""
    ids = [operation.args["task_id"] for operation in proposal.operations if "task_id" in operation.args]
    known = {task.id: task for task in scene.tasks}
    if not answer.rest or len(ids) < len(proposal.operations) or not known.keys() >= set(ids):
        return None
    agrees = answer.verdict == "yes"
    if out := left_out(answer.rest, [known[task_id] for task_id in ids], scene):
        return [AnswerProposal(verdict="approve" if agrees else "revise", leaving_out=sorted(out))]
    values = read_values(answer.rest, scene)
    if values is None or any(operation.tool != "update_task" for operation in proposal.operations):
        return None
    edits: list[Request] = [values.model_copy(update={"target": Target(id=task_id)}) for task_id in ids]
    return [AnswerProposal(verdict="approve" if agrees else "revise", leaving_out=ids), *edits]


def agreed_with_a_comment(proposal: Proposal, text: str, scene: Scene) -> bool:
    """存吧，考试要用: the other words ask for nothing."""
    answer = read_answer(text, proposal.kind)
    if not is_a_comment(answer, proposal.kind):
        return False
    return not firm(understand(answer.rest, scene))


def amended_at_desk(proposal: Proposal, text: str, scene: Scene, *, just_shown: bool) -> list[Request] | None:
    if just_shown and proposal.kind == "repair" and (repair := _asked_afresh(proposal, text, scene)):
        return [repair]
    text = corrected(text, scene.now) if proposal.kind == "repair" else text
    for step in map(Step.model_validate, proposal.source["steps"]):
        desk = desk_for(step.request)
        if desk and (amendment := desk.read_amendment(step, proposal, text, scene, just_shown)):
            answer = read_answer(text, proposal.kind, amendment.spans)
            rest = understand(answer.rest, scene) if answer.rest else []
            others = firm(rest)
            if answer.verdict == "no" and not amendment.changes and not answer.rest:
                return [AnswerProposal(verdict="refuse")]
            agrees = answer.verdict == "yes" and not answer.rest and (just_shown or answer.names_it)
            return [AnswerProposal(verdict="approve" if agrees else "revise", amendment=amendment.changes), *others]
    return None


def _asked_afresh(proposal: Proposal, text: str, scene: Scene) -> RepairPlan | None:
    """Only a lone repair with no amendments, since a new request would lose them."""
    first, *others = map(Step.model_validate, proposal.source["steps"])
    if others or not isinstance(first.request, RepairPlan) or first.settled.get("amendments"):
        return None
    return with_day_corrected(text, scene, first.request)
