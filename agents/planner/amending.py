"""Changes to a waiting deletion or bulk change: some of its tasks left out, or another date or priority for them."""

from guanjia.agents.language.answers import Answer
from guanjia.agents.language.choices import read_values
from guanjia.agents.language.narrowing import left_out
from guanjia.agents.language.requests import AnswerProposal, Request, Target
from guanjia.agents.language.scene import Scene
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
