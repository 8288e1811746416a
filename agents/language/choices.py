"""Short answers: 第二个, 化学的, 周五, 明年."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from guanjia.agents.language.clause import Clause
from guanjia.agents.language.names import name_in, says_something
from guanjia.agents.language.readers.adding import read_add
from guanjia.agents.language.readers.slots import priority_in
from guanjia.agents.language.references import Target
from guanjia.agents.language.refine import refine
from guanjia.agents.language.requests import AddTask, EditTask
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.segments import cut
from guanjia.agents.language.tagger import tag
from guanjia.agents.language.tokens import Tokens
from guanjia.core.text import fold

_FIRST = ("前者", "前面那个", "前一个", "上面那个", "上面的", "former", "first")
_LAST = ("后者", "后面那个", "后一个", "下面那个", "下面的", "latter", "last")
_PASSED = ("过去", "已经过", "补记", "past")
_COMING = ("未来", "将来", "以后", "coming", "future")
_YEARS = {"去年": -1, "今年": 0, "明年": 1, "last year": -1, "this year": 0, "next year": 1}
_LONGEST_ANSWER = 400


@dataclass(frozen=True)
class Choice:
    ids: list[int]
    numbers: list[int]  # bare, so either ids or places
    places: list[int]
    words: str
    days: tuple[date, date] | None
    undated: bool
    all: bool
    last_action: bool
    refused: str  # the name in 不是物理


def clause_of(text: str, scene: Scene) -> Clause:
    text = text[:_LONGEST_ANSWER]
    return Clause(text, scene, tuple(cut(refine(tag(text, scene.now)), scene.today)))


def read_choice(text: str, scene: Scene) -> Choice:
    clause = clause_of(text, scene)
    refused = [t for segment in clause.segments if segment.tokens.has("negator") for t in segment.tokens]
    tokens = clause.tokens.other_than(refused)  # 不是物理，是化学
    is_bare = not says_something(tokens.without("number"))
    mention = tokens.only("time", "dated").head.mention
    edge = [1] * any(word in fold(text) for word in _FIRST) or [-1] * any(word in fold(text) for word in _LAST)
    numbered = (
        [int(mention.start.day)]
        if mention
        and mention.form == "day"
        and is_bare
        and tokens.head.text[0].isdigit()
        and any(t.id == mention.start.day for t in scene.tasks)
        else []
    )
    return Choice(
        undated=tokens.has("undated"),
        ids=_numbers(tokens, "id") or numbered,
        numbers=_numbers(tokens, "number") if is_bare else [],
        places=_numbers(tokens, "place") or (edge if len(text) < 16 else []),
        words=name_in(clause, tokens),
        days=(mention.start, mention.end) if mention else None,
        all=tokens.has("both", "every") and not tokens.has("noun", "word"),
        last_action=tokens.has("last_action", "recent"),
        refused=name_in(clause, Tokens(refused)),
    )


def _numbers(tokens: Tokens, sense: str) -> list[int]:
    return [number for token in tokens.only(sense) for number in token.numbers]


def read_values(text: str, scene: Scene) -> EditTask | None:
    """A date, a length or a priority, and nothing else."""
    clause = clause_of(text, scene)
    tokens = clause.tokens
    if says_something(tokens.without("change_to", "later", "earlier")) or tokens.has(
        "which", "when", "how", "task_word", "id", "negator"
    ):
        return None
    values = EditTask(
        target=Target(),
        when=clause.typed(*tokens.only("time", "dated")),
        shift="" if tokens.has("time") else clause.typed(*tokens.only("duration")),
        earlier=tokens.has("earlier"),
        repeat=clause.typed(*tokens.only("repeat")),
        priority=priority_in(clause, tokens)[0] or tokens.value_of("level"),
    )
    return None if values.changes_nothing else values


def read_new_task(text: str, scene: Scene) -> AddTask | None:
    clause = clause_of(text, scene)
    reading = read_add(clause) if clause.tokens and not clause.tokens.has("social", "question") else None
    task = reading.requests[0] if reading else None
    return task if isinstance(task, AddTask) and task.title else None


def read_year(text: str, days: Sequence[date], today: date) -> date | None:
    """Which of a day just passed and the same day a year on."""
    folded = fold(text)
    years = [today.year + offset for word, offset in _YEARS.items() if word in folded]
    named = [day for day in days if day.year in years or str(day.year) == folded.strip("年。 ")]
    if named or not days:
        return next(iter(named), None)
    if any(word in folded for word in _COMING + _LAST):
        return days[1]
    return days[0] if any(word in folded for word in _PASSED + _FIRST) else None
