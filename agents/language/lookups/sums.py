"""Clauses that are arithmetic and nothing else: in symbols, in words, or carrying on from the last result."""

import re

from guanjia.agents.language.lookups.clause import LONGEST_SPOKEN, Clause
from guanjia.agents.language.lookups.expressions import read_expression
from guanjia.agents.language.lookups.lexicon import cue, has, without_lead, without_tail
from guanjia.agents.language.lookups.numbers import NUMBER, in_digits
from guanjia.agents.language.lookups.requests import PREVIOUS, Calculate, DateQuestion, Lookup
from guanjia.core.patterns import regex

_ANS = PREVIOUS.upper()
_FUNCTION = "sqrt|cbrt|abs|round|floor|ceil|factorial|ln|lg|log|sum|mean|avg|median|min|max|pi|mod"
_SYMBOLS = regex(rf"(?:[-0-9.+*/×÷−^%!√²³π()\[\], ]|(?<=[0-9])e(?=[-+0-9])|{_FUNCTION})++")
_OPERATION = regex(r"[0-9)π%i] ?(?:[-+*/×÷−^%]|mod)[-+*/ ]*[0-9.(√πa-z]|[0-9)] ?[!²³(]|√|[a-z] ?[0-9]*\(")
_TIMES_SIGN = regex(r"(?<=[0-9)]) ?x ?(?=[0-9(])")
_GROUPED = regex(r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))")
_CODE = regex(r"[0-9]{3,4}([-/.])[0-9]{1,4}\1[0-9]{1,4}|[0-9]{1,2}([-/])[0-9]{1,2}\2[0-9]{4}|(?:.*[-/])?0[0-9].*")
_PAIR = regex(r"([0-9.]{1,5})([-/])([1-9][0-9.]{0,4})")
_BARE_DIVISION = regex(rf"(?<![0-9.])({NUMBER}) ?除(?![以于]) ?({NUMBER})")
_DIVIDES = regex("(?<!去)除(?![以于])")
_REPEATED_PREVIOUS = regex(f"(?:{_ANS}的?)*{_ANS}")
_IMPERATIVE = regex(r"(multiply|divide|add|subtract|take away|square|cube|halve|double|triple|round|split)\b ?(.*)")
_CARRYING_ON = {
    "multiply": "multiply ANS {}",
    "divide": "divide ANS {}",
    "add": "ANS plus {}",
    "subtract": "ANS minus {}",
    "take away": "ANS minus {}",
}
_ONLY_ARITHMETIC = regex(r"[乘除*/×÷]|加上|减去|平方|开根号|开方|multiply|divide|times")
_PLAINLY_A_SUM = regex(f"{NUMBER}(?:乘以?|除以|[*×÷/].+[-+*×÷/]){NUMBER}")
_LIGHT_VERB = regex("(?<=[加减乘除上以去])个(?=[0-9.]+$)")  # 乘个3
_STARTING_NUMBER = regex(rf"(?:take|start with) ({NUMBER}),")
_IN_PERCENT = regex("百分之$|百分比$|%$|percent(?:age)?$|(?:what|as a) (?:percent|%)|^percent")


def read_sum(clause: Clause) -> list[Lookup]:
    body = _body(clause.text)
    asked = has(clause.text, "calculate", "equals")
    if _is_recall(clause):
        return [Calculate(expression=PREVIOUS)]
    stands_out = asked or clause.alone or has(clause.text, "sequence") or _PLAINLY_A_SUM.fullmatch(body)
    if not (stands_out or isinstance(clause.before, Calculate)):
        return []
    if start := _STARTING_NUMBER.fullmatch(clause.text.strip()):
        return [Calculate(expression=start[1])]
    if not asked and _may_be_a_name(body, clause):
        return []
    found = _in_symbols(body) if _starts_afresh(body, clause) else None
    if found is None and len(body) <= LONGEST_SPOKEN:
        found = _in_words(body, clause, asked)
    return [found] if found else []


def carries_on(text: str) -> bool:
    """Whether the text is a step that needs a number from before it: 再乘3."""
    return len(text) <= LONGEST_SPOKEN and _as_next_step(_with_previous(in_digits(_body(text)))) is not None


def is_a_step(text: str) -> bool:
    """Arithmetic beside another clause makes that one arithmetic too: 12乘8，再除以4."""
    body = _body(text)
    return carries_on(text) or (_in_symbols(body) is not None and not _CODE.fullmatch(body))


def is_padding(text: str) -> bool:
    """请使用计算器 or 每人多少, said beside a lookup."""
    return not without_lead(_body(text), "recall", "look")


