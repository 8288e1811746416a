"""Deciding whether a message asks for a plan. One rule must say yes, and no block may say no."""

import re
from dataclasses import dataclass

from guanjia.agents.language.plans.clauses import OPAQUE, Clause
from guanjia.agents.language.plans.lexicon import BLANK, blank_all, cue, has, opening
from guanjia.agents.language.plans.requests import MakePlan
from guanjia.core.patterns import regex
from guanjia.core.text import fold

_VERB_USE = regex(" to ")  # "I plan to"
_ARTICLE = regex(r"\ban? (?:(?!i |and |we )\S+ ){0,4}$")  # "a calculus plan to finish…"
_SPEAKER_PLANS = regex("(?:(?<![帮给])我们?|本来|原本?|按|i )$")
_FINISHED = regex("[做写][完好]")
_AUXILIARIES = regex("^(?:[要用想必再需]|打算| you| to| i)* ?")
_STUDIED_SO = regex(f"{BLANK}[看做读写练听]")  # 分五天看
_TO_LOOK_AT = regex(f"(?<![这那])一?[个份]{BLANK}.{{0,24}}(?:计划|plan)(?:给我)?看(?:看|一?下)")
_JUST_MIGHT = regex("[就才]能|估计")  # 要是不用训练，一周就能刷完
_WITHIN = regex("(?:[天日周月]|星期|礼拜)[之以]?内|within")
_TODAY = regex("今天|今晚|现在|today")


@dataclass(frozen=True)
class Candidate:
    """One clause, weighed with what the whole message supplies."""

    clause: Clause
    request: MakePlan
    message: str  # folded, less its wishes and outline

    @property
    def words(self) -> str:
        return blank_all(self.clause.rest, cue("term"), OPAQUE)

    @property
    def has_length(self) -> bool:
        wishes = self.request.wishes
        return bool(wishes.days is not None or wishes.calendar_days or wishes.daily_quantity)

    @property
    def has_terms(self) -> bool:
        wishes = self.request.wishes
        has_end = wishes.deadline or wishes.exam or wishes.days_before_exam
        return self.has_length or bool(has_end or wishes.daily_minutes or wishes.weekday_minutes)

    @property
    def has_material(self) -> bool:
        return bool(self.request.outline or self.request.quantity)

    @property
    def has_content(self) -> bool:
        return self.has_material or bool(self.request.goal)

    @property
    def about_study(self) -> bool:
        wishes = self.request.wishes
        is_for_an_exam = bool(wishes.days_before_exam) or has(fold(wishes.deadline or ""), "exam")
        return self.has_material or is_for_an_exam or has(self.message, "study", "exam")


def asks_for_plan(candidate: Candidate) -> bool:
    if _spreads_a_list(candidate):
        return True
    rules = (
        *(_orders_a_plan, _orders_a_length, _asks_to_arrange, _names_a_plan),
        *(_states_a_goal, _gives_only_terms, _gives_a_stretch, _paces_a_quantity),
    )
    blocks = (_is_a_task, _is_refused, _is_a_question, _is_about_an_old_plan, _is_not_study, _is_only_told)
    return any(rule(candidate) for rule in rules) and not any(block(candidate) for block in blocks)


def _spreads_a_list(c: Candidate) -> bool:
    """An outline with a length or a rhythm needs no verb, and the remarks around it block nothing."""
    wishes = c.request.wishes
    begins = c.clause.wishes.start and has(c.clause.text, "start_after", "start_before")
    is_paced = wishes.spreads or has(c.clause.text, "days_like")
    is_spread = is_paced or wishes.exam or begins or (wishes.start and has(c.message, "study", "finish"))
    is_put_off = has(c.message, "task_command", "no_plan_wanted", "daydream", "feasible")
    return bool(c.request.outline and is_spread) and not is_put_off


def _gives_only_terms(c: Candidate) -> bool:
    """考研政治 15天 明天开始."""
    wishes = c.request.wishes
    is_long = (wishes.days or wishes.calendar_days or 0) > 1
    is_timed = wishes.start or wishes.daily_minutes or wishes.weekdays_off or wishes.every_other_day
    has_study = _counts_study(c) or has(fold(c.request.goal), "subject")
    return bool(c.clause.wishes and is_long and (is_timed or wishes.workdays_only) and has_study)


