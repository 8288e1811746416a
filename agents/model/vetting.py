"""The guards on a model's calls. What passes them is a typed request, with no more rights than any other."""

import json
from dataclasses import dataclass, field
from datetime import date, datetime, time

from guanjia.agents.language.times import Prefer, find_times
from guanjia.agents.model.arguments import read_arguments
from guanjia.agents.model.catalogue import CATALOGUE
from guanjia.agents.model.dialogue import MOST_CALLS, Dialogue, OutsideCall
from guanjia.agents.model.messages import Answer, ToolCall
from guanjia.agents.model.tool import Heard
from guanjia.agents.work import Step
from guanjia.core.operations import Json
from guanjia.core.outside import OutsideTool
from guanjia.core.text import search_key


class BadCall(Exception):
    """`problem` is for the model to read."""

    def __init__(self, code: str, problem: str) -> None:
        super().__init__(problem)
        self.code = code
        self.problem = problem


@dataclass
class Vetting:
    """Sorts one answer's calls into steps, outside calls and bad calls."""

    dialogue: Dialogue
    outside_tools: dict[str, OutsideTool]
    now: datetime
    steps: list[Step] = field(default_factory=list)
    outside: list[OutsideCall] = field(default_factory=list)
    bad: dict[str, BadCall] = field(default_factory=dict)  # by call id

    def check(self, answer: Answer) -> None:
        for place, call in enumerate(answer.calls):
            try:
                _check_place(answer, place)
                self._take(call)
            except BadCall as bad:
                self.bad[call.id] = bad

    def _take(self, call: ToolCall) -> None:
        names = [name for name in self.dialogue.tool_names if name in CATALOGUE or name in self.outside_tools]
        if call.name not in names:
            raise BadCall("unknown_tool", f"There is no tool {call.name[:64]!r}. There are: {', '.join(names)}.")
        args = call.parsed()
        if args is None:
            raise BadCall("bad_arguments", "The arguments are not one whole JSON object.")
        if call.name in CATALOGUE:
            self._take_ours(call, args)
        else:
            self._take_outside(call, args, self.outside_tools[call.name])

    def _take_ours(self, call: ToolCall, args: Json) -> None:
        try:
            tool = read_arguments(CATALOGUE[call.name], args)
            request = tool.request(Heard(self.dialogue.message, self.dialogue.heard_before, self.now))
        except ValueError as error:
            raise BadCall("bad_arguments", str(error)) from None
        # A task's due date is no source for the day of an expense.
        sources = self.dialogue.quotable if tool.prefer == "future" else self.dialogue.heard
        for phrase in tool.quotes():
            if not _is_quoted(phrase, sources, self.now, tool.prefer):
                raise BadCall("bad_arguments", f"The user did not say {phrase!r}. Copy their own words for the date.")
        self._add(Step(request=request, call_id=call.id))

    def _add(self, step: Step) -> None:
        if step.signature in (*self.dialogue.done_calls, *(other.signature for other in self.steps)):
            return
        if step.request.kind == "make_plan" and any(other.request.kind == "make_plan" for other in self.steps):
            raise BadCall("bad_arguments", "Only one plan can be drafted at a time.")
        self.steps.append(step)

    def _take_outside(self, call: ToolCall, args: Json, tool: OutsideTool) -> None:
        """Its server checks the rest. This much spares the user approving a call that cannot run."""
        required = tool.input_schema.get("required")
        if missing := [name for name in required if str(name) not in args] if isinstance(required, list) else []:
            raise BadCall("bad_arguments", f"{missing[0]} is required.")
        self.outside.append(OutsideCall(name=tool.name, args=args, read_only=tool.read_only, call_id=call.id))


def without_twins(calls: list[ToolCall]) -> list[ToolCall]:
    firsts: dict[tuple[str, str], ToolCall] = {}
    for call in calls:
        firsts.setdefault((call.name, json.dumps(call.parsed() or call.arguments, sort_keys=True)), call)
    return list(firsts.values())


def _check_place(answer: Answer, place: int) -> None:
    if not answer.is_whole:
        raise BadCall("bad_arguments", "The answer was cut off. Be briefer.")
    if place >= MOST_CALLS:
        raise BadCall("step_limit", f"At most {MOST_CALLS} calls at once. Send the rest after their results.")


def _is_quoted(phrase: str, sources: list[str], now: datetime, prefer: Prefer) -> bool:
    """Either word for word, or naming only days and times that code also finds in the sources."""
    if prefer == "past":
        sources = [*sources, "今天 today"]
    if any(search_key(phrase) in search_key(source) for source in sources):
        return True
    named = _days_and_times(phrase, now, prefer)
    return bool(named) and named <= {found for source in sources for found in _days_and_times(source, now, prefer)}


def _days_and_times(text: str, now: datetime, prefer: Prefer) -> set[date | time]:
    mentions = [mention for mention in find_times(text, now, prefer) if not mention.problem]
    days: set[date | time] = {mention.end for mention in mentions if mention.form != "none"}
    return days | {mention.time for mention in mentions if mention.time}