def _body(text: str) -> str:
    text = without_lead(text, "polite", "sequence", "calculate", "operand_lead")
    return without_tail(text, "particle", "equals", "each_pays", "calculate", "polite", "sequence")


def _is_recall(clause: Clause) -> bool:
    """A bare 结果呢 asks for it only right after a sum."""
    text = without_lead(clause.text, "polite")
    if not (found := cue("recall").fullmatch(without_tail(text, "particle", "equals"))):
        found = cue("recall").fullmatch(without_tail(text, "particle").removesuffix("是多少").removesuffix("多少"))
    is_plain = found is not None and (len(found[0]) > 2 or isinstance(clause.before, Calculate))
    return is_plain and clause.alone


def _starts_afresh(body: str, clause: Clause) -> bool:
    return not (isinstance(clause.before, Calculate) and re.fullmatch(rf"[-+] ?{NUMBER}", body))


def _in_symbols(body: str) -> Calculate | None:
    expression = _TIMES_SIGN.sub("*", body)
    if not _SYMBOLS.fullmatch(expression) or not _OPERATION.search(expression) or expression[0] in "*/×÷^":
        return None
    return Calculate(expression=expression if re.search("[a-z]", expression) else _GROUPED.sub("", expression))


def _may_be_a_name(body: str, clause: Clause) -> bool:
    """2026-02-30, 3-5 and 11/6 are dates, pages or choices, unless a sum was asked for."""
    if _CODE.fullmatch(body):
        return True
    if not (pair := _PAIR.fullmatch(body)):
        return False
    if pair[2] == "-" and _size(pair[1]) < _size(pair[3]):
        return True
    is_about_tasks = clause.before is not None and not isinstance(clause.before, Lookup)
    return is_about_tasks and _size(pair[1]) <= 12 and _size(pair[3]) <= 31


def _size(digits: str) -> int:
    return int(digits.partition(".")[0] or 0)


def _in_words(body: str, clause: Clause, asked: bool) -> Calculate | None:
    words = _with_previous(_LIGHT_VERB.sub("", in_digits(body)))
    if asked or isinstance(clause.before, Calculate):
        words = _without_units(words, asked)
    found = _spoken(words) if _ANS not in words else None
    if found is None and _may_carry_on(words, clause):
        found = _as_next_step(words)
    return found and found.model_copy(update={"in_percent": "*100" in found.expression and _asks_percent(body)})


def _asks_percent(body: str) -> bool:
    return bool(_IN_PERCENT.search(body))


def _with_previous(words: str) -> str:
    return _REPEATED_PREVIOUS.sub(_ANS, cue("previous").sub(_ANS, words))


def _without_units(words: str, asked: bool) -> str:
    """再加两天 is about a task, unless a sum was asked for. The 个 of 3个5 multiplies."""

    def dropped(unit: re.Match[str]) -> str:
        is_meant = not asked and unit[0] in ("天", "个", "小时", "分钟", "页")
        return unit[0] if is_meant or re.match("个[0-9]", words[unit.start() :]) else " "

    return cue("unit").sub(dropped, words)


def _may_carry_on(words: str, clause: Clause) -> bool:
    before = clause.before
    if isinstance(before, Calculate) or (isinstance(before, DateQuestion) and before.counts):
        return True
    names_it = re.search("结果|答案|得数|result|answer", clause.text) is not None
    return names_it or bool(_ONLY_ARITHMETIC.search(words))


def _as_next_step(words: str) -> Calculate | None:
    if _ANS in words:
        return _spoken(words) or _spoken(words.removeprefix("take ")) or _spoken(f"{_ANS} {words}")
    if order := _IMPERATIVE.fullmatch(words):
        return _spoken(_CARRYING_ON.get(order[1], f"{order[1]} ANS {{}}").format(order[2]))
    if root := re.fullmatch("(?:take )?(?:the )?(square root)", words):
        return _spoken(f"{root[1]} of {_ANS}")
    return _spoken(f"{_ANS} {words.removeprefix('取') if words != '取整' else words}")


def _spoken(words: str) -> Calculate | None:
    everyday, textbook = _expression(_DIVIDES.sub("除以", words)), None
    if everyday is None:
        return None
    if pair := _BARE_DIVISION.search(words):
        textbook = _expression(_BARE_DIVISION.sub(r"\1去除\2", words))
    if pair and textbook and 0 < float(pair[1]) < float(pair[2]):
        return Calculate(expression=textbook, or_else=everyday)
    return Calculate(expression=everyday, or_else=textbook or "")


def _expression(words: str) -> str | None:
    term = read_expression(words)
    return None if term is None or term.is_literal else term.text
