"""The gist of a message that the exact rules can't explain word for word.

People wrap a plain request in reasons and feelings. What is read here is only ever answered or proposed, so unknown
words are passed over, and only a phrase that is plainly another request is left for other finders.
"""

import re
from dataclasses import replace

from guanjia.agents.language.matching import Fit
from guanjia.agents.language.plans import lexicon as plan_words
from guanjia.agents.language.plans.clauses import Clause, split_clauses
from guanjia.agents.language.progress.gist_changes import read_repair
from guanjia.agents.language.progress.lexicon import Sheet, cue, has
from guanjia.agents.language.progress.naming import sheet_of
from guanjia.agents.language.progress.questions import tasks_in
from guanjia.agents.language.progress.requests import ExportPlan, Outlook, PlanStatus, ReviewPlan
from guanjia.agents.language.requests import Request
from guanjia.agents.language.scene import Scene
from guanjia.core.patterns import regex
from guanjia.core.text import fold

_PHRASE = regex(r"(?:[^ ]|(?<=[!-~]) +(?=[!-~])|(?<=[^0-9] ) | (?=[0-9]+ )|(?<= [0-9]) |(?<= [0-9]{2}) )+")
_CUES = (
    *(
        "plan",
        "feasible",
        "can_make_it",
        "mind_map",
        "map_alone",
        "reviewing_later",
        "going_over",
        "lagging",
        "how_far",
    ),
    *("missed", "slipped", "no_study", "on_leave", "exam", "come_to", "went_through", "pack", "its_work", "sooner"),
    *("replan_alone", "make_way", "pause", "halt", "resume", "back_to_it", "be_done", "bare_move"),
)


def find_gist(text: str, scene: Scene) -> list[Request | str] | None:
    if not has(fold(text), *_CUES) and not any(sheet_of(each, scene).plan_ids for each in split_clauses(text)):
        return None
    sheets = [sheet_of(phrase, scene) for phrase in _phrases(text)]
    is_apart = [is_other_business(sheet, scene) and not _takes_the_day(sheet, sheets) for sheet in sheets]
    ours = [sheet for sheet, apart in zip(sheets, is_apart, strict=True) if not apart]
    words = ",".join(sheet.text for sheet in ours) + "?" * ("?" in fold(text))
    rules = (_outlook, _mind_map, _reviews, _status, _repair)
    if not (request := next(filter(None, (rule(ours, words, scene) for rule in rules)), None)):
        return None
    first = is_apart.index(False)
    before, after = sheets[:first], [sheet for sheet in sheets[first:] if sheet not in ours]
    return [each for each in (_typed(before), request, _typed(after)) if each]


def _typed(sheets: list[Sheet]) -> str:
    return "，".join(sheet.typed for sheet in sheets)


def _phrases(text: str) -> list[Clause]:
    """In Chinese a space is a pause too."""
    return [
        replace(clause, offset=clause.offset + m.start(), typed=clause.typed[slice(*m.span())], text=m[0], rest=m[0])
        for clause in split_clauses(text)
        for m in _PHRASE.finditer(clause.text)
    ]


def is_other_business(sheet: Sheet, scene: Scene) -> bool:
    """A command about tasks, a record, an errand with a day, or news of a stored task."""
    if plan_words.has(sheet.text, "task_command", "money") or sheet.has("other_request"):
        return not sheet.has("feasible", "can_make_it")
    if sheet.has("exam") and sheet.has("changed"):
        return False
    if sheet.has("plan", "feasible", "can_make_it", "no_study", "missed", "slipped", "reviewing_later"):
        return False
    if sheet.has("to_do") and sheet.copy().take_times():
        return True
    if any(length.minutes for length in sheet.copy().take_lengths()) and sheet.has("spent") and not sheet.has("daily"):
        return True
    return sheet.has("task_news") and not sheet.has("its_work") and _names_a_task(sheet, scene)


def _takes_the_day(sheet: Sheet, sheets: list[Sheet]) -> bool:
    """In 周五要交材料，没空学 the errand is the reason, and names the day."""
    if not sheet.has("to_do") or any(plan_words.has(each.text, "task_command", "money", "besides") for each in sheets):
        return False
    others = [each for each in sheets if each is not sheet]
    is_off = any(each.has("no_study", "on_leave") or (each.has("plan") and each.has("tweak")) for each in others)
    days = {day.start for day in sheet.copy().take_times()}
    if not (is_off and days) or any(each.has("missed", "slipped") and not each.has("no_study") for each in others):
        return False
    return all(day.start in days for each in others for day in each.copy().take_times())


def _names_a_task(sheet: Sheet, scene: Scene) -> bool:
    undated = replace(sheet, text=fold(sheet.typed), rest=fold(sheet.typed))
    undated.take_times()
    pieces = cue("task_news", "filler", "exam").sub(" ", undated.spaced).split()
    is_named = not sheet.plan_ids and any(len(piece) > 1 and scene.fit(piece) >= Fit.FULL for piece in pieces)
    is_quoted = any(fold(task.title) in fold(sheet.typed) for task in scene.tasks)
    return is_quoted or is_named


def is_meant(words: str) -> bool:
    """Not supposed, wished, denied, asked about, or someone else's."""
    if has(words, "unreal", "denied"):
        return False
    if has(cue("polite", "what_now").sub("", words), "asking"):
        return False
    person = cue("other_person").search(words)
    return not person or has(words[person.end() :], "mine")


