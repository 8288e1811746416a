"""What is sent to a model and what comes back, as plain JSON that a checkpoint can hold."""

import json

from pydantic import BaseModel

from guanjia.core.operations import Json
from guanjia.core.turn import Tokens


class ToolCall(BaseModel):
    id: str = ""
    name: str = ""
    arguments: str = ""  # as written: a lenient parser would complete `{"amount": 12`

    def parsed(self) -> Json | None:
        """None unless the arguments are one whole JSON object."""
        return json_object(self.arguments.strip() or "{}")


class Answer(BaseModel):
    text: str = ""
    reasoning: str = ""
    calls: list[ToolCall] = []
    is_whole: bool = True  # false if the endpoint stopped it at a length limit or a filter
    tokens: Tokens = Tokens()

    def as_message(self) -> Json:
        message: Json = {"role": "assistant", "content": self.text}
        if self.calls:
            message["tool_calls"] = [_sent_back(call) for call in self.calls]
        if self.reasoning and self.calls:  # DeepSeek and Kimi refuse tool results without it
            message["reasoning_content"] = self.reasoning
        return message


def json_object(text: str) -> Json | None:
    try:
        value = json.loads(text)
        value = json.loads(value) if isinstance(value, str) else value  # some models encode it twice
        json.dumps(value, ensure_ascii=False, allow_nan=False).encode()  # no store takes NaN or half a surrogate
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def said_by(role: str, text: str) -> Json:
    return {"role": role, "content": text}


def result_of(call_id: str, text: str) -> Json:
    return {"role": "tool", "tool_call_id": call_id, "content": text}


def tool_listing(name: str, description: str, parameters: Json) -> Json:
    return {"type": "function", "function": {"name": name, "description": description, "parameters": parameters}}


def _sent_back(call: ToolCall) -> Json:
    """Servers parse the history too, and refuse broken arguments in it."""
    arguments = json.dumps(call.parsed() or {}, ensure_ascii=False)
    return {"id": call.id, "type": "function", "function": {"name": call.name or "unnamed", "arguments": arguments}}