def _counts_study(c: Candidate) -> bool:
    amount = c.request.quantity
    is_studied = has(c.message, "study") or _STUDIED_SO.search(c.message)
    return bool(amount and (is_studied or amount.unit in ("页", "章") or "词" in amount.noun))


def _gives_a_stretch(c: Candidate) -> bool:
    """计组，明天开始，月底前学完: a whole subject or a quantity, with a first day too, unlike a task."""
    wishes = c.request.wishes
    is_a_subject = cue("known_subject").fullmatch(fold(c.request.goal)) and has(c.message, "plan", "study", "finish")
    return bool(c.clause.wishes and wishes.start and wishes.deadline and (is_a_subject or _counts_study(c)))


def _orders_a_length(c: Candidate) -> bool:
    """计网给我来个五天的, with the noun left out."""
    return has(c.clause.text, "so_many_days") and has(fold(c.request.goal), "subject")


def _paces_a_quantity(c: Candidate) -> bool:
    """一共40节网课，每天看8节."""
    whole, daily = c.request.quantity, c.clause.wishes.daily_quantity
    return bool(whole and daily and daily.counts_like(whole) and whole.count > daily.count)


def _plan_noun(c: Candidate) -> re.Match[str] | None:
    nouns = [noun for noun in cue("plan").finditer(c.words) if _is_a_noun(c.words, noun)]
    return nouns[-1] if nouns and not _SPEAKER_PLANS.search(c.words[: nouns[-1].start()]) else None


def _is_a_noun(words: str, plan: re.Match[str]) -> bool:
    return not _VERB_USE.match(words, plan.end()) or bool(_ARTICLE.search(words, 0, plan.start()))


def _orders_a_plan(c: Candidate) -> bool:
    """做个…计划, …计划来一份, "make a … plan"."""
    noun = _plan_noun(c)
    if not noun or (noun[0] == "安排" and not has(c.words[: noun.start()], "study", "make_short")):
        return False  # a bare 安排 is the verb
    ordered = has(c.words[: noun.start()], "make") or cue("make_short").search(c.clause.text, 0, noun.start())
    bare = not c.request.goal and not c.clause.dated and noun[0] not in ("安排", "方案", "日程", "schedule")
    return bool(ordered or opening(c.words[noun.end() :], "make_after")) and (
        c.about_study or c.has_terms or bare or (noun[0] in ("计划", "plan") and not c.clause.dated)
    )


def _asks_to_arrange(c: Candidate) -> bool:
    """帮我排排, 拆成三天, "spread it over a week": with something to study, and no single day to do it on."""
    verb = cue("arrange").search(c.words.replace(BLANK, "0"))
    if not verb or _VERB_USE.match(c.words, verb.end()):
        return False
    if not c.has_content:
        return bool(c.request.wishes.days) and has(c.message, "finish_study") and not has(c.words, "plan")
    if c.has_length or c.request.outline:
        return True
    is_asked = has(c.words, "ask") or verb.start() == 0 or c.has_terms
    return is_asked and c.about_study and (not c.clause.dated or bool(c.request.wishes.deadline))


def _names_a_plan(c: Candidate) -> bool:
    """高数十天复习计划, with no verb at all."""
    has_time = bool(c.request.wishes.daily_minutes or c.request.wishes.weekday_minutes)
    is_full = c.has_length or (c.has_material and c.has_terms) or (has_time and has(c.words, "surely_study"))
    return bool(_plan_noun(c)) and c.has_content and is_full


def _states_a_goal(c: Candidate) -> bool:
    """想用七天复习计网, 五天背完500个单词. A mere 三天内看完 is a task's deadline."""
    wishes = c.request.wishes
    if not c.has_content or not (c.clause.wishes or c.has_material) or not has(c.words, "study", "finish"):
        return False
    days_off = wishes.weekdays_off or wishes.away or wishes.every_other_day or wishes.workdays_only
    paced = wishes.daily_minutes or wishes.weekday_minutes or days_off
    if wishes.daily_quantity:
        return c.has_material
    if (wishes.days or wishes.calendar_days or 0) < 2 or not c.about_study:
        return bool(c.about_study and (wishes.deadline or wishes.days_before_exam) and paced)
    if _WITHIN.search(c.clause.text) and not (paced or wishes.start):
        return has(c.words, "ask") or (has(c.words, "want") and not re.search("我要|我得|have to|need", c.words))
    return bool(paced or wishes.start) or has(c.clause.text, "want", "finish", "ask") or c.clause.text.isascii()


