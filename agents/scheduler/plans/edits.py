"""Changes made on a proposal's card: leaves renamed or removed, and days marked away or free."""

from datetime import date
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from guanjia.agents.language.plans import PlanWishes
from guanjia.agents.scheduler.plans import texts
from guanjia.agents.scheduler.plans.types import Content, PlanDraft
from guanjia.agents.unsettled import Unsettled
from guanjia.core.limits import PLAN_DAYS, PLAN_LEAVES, TITLE_CHARACTERS
from guanjia.core.operations import Json

_QUOTED = 40  # characters of what was wrong


def _one_line(title: str) -> str:
    line = " ".join(title.split())
    if not (line and line.isprintable() and len(line) <= TITLE_CHARACTERS):
        raise ValueError("not a title")
    return line


class CardEdits(BaseModel):
    model_config = ConfigDict(extra="forbid")

    rename: dict[str, Annotated[str, AfterValidator(_one_line)]] = Field({}, max_length=PLAN_LEAVES)
    remove: list[str] = Field([], max_length=PLAN_LEAVES)
    away: list[date] = Field([], max_length=PLAN_DAYS)
    back: list[date] = Field([], max_length=PLAN_DAYS)


def edited(draft: PlanDraft, changes: Json) -> tuple[PlanDraft, PlanWishes]:
    """The draft with its content changed, and the wishes to lay it out again with. Raises `Unsettled`."""
    edits = _read(changes)
    if unknown := sorted({*edits.rename, *edits.remove} - {leaf.key for leaf in draft.leaves}):
        raise Unsettled("rejected", texts.NO_SUCH_LEAF.format(key=unknown[0][:_QUOTED]))
    if both := sorted({*edits.away} & {*edits.back}):
        raise Unsettled("rejected", texts.AWAY_AND_BACK.format(day=both[0].isoformat()))
    wishes = PlanWishes(away=list(map(str, edits.away)), back=list(map(str, edits.back)))
    content = _with_leaves_changed(_as_leaves(draft), edits) if edits.rename or edits.remove else draft.content
    return draft.model_copy(update={"content": content}), wishes


def _read(changes: Json) -> CardEdits:
    try:
        return CardEdits.model_validate(changes)
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))[:_QUOTED]
        raise Unsettled("rejected", texts.BAD_EDIT.format(place=place)) from None


def _as_leaves(draft: PlanDraft) -> Content:
    """Ranges and sittings are cut afresh by each revision. Once one is edited they stay as shown, so the edit lasts."""
    content = draft.content
    if content.leaves:
        return content
    leaves = [leaf if content.effort else leaf.model_copy(update={"minutes": None}) for leaf in draft.leaves]
    return Content(title=content.title, leaves=leaves, subject=content.subject, counted=content.quantity)


def _with_leaves_changed(content: Content, edits: CardEdits) -> Content:
    removed = set(edits.remove)
    kept = [leaf for leaf in content.leaves if leaf.key not in removed]
    if not kept:
        raise Unsettled("rejected", texts.ALL_REMOVED)
    leaves = [leaf.model_copy(update={"title": edits.rename.get(leaf.key, leaf.title)}) for leaf in kept]
    return content.model_copy(update={"leaves": leaves})
