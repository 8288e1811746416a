"""A message's clauses, sorted into questions, changes, wishes and reasons."""

from dataclasses import dataclass, field

from guanjia.agents.language.plans import PlanWishes, read_wishes
from guanjia.agents.language.plans.clauses import Clause, split_clauses
from guanjia.agents.language.progress.changes import Said, read_change
from guanjia.agents.language.progress.lexicon import Sheet, has
from guanjia.agents.language.progress.naming import sheet_of
from guanjia.agents.language.progress.questions import Question, read_question
from guanjia.agents.language.progress.requests import Change
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.times import find_times
from guanjia.core.calendar import WEEKDAYS
from guanjia.core.patterns import regex
from guanjia.core.text import fold

_LONGEST_REASON = 40
_RUN_ON = regex("(?<=[前迟期]了)[,，](?=[改換换挪提推][到成]|.{2,8}就考)")  # 考试提前了，改到20号
_TASK_ID = regex("(?:任务|task) ?#?[0-9]")
_CONTENT = {"without", "only", "subject", "amount", "topic_minutes"}


@dataclass
class Part:
    clause: Clause
    sheet: Sheet
    question: Question | None = None
    said: Said | None = None  # set if rules and wishes together explain it
    is_wish: bool = False

    @property
    def is_aside(self) -> bool:
        """It only names the plan, sighs, or says why."""
        is_short = len(self.sheet.text) <= _LONGEST_REASON
        return not self.sheet.left() or (is_short and self.sheet.has("reason") and not _TASK_ID.search(self.sheet.text))


@dataclass
class Reading:
    parts: list[Part]
    wishes: PlanWishes = field(default_factory=PlanWishes)

    @property
    def saids(self) -> list[Said]:
        return [part.said for part in self.parts if part.said]

    @property
    def change(self) -> Change:
        merged, wishes = Change(), self.wishes
        for said in self.saids:
            merged = merged.model_copy(update={name: value for name, value in said.change if value})
            wishes = wishes.then(said.change.wishes)
        return merged.model_copy(update={"wishes": wishes})


def read(text: str, scene: Scene, *, of_plan: bool = False) -> Reading:
    text = _RUN_ON.sub(" ", text)
    parts = [Part(clause, sheet_of(clause, scene)) for clause in split_clauses(text)]
    for part in parts:
        part.sheet.text += "?" * (fold(text[part.clause.span[1] :][:1]) == "?")
        part.question = read_question(part.sheet, scene)
        part.sheet.text = part.sheet.rest
    reading = Reading(parts)
    if any(plan.open for plan in scene.plans) or has(fold(text), "feasible", "review"):
        _read_changes(reading, text, scene, of_plan or has(fold(text), "plan", "replan_alone"))
    return reading


def _read_changes(reading: Reading, text: str, scene: Scene, of_plan: bool) -> None:
    """What the rules leave of the clauses is read for wishes in one piece, since a reason may follow its day."""
    unexplained, leftover = [], [","] * len(text)
    for part in (part for part in reading.parts if not part.question):
        said = read_change(part.sheet, scene, fold(text), of_plan=of_plan)
        if said.action == "drop" and any(each.sheet.copy().take_times() for each in reading.parts):
            said = Said(part.sheet.copy())  # 明天有事，不学了 gives up one day
        if said.action and not said.left:
            part.said = said
        elif said.left and not _asks(part.sheet):
            unexplained.append((part, said))
            leftover[slice(*part.clause.span)] = _for_wishes(said)
    wishes, spans = read_wishes("".join(leftover), scene.now) if unexplained else (PlanWishes(), [])
    if wishes.model_dump(exclude_defaults=True).keys() & _CONTENT:
        return
    reading.wishes = _once_unless_weekly(wishes, "".join(leftover), scene)
    for part, said in unexplained:
        if any(start < part.clause.span[1] and part.clause.span[0] < end for start, end in spans):
            part.said, part.is_wish = said, True


def _asks(sheet: Sheet) -> bool:
    return sheet.has("question") and not sheet.has("polite")


def _for_wishes(said: Said) -> str:
    """As long as the clause. What is struck out becomes filler in Chinese, where a space would end a reason."""
    gap = " " if said.sheet.spaced.isascii() else "的"
    sheet = said.sheet.copy()
    sheet.take("wish_filler")
    return sheet.rest.replace("\0", gap)


def _once_unless_weekly(wishes: PlanWishes, text: str, scene: Scene) -> PlanWishes:
    """Of a plan under way, 周四学不了 is this Thursday, and 周五照常 beside it asks for nothing."""
    if wishes.weekdays_off and has(text, "as_usual") and not has(text, "weekly"):
        off = [day for day in wishes.weekdays_off if day not in wishes.weekdays_on]
        wishes = wishes.model_copy(update={"weekdays_on": [], "weekdays_off": off})
    if not wishes.weekdays_off or wishes.weekdays_on or has(text, "weekly") or not find_times(text, scene.now):
        return wishes
    days = [WEEKDAYS[weekday].zh for weekday in wishes.weekdays_off]
    return wishes.model_copy(update={"weekdays_off": [], "away": [*wishes.away, *days]})
