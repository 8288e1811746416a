"""A Chat Completions endpoint on loopback that plays a script, over real HTTP.

with Endpoint(calls(("add_task", {"title": "essay"})), says("Anything else?")) as endpoint:
    ...  # point the product at it with endpoint.settings, then look at endpoint.requests
"""

import json
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from typing import Any, Self

Json = dict[str, Any]

KEY = "sk-scripted-5f0c1e7a9b3d"
USAGE = {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110}

_call_numbers = count(1)


@dataclass
class Reply:
    pieces: Iterable[str]  # each is sent as soon as it is yielded
    status: int = 200
    content_type: str = "text/event-stream"


def event(delta: Json, finish: str | None = None) -> str:
    choice = {"index": 0, "delta": delta, "finish_reason": finish}
    return data({"id": "chat-1", "object": "chat.completion.chunk", "model": "scripted", "choices": [choice]})


def data(payload: object) -> str:
    return f"data: {json.dumps(payload)}\n\n"


def ending(finish: str = "stop") -> list[str]:
    return [event({}, finish), data({"choices": [], "usage": USAGE}), "data: [DONE]\n\n"]


def says(text: str, finish: str = "stop") -> Reply:
    """Streamed three characters at a time."""
    return Reply([*(event({"content": piece}) for piece in _in_pieces(text)), *ending(finish)])


def calls(*wanted: tuple[str, Json | str], text: str = "", reasoning: str = "", finish: str = "tool_calls") -> Reply:
    """Arguments given as a string are sent as they are."""
    deltas: list[Json] = [{"role": "assistant", "content": text}]
    deltas += [{"reasoning_content": piece} for piece in _in_pieces(reasoning)]
    for index, (name, args) in enumerate(wanted):
        opening = {"index": index, "id": f"call_{next(_call_numbers)}", "type": "function", "function": {"name": name}}
        arguments = args if isinstance(args, str) else json.dumps(args, ensure_ascii=False)
        parts = [{"index": index, "function": {"arguments": piece}} for piece in _in_pieces(arguments, 12)]
        deltas += [{"tool_calls": [part]} for part in (opening, *parts)]
    return Reply([*map(event, deltas), *ending(finish)])


def refuses(status: int, message: str, code: str | None = None) -> Reply:
    return Reply([json.dumps({"error": {"message": message, "code": code}})], status, "application/json")


def keeps_alive() -> Reply:
    """Never answers, and never falls silent."""

    def comments() -> Iterator[str]:
        while not threading.Event().wait(0.05):
            yield ": keep-alive\n\n"

    return Reply(comments())


def _in_pieces(text: str, size: int = 3) -> list[str]:
    return [text[start : start + size] for start in range(0, len(text), size)]


class Endpoint:
    """Answers each request with the script's next reply, or with what a function there makes of the request."""

    def __init__(self, *script: Reply | Callable[[Json], Reply]) -> None:
        self.script = list(script)
        self.requests: list[Json] = []
        self.paths: list[str] = []
        self.keys: list[str] = []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), lambda *request: _Handler(self, *request))
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"

    @property
    def settings(self) -> dict[str, str]:
        return {"LLM_BASE_URL": self.url, "LLM_MODEL": "scripted", "LLM_API_KEY": KEY}

    def will(self, *script: Reply | Callable[[Json], Reply]) -> None:
        self.script += script

    def results(self, request: int = -1) -> list[str]:
        """The tool results that a request carried."""
        return [message["content"] for message in self.requests[request]["messages"] if message["role"] == "tool"]

    def tool_names(self, request: int = -1) -> list[str]:
        return [tool["function"]["name"] for tool in self.requests[request].get("tools", [])]

    def reply_to(self, request: Json) -> Reply:
        self.requests.append(request)
        reply = self.script.pop(0) if self.script else refuses(500, "the script has run out")
        return reply(request) if callable(reply) else reply

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def __init__(self, endpoint: Endpoint, *request: Any) -> None:
        self.endpoint = endpoint
        super().__init__(*request)

    def do_POST(self) -> None:
        self.endpoint.paths.append(self.path)
        self.endpoint.keys.append(self.headers.get("Authorization", "").removeprefix("Bearer "))
        reply = self.endpoint.reply_to(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        with suppress(ConnectionError):  # the client may give up first
            self.send_response(reply.status)
            self.send_header("Content-Type", reply.content_type)
            self.end_headers()
            for piece in reply.pieces:
                self.wfile.write(piece.encode())

    def log_message(self, format: str, *args: Any) -> None:
        """Keeps test output clean."""
