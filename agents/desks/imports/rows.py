"""A bill or a list as a proposal. Its one operation names the staged rows, and holds none of them."""

from pydantic import ValidationError

from guanjia.agents.desks.desk import Writes
from guanjia.agents.desks.imports.previews import preview
from guanjia.agents.language.imports.requests import ImportRows
from guanjia.agents.replies.tasks import joined
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.unsettled import Unsettled
from guanjia.core.errors import ToolError
from guanjia.core.imports import Choices, Outcome, Remainder
from guanjia.core.operations import Json, Operation
from guanjia.core.words import Language, Words

RESTORE_SLOT = "import_restore"

_RESTORE = Words("要把删掉的找回来吗？", "Bring the deleted ones back?")
_BAD_CHOICES = Words(
    "导入只能改 merge、restore_deleted（true 或 false）和 apart（账目编号的列表）。",
    "An import takes only merge and restore_deleted (true or false), and apart (a list of transaction ids).",
)


async def row_writes(tools: Tools, request: ImportRows) -> Writes:
    which = request.model_dump(mode="json", include={"import_id", "choices"})
    outcome = await _outcome(tools, which)
    shown = preview(request.name, outcome, request.remainder, tools.work.today)
    if not (outcome.added or outcome.merged):
        if outcome.deleted:
            raise Unsettled("needs_input", joined([shown, _RESTORE], "\n\n"), RESTORE_SLOT)
        return Writes([], shown, remarks=[shown])
    card = card_of(request.name, request.remainder, tools.work.memory.language) | {"choices": which["choices"]}
    operation = Operation(tool="import_rows", args=which | {"digest": outcome.digest})
    return Writes([operation], shown, "import", needs_consent=True, card=card | outcome.model_dump(mode="json"))


async def _outcome(tools: Tools, which: Json) -> Outcome:
    try:
        return Outcome.model_validate(await tools.quietly("preview_import", **which))
    except ToolError as error:
        if error.code == "not_found":  # its rows were cleared, so its proposal is dropped too
            raise Unsettled("rejected", error.words) from None
        raise


def card_of(name: str, remainder: Remainder, language: Language) -> Json:
    problems = [{"line": problem.line, "cause": problem.cause[language]} for problem in remainder.problems]
    told = {"problems": problems, "remarks": [remark[language] for remark in remainder.remarks]}
    return {"type": "import", "name": name} | remainder.model_dump(mode="json") | told


def with_choices(request: ImportRows, changes: Json) -> ImportRows:
    try:
        choices = Choices.model_validate(request.choices.model_dump() | changes)
    except ValidationError:
        raise ToolError("bad_arguments", _BAD_CHOICES) from None
    return request.model_copy(update={"choices": choices})
