"""Which stored records a reference means: by id, by place, by what is said of them, or the one just spoken of."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from guanjia.agents.desks.ledger import slots
from guanjia.agents.desks.ledger.days import span_meant
from guanjia.agents.desks.ledger.lines import line_of
from guanjia.agents.language.ledger.likeness import fits, search_words
from guanjia.agents.language.ledger.requests import RecordKind, RecordTarget
from guanjia.agents.language.requests import at_places
from guanjia.agents.replies.tasks import joined
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.unsettled import Unsettled
from guanjia.core.categories import category_of
from guanjia.core.limits import ROWS_PER_CALL, ROWS_PER_REPLY
from guanjia.core.operations import Json, Seen
from guanjia.core.words import Words

KINDS: tuple[RecordKind, ...] = ("transaction", "activity")

_PLURALS = {"transaction": "transactions", "activity": "activities"}
_NONE_FITS = Words("没有找到这样的记录，所以没有改动。", "No such record was found, so nothing changed.")
_NO_SUCH_ID = Words("没有编号为 {id} 的记录，所以没有改动。", "There is no record {id}, so nothing changed.")
_NO_SUCH_PLACE = Words(
    "刚才的记录里没有这一条，所以没有改动。可以说它的内容或金额，比如「午饭那笔」。",
    "The records just shown have no such place, so nothing changed. Name it instead, as in “the lunch one”.",
)
_TOO_MANY = Words(
    "符合的记录超过了一次 {limit} 条的上限，没有改动。请缩小范围。",
    "More than the limit of {limit} records fit, so nothing changed. Narrow it down.",
)
_WHICH = Words("是哪一条？回复序号就行：", "Which one? Reply with its number:")
_MORE = Words("……更早的没有列出，可以说出日期或金额。", "…and older ones. Give a day or an amount for those.")


@dataclass(frozen=True)
class Stored:
    kind: RecordKind
    record: Json

    @property
    def seen(self) -> Seen:
        return Seen(kind=self.kind, id=self.record["id"], version=self.record["version"])

    @property
    def key(self) -> Json:
        return {f"{self.kind}_id": self.record["id"]}


async def resolve(tools: Tools, target: RecordTarget, kinds: tuple[RecordKind, ...]) -> list[Stored]:
    """Exactly one, unless the target means every one that fits."""
    kinds = (target.of,) if target.of else kinds
    spoken_of = await _spoken_of(tools, kinds)
    if target.id is not None:
        found = await _by_id(tools, target.id, kinds, spoken_of)
    elif target.is_described:
        found = await _described(tools, target, kinds, spoken_of) or _despite_its_words(target, spoken_of)
    elif target.count and target.count > len(spoken_of) > 0:
        found = _last_written(tools, spoken_of[0].kind, target.count)[::-1]
    else:
        found = spoken_of or (await _latest(tools, target, kinds))
    if target.place is not None and not (found := at_places(found, target.place)):
        raise Unsettled("rejected", _NO_SUCH_PLACE)
    if not found:
        raise Unsettled("rejected", _NONE_FITS)
    if len(found) > 1 and not target.every:
        raise _which(found, tools)
    return found


async def _listed(tools: Tools, kind: RecordKind, **filters: object) -> list[Stored]:
    page = await tools.quietly(f"list_{_PLURALS[kind]}", **filters, limit=ROWS_PER_CALL)
    return [Stored(kind, record) for record in page[_PLURALS[kind]]]


async def _spoken_of(tools: Tools, kinds: tuple[RecordKind, ...]) -> list[Stored]:
    refs = tools.work.memory.records
    stored: dict[tuple[str, int], Stored] = {}
    for kind in kinds:
        if ids := [ref.id for ref in refs if ref.kind == kind]:
            stored |= {(kind, each.record["id"]): each for each in await _listed(tools, kind, ids=ids)}
    return [stored[key] for key in dict.fromkeys((ref.kind, ref.id) for ref in refs) if key in stored]


async def _by_id(tools: Tools, number: int, kinds: tuple[RecordKind, ...], spoken_of: list[Stored]) -> list[Stored]:
    likely = [kind for kind in kinds if any(each.kind == kind for each in spoken_of)] or kinds
    found = [each for kind in likely for each in await _listed(tools, kind, ids=[number])]
    if not found:
        raise Unsettled("rejected", _NO_SUCH_ID.format(id=number))
    return found


def _last_written(tools: Tools, kind: RecordKind, count: int) -> list[Stored]:
    written = tools.work.recalled.ledger.model_dump(mode="json")[_PLURALS[kind]]
    return [Stored(kind, record) for record in written[:count]]


async def _latest(tools: Tools, target: RecordTarget, kinds: tuple[RecordKind, ...]) -> list[Stored]:
    """With nothing just spoken of, 刚才那笔 is the last one written, and a mere 那笔 could be any."""
    if target.count and target.recent:
        return [each for kind in kinds[:1] for each in _last_written(tools, kind, target.count)]
    if target.every:
        found = [each for kind in kinds for each in await _listed(tools, kind)]
        return _within_limit(found)
    if target.place not in (None, -1):
        return []
    size = 1 if target.recent or target.place else ROWS_PER_REPLY + 1
    return [each for kind in kinds for each in _last_written(tools, kind, size)]


async def _described(
    tools: Tools, target: RecordTarget, kinds: tuple[RecordKind, ...], spoken_of: list[Stored]
) -> list[Stored]:
    days = span_meant(target.when, tools.work.caller.now) if target.when else None
    means_the_whole_day = days and (target.every or (target.place and len(spoken_of) == 1))
    if not means_the_whole_day and (near := fitting(spoken_of, target, days)):
        return near
    found: list[Stored] = []
    for kind in kinds:
        filters: Json = {"start": str(days[0]), "end": str(days[1])} if days else {}
        if kind == "transaction" and target.amount:
            filters |= dict.fromkeys(("min_amount", "max_amount"), target.amount)
        named = (
            await _listed(tools, kind, **filters, keyword="|".join(search_words(target.words))) if target.words else []
        )
        found += named or await _listed(tools, kind, **filters)
    found = fitting(_within_limit(found) if target.every else found, target, days)
    if target.recent and not target.every:
        return (
            sorted(found, key=lambda each: each.record["id"])[-1:] if len({each.kind for each in found}) == 1 else found
        )
    return sorted(found, key=lambda each: (each.record["date"], each.record["id"])) if target.place else found


def _despite_its_words(target: RecordTarget, spoken_of: list[Stored]) -> list[Stored]:
    """Words that name nothing known may be mere chatter, if the old figure shows which record is meant."""
    if target.when or not (target.amount or target.minutes) or category_of(target.words):
        return []
    return [each for each in spoken_of if _passes(each.record, target, None)]


def fitting(candidates: list[Stored], target: RecordTarget, days: tuple[date, date] | None) -> list[Stored]:
    """Those that pass every detail, and of them the ones that the words fit best."""
    passing = [each for each in candidates if _passes(each.record, target, days)]
    if not target.words:
        return passing
    scores = [fits(target.words, each.record) for each in passing]
    return [each for each, score in zip(passing, scores, strict=True) if score and score == max(scores)]


def _passes(record: Json, target: RecordTarget, days: tuple[date, date] | None) -> bool:
    size = Decimal(record.get("amount") or record["minutes"])
    return (
        (not days or str(days[0]) <= record["date"] <= str(days[1]))
        and (not target.amount or Decimal(target.amount) == size)
        and target.minutes in (None, record.get("minutes"))
        and target.flow in (None, record["kind"])
    )


def _within_limit(found: list[Stored]) -> list[Stored]:
    if len(found) >= ROWS_PER_CALL:
        raise Unsettled("rejected", _TOO_MANY.format(limit=ROWS_PER_CALL - 1))
    return found


def _which(found: list[Stored], tools: Tools) -> Unsettled:
    """The lines leave the ids out, so that a number in the answer can only be a place."""
    shown = found[:ROWS_PER_REPLY]
    unnumbered = [{name: value for name, value in each.record.items() if name != "id"} for each in shown]
    lines = [
        joined([Words(f"{place}.", f"{place}."), line_of(each.kind, record, tools.work.today)], " ")
        for place, (each, record) in enumerate(zip(shown, unnumbered, strict=True), start=1)
    ]
    words = joined([_WHICH, *lines, *[_MORE] * (len(found) > len(shown))], "\n")
    return Unsettled(
        "needs_input", words, slots.RECORD, choices=[{"kind": each.kind, "record": each.record} for each in shown]
    )
