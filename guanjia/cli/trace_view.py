"""Stored turns on the screen."""

import json
from collections.abc import Iterator

from rich.console import Console

from guanjia.cli.screen import make_console, write
from guanjia.cli.streams import one_line, print_json, printable
from guanjia.core.turn import Call
from guanjia.traces import Trace

_VALUE_CHARACTERS = 600
_LABEL_COLUMNS = 14


def show_traces(traces: list[Trace], *, as_json: bool) -> None:
    if as_json:
        print_json([trace.model_dump(mode="json") for trace in traces])
        return
    console = make_console()
    if not traces:
        write(console, "没有找到对话记录。(No turns were found.)")
    for trace in traces:
        show_trace(console, trace)


def show_trace(console: Console, trace: Trace) -> None:
    heading = f"{trace.at:%Y-%m-%d %H:%M:%S} · {trace.status} · 对话 {trace.conversation} · {trace.id}"
    write(console, one_line(heading), "bold red" if trace.error else "bold")
    for label, text in _rows(trace):
        # Later lines are indented past the labels, so that no message can pass for a row of the trace.
        write(console, f"  {label}" + printable(text).replace("\n", "\n" + " " * _LABEL_COLUMNS))
    console.line()


def _rows(trace: Trace) -> Iterator[tuple[str, str]]:
    yield "消息 said   ", trace.said
    yield "路径 route  ", " → ".join(trace.route)
    if trace.timings:
        yield "耗时 time   ", ", ".join(f"{timing.node} {_duration(timing.ms)}" for timing in trace.timings)
    if trace.model_requests:
        usage = f"{trace.tokens.input} in / {trace.tokens.output} out"
        yield "模型 model  ", f"{trace.model_requests} 次请求 (requests), tokens: {usage}"
    for call in trace.calls:
        yield "调用 call   ", _call(call)
    if trace.error:
        yield "错误 error  ", one_line(f"{trace.error.code}: {trace.error.message}")
    yield "回答 reply  ", trace.reply


def _call(call: Call) -> str:
    took = "" if call.ms is None else f"  {_duration(call.ms)}"
    ending = one_line(f"{call.error.code}: {call.error.message}") if call.error else _json(call.result)
    return f"{one_line(call.name)} {_json(call.args)}{took}\n→ {ending}"


def _json(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _VALUE_CHARACTERS else f"{text[:_VALUE_CHARACTERS]}… (--json 看全部 / shows it all)"


def _duration(ms: float) -> str:
    return f"{ms:.0f} ms" if ms < 1000 else f"{ms / 1000:.1f} s"
