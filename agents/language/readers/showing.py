"""A question about one task: 英语作文什么时候交, 任务2是什么, 还剩几天."""

from guanjia.agents.language.clause import Clause, Reading
from guanjia.agents.language.readers.listing import asks
from guanjia.agents.language.requests import Request, ShowTask
from guanjia.agents.language.targets import is_known, targets_in
from guanjia.agents.language.tokens import QUESTION_WORDS


def read_show(clause: Clause) -> Reading | None:
    tokens, is_asked = clause.tokens, asks(clause)
    is_numbered = tokens.has("id", "place")
    verb = tokens.first("show", "bare_show") if is_numbered else tokens.first("show")
    if not (is_asked or verb):
        return None
    trigger = verb or tokens.first(*QUESTION_WORDS, "question", "rising", "asking_opener") or tokens.last
    targets = targets_in(clause, trigger, tokens.only("priority", "status", "overdue"))
    if any(target.every for target in targets):
        return None
    named = [target for target in targets if target.id is not None or target.place is not None or target.words]
    known = is_known(clause, named)
    asks_when_due = tokens.has("when") and tokens.has("noun") and tokens.has("due", "light_verb")
    asks_for_a_list = tokens.has("which") and tokens.has("task_word", "loose_task_word", "have", "time")
    cues = {
        "asks about a named task": known and (is_asked or is_numbered or tokens.has("field", "pronoun")),
        "asks about the task just spoken of": not named and _asks_about_the_focus(clause),
        "asks when something is due": bool(named) and not known and asks_when_due,
        "asks for several": asks_for_a_list and not is_numbered,
    }
    requests: list[Request] = [ShowTask(target=target) for target in named or targets]
    return Reading("show", requests, trigger, cues)


def _asks_about_the_focus(clause: Clause) -> bool:
    """它什么时候交, or a bare 几点 straight after a question about a task."""
    tokens, scene = clause.tokens, clause.scene
    asks_on = isinstance(scene.last_request, ShowTask) and not tokens.has("time")
    asks_a_detail = tokens.has("when", "field", "due", "finish") or (tokens.has("pronoun") and tokens.has("which"))
    return len(scene.focus) == 1 and (asks_on or tokens.has("pronoun", "recent")) and asks_a_detail
