"""Days away, said while no plan is under way. They are remembered for the plans to come."""

from guanjia.agents.language.campus.requests import Remember
from guanjia.agents.language.plans import read_wishes
from guanjia.agents.language.plans.clauses import split_clauses
from guanjia.agents.language.progress.gist import is_meant
from guanjia.agents.language.progress.lexicon import Sheet, has
from guanjia.agents.language.progress.naming import sheet_of
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.times import find_times
from guanjia.core.preferences import Preference
from guanjia.core.text import fold


def read_absences(text: str, scene: Scene) -> list[Remember]:
    """下周三请假 and 14号到16号不在学校，学不了, but not 明天找辅导员请假, which is something to do."""
    folded = fold(text)
    if not has(folded, "leave", "cannot_study") or has(folded, "weekly", "plan") or not is_meant(folded):
        return []
    wishes = read_wishes(text, scene.now)[0]
    sheets = [sheet_of(clause, scene) for clause in split_clauses(text)]
    is_plain = all(not _left(sheet.copy()) for sheet in sheets)
    if not (is_plain or (wishes.away and has(folded, "cannot_study") and not has(folded, "to_do"))):
        return []
    days = [each for each in find_times(text, scene.now) if each.form != "none"]
    if any(day.time or day.end <= scene.today for day in days) or any(_counts_days(sheet) for sheet in sheets):
        return []
    return [Remember(preferences=[Preference(kind="absence")], when=text[slice(*day.span)]) for day in days]


def _left(sheet: Sheet) -> str:
    sheet.take_times()
    sheet.take("leave", "cannot_study", "reason")
    return sheet.left("absent_filler")


def _counts_days(sheet: Sheet) -> bool:
    sheet = sheet.copy()
    sheet.take_times()
    return any(length.days > 1 for length in sheet.take_lengths())
