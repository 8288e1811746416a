"""Sums told as a small story: a bill to split, marks to average, a price with a discount.

Other words may stand around the numbers, so each kind needs its own cue, a question, and a use for every number.
"""

import re

from guanjia.agents.language.lookups.clause import LONGEST_SPOKEN, Clause, marked
from guanjia.agents.language.lookups.lexicon import cue, has
from guanjia.agents.language.lookups.numbers import NUMBER, in_digits
from guanjia.agents.language.lookups.requests import Calculate, Lookup
from guanjia.agents.language.times import find_times
from guanjia.core.patterns import regex

_NUMBER = regex(NUMBER)
_PEOPLE = regex(
    r"(?:我们|咱们?)([0-9]+)[个人]*|([0-9]+) ?(?:个?人|位|个(?:同学|室友|朋友)|份|people|persons|friends|ways|of us)"
    r"|(?:between|among|by) ([0-9]+)"
)
_ONE_OF = regex(r"(?<![0-9.])1(?![块元毛角分折和跟与加减乘除是的])(?=[一-鿿])")  # 一桌, 一箱: it counts nothing
_COUNTER = "[件本斤杯张瓶支份盒袋个双碗包箱套晚间桌]"
_COUNT = regex(f"(?<![0-9.])([0-9]+) ?{_COUNTER}")
_UNIT = regex(f"{_COUNTER}|[天顿次趟号楼]|公里|小时|分钟|宿舍|寝室")
_PART_OF_IT = regex("优惠|便宜|[减退省抵找]了?[0-9]|券|其中|先[付垫出给]|已经?[付给交]|定金|押金")
_APIECE = regex(f"(?:每|(?<![0-9.])1){_COUNTER}|单价")
_HOW_MANY = regex(r"([0-9]+) ?(?:[门科次个项笔]|tests|scores|marks|numbers|exams|grades)")
_DISCOUNT = regex(rf"({NUMBER})折|({NUMBER}) ?% off")
_EACH_GIVEN = regex("(?:每个?人|人均)[出付交是]?[0-9]|[0-9] (?:[a-z]+ )?per (?:person|head)")
_RATE_ASKED = regex("[每1][件本斤杯张瓶支份盒袋个天月][^0-9,]{0,5}(?:多少|几)|(?:多少|几)个?[天周月]")
_AVERAGE_GIVEN = regex("(?:平均[分数值]?|均分)[是为]?[0-9]|(?:average|mean) (?:is|was) [0-9]")
_MEASURE = "[件本斤杯张瓶支份盒袋个天月]"
_PRICED = regex(rf"(?:每|(?<![0-9.])1)({_MEASURE}).*?[0-9] ?个?\1|[0-9] ?个?({_MEASURE}).*?[每1]\2")
_SO_MANY = regex(rf"[0-9][块元]?, ?[买要点来][0-9]+{_MEASURE}[是要得]?(?:一共)?多少")
_CUT = regex(rf"(?:抽成?|扣[掉税除]?|手续费|佣金)了?({NUMBER})%")
_NAMED = rf"[^0-9,加减乘除]{{0,6}}{NUMBER}[分元块页个]?钱?"
_NAMED_FIGURES = regex(rf"{_NAMED}(?:再?[加减][上去]?{_NAMED})+,? ?(?:等于|是|得|一共|总共)是?(?:多少|几)[分钱啊呀? ]*")
_FIGURE_OR_SIGN = regex(f"{NUMBER}|[加减]")
_WORDS = "[^0-9]*?"
_OVER_DAYS = regex(rf"{_WORDS}({NUMBER})(?![0-9.天]){_WORDS}([0-9]+)天{_WORDS}[每1]天{_WORDS}(?:多少|几)[^0-9]{{0,4}}")
_AT_A_RATE = regex(
    rf"{_WORDS}({NUMBER})(?![0-9.天]){_WORDS}[每1]天{_WORDS}({NUMBER}){_WORDS}(?:多少|几)天[^0-9]{{0,4}}"
)
_PLUS = regex("再?加上?(?!起来|在一起)|外加")
_ANOTHER_MATTER = regex("记(?:一?[下笔]|[个上]?账|录|上)|[学跑读背练看]了?[0-9一两半].{0,3}(?:分钟|小时)")
_ASKS_WHAT_IT_COMES_TO = regex(
    r"(?:一共|总共|合计|加起来|找[回零我]?|该[给付]|[每一]个?人|人均)[是要得该出付摊]{0,2}(?:多少|几块)钱?[啊呀呢哇]?\W*$"
)
_WAGE = regex(r"(?:时薪|每小时)[0-9.]+[^0-9]+(?P<days>(?:1|每)天[^0-9]*[0-9.]+个?小时[^0-9]+[0-9]+天)?")


