"""Undo, export, the history and paging."""

from typing import cast

from guanjia.agents.language.clause import Clause, Reading
from guanjia.agents.language.names import says_something
from guanjia.agents.language.requests import Command, Export, ListTasks, Remark, Request
from guanjia.agents.language.selections import selections_in
from guanjia.agents.language.tokens import NOTHING, PADDING, Tokens
from guanjia.core.records import ExportFormat, StatusFilter

_WRITES = ("delete", "change_to", "later", "earlier", "add", "add_opening", "finish", "last_action")
_ABOUT_A_FILE = ("format", "export", "quantity", "file", "counter")


def read_undo(clause: Clause) -> Reading | None:
    tokens = clause.tokens
    says_deleted = tokens.has("delete") or any("删" in token.text for token in tokens.only("recent"))
    restores = says_deleted and tokens.has("of", "recent", "correction", "negator")
    trigger = tokens.first("undo", "put_back") or (tokens.first("reopen") if restores else NOTHING)
    if not trigger:
        return None
    around = clause.around(trigger)
    objects = around if around.has("object_marker", "noun") else around.after(trigger)
    cues = {
        "told to undo": True,
        "about something else": says_something(objects.without("undo", *_WRITES))
        and not tokens.has("recent", *_WRITES),
        "dated like an errand": around.has("time"),
        "only says to put it back": not trigger.has("undo") and not restores,
    }
    return Reading("undo", [Command(kind="undo")], trigger, cues)


def read_export(clause: Clause) -> Reading | None:
    tokens, last = clause.tokens, clause.scene.last_request
    trigger = tokens.first("export") or tokens.first("format")
    if not trigger:
        return None
    around = clause.around(trigger)
    is_only_a_format = tokens.has("format") and not says_something(tokens.without(*_ABOUT_A_FILE))
    is_asked_for = tokens.has("export", "task_word", "file") or isinstance(last, Export)
    cues = {
        "told to export": trigger.has("plain_export") or (trigger.has("export") and tokens.has("task_word")),
        "asks for a file": is_only_a_format and is_asked_for and not trigger.has("plain_export"),
        "about something else": not tokens.has("task_word") and around.without(*_ABOUT_A_FILE).has("noun", "word"),
        "dated like an errand": around.has("time") and not tokens.has("task_word"),
    }
    return Reading("export", [_export(clause)], trigger, cues, frozenset(tokens.only("status")))


def _export(clause: Clause) -> Request:
    named = clause.tokens.only("format").last
    if named.means("format", "other"):
        return Remark(topic="unsupported_format", text=clause.typed(named))
    return Export(format=cast(ExportFormat, named.senses.get("format", "markdown")), status=_exported(clause))


def _exported(clause: Clause) -> StatusFilter:
    tokens, last = clause.tokens, clause.scene.last_request
    if tokens.has("including"):
        return "all"
    if status := selections_in(clause, tokens, Tokens())[0].status:
        return status
    if isinstance(last, Export) and not tokens.has("task_word", "every"):
        return last.status
    return "pending" if tokens.has("open_tasks") and not tokens.has("every") else "all"


def read_history(clause: Clause) -> Reading | None:
    tokens = clause.tokens
    if not tokens.has("history"):
        return None
    cues = {"asks for the history": not says_something(tokens) and not tokens.has("delete")}
    return Reading("history", [Command(kind="history")], tokens.first("history"), cues)


def read_next_page(clause: Clause) -> Reading | None:
    trigger = clause.tokens.first("next_page")
    if not trigger or clause.tokens.without(*PADDING, "question", "rising", "show", "next_page"):
        return None
    names_a_page = "页" in trigger.text or "page" in trigger.text
    cues = {"asks for more": names_a_page or isinstance(clause.scene.last_request, ListTasks | Command)}
    return Reading("next_page", [Command(kind="next_page")], trigger, cues)
