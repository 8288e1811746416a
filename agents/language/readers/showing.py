"""A question about one task: 英语作文什么时候交, 任务2是什么, 还剩几天."""

from guanjia.agents.language.clause import Clause, Reading
from guanjia.agents.language.readers.listing import asks
from guanjia.agents.language.requests import Request, ShowTask
from guanjia.agents.language.targets import is_known, targets_in
from guanjia.agents.language.tokens import QUESTION_WORDS


def read_show(clause: Clause) -> Reading | None:
    tokens, scene = clause.tokens, clause.scene
    verb, is_asked = tokens.first("show", *["bare_show"] * tokens.has("id", "place")), asks(clause)
    if not (is_asked or verb):
        return None
    trigger = verb or tokens.first(*QUESTION_WORDS, "question", "rising", "asking_opener") or tokens.last
    targets = targets_in(clause, trigger, tokens.only("priority", "status", "overdue"))
    if any(target.every for target in targets):
        return None
    named = [target for target in targets if target.id is not None or target.place is not None or target.words]
    known = is_known(clause, named)
    points_back = tokens.has("pronoun", "recent") or (
        isinstance(scene.last_request, ShowTask) and not tokens.has("time")
    )
    asks_a_detail = tokens.has("when", "field", "due", "finish") or (tokens.has("pronoun") and tokens.has("which"))
    cues = {
        "asks about a named task": known and (is_asked or tokens.has("id", "place", "field", "pronoun")),
        "asks about the task just spoken of": not named and len(scene.focus) == 1 and points_back and asks_a_detail,
        "asks when something is due": bool(named)
        and not known
        and all(map(tokens.has, ("when", "noun")))
        and tokens.has("due", "light_verb"),
        "asks for several": tokens.has("which")
        and tokens.has("task_word", "loose_task_word", "have", "time")
        and not tokens.has("id", "place"),
    }
    requests: list[Request] = [ShowTask(target=target) for target in named or targets]
    return Reading("show", requests, trigger, cues)