def _first_verb(c: Candidate) -> int:
    verb = cue("make", "make_short", "arrange", "plan", "study").search(c.words)
    return verb.start() if verb else len(c.words)


def _is_a_task(c: Candidate) -> bool:
    """提醒我做计划, or making the plan is itself what is due: 周五前写学习计划."""
    if has(c.message[: c.clause.span[1]], "task_command") and not (
        has(c.words, "ask") and not has(c.words, "task_command")
    ):
        return not (c.clause.offset and c.has_length and not has(c.words, "task_command"))
    noun = _plan_noun(c)
    if not noun or has(c.words, "ask") or _gives_a_stretch(c):
        return False
    if _FINISHED.search(c.words) and not c.has_terms:
        return True
    return any(_is_due_date(c, start, end, noun.start()) for start, end in c.clause.dated)


def _is_due_date(c: Candidate, start: int, end: int, noun: int) -> bool:
    if start > noun:
        is_its_aim = c.clause.text.isascii() and has(c.clause.text[noun:], "finish")
        return not (is_its_aim or c.has_length or c.has_material or has(c.words[noun:], "study", "finish"))
    if _TODAY.fullmatch(c.clause.text, start, end) and c.has_length:
        return False
    return not cue("make", "make_short").search(c.clause.text, 0, start) and not has(c.words[end:noun], "finish_study")


def _is_refused(c: Candidate) -> bool:
    """别给我排计划, 计划不用做了. In 高数不会做个计划吧 the negator belongs to a remark."""
    words = blank_all(c.words, cue("polite_question", "or_else"))
    for negator in cue("negator").finditer(words):
        following = _AUXILIARIES.sub("", words[negator.end() :])
        if any(opening(following, kind) for kind in ("make", "make_short", "arrange", "plan", "ask", "want", "study")):
            return True
        if not following.strip("了啦吧的") or following.startswith(BLANK):
            return True
    return False


def _is_a_question(c: Candidate) -> bool:
    """Advice and facts are asked for; but 300页十天怎么安排 wants the plan itself."""
    if has(c.words, "advice"):
        return has(c.words, "question") or not (c.has_terms and c.has_content and has(c.words, "arrange"))
    if has(c.words, "question"):
        return not (c.has_material and c.has_terms and has(c.words, "ask") and has(c.words, "arrange"))
    asked_politely = has(c.words, "ask") or (has(c.words, "polite") and has(c.words, "make", "make_short", "arrange"))
    return has(c.message[c.clause.offset :], "feasible") or (has(c.words, "yes_no") and not asked_politely)


def _is_about_an_old_plan(c: Candidate) -> bool:
    if (c.request.outline and c.has_terms) or (c.has_length and _TO_LOOK_AT.search(c.words)):
        return False
    old = has(c.words, "existing") or (has(c.words, "again") and not c.has_content and bool(c.request.wishes))
    return old or (has(c.clause.text, "changes") and not has(c.words, "make_short", "arrange_verb"))


def _is_not_study(c: Candidate) -> bool:
    is_study = has(c.message, "surely_study") or has(c.clause.text, "known_subject")
    topic = c.words + " " + c.request.goal.lower()
    return has(topic, "other_topic") and not (c.request.outline or is_study)


def _is_only_told(c: Candidate) -> bool:
    """What happened, what might, or what someone else does."""
    if has(c.words, "ask") and not has(c.words, "past"):
        return False
    is_a_guess = has(c.message[: c.clause.offset], "daydream") and _JUST_MIGHT.search(c.words)
    return bool(is_a_guess) or has(c.words, "past", "daydream") or has(c.words[: _first_verb(c)], "someone_else")
