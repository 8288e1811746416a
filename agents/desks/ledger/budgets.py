"""Which budget a sentence sets, changes or removes."""

from decimal import Decimal

from guanjia.agents.desks.desk import Writes
from guanjia.agents.desks.ledger import slots
from guanjia.agents.desks.ledger.lines import budget_name, yuan
from guanjia.agents.language.ledger.requests import SetBudget
from guanjia.agents.language.times import find_times
from guanjia.agents.unsettled import Unsettled
from guanjia.agents.work import Work
from guanjia.core.ledger import Budget
from guanjia.core.operations import Operation, Seen
from guanjia.core.words import Words

_ONLY_MONTHLY = Words(
    "预算只能按月设，所以还没有改动。一个月是多少元？",
    "Budgets are monthly, so nothing changed yet. How much for a month?",
)
_HOW_MUCH = Words("{name}设为多少元？", "How much should the {name} be, in yuan?")
_NOT_SET = Words(
    "还没有设过{name}，所以没有改动。可以说「每月预算1500」。",
    "There is no {name}, so nothing changed. You can say “monthly budget 1500”.",
)
_NOT_POSITIVE = Words(
    "预算必须大于 0，所以没有改动。不想要了可以说「取消预算」。",
    "A budget must be more than 0, so nothing changed. To drop it, say “remove my budget”.",
)
_WOULD_SET = Words("将把{name}设为 {amount}", "This would set the {name} to {amount}")
_WOULD_REMOVE = Words("将取消{name}（{amount}）", "This would remove the {name} ({amount})")


def setting(request: SetBudget, work: Work) -> Writes:
    month = _month(request, work)
    own = [budget for budget in work.recalled.ledger.budgets if budget.category == request.category]
    in_force = next((each for wanted in (month, None) for each in own if each.month == wanted), None)
    name = budget_name(request.category, month)
    if (request.remove or request.step) and not in_force:
        raise Unsettled("rejected", _NOT_SET.format(name=name))
    if request.remove and in_force:
        return _removal(in_force)
    if not request.monthly or request.amount is None:
        raise Unsettled("needs_input", _HOW_MUCH.format(name=name) if request.monthly else _ONLY_MONTHLY, slots.AMOUNT)
    amount = Decimal(request.amount)
    amount = Decimal(in_force.amount) + request.step * amount if request.step and in_force else amount
    if amount <= 0:
        raise Unsettled("rejected", _NOT_POSITIVE)
    operation = _operation(str(amount), request.category, month)
    return Writes([operation], _WOULD_SET.format(name=name, amount=yuan(str(amount))), "change")


def _month(request: SetBudget, work: Work) -> str | None:
    """With no month named, a change goes to the budget that is in force now."""
    if named := find_times(request.when, work.caller.now, certain=True):
        return f"{named[0].end:%Y-%m}"
    this_month, budgets = f"{work.today:%Y-%m}", work.recalled.ledger.budgets
    has_its_own = any((budget.category, budget.month) == (request.category, this_month) for budget in budgets)
    return this_month if has_its_own and not request.standing else None


def _removal(budget: Budget) -> Writes:
    operation = _operation("0", budget.category, budget.month)
    operation.seen = [Seen(kind="budget", id=budget.id, version=budget.version)]
    preview = _WOULD_REMOVE.format(name=budget_name(budget.category, budget.month), amount=yuan(budget.amount))
    return Writes([operation], preview, "delete", needs_consent=True)


def _operation(amount: str, category: str | None, month: str | None) -> Operation:
    args = {"amount": amount, "category": category, "month": month}
    return Operation(tool="set_budget", args={name: value for name, value in args.items() if value})
