"""Questions about the list, and about one task."""

from guanjia.agents.language.clause import Clause, Reading
from guanjia.agents.language.matching import GAP, Fit
from guanjia.agents.language.mood import is_question
from guanjia.agents.language.readers.slots import says_something
from guanjia.agents.language.requests import ListTasks, Request, Selection, ShowTask
from guanjia.agents.language.targets import has_substance, is_known, name_in, selection_in, targets_in
from guanjia.agents.language.tokens import PADDING, Token, Tokens
from guanjia.core.records import StatusFilter

_FILTERS = ("overdue", "undated", "status", "soonest")


def _asks(clause: Clause) -> bool:
    return any(is_question(segment.tokens) for segment in clause.segments)


def read_list(clause: Clause) -> Reading | None:
    tokens = clause.tokens
    asks, verb = _asks(clause), tokens.first("search") or _show_verb(tokens)
    if not (
        asks or verb or tokens.has("task_word", "loose_task_word", *_FILTERS, "sorted_by") or _follows_a_list(clause)
    ):
        return None
    if verb and clause.around(verb).previous(verb).has("negator") and not asks:
        return None
    selection = _selection(clause, tokens)
    searching = bool(verb and verb.has("search"))
    about_tasks = tokens.has("task_word", "overdue", "undated", "soonest") or any(
        t.has("due") for t in tokens.only("loose_task_word")
    )
    loosely = tokens.has("loose_task_word", "status", "due", "coursework", "finish") or _asks_what_to_do(tokens)
    keyword_known = bool(selection.keyword) and clause.scene.fit(selection.keyword) >= Fit.FULL
    cues = {
        "asks or says to show": asks or bool(verb),
        "speaks of tasks": (asks or bool(verb)) and (about_tasks or (loosely and not selection.keyword)),
        "only a filter": not selection.keyword
        and bool(selection)
        and not tokens.has("when", "how")
        and not tokens.other_than([verb] if verb else []).only("verb").without("light_verb", "show", "filler", "result")
        and (bool(verb) or (tokens.has("which", "have", "question") and not tokens.has("copula"))),
        "only the list's name": not (asks or verb or selection.keyword)
        and not tokens.has("id", "place", "pronoun", "negator", "feeling", "le", "delete", "change_to", "add")
        and (about_tasks or tokens.has("loose_task_word", "sorted_by", "of")),
        "a search": searching
        and bool(selection.keyword)
        and (keyword_known or about_tasks or (verb is not None and verb.text.startswith(("搜", "查找", "检索")))),
        "a keyword that some task has": keyword_known
        and not searching
        and (tokens.has("which", "about") or bool(verb and len(verb.text) > 1 and tokens.has("of"))),
        "follows on from a list": _follows_a_list(clause),
        "dated like an errand": bool(verb and selection.keyword)
        and not asks
        and not about_tasks
        and tokens.has("time", "priority", "modal"),
        "asks how, not what": (tokens.has("how") and not tokens.has("time", "dated", "status"))
        or tokens.has("service"),
    }
    return Reading("list", [ListTasks(selection=selection, soonest=tokens.has("soonest"))], verb or tokens.head, cues)


def _show_verb(tokens: Tokens) -> Token | None:
    bare = next((token for token in tokens if token.text in ("看", "查", "列")), None)
    return tokens.first("show") or (bare if tokens.has("task_word", *_FILTERS) or not says_something(tokens) else None)


def _asks_what_to_do(tokens: Tokens) -> bool:
    """今天干嘛, 还有什么要交的, what do I have."""
    doing = tokens.has("light_verb", "modal", "have", "result", "priority") or any(
        t.text[0] in "干做忙" for t in tokens.only("which")
    )
    return (doing and tokens.has("which", "question")) or any(
        token.text in ("忙不忙", "有空", "有事", "free", "busy") for token in tokens
    )


def _follows_a_list(clause: Clause) -> bool:
    """那明天呢"""
    rest = clause.tokens.without(*PADDING, "of", "rising", "question", "about", "which", "how", "and")
    return (
        isinstance(clause.scene.last_request, ListTasks)
        and len(rest) == 1
        and rest.has("time", "dated", "priority", *_FILTERS)
    )


def _selection(clause: Clause, tokens: Tokens) -> Selection:
    tokens = tokens.other_than(t for s in clause.segments[:-1] if s.tokens.head.has("negator") for t in s.tokens)
    dates = tokens.only("time", "dated")
    selection = selection_in(clause, tokens, dates[:2] if dates.at(1).start - dates.head.end in (0, 1) else dates[:1])
    named = tokens.without("coursework") if dates or selection else tokens
    named = Tokens(
        t
        for t in named
        if not (t.has("verb") and (len(t.text) == 1 or t.has("light_verb")))
        or named.next(t).has("text", "noun", "word")
    )
    keyword = name_in(clause, named.without("level") if selection.priority else named)
    keyword = (
        max(keyword.split(GAP), key=lambda piece: (clause.scene.fit(piece), len(piece)))
        if has_substance(keyword, named)
        else ""
    )
    selection = selection.model_copy(update={"keyword": keyword})
    if any(token.text == "有空" for token in tokens):
        selection = selection.model_copy(update={"priority": None})
    return selection.model_copy(update={"status": _status(tokens, selection)})


def _status(tokens: Tokens, selection: Selection) -> StatusFilter | None:
    statuses = {token.senses["status"] for token in tokens.only("status")}
    reports_done = (tokens.has("finish", "result", "did") and tokens.has("le", "already", "did", "over")) or any(
        t.text in ("完了", "好了") for t in tokens
    )
    if tokens.has("negator") and tokens.has("including"):
        return "pending"
    if tokens.has("including") or len(statuses) > 1 or (statuses == {"pending"} and reports_done):
        return "all"
    if selection.status:
        return selection.status
    if reports_done or (tokens.has("light_verb") and tokens.has("le") and not tokens.has("modal", "overdue")):
        return "pending" if tokens.has("negator") else "done"
    everything = tokens.has("every") and not selection and not any(token.text.startswith("待办") for token in tokens)
    return "all" if everything else None


def read_show(clause: Clause) -> Reading | None:
    tokens = clause.tokens
    verb = tokens.first("show") or next((token for token in tokens if token.text in ("看", "查")), None)
    if not (_asks(clause) or verb):
        return None
    trigger = verb or tokens.first("when", "question", "which", "how", "rising", "asking_opener") or tokens.last
    targets = targets_in(clause, trigger, tokens.only("priority", "status", "overdue"))
    if any(target.every for target in targets):
        return None
    named = [target for target in targets if target.id is not None or target.place is not None or target.words]
    known = is_known(clause, named)
    cues = {
        "asks about a named task": known and (_asks(clause) or tokens.has("id", "place", "field", "pronoun")),
        "asks about the task just spoken of": not named
        and bool(clause.scene.focus)
        and tokens.has("pronoun", "recent")
        and tokens.has("when", "field", "due", "finish", "which"),
        "asks when something is due": not known
        and bool(named)
        and tokens.has("when")
        and tokens.has("due", "light_verb")
        and tokens.has("noun"),
        "asks for several": tokens.has("which")
        and tokens.has("task_word", "loose_task_word", "have")
        and not tokens.has("id", "place"),
    }
    requests: list[Request] = [ShowTask(target=target) for target in named or targets]
    return Reading("show", requests, trigger, cues)
