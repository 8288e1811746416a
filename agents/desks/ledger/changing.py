"""Corrections, written at once, and deletions, which wait for consent."""

from decimal import Decimal

from guanjia.agents.desks.desk import Writes
from guanjia.agents.desks.ledger import slots
from guanjia.agents.desks.ledger.lines import differences, line_of
from guanjia.agents.desks.ledger.references import KINDS, Stored, resolve
from guanjia.agents.language.ledger.requests import DeleteRecord, EditRecord, RecordKind, RecordTarget
from guanjia.agents.replies.tasks import bulleted, joined
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.unsettled import Unsettled
from guanjia.agents.work import Step
from guanjia.core.categories import EXPENSE_CATEGORIES, INCOME_CATEGORIES, OTHER, category_of
from guanjia.core.operations import Json, Operation
from guanjia.core.words import Words

_PURSUITS = ("学习", "阅读", "运动")
_MOST_HOURS = 8
_WOULD_DELETE = Words("将删除 {count} 条记录：", "This would delete {count} records:")
_WOULD_CHANGE = Words("将修改 {count} 条记录：", "This would change {count} records:")
_TO_WHAT = Words(
    "{line}\n要改成什么？可以说新的金额、时长、日期或分类。",
    "{line}\nWhat should it be? Give the new amount, length, day or category.",
)
_DOES_NOT_APPLY = Words(
    "这样改不适用于 {line}，所以没有改动。"
    "账目可以改金额、日期、分类和备注；用时可以改时长、日期和类型（学习、阅读、运动）。",
    "That change doesn't apply to {line}, so nothing changed. A transaction has an amount, a day, a category and a "
    "note; an activity has a length, a day and a kind (study, reading or exercise).",
)


async def edit(tools: Tools, request: EditRecord, day: str | None) -> Writes:
    work = tools.work
    found = await resolve(tools, request.target, _kinds_for(request))
    if not request.changes:
        raise Unsettled(
            "needs_input", _TO_WHAT.format(line=line_of(found[0].kind, found[0].record, work.today)), slots.CHANGE
        )
    changes = [(each, _changes(request, each, tools) | ({"date": day} if day else {})) for each in found]
    lines = [
        joined(
            [
                line_of(each.kind, each.record, work.today),
                differences(each.kind, each.record, each.record | new, work.today),
            ],
            "：",
            ": ",
        )
        for each, new in changes
    ]
    # Two corrections of one record in one message must not make each other stale, so only a proposal checks versions.
    waits = request.target.every or work.needs_consent
    operations = [
        Operation(tool=f"update_{each.kind}", args=each.key | new, seen=[each.seen] * waits) for each, new in changes
    ]
    preview = bulleted(_WOULD_CHANGE.format(count=len(lines)), lines)
    is_a_filter = len(found) > 1 and request.target.is_described
    step = Step(request=_pinned(request, found), settled={"date": day} if day else {})
    return Writes(operations, preview, "change", needs_consent=is_a_filter, step=step)


async def delete(tools: Tools, request: DeleteRecord) -> Writes:
    found = await resolve(tools, request.target, KINDS)
    lines = [line_of(each.kind, each.record, tools.work.today) for each in found]
    return Writes(
        [Operation(tool=f"delete_{each.kind}", args=each.key, seen=[each.seen]) for each in found],
        bulleted(_WOULD_DELETE.format(count=len(lines)), lines),
        "delete",
        needs_consent=True,
        step=Step(request=_pinned(request, found)),
    )


def _pinned(request: EditRecord | DeleteRecord, found: list[Stored]) -> EditRecord | DeleteRecord:
    """Shown afresh, 那笔 must still mean the same record."""
    if len(found) > 1:
        return request
    return request.model_copy(update={"target": RecordTarget(of=found[0].kind, id=found[0].record["id"])})


def _kinds_for(request: EditRecord) -> tuple[RecordKind, ...]:
    if request.minutes or request.category in ("阅读", "运动"):
        return ("activity",)
    is_money = request.amount or request.flow or request.category not in (None, *_PURSUITS)
    return ("transaction",) if is_money else KINDS


def _changes(request: EditRecord, stored: Stored, tools: Tools) -> Json:
    if stored.kind == "transaction" and not request.minutes:
        new = _for_a_transaction(request, stored.record, tools.work.recalled.ledger.learned)
    elif stored.kind == "activity" and stored.kind in _kinds_for(request):
        minutes = request.minutes or (_as_minutes(Decimal(request.number), stored.record) if request.number else None)
        new = {"minutes": minutes, "kind": request.category, "subject": request.note}
    else:
        raise Unsettled("rejected", _DOES_NOT_APPLY.format(line=line_of(stored.kind, stored.record, tools.work.today)))
    if request.step and new.get("amount"):
        new["amount"] = str(Decimal(stored.record["amount"]) + request.step * Decimal(new["amount"]))
    if request.step and new.get("minutes"):
        new["minutes"] = stored.record["minutes"] + request.step * new["minutes"]
    return {name: value for name, value in new.items() if value is not None}


def _as_minutes(number: Decimal, record: Json) -> int:
    """After an hour's study, 改成2 means hours."""
    is_in_hours = number <= _MOST_HOURS and (record["minutes"] >= 60 or number % 1 != 0)
    return round(number * 60 if is_in_hours else number)


def _for_a_transaction(request: EditRecord, record: Json, learned: dict[str, str]) -> Json:
    """A new note or direction brings its category with it, and that teaches nothing."""
    flow = request.flow or record["kind"]
    if request.category in INCOME_CATEGORIES and request.category != OTHER and not request.flow:
        flow = "income"
    new: Json = {"amount": request.amount or request.number, "note": request.note, "category": request.category}
    if flow != record["kind"]:
        new["kind"] = flow
    if not request.category and (request.note or "kind" in new):
        barred = EXPENSE_CATEGORIES if flow == "income" else INCOME_CATEGORIES
        kept = OTHER if record["category"] in barred else record["category"]
        new |= {"category": category_of(request.note or record["note"], flow, learned) or kept, "learn": False}
    return new