def _plan_ids(sheets: list[Sheet]) -> list[int]:
    return list(dict.fromkeys(plan_id for sheet in sheets for plan_id in sheet.plan_ids))


def _outlook(sheets: list[Sheet], words: str, scene: Scene) -> Outlook | None:
    asking = [sheet for sheet in sheets if has(sheet.text + "?" * ("?" in words), "feasible", "can_make_it")]
    asking = asking or sheets * has(words, "can_make_it")  # it runs over a pause
    if not asking or has(words, "other_person", "replan_alone") or any(sheet.has("everyday") for sheet in asking):
        return None
    outlook = Outlook(plan_ids=_plan_ids(sheets), task_ids=tasks_in(sheets, scene))
    for sheet in (sheet.copy() for sheet in sheets):
        if sheet.take("daily"):
            outlook.daily_minutes = next((each.minutes for each in sheet.take_lengths() if each.minutes), None)
        elif sheet in asking:
            outlook.by = sheet.phrase([each for each in sheet.take_times() if each.deadline][:1]) or None
            if any(not length.minutes for length in sheet.take_lengths()) and not outlook.task_ids:
                return None  # 三天学完线代来得及吗 is about a plan that does not exist
    if outlook.task_ids and not has(words, "plan"):
        outlook.plan_ids = []  # 线代作业 is a task
    return outlook


def _mind_map(sheets: list[Sheet], words: str, scene: Scene) -> ExportPlan | None:
    if not (scene.plans and has(words, "mind_map", "map_alone")) or has(words, "unreal", "denied", "about_maps"):
        return None
    is_to_do = any(sheet.has("mind_map") and sheet.copy().take_times() for sheet in sheets)
    if is_to_do or not has(words, "plan", "export_verb", "wanting_it"):
        return None
    format_ = "mermaid" if "mermaid" in words else "markdown"
    return ExportPlan(
        plan_ids=_plan_ids(sheets), every=has(words, "every"), recent=has(words, "recent"), format=format_
    )


def _reviews(sheets: list[Sheet], words: str, scene: Scene) -> ReviewPlan | None:
    is_of_reviews = has(words, "reviewing_later") or (has(words, "studied") and has(words, "going_over"))
    if not (scene.plans and is_of_reviews and has(words, "review_asked", "wanting_it") and is_meant(words)):
        return None
    if not has(words, "reviewing_later") and any(sheet.copy().take_times() for sheet in sheets):
        return None  # 明天复习学过的单词 is something to do
    return ReviewPlan(plan_ids=_plan_ids(sheets), every=has(words, "every"), recent=has(words, "recent"))


def _status(sheets: list[Sheet], words: str, scene: Scene) -> PlanStatus | None:
    if not scene.plans or has(words, "other_person", "unreal", "replan", "replan_alone") or tasks_in(sheets, scene):
        return None
    is_of_a_plan = has(words, "plan") or bool(_plan_ids(sheets))
    is_asked = has(words, "lagging") and has(words, "asking", "looking") and not has(words, "spending")
    is_of_a_plan = is_of_a_plan or bool(re.search("没[学背]|学完", words))
    if not (is_asked or (is_of_a_plan and has(words, "how_far"))) or has(words, "what_now", "pause", "drop"):
        return None
    return PlanStatus(plan_ids=_plan_ids(sheets))


def _moves_one_topic(sheets: list[Sheet], words: str, scene: Scene) -> bool:
    """向量组今天不想学 挪到周六."""
    text = "".join(fold(sheet.typed) for sheet in sheets)
    is_named = any(task.plan_id and fold(task.title) in text for task in scene.tasks)
    return is_named and has(words, "moved") and not has(words, "plan", "exam", "its_work")


def _days_kept(sheets: list[Sheet]) -> list[Sheet]:
    """Beside 周三学不了, 周四照常 takes nothing back. 周三照常 would."""
    if not any(sheet.has("no_study", "on_leave") for sheet in sheets):
        return []
    others = [day for sheet in sheets if not sheet.has("as_usual") for day in sheet.copy().take_times()]
    kept = []
    for sheet in (sheet for sheet in sheets if others and sheet.has("as_usual")):
        rest = sheet.copy()
        days = rest.take_times()
        overlaps = any(day.start <= other.end and other.start <= day.end for day in days for other in others)
        kept += [sheet] if days and not overlaps and not rest.left("as_usual") else []
    return kept


def _repair(sheets: list[Sheet], words: str, scene: Scene) -> Request | None:
    ids = _plan_ids(sheets)
    if not any(plan.open and (not ids or plan.id in ids) for plan in scene.plans):
        return None
    for sheet in _days_kept(sheets):
        sheets, words = [each for each in sheets if each is not sheet], words.replace(sheet.text, "", 1)
    if (
        not is_meant(words)
        or has(words, "other_plan")
        or (has(words, "new_plan") and not has(words, "recent", "slipped"))
    ):
        return None
    is_of_study = has(words, "missed", "slipped", "no_study", "on_leave", "exam")
    if _moves_one_topic(sheets, words, scene):
        return None
    if not is_of_study and ((tasks_in(sheets, scene) and not has(words, "plan_itself")) or has(words, "homework")):
        return None
    return read_repair(sheets, words, ids, scene)
