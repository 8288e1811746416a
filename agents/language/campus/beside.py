"""What the rest of a message does to a statement: excuses it, or makes it one plan's constraint."""

import re
from dataclasses import dataclass

from guanjia.agents.language.campus.lexicon import core_of, has, words
from guanjia.agents.language.campus.requests import READS, AddClass, EditExam, Remember, Requests
from guanjia.agents.language.plans.background import gives_a_reason, is_chatter
from guanjia.agents.language.scene import Scene
from guanjia.core.patterns import regex
from guanjia.core.preferences import ROUTINE_KINDS
from guanjia.core.text import fold

_LONGEST_EXCUSE = 30
_DAILY_CHORE = regex("我?(?:白天|早上|[上中下]午|晚上)我?[还都也]?[要得]")
_ROOM_TO_STUDY = regex(
    "[^,; ]{0,10}(?:有空|有时间|没课|没事|[闲忙]|(?:时间|课)(?:比较|很|挺)?[多少])[, ]*我?(?:就|也|可以|能|只能|想)*"
    "(?:给我)?[多少](?:学|排|安排|复习)一?[点些会]儿?[吧了哈。.!~ ]*"
)
_ACKNOWLEDGES = regex(
    "(?:记[住下着好得]?点?|keep(?:that|it)mind|别忘了?|知道了?|[好吗]|你|了|不对|说?错了|在哪[里儿]?上?|remember(?:that|it)?|no|sorry)*"
)


@dataclass
class Found:
    requests: list[Requests]
    clauses: int = 1
    is_firm: bool = True  # otherwise it may be only the reason for something else in the message


def clauses_taken(found: dict[int, Found]) -> set[int]:
    return {index + offset for index, each in found.items() for offset in range(each.clauses)}


def still_standing(
    found: dict[int, Found], clauses: list[str], scene: Scene, *, asks_for_plan: bool
) -> dict[int, Found]:
    """Beside a request for a plan, a constraint is that plan's, unless it is said to be for good."""
    taken = clauses_taken(found)
    others = [fold(clause) for index, clause in enumerate(clauses) if index not in taken]
    others = [other for other in others if not (_acknowledges(other) or is_an_excuse(other))]
    if not others or (not asks_for_plan and all(_asks_nothing(other, scene) for other in others)):
        return found | {index: Found([]) for index in range(len(clauses)) if index not in taken}
    rest = " ".join(others)
    return {
        index: each for index, each in found.items() if _holds_beside(each, fold(clauses[index]), rest, asks_for_plan)
    }


def reasons_for(found: dict[int, Found], clauses: list[str], scene: Scene) -> dict[int, Found]:
    """Beside 以后周六不排, 我周六要当家教 is no task. Nor is 晚上还得看店 beside a daily limit."""
    told = [request for each in found.values() for request in each.requests if isinstance(request, Remember)]
    habits = [each for request in told for each in request.preferences if each.kind in ROUTINE_KINDS]
    off = [each.weekday for each in habits if each.kind == "day_off" and each.weekday is not None]
    others = sorted(set(range(len(clauses))) - clauses_taken(found)) if habits else []
    return {
        index: Found([])
        for index in others
        if gives_a_reason(clauses[index], scene.now, weekdays=off) or _is_a_daily_chore(fold(clauses[index]))
    }


def only_tells_of_room(folded: str) -> bool:
    """周日没课，能多学点 names nothing to do, and no length to go by."""
    return bool(_ROOM_TO_STUDY.fullmatch(folded.strip())) and not has(folded, "task_command")


def _is_a_daily_chore(clause: str) -> bool:
    return bool(_DAILY_CHORE.match(clause.strip())) and not has(clause, "task_command", "one_off", "money")


def _asks_nothing(clause: str, scene: Scene) -> bool:
    """Chatter, or news of someone else."""
    is_of_another = words("someone").match(clause.strip()) and not has(clause, "task_command", "question")
    return (is_chatter(clause, scene.now) or bool(is_of_another and clause.endswith("了"))) and not scene.fit(clause)


def _acknowledges(clause: str) -> bool:
    return bool(_ACKNOWLEDGES.fullmatch(core_of(clause))) or has(clause.strip(), "keep_it")


def is_an_excuse(clause: str) -> bool:
    """我精力有限 explains a limit, 那天满课 a day off, and 以后排计划注意 says what it is for. None is a task."""
    if len(clause) > _LONGEST_EXCUSE or has(clause, "task_command", "question"):
        return False
    clause = words("remember").sub("", clause)
    return has(clause, "planning") or (has(clause, "excuse", "comment") and not has(clause, "plan"))


def _holds_beside(found: Found, clause: str, rest: str, asks_for_plan: bool) -> bool:
    request = found.requests[0]
    if request.kind in READS:
        return True
    if isinstance(request, AddClass) and re.search("提醒|remind", rest):
        return False
    if isinstance(request, Remember) and request.preferences[0].kind in ROUTINE_KINDS:
        is_for_a_plan = (
            asks_for_plan
            or has(rest, "plan")
            or re.search(r"[\d一两三四五六七八九十]+ ?(?:天|days)|加[上入进]|排(?![班练队了])", rest)
        )
        is_for_good = has(clause, "standing", "remember", "planning") or bool(
            re.search("^我[每一]天(?:最多|顶多)|上限", clause)
        )
        is_firm = found.is_firm or (request.preferences[0].kind == "commitment" and not has(rest, "rearranging"))
        return is_firm and (is_for_good or not is_for_a_plan) and not re.search("提醒|remind", rest)
    return not (isinstance(request, EditExam) and has(rest, "task_command"))
