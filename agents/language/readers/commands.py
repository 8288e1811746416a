"""Undo, export, the history and paging."""

from typing import cast

from guanjia.agents.language.clause import Clause, Reading
from guanjia.agents.language.readers.slots import says_something
from guanjia.agents.language.requests import Command, Export, ListTasks, Remark, Request
from guanjia.agents.language.targets import selection_in
from guanjia.agents.language.tokens import PADDING
from guanjia.core.records import ExportFormat, StatusFilter

_ACTIONS = ("delete", "change_to", "later", "earlier", "add", "add_opening", "finish", "last_action", "undo")


def read_undo(clause: Clause) -> Reading | None:
    tokens = clause.tokens
    restores = tokens.has("delete") and tokens.has("of", "recent", "correction", "negator")
    trigger = tokens.first("undo", "put_back") or (tokens.first("reopen") if restores else None)
    if trigger is None:
        return None
    cues = {
        "told to undo": True,
        "about something else": says_something(clause.around(trigger).without(*_ACTIONS))
        and not tokens.has("recent", *_ACTIONS[:-1]),
        "dated like an errand": clause.around(trigger).has("time"),
        "only says to put it back": not trigger.has("undo") and not restores,
    }
    return Reading("undo", [Command(kind="undo")], trigger, cues)


def read_export(clause: Clause) -> Reading | None:
    tokens = clause.tokens
    trigger = tokens.first("export") or (
        tokens.first("format")
        if tokens.has("task_word") and tokens.has("for_me", "change_to", "want", "show")
        else None
    )
    if trigger is None:
        return None
    form = next((token.senses["format"] for token in reversed(tokens.only("format"))), "markdown")
    request: Request = Remark(topic="unsupported_format", text=clause.typed(*tokens.only("format")))
    if form != "other":
        request = Export(format=cast(ExportFormat, form), status=_exported(clause))
    plain = trigger.text.startswith(("导", "export"))
    around = clause.around(trigger)
    cues = {
        "told to export": plain
        or (tokens.has("format") and not says_something(tokens.without("format", "export", "quantity")))
        or tokens.has("task_word"),
        "about something else": not tokens.has("task_word") and around.without("format", "export").has("noun", "word"),
        "dated like an errand": around.has("time") and not tokens.has("task_word"),
    }
    return Reading("export", [request], trigger, cues, frozenset(tokens.only("status")))


def _exported(clause: Clause) -> StatusFilter:
    tokens = clause.tokens
    if tokens.has("including"):
        return "all"
    only_open = any(token.text.startswith("待办") for token in tokens) and not tokens.has("every")
    return selection_in(clause, tokens, ()).status or ("pending" if only_open else "all")


def read_history(clause: Clause) -> Reading | None:
    trigger = clause.tokens.first("history")
    if trigger is None:
        return None
    cues = {
        "asks for the history": not says_something(clause.tokens.without("show")) and not clause.tokens.has("delete")
    }
    return Reading("history", [Command(kind="history")], trigger, cues)


def read_next_page(clause: Clause) -> Reading | None:
    trigger = clause.tokens.first("next_page")
    if trigger is None or clause.tokens.other_than([trigger]).without(
        *PADDING, "question", "rising", "show", "next_page"
    ):
        return None
    in_a_list = isinstance(clause.scene.last_request, ListTasks | Command)
    return Reading(
        "next_page",
        [Command(kind="next_page")],
        trigger,
        {"asks for more": in_a_list or "页" in trigger.text or "page" in trigger.text},
    )
