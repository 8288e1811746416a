"""The commands that open the steward, do one thing and end."""

from guanjia.cli.explain_view import show_explanation
from guanjia.cli.history_view import show_history
from guanjia.cli.options import Overrides
from guanjia.cli.screen import make_console
from guanjia.cli.streams import print_json
from guanjia.cli.turn_view import show_calls, show_reply
from guanjia.core.limits import ROWS_PER_CALL
from guanjia.core.operations import HistoryPage
from guanjia.core.turn import Turn
from guanjia.steward import Steward


async def say(overrides: Overrides, text: str, conversation: str, request_id: str | None, *, as_json: bool) -> bool:
    """Whether the turn did what was asked, or proposed it."""
    async with Steward.open(**overrides) as steward:
        turn = await steward.say(text, conversation_id=conversation, request_id=request_id)
        if as_json:
            print_json(turn.model_dump(mode="json"))
        else:
            _show(turn)
    return turn.status in ("ok", "needs_approval")


def _show(turn: Turn) -> None:
    console = make_console()
    if console.is_terminal:  # a script wants the reply alone
        show_calls(console, turn)
    show_reply(console, turn)


async def explain(overrides: Overrides, text: str, *, as_json: bool) -> None:
    async with Steward.open(**overrides) as steward:
        explanation = await steward.explain(text)
    if as_json:
        print_json(explanation.model_dump(mode="json"))
    else:
        show_explanation(make_console(), explanation)


async def history(overrides: Overrides, limit: int) -> None:
    async with Steward.open(**overrides) as steward:
        show_history(make_console(), await _latest(steward, limit), steward.now())


async def _latest(steward: Steward, limit: int) -> HistoryPage:
    latest = HistoryPage(entries=[], total=limit)
    for offset in range(0, limit, ROWS_PER_CALL):
        if offset >= latest.total:
            break
        found = await steward.call("list_history", limit=min(ROWS_PER_CALL, limit - offset), offset=offset)
        page = HistoryPage.model_validate(found)
        latest = HistoryPage(entries=latest.entries + page.entries, total=page.total)
    return latest
