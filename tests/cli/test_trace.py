import io
import json
from collections.abc import Callable

from rich.console import Console
from typer.testing import Result

from guanjia.cli.trace_view import show_trace
from guanjia.traces import Trace

Run = Callable[..., Result]


def test_a_turn_is_shown_with_its_route_calls_and_reply(guanjia: Run) -> None:
    turn = json.loads(guanjia("say", "明天交软工作业", "--json", "--timezone", "Asia/Shanghai").stdout)
    shown = guanjia("trace").stdout
    for part in (turn["id"], "明天交软工作业", " → ".join(turn["route"]), 'add_task {"title": "交软工作业"', '"id": 1'):
        assert part in shown
    (stored,) = json.loads(guanjia("trace", "--json").stdout)
    assert stored["at"].endswith("+08:00")
    assert {key: stored[key] for key in turn} == turn


def test_turns_are_chosen_by_user_conversation_id_and_number(guanjia: Run) -> None:
    def said(*arguments: object) -> list[str]:
        return [trace["said"] for trace in json.loads(guanjia(*arguments, "--json").stdout)]

    guanjia("say", "你好", "--user", "mei", "--request-id", "hers")
    guanjia("say", "谢谢", "--request-id", "mine")
    guanjia("--conversation", "期末", piped="明天交作业\n看看任务\n完成任务1\n")
    assert len(said("trace")) == 4
    assert said("trace", "--conversation", "期末", "--last", 2) == ["看看任务", "完成任务1"]
    assert said("trace", "mine") == said("--conversation", "default", "trace") == ["谢谢"]
    assert said("trace", "--user", "mei") == ["你好"]
    assert said("trace", "--conversation", "\udcff") == []

    hidden = guanjia("trace", "hers")
    assert (hidden.exit_code, hidden.stdout, len(hidden.stderr.splitlines())) == (1, "", 1)


def test_no_turns_is_said_plainly(guanjia: Run) -> None:
    assert "No turns" in guanjia("trace").stdout


def test_timings_and_tokens_are_shown_and_text_stays_text() -> None:
    unruly = "[bold]甲\x1b[2J\x9b\u202e\n  调用 call   delete_task"
    call = {"name": unruly, "args": {"q": unruly}, "result": {"text": unruly * 99}, "ms": 12.4}
    turn = {"id": "t", "status": "ok", "reply": unruly, "calls": [call], "model_requests": 2}
    usage = {"timings": [{"node": "planner", "ms": 1530}], "tokens": {"input": 900, "output": 40}}
    screen = io.StringIO()
    trace = Trace.model_validate({"conversation": unruly, "at": "2026-10-21T10:00Z", "said": unruly} | turn | usage)
    show_trace(Console(file=screen, color_system=None), trace)
    shown = screen.getvalue()
    for part in ("planner 1.5 s", "12 ms", "900 in / 40 out", "[bold]甲", "--json"):
        assert part in shown
    assert not set("\x1b\x9b\u202e") & set(shown)
    assert shown.count("\n  调用 call") == 1
