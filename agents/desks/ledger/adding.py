"""New records, or the question that must be answered first."""

from datetime import date

from guanjia.agents.desks.desk import Writes
from guanjia.agents.desks.ledger import slots
from guanjia.agents.desks.ledger.lines import FLOWS, line_of, yuan
from guanjia.agents.language.ledger.requests import AddActivity, AddTransaction, TeachCategory
from guanjia.agents.language.matching import Fit, best_matches
from guanjia.agents.unsettled import Unsettled
from guanjia.agents.work import Work
from guanjia.core.calendar import day_words
from guanjia.core.categories import OTHER, category_of
from guanjia.core.operations import Json, Operation
from guanjia.core.text import search_key
from guanjia.core.words import Words

_SMALL_HOURS = 4

_WOULD_RECORD = Words("将记录：{line}", "This would record: {line}")
_HOW_MUCH = {
    None: Words(
        "{what}是多少钱？回复金额就行，不记就说「算了」。", "How much was {what}? Reply with the amount, or say “no”."
    ),
    "foreign": Words(
        "账本只记人民币，我不知道你用的汇率。{what}折合多少元？",
        "The ledger is in yuan, and I don't know your exchange rate. How much was {what} in yuan?",
    ),
    "rough": Words("{what}具体是多少钱？给我一个确切的数。", "Exactly how much was {what}?"),
    "share": Words("{what}是几个人分摊的，你自己出了多少元？", "You split {what}. How much was your own share?"),
}
_DOES_IT_COUNT = {
    "loan": Words(
        "借款、还款、垫付和押金一般不算收支，我也不跟踪欠款，所以还没有记。"
        "要把这 {amount}记成{flow}吗？回复「记」或「算了」。",
        "Loans and deposits come back, and I don't track debts, so nothing is recorded yet. "
        "Record {amount} as {flow} anyway? Say “yes” or “no”.",
    ),
    "transfer": Words(
        "在自己的账户之间转钱不算收支，所以还没有记。仍要把这 {amount}记成{flow}吗？回复「记」或「算了」。",
        "Moving money between your own accounts is neither spending nor income, so nothing is recorded yet. "
        "Record {amount} as {flow} anyway? Say “yes” or “no”.",
    ),
}
_HOW_LONG = Words(
    "{what}用了多久？比如「30分钟」，不记就说「算了」。", "How long did {what} take? For example “30 min”, or say “no”."
)
_THIS_ONE = Words("这一笔", "it")
_AFTER_MIDNIGHT = Words(
    "现在已过零点，「{when}」按 {day} 记了；不对的话说「改成{other}」。",
    "It is past midnight, so I took “{when}” as {day}. If that is wrong, say “change it to {other}”.",
)
_TASK_STILL_OPEN = Words(
    "待办里还有 #{id} {title}；如果就是它，说「任务{id}完成」。",
    "#{id} {title} is still open. If this was it, say “task {id} done”.",
)


def transaction(request: AddTransaction, day: str | None, work: Work) -> Writes:
    if request.amount is None:
        raise Unsettled(
            "needs_input",
            _HOW_MUCH.get(request.doubt, _HOW_MUCH[None]).format(what=_called(request.note)),
            slots.AMOUNT,
        )
    if question := _DOES_IT_COUNT.get(request.doubt or ""):
        raise Unsettled(
            "needs_input", question.format(amount=yuan(request.amount), flow=FLOWS[request.flow]), slots.COUNTS
        )
    args = {"amount": request.amount, "kind": request.flow, "category": _category(request, work), "note": request.note}
    return _writes("transaction", args | {"date": day or work.today.isoformat()}, request.when, request.note, work)


def activity(request: AddActivity, day: str | None, work: Work) -> Writes:
    if request.minutes is None:
        raise Unsettled("needs_input", _HOW_LONG.format(what=_called(request.subject)), slots.MINUTES)
    args = {"minutes": request.minutes, "kind": request.pursuit, "subject": request.subject}
    return _writes("activity", args | {"date": day or work.today.isoformat()}, request.when, "", work)


def lesson(request: TeachCategory) -> Writes:
    args = {"words": request.words, "category": request.category}
    preview = _WOULD_RECORD.format(line=line_of("learned_category", args, date.min))
    return Writes([Operation(tool="learn_category", args=args)], preview)


def _called(name: str) -> Words:
    return Words(f"「{name}」", f"“{name}”") if name else _THIS_ONE


def _category(request: AddTransaction, work: Work) -> str:
    """A refund comes off the category of the purchase, if that is among the recent ones."""
    ledger, key = work.recalled.ledger, search_key(request.note)
    if request.flow == "refund" and not request.category:
        for bought in ledger.transactions:
            if bought.kind == "expense" and len(bought.note) > 1 and search_key(bought.note) in key:
                return bought.category
    named = request.category or category_of(request.note, request.flow, ledger.learned) or request.likely
    return named or (_just_bought(work) if request.flow == "refund" else None) or OTHER


def _just_bought(work: Work) -> str | None:
    """The category of the one expense just spoken of, which a nameless refund belongs to."""
    ids = {ref.id for ref in work.memory.records if ref.kind == "transaction"}
    bought = [each for each in work.recalled.ledger.transactions if each.id in ids and each.kind == "expense"]
    return bought[0].category if len(bought) == 1 else None


def _writes(kind: str, args: Json, when: str, errand: str, work: Work) -> Writes:
    remarks = [*_about_the_day(when, date.fromisoformat(args["date"]), work), *_about_a_task(errand, work)]
    preview = _WOULD_RECORD.format(line=line_of(kind, args, work.today))
    return Writes([Operation(tool=f"add_{kind}", args=args)], preview, remarks=remarks)


def _about_the_day(when: str, day: date, work: Work) -> list[Words]:
    if work.caller.now.hour >= _SMALL_HOURS or day != work.today or not when.lower().startswith(("今", "to")):
        return []
    return [_AFTER_MIDNIGHT.format(when=when, day=day_words(day, work.today), other=Words("昨天", "yesterday"))]


def _about_a_task(errand: str, work: Work) -> list[Words]:
    """Paying 班费 may finish the task 交班费, but only the user can say so."""
    if not errand or any(step.request.kind == "complete_task" for step in work.steps):
        return []
    pending = [task for task in work.recalled.tasks if task.status == "pending"]
    tasks = [match.task for match in best_matches(errand, pending) if match.fit > Fit.NEAR] if pending else []
    return [_TASK_STILL_OPEN.format(id=task.id, title=task.title) for task in tasks[:1]]
