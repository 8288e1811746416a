"""Setting, changing and removing a monthly budget: 每月预算1500, 餐饮最多花600, 取消交通预算."""

import re
from datetime import timedelta

from guanjia.agents.language.ledger.amounts import find_amounts
from guanjia.agents.language.ledger.cues import blanked, cue
from guanjia.agents.language.ledger.marking import Stretch
from guanjia.agents.language.ledger.requests import SetBudget
from guanjia.agents.language.requests import Remark, Unsure
from guanjia.agents.language.times import Mention
from guanjia.core.categories import category_names, known_word
from guanjia.core.patterns import regex
from guanjia.core.text import fold

_MONTHLY = regex("月|month")
_SETS = regex(r"设|定|改|调|\b(?:set|change)\b")
_STANDING = regex("每个?月|一个月|以后|开始|起|monthly|(?:a|per|each|every) month")
_LEAST_BUDGET = 100  # with no word of a budget, less is more likely a purchase
_HALF_A_YEAR = timedelta(182)


def budget_in(said: Stretch, *, after_a_budget: bool) -> SetBudget | None:
    """Only if nothing else is said: 买电脑的预算是5000 sets none."""
    if not _speaks_of_a_budget(said, after_a_budget) or cue("question").search(said.shown) or len(said.sums) > 1:
        return None
    name = _category_name(said)
    if not said.has("budget", "cap") and (not name or said.times or "了" in said.shown or _is_small(said)):
        return None
    return None if _unexplained(said) else _request(said, category_names().get(name))


def budget_again_in(said: Stretch) -> SetBudget | None:
    """不对，1600 and 还是1800吧, right after a budget was set."""
    last = said.scene.last_request
    if not isinstance(last, SetBudget) or last.remove or said.times or said.has("question", "budget", "pays"):
        return None
    figures = [each for each in find_amounts(said.typed) if each.yuan >= _LEAST_BUDGET]
    if len(figures) != 1 or figures[0].rough or figures[0].foreign:
        return None
    start, end = figures[0].span
    around = fold(said.typed[:start] + " " + said.typed[end:])
    if re.search(r"[^\W_]", blanked(around, "too_little", "mistake", "becomes", "budget_words", "filler")):
        return None
    step = 1 if cue("raises").search(around) else -1 if cue("lowers").search(around) else 0
    return last.model_copy(update={"amount": str(figures[0].yuan), "step": step, "monthly": True})


def doubtful_budget_in(said: Stretch) -> Unsure | Remark | None:
    """A budget and a sum among other words are offered or left alone, lest they become an expense or a task."""
    is_an_errand = said.has("errand", "request") and not _SETS.search(said.shown)
    if is_an_errand or not (said.sums and said.has("budget")):
        return None
    is_other_talk = said.has("no_setting", "question", "supposing", "person") or known_word(_unexplained(said))
    request = (
        None if is_other_talk or len(said.sums) > 1 else _request(said, category_names().get(_category_name(said)))
    )
    return Unsure(text=said.typed, readings=[request]) if request else Remark(topic="left_alone", text=said.typed)


def _speaks_of_a_budget(said: Stretch, after_a_budget: bool) -> bool:
    is_capped = said.has("cap") and bool(_MONTHLY.search(said.typed.lower()) or after_a_budget)
    return said.has("budget") or is_capped or (after_a_budget and bool(said.sums))


def _is_small(said: Stretch) -> bool:
    is_in_the_same_message = cue("budget").search(said.masked)
    return not is_in_the_same_message and said.sums[0].yuan < _LEAST_BUDGET


def _category_name(said: Stretch) -> str:
    return max((name for name in category_names() if name in said.shown), key=len, default="")


def _unexplained(said: Stretch) -> str:
    name = _category_name(said)
    shown = said.shown.replace(name, " ") if name else said.shown
    rest = blanked(shown, "why_a_budget", "short_period", "budget", "cap", "drops", "budget_words")
    return re.sub(r"[\W_]", "", rest.replace("生活费", "") if said.has("budget", "cap") else rest)


def _has_gone(day: Mention, said: Stretch) -> bool:
    """Said in October, 11月 is the coming one."""
    age = said.scene.today - day.end
    return age > timedelta(0) and (age < _HALF_A_YEAR or bool(re.search(r"年|\d{4}|year", said.quote(day))))


def _request(said: Stretch, category: str | None) -> SetBudget | None:
    standing = bool(_STANDING.search(said.typed.lower()))
    when = said.quote(said.days[0]) if said.days and not standing else ""
    if not said.sums:
        if said.has("drops"):
            return SetBudget(category=category, remove=True, when=when)
        return SetBudget(category=category, when=when) if _SETS.search(said.shown) and not said.has("past") else None
    amount = said.sums[0]
    if any(_has_gone(day, said) for day in said.days) or re.search("花了|花¤+了", said.shown):
        return None
    return SetBudget(
        category=category,
        amount=None if amount.foreign or amount.rough else str(amount.yuan),
        when=when,
        standing=standing,
        step=1 if said.has("raises") else -1 if said.has("lowers") else 0,
        monthly=not said.has("short_period")
        and all((day.end - day.start).days >= 27 or "月" in said.quote(day) for day in said.days),
    )
