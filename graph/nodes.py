"""The nodes that run the agents, with replay before them and the transcript after."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from time import perf_counter
from uuid import uuid4

from langchain_core.messages import AIMessage
from langchain_core.runnables import RunnableConfig

from guanjia.agents.model.adviser import Adviser
from guanjia.agents.model.messages import said_by
from guanjia.agents.planner import plan, take_back
from guanjia.agents.replies.composing import compose
from guanjia.agents.scheduler.scheduling import schedule
from guanjia.agents.task_ops.executing import execute
from guanjia.agents.task_ops.toolbox import Toolbox
from guanjia.agents.work import Memory, Work
from guanjia.core.errors import ToolError
from guanjia.core.operations import Caller, Json, Recalled
from guanjia.core.turn import Fault, Timing, Turn, milliseconds_since
from guanjia.core.words import Language
from guanjia.graph.approval import decision_in, is_resume
from guanjia.graph.intake import prepared_in
from guanjia.graph.refusals import cause_of, words_for
from guanjia.graph.state import State
from guanjia.graph.streaming import send_piece
from guanjia.graph.transcript import PastTurn, Transcript


@dataclass(frozen=True)
class Nodes:
    """One user's nodes. The user is fixed here, so that no config or resume can name another."""

    user: str
    timezone: str
    now: Callable[[], datetime]
    toolbox: Toolbox
    transcript: Transcript
    model: Adviser | None = None

    async def planner(self, state: State, config: RunnableConfig) -> State:
        began = perf_counter()
        conversation = str(config["configurable"].get("thread_id"))  # refused input may have none
        known = await self._look_back(state, conversation)
        if "answer" in known:
            return {**known, "work": None}
        work = self._new_work(state | known, conversation)
        await plan(work, self.toolbox, self.model, _history(state))
        return {**known, **_leave(work, began, was_led_by_model=True), "answer": None}

    async def scheduler(self, state: State) -> State:
        began, work = perf_counter(), _enter(state, "scheduler")
        await schedule(work, self.toolbox, self.model)
        return _leave(work, began)

    async def task_ops(self, state: State) -> State:
        began, work = perf_counter(), _enter(state, "task_ops")
        was_led_by_model = work.is_led_by_model
        await execute(work, self.toolbox, self.model)
        return _leave(work, began, was_led_by_model=was_led_by_model)

    async def reply(self, state: State) -> State:
        if answer := state.get("answer"):
            return _finished(answer, state.get("memory", {}), uuid4().hex)
        began, work = perf_counter(), _enter(state, "reply")
        turn = compose(work)
        turn.route = [*work.route, "approval"] if work.memory.pending else work.route
        turn.timings = [*work.timings, Timing(node="reply", ms=milliseconds_since(began))]
        try:
            await self._record(state, work, turn)
        except ToolError as error:
            _fail(turn, error, work.memory.language)  # with no transcript, a retry runs again, as after any failure
        if work.streamed and (rest := turn.reply[work.streamed :]):
            send_piece(work.reply_id, rest)  # LangGraph skips the whole message, having seen its id
        return _finished(turn.model_dump(mode="json"), work.memory.model_dump(mode="json"), work.reply_id)

    async def _look_back(self, state: State, conversation: str) -> State:
        """What is known before any agent runs: a refusal, a first answer to replay, or the memory to retry with."""
        message = state["messages"][-1]
        if cause := cause_of(message):
            return _refused(state, cause)
        try:
            past = await self.transcript.find_turn(self.user, conversation, str(message.id))
        except ToolError as error:
            return _unchecked(state, error)
        if past and past.said != message.text:
            return _refused(state, "reused_request_id")
        return _repeated(past, state) if past else {}

    async def _record(self, state: State, work: Work, turn: Turn) -> None:
        # A failed turn keeps the memory that it began with, so that its retry still finds the question it answered.
        memory = _memory(state) if turn.status == "failed" else work.memory
        await self.transcript.save_turn(
            self.user,
            str(work.caller.conversation),
            turn.id,
            said=state["messages"][-1].text,
            turn=turn.model_dump(mode="json"),
            memory=memory.model_dump(mode="json"),
            at=work.caller.now,
        )

    def _new_work(self, state: State, conversation: str) -> Work:
        message = state["messages"][-1]
        decision = decision_in(message)
        caller = Caller(
            user=self.user, now=self.now(), timezone=self.timezone, conversation=conversation, request_id=message.id
        )
        return Work.model_validate(
            {
                "caller": caller,
                "text": "" if decision else message.text,
                "decision": decision,
                **prepared_in(message),
                "reply_id": uuid4().hex,
                "memory": state.get("memory", {}),
                "route": ["approval", "planner"] if is_resume(message) else ["planner"],
            }
        )