def read_story(clause: Clause) -> list[Lookup]:
    if len(clause.text) > LONGEST_SPOKEN or not has(clause.text, "how_much") or has(clause.text, "task_talk"):
        return []
    text = in_digits(clause.text)
    if has(text, "sharing") and _PEOPLE.search(text):
        text = _PLUS.sub("和", text)  # all that is shared is added up anyway
    expression = _of_named_figures(clause.text) or (
        _discounted(text)
        or _less_a_cut(text)
        or _left_over(text)
        or (None if has(text, "complication") else _of_plain_numbers(text))
    )
    return [Calculate(expression=expression)] if expression and not _is_dated(clause) else []


def is_an_unread_story(clause: Clause) -> bool:
    """It ends by asking what its figures come to, so none of them is a record or a task."""
    if len(clause.text) > LONGEST_SPOKEN or not _ASKS_WHAT_IT_COMES_TO.search(clause.text):
        return False
    return holds_a_figure(clause) and len(_amounts(in_digits(clause.text))) > 1


def holds_a_figure(clause: Clause) -> bool:
    """Beside a story, it may be one that the sum needs, unless the clause is plainly about something else."""
    text = marked(clause.text, [(found.span, " ") for found in find_times(clause.text, clause.now)])
    is_apart = has(text, "task_talk") or _ANOTHER_MATTER.search(text) or _is_dated(clause)
    return not is_apart and bool(_amounts(in_digits(text)))


def _is_dated(clause: Clause) -> bool:
    """A day ahead makes it a thing to do, and the digits of a date are no amounts."""
    return any(
        found.start > clause.now.date() or re.search("[0-9]", in_digits(clause.text[slice(*found.span)]))
        for found in find_times(clause.text, clause.now)
    )


def _of_named_figures(text: str) -> str | None:
    """平时85分加卷面62分等于多少."""
    if not _NAMED_FIGURES.fullmatch(text):
        return None
    return "".join(_FIGURE_OR_SIGN.findall(text)).replace("加", "+").replace("减", "-")


def _per_day(text: str) -> str | None:
    """So much over so many days, or at so much a day."""
    text = re.sub("(?<![0-9.])1[本套]", " ", text)
    found = _OVER_DAYS.fullmatch(text) or _AT_A_RATE.fullmatch(text)
    return f"{found[1]}/{found[2]}" if found else None


def _of_plain_numbers(text: str) -> str | None:
    if _EACH_GIVEN.search(text):
        return _multiplied(cue("each_pays").sub(" ", text)) if _PEOPLE.search(text) else None
    if has(text, "sharing") and _PEOPLE.search(text):
        return _shared(text)
    if _RATE_ASKED.search(text) or _AVERAGE_GIVEN.search(text):
        return _per_day(text)
    if has(text, "average"):
        return _gathered("mean", text)
    if chained := _chained(text):
        return chained
    if _asks_for_the_total(text) and (bill := _itemised(text)):
        return bill
    if _PRICED.search(text) or _SO_MANY.search(text) or (has(text, "unit_price") and _asks_for_the_total(text)):
        return _multiplied(text)
    return _gathered("sum", text) if _asks_for_the_total(text) else None


def _asks_for_the_total(text: str) -> bool:
    """In 一共300页，看了100页 it is given."""
    total = cue("total").search(text)
    return total is not None and not _NUMBER.search(text, total.end())


def _amounts(text: str) -> list[str]:
    return _NUMBER.findall(_ONE_OF.sub(" ", text))


