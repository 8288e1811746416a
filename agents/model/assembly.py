"""Putting a streamed answer together, whatever liberties the endpoint takes with the format."""

import json
import re
from collections.abc import Callable
from uuid import uuid4

from guanjia.agents.model import faults
from guanjia.agents.model.config import ModelConfig
from guanjia.agents.model.messages import Answer, ToolCall
from guanjia.core.operations import Json
from guanjia.core.patterns import regex
from guanjia.core.turn import Tokens

_MOST_CHARACTERS = 400_000
_WHOLE = ("stop", "tool_calls", "function_call")
_HIDDEN = regex(r"<(think|thinking|tool_call)>.*?(?:</\1>|\Z)|</think>", re.S)
# A sentence takes the space before it and none after, so that text never has to be taken back.
_SENTENCE = regex(r"\s*+[^\n]+?(?:[。！？]++[”」）*]*+(?=.)|(?<!\d)[.!?](?=\s)|(?=\n))", re.S)
_MAY_END_A_SENTENCE = regex(r"[。！？\s]")


class Assembly:
    """Takes raw chunks, and hands each sentence on as soon as it is complete."""

    def __init__(self, config: ModelConfig, on_sentence: Callable[[str], None]) -> None:
        self._config = config
        self._on_sentence = on_sentence
        self._content = self._reasoning = self._finish = ""
        self._handed_on = self._size = 0
        self._calls: list[ToolCall] = []
        self._by_index: dict[object, ToolCall] = {}
        self._tokens = Tokens()

    def take(self, chunk: Json) -> None:
        choice = (chunk.get("choices") or [{}])[0]
        delta = choice.get("delta") or {}
        if usage := chunk.get("usage") or choice.get("usage"):  # Kimi puts it in the choice
            self._tokens = Tokens(input=usage.get("prompt_tokens") or 0, output=usage.get("completion_tokens") or 0)
        self._finish = choice.get("finish_reason") or self._finish
        self._reasoning += self._counted(delta.get("reasoning_content") or "")
        for part in delta.get("tool_calls") or []:
            self._take_call(part)
        self._take_text(self._counted(delta.get("content") or ""))

    def finish(self) -> Answer:
        if not self._finish:
            raise faults.malformed(self._config)
        if "<tool_call>" in self._content and not self._calls:  # the server left the model's call as text
            raise faults.no_tool_support(self._config)
        text = self._visible().rstrip()
        if rest := text[self._handed_on :]:
            self._on_sentence(self._clean(rest))
        return Answer(
            text=self._clean(text.strip()),
            reasoning=self._clean(self._reasoning),
            calls=self._named_calls(),
            is_whole=self._finish in _WHOLE,
            tokens=self._tokens,
        )

    def _take_text(self, piece: str) -> None:
        self._content += piece
        if not _MAY_END_A_SENTENCE.search(self._content[-len(piece) - 2 :]):
            return
        text = self._visible()
        while sentence := _SENTENCE.match(text, self._handed_on):
            self._handed_on = sentence.end()
            self._on_sentence(self._clean(sentence[0]))

    def _take_call(self, part: Json) -> None:
        function, call_id = part.get("function") or {}, part.get("id") or ""
        name, arguments = function.get("name") or "", function.get("arguments") or ""
        call = self._by_index.get(part.get("index"))
        if call is None or (name and _starts_another(call, call_id)):
            call = self._by_index[part.get("index")] = ToolCall(id=call_id)
            self._calls.append(call)
        call.name = call.name or name
        call.arguments += self._counted(arguments if isinstance(arguments, str) else json.dumps(arguments))

    def _named_calls(self) -> list[ToolCall]:
        """Each with an id of its own, which its result must quote."""
        calls: dict[str, ToolCall] = {}
        for call in self._calls:
            call_id = self._clean(call.id) if call.id and call.id not in calls else f"call_{uuid4().hex[:12]}"
            calls[call_id] = ToolCall(id=call_id, name=self._clean(call.name), arguments=self._clean(call.arguments))
        return list(calls.values())

    def _visible(self) -> str:
        return _HIDDEN.sub("", self._content)

    def _counted(self, piece: str) -> str:
        self._size += len(piece)
        if self._size > _MOST_CHARACTERS:
            raise faults.malformed(self._config)
        return piece

    def _clean(self, text: str) -> str:
        """A character can arrive as two halves of a surrogate pair, or as one half alone."""
        whole = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return self._config.redact(whole.replace("\0", ""))


def _starts_another(call: ToolCall, call_id: str) -> bool:
    """Some servers give every call the same index, or none."""
    is_complete = bool(call.arguments) and call.parsed() is not None
    return is_complete or bool(call_id and call.id and call_id != call.id)
