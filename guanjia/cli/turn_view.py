"""A turn on the screen: a line for each tool call, then the reply, with a plan drawn as a tree."""

import json
from typing import Any

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text
from rich.tree import Tree

from guanjia.cli.screen import plain, write
from guanjia.cli.streams import one_line
from guanjia.core.turn import Branch, Call, Pending, Turn

_SPARE_COLUMNS = 4  # Chinese consoles draw ·, → and … twice as wide as Rich counts them
_STATUS_STYLES = {"rejected": "yellow", "failed": "red"}
_BAR = "(?m)[█-▏]+$"
_LEVEL_STYLES = ("bold", "bold cyan")


def show_calls(console: Console, turn: Turn) -> None:
    for call in turn.calls:
        write(console, call_line(call, console.width - _SPARE_COLUMNS), "dim red" if call.error else "dim")


def call_line(call: Call, width: int) -> str:
    """The arguments give way first, so that a narrow line still shows how the call ended."""
    arguments = one_line(", ".join(f"{name}={_value(value)}" for name, value in call.args.items() if value is not None))
    ending = one_line(f"{call.error.code}: {call.error.message}" if call.error else _result(call.result or {}))
    name = _cut(one_line(_short_name(call.name)), width // 2)
    room = width - cell_len(f"· {name}() → ")
    arguments = _cut(arguments, max(room - cell_len(ending), room * 2 // 3))
    return _cut(f"· {name}({arguments}) → {ending}", width)


def _short_name(name: str) -> str:
    """An outside tool, `mcp__server__tool`, reads as `server/tool`."""
    return name.removeprefix("mcp__").replace("__", "/", 1)


def _cut(text: str, width: int) -> str:
    line = Text(text)
    line.truncate(max(width, 1), overflow="ellipsis")
    return line.plain


def _value(value: object) -> str:
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        return f"[{len(value)} 项]"
    return value if isinstance(value, str) and value else json.dumps(value, ensure_ascii=False)


def _result(result: dict[str, Any]) -> str:
    match result:
        case {"path": str(), "count": count}:
            return f"{count} 项"  # the reply gives the path, uncut
        case {"id": number, "title": title, "count": count}:
            return f"计划 #{number}，{count} 项：{title}"
        case {"id": number, "title": title}:
            return f"#{number} {'已完成 ' if result.get('status') == 'done' else ''}{title}"
        case {"said": said, "tasks": list(tasks)}:
            return f"撤销 {len(tasks) + sum(result.get('counts', {}).values())} 项：{said}"
        case {"total": total}:
            return f"共 {total} 项"
    return _of_the_ledger(result) or _of_the_term(result) or _looked_up(result)


def _of_the_ledger(result: dict[str, Any]) -> str:
    match result:
        case {"amount": amount, "category": category, "id": number}:
            return f"#{number} {amount} {category or ''}".strip()
        case {"id": number, "minutes": int(minutes), "kind": kind}:
            return f"#{number} {kind} {minutes} 分钟"
        case {"expense": expense, "income": income, "count": count}:
            return f"{count} 笔，支出 {expense}，收入 {income}"
        case {"minutes": minutes, "count": count}:
            return f"{count} 次，{minutes} 分钟"
        case {"done_count": done, "slipped_count": slipped}:
            return f"完成 {done} 项，逾期 {slipped} 项"
    return ""


def _of_the_term(result: dict[str, Any]) -> str:
    match result:
        case {"id": number, "name": str(name)} | {"id": number, "kind": name}:
            return f"#{number} {name}"
        case {"moved": moved}:
            return f"移动 {moved} 项"
        case {"added": added}:
            return f"新增 {added} 项"
    return ""


def _looked_up(result: dict[str, Any]) -> str:
    match result:
        case {"result": number, "exact": exact}:
            return str(number) if exact else f"≈ {number}"
        case {"place": {"name": place}, "days": [first, *later]}:
            return f"{place} {_forecast(first)}{f' 等 {len(later) + 1} 天' if later else ''}"
        case {"query": _, "results": list(hits)}:
            return f"{len(hits)} 条结果"
        case {"text": str(text)}:
            return text or "ok"
    return _value(result) if result else "ok"


def _forecast(day: dict[str, Any]) -> str:
    degrees = [f"{day[end]:g}" for end in ("temperature_min", "temperature_max") if day.get(end) is not None]
    return f"{day['summary']} {'~'.join(degrees)}°C" if degrees else str(day["summary"])


def proposal_name(pending: Pending) -> str:
    """A plan's summary holds its whole tree, and the root says enough."""
    roots = [line.removeprefix("- ") for line in pending.summary.splitlines() if line.startswith("- ")]
    return roots[0] if pending.kind == "plan" and roots else pending.summary


def show_reply(console: Console, turn: Turn) -> None:
    style = _STATUS_STYLES.get(turn.status, "")
    tree = turn.pending.tree if turn.pending else None
    if tree is None or tree.as_markdown() not in turn.reply:
        console.print(_with_bars(turn.reply, style), soft_wrap=True)
        return
    before, _, after = turn.reply.partition(tree.as_markdown())
    if before:
        write(console, before.removesuffix("\n"), style)
    console.print(_drawn(tree))
    if after:
        write(console, after.removeprefix("\n"), style)


def _with_bars(reply: str, style: str) -> Text:
    text = plain(reply, style)
    text.highlight_regex(_BAR, "cyan")
    return text


def _drawn(branch: Branch, depth: int = 0) -> Tree:
    style = _LEVEL_STYLES[depth] if depth < len(_LEVEL_STYLES) else ""
    tree = Tree(plain(branch.label, style), guide_style="dim")
    tree.children = [_drawn(child, depth + 1) for child in branch.children]
    return tree