def _are_alike(text: str) -> bool:
    """Only figures of one kind add up, which those of 租车3天600 are not."""
    text = _ONE_OF.sub(" ", text)
    units = (_UNIT.match(text, figure.end()) for figure in _NUMBER.finditer(text))
    return len({unit[0] if unit else "" for unit in units}) < 2


def _shared(text: str) -> str | None:
    text = cue("each_pays").sub(" ", text)
    people = ["".join(groups) for groups in _PEOPLE.findall(text)]
    amounts = _amounts(_PEOPLE.sub(" ", text))
    if len(amounts) > 1 and (_PART_OF_IT.search(text) or not _are_alike(_PEOPLE.sub(" ", text))):
        return None
    if len(people) != 1 or not amounts or re.search("(?:一共|总共)(?:要|是)?多少", text):
        return None
    return f"{amounts[0]}/{people[0]}" if len(amounts) == 1 else f"({'+'.join(amounts)})/{people[0]}"


def _discounted(text: str) -> str | None:
    discounts, rest = _DISCOUNT.findall(text), _DISCOUNT.sub(" ", text)
    amounts = _amounts(rest)
    if len(discounts) != 1 or len(amounts) != 1 or has(rest, "complication"):
        return None
    if re.search("原价.?多少|original", rest):
        return None
    paid = discounts[0][0] or f"(1-{discounts[0][1]}%)"
    return f"{amounts[0]}*(1-{paid})" if re.search("省|便宜|优惠|save", rest) else f"{amounts[0]}*{paid}"


def _less_a_cut(text: str) -> str | None:
    """What is left of 800 when a platform takes 10%."""
    cut = _CUT.search(text)
    amounts = _amounts(_CUT.sub(" ", re.sub("1单", " ", text)))
    return (
        f"{amounts[0]}*(1-{cut[1]}%)" if cut and len(amounts) == 1 and re.search("到手|剩|实[得拿际]", text) else None
    )


def _left_over(text: str) -> str | None:
    """So much at first, and then what went."""
    spending = cue("spent").search(text)
    if (
        spending is None
        or not has(text, "remaining")
        or has(text, "unit_price", "sharing")
        or re.search("[%折]|分之|一半", text)
    ):
        return None
    had, went = _amounts(text[: spending.start()]), _NUMBER.findall(text[spending.end() :])
    is_plain = len(went) == len(cue("spent").findall(text))
    return "-".join(had + went) if len(had) == 1 and is_plain else None


def _chained(text: str) -> str | None:
    """时薪20，一天4小时，干5天: a wage by the hour, the hours of a day, and the days."""
    found = _WAGE.search(text)
    amounts = _amounts(text)
    return "*".join(amounts) if found and len(amounts) == 2 + bool(found["days"]) else None


def _multiplied(text: str) -> str | None:
    amounts = _amounts(text)
    return "*".join(amounts) if len(amounts) == 2 else None


def _itemised(text: str) -> str | None:
    """笔3块一支买4支，本子6块一本买2本，胶带5块: each clause is a price, or a price apiece and a count."""
    items = [clause for clause in re.split("[,;。、]", text) if _amounts(clause)]
    terms = []
    for item in items:
        amounts, counts = _amounts(item), [count for count in _COUNT.findall(item) if count != "1"]
        if (len(amounts), len(counts)) != ((2, 1) if _APIECE.search(item) and counts else (1, 0)):
            return None
        terms.append("*".join(amounts))
    return "+".join(terms) if len(terms) > 1 and any("*" in term for term in terms) else None


def _gathered(function: str, text: str) -> str | None:
    """三门课 must agree with the number of marks."""
    if not _are_alike(_HOW_MANY.sub(" ", text)):
        return None
    counts, amounts = _HOW_MANY.findall(text), _amounts(_HOW_MANY.sub(" ", text))
    is_rate = re.search("[0-9] ?个?[天周月年]|每|days|weeks|months", text) is not None
    if is_rate or len(amounts) < 2 or any(count != str(len(amounts)) for count in counts):
        return None
    return f"{function}({','.join(amounts)})"
