"""Cuts input down to something small and well formed. LangGraph checkpoints it before any node can look."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

from langchain_core.messages import AnyMessage, HumanMessage, convert_to_messages

from guanjia.core.decoding import SURROGATE
from guanjia.core.limits import MESSAGE_CHARACTERS, is_usable_name
from guanjia.core.operations import Json
from guanjia.graph.approval import read_decision
from guanjia.graph.refusals import stand_in

_INTERRUPT_ID = re.compile("[0-9a-f]{32}")


@dataclass(frozen=True)
class Prepared:
    """A turn whose requests the steward made itself. No JSON input can pass for one."""

    label: str  # stands for it in the transcript
    requests: list[Json] = field(default_factory=list)
    about: Json | None = None  # the id and revision of the proposal that it answers
    request_id: str | None = None


def prepared_in(message: AnyMessage) -> Json:
    prepared: Json = message.additional_kwargs.get("prepared", {})
    return prepared


def admit_message(given: object) -> AnyMessage:
    """The input's last human message as plain text with an id, or a stand-in that says why there is none."""
    if isinstance(given, Prepared):
        return _admit_prepared(given)
    message = _last_human_message(given)
    if message is None:
        return stand_in("no_message")
    if message.id is not None and not is_usable_name(message.id):
        return stand_in("bad_request_id")
    text = _clipped(_text_of(message))
    if SURROGATE.search(text):
        return stand_in("broken_text")
    return HumanMessage(text, id=message.id or uuid4().hex)


def _admit_prepared(given: Prepared) -> AnyMessage:
    message = admit_message({"messages": [HumanMessage(given.label, id=given.request_id)]})
    if isinstance(message, HumanMessage):
        message.additional_kwargs["prepared"] = {"given": given.requests, "about": given.about}
    return message


def admit_resume(resume: object) -> Any:
    """The same answer in its smallest form, still addressed to its interrupt if it was."""
    if isinstance(resume, dict) and resume and all(_INTERRUPT_ID.fullmatch(str(key)) for key in resume):
        return {key: _small_answer(answer) for key, answer in resume.items()}
    return _small_answer(resume)


def _small_answer(answer: object) -> Any:
    if isinstance(answer, str) and not SURROGATE.search(answer):
        return _clipped(answer)
    return {"decisions": [{"type": read_decision(answer)}]}


def _last_human_message(given: object) -> HumanMessage | None:
    """Earlier messages are history that a chat client sent back; the checkpoint has its own."""
    messages = given.get("messages", []) if isinstance(given, Mapping) else []
    for candidate in reversed(messages if isinstance(messages, list) else [messages]):
        try:
            (message,) = convert_to_messages([candidate])
        except (ValueError, TypeError, KeyError, NotImplementedError):
            return None  # it may be the new message, and an older one must not run in its place
        if isinstance(message, HumanMessage):
            return message
    return None


def _text_of(message: HumanMessage) -> str:
    blocks = [message.content] if isinstance(message.content, str) else message.content
    texts = [block.get("text") if isinstance(block, dict) else block for block in blocks]
    return "\n".join(text for text in texts if isinstance(text, str))


def _clipped(text: str) -> str:
    """One character over the limit is enough for the planner to refuse it."""
    return text[: MESSAGE_CHARACTERS + 1]