def _enter(state: State, node: str) -> Work:
    stored = state["work"] or {}
    work = Work.model_validate(stored | {"recalled": Recalled.model_validate_json(stored["recalled"])})
    work.route.append(node)
    return work


def _leave(work: Work, began: float, *, was_led_by_model: bool = False) -> State:
    if was_led_by_model and work.dialogue and work.dialogue.handed_back:
        take_back(work)
    work.timings.append(Timing(node=work.route[-1], ms=milliseconds_since(began)))
    # As text, which every checkpoint of the turn can copy without walking it.
    recalled = _still_needed(work).model_dump_json(exclude_defaults=True)
    return {"work": work.model_dump(mode="json", exclude={"recalled"}) | {"recalled": recalled}}


def _still_needed(work: Work) -> Recalled:
    """The reply needs nothing that was recalled, and new tasks need no stored task."""
    if work.delegate == "reply":
        return Recalled(tasks=[])
    only_adds = work.steps and not work.dialogue and all(step.request.kind == "add_task" for step in work.steps)
    return work.recalled.model_copy(update={"tasks": []}) if only_adds else work.recalled


def _history(state: State) -> list[Json]:
    return [said_by("user" if m.type == "human" else "assistant", m.text) for m in state["messages"][:-1]]


def _is_final(past: PastTurn, state: State) -> bool:
    """A failed turn runs again. So does a decision that left its proposal as it was, since the next shares its id."""
    turn, waiting = Turn.model_validate(past.turn), _memory(state).pending
    undecided = turn.pending and waiting and (turn.pending.id, turn.pending.revision) == (waiting.id, waiting.revision)
    return turn.status != "failed" and not (decision_in(state["messages"][-1]) and undecided)


def _repeated(past: PastTurn, state: State) -> State:
    known: State = {"answer": past.turn} if _is_final(past, state) else {}
    if past.is_latest:
        known["memory"] = past.memory  # a crash may have come between the transcript and the checkpoint
    return known


def _refused(state: State, cause: str) -> State:
    turn = _blank_turn(state)
    turn.reply = words_for(cause)[_memory(state).language]
    if cause == "busy":
        turn.status, turn.error = "failed", Fault(code="timeout", message=turn.reply)
    return {"answer": turn.model_dump(mode="json")}


def _unchecked(state: State, error: ToolError) -> State:
    """Nothing may run while there is no telling whether it already has."""
    turn = _blank_turn(state)
    _fail(turn, error, _memory(state).language)
    return {"answer": turn.model_dump(mode="json")}


def _blank_turn(state: State) -> Turn:
    pending = _memory(state).pending
    route = ["planner", "reply", "approval"] if pending else ["planner", "reply"]
    return Turn(id=str(state["messages"][-1].id), status="rejected", reply="", pending=pending, route=route)


def _fail(turn: Turn, error: ToolError, language: Language) -> None:
    if turn.status != "failed":
        turn.status, turn.error = "failed", Fault(code=error.code, message=error.words[language])
        turn.reply = f"{turn.reply}\n\n{error.words[language]}".strip()


def _memory(state: State) -> Memory:
    return Memory.model_validate(state.get("memory", {}))


def _finished(turn: Json, memory: Json, reply_id: str) -> State:
    message = AIMessage(turn["reply"], id=reply_id or uuid4().hex)
    return {"messages": [message], "turn": turn, "memory": memory, "work": None, "answer": None}
