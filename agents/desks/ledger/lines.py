"""Records of money and time as lines of a reply."""

from datetime import date

from guanjia.agents.language.ledger.requests import AddActivity, AddTransaction
from guanjia.agents.language.requests import Request
from guanjia.agents.replies.tasks import joined, verbatim
from guanjia.core.calendar import day_words
from guanjia.core.categories import category_words
from guanjia.core.operations import Json
from guanjia.core.words import Words

FLOWS = {"expense": Words("支出", "expense"), "income": Words("收入", "income"), "refund": Words("退款", "refund")}

_ALL_SPENDING = Words("总", "overall")
_EVERY_MONTH = Words("每月", "monthly")
_BUDGET = Words("{month}{category}预算", "{month} {category} budget")
_LESSON = Words("「{words}」算{category}", "“{words}” goes under {category}")
_OFFER = Words("记一笔{what}", "record {what}")
_OTHER_OFFER = Words("改动这条记录", "change that record")
_NOTHING = Words("（无）", "(none)")


def yuan(amount: str) -> Words:
    return Words(f"{amount} 元", f"¥{amount}")


def length(minutes: int) -> Words:
    return Words(f"{minutes} 分钟", f"{minutes} min")


def budget_name(category: str | None, month: str | None) -> Words:
    return _BUDGET.format(
        month=Words(f"{month} 的", month) if month else _EVERY_MONTH,
        category=category_words(category) if category else _ALL_SPENDING,
    )


def line_of(kind: str, record: Json, today: date) -> Words:
    """Also for a record that has no id yet."""
    if kind == "budget":
        return joined([budget_name(record.get("category"), record.get("month")), yuan(record["amount"])], " ")
    if kind == "learned_category":
        return _LESSON.format(words=record["words"], category=category_words(record["category"]))
    fields = _fields(kind, record, today)
    number = [verbatim(f"#{record['id']}")] if "id" in record else []
    head = joined([*number, fields.pop("kind"), fields.pop("size")], " ")
    return joined([head, *(words for words in fields.values() if words.zh)], " · ")


def differences(kind: str, before: Json, after: Json, today: date) -> Words:
    old, new = _fields(kind, before, today), _fields(kind, after, today)
    changed = [(old[name] if old[name].zh else _NOTHING, new[name]) for name in old if old[name] != new[name]]
    return joined((joined(pair, " → ") for pair in changed), "，", ", ")


def _fields(kind: str, record: Json, today: date) -> dict[str, Words]:
    day = day_words(date.fromisoformat(record["date"]), today)
    if kind == "activity":
        subject = verbatim(record["subject"] if record["subject"] != record["kind"] else "")
        return {"kind": category_words(record["kind"]), "size": length(record["minutes"]), "name": subject, "day": day}
    return {
        "kind": FLOWS[record["kind"]],
        "size": yuan(record["amount"]),
        "name": verbatim(record["note"] or record.get("counterparty") or ""),
        "category": category_words(record["category"]),
        "day": day,
    }


def offer_of(request: Request) -> Words:
    if isinstance(request, AddTransaction):
        parts = [verbatim(request.when), verbatim(request.note), *([yuan(request.amount)] if request.amount else [])]
        kind = FLOWS[request.flow]
    elif isinstance(request, AddActivity):
        parts = [
            verbatim(request.when),
            verbatim(request.subject),
            *([length(request.minutes)] if request.minutes else []),
        ]
        kind = category_words(request.pursuit)
    else:
        return _OTHER_OFFER
    return _OFFER.format(what=joined([kind, joined((part for part in parts if part.zh), " ")], "：", ": "))
