"""The nodes that run the agents, with replay before them and the transcript after."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from uuid import uuid4

from langchain_core.messages import AIMessage
from langchain_core.runnables import RunnableConfig

from guanjia.agents.planner import plan
from guanjia.agents.replies import compose
from guanjia.agents.scheduler import schedule
from guanjia.agents.task_ops import execute
from guanjia.agents.task_ops.toolbox import Toolbox
from guanjia.agents.work import Memory, Work
from guanjia.core.operations import Caller, Json
from guanjia.graph.approval import decision_in
from guanjia.graph.refusals import cause_of, refuse
from guanjia.graph.state import State
from guanjia.graph.transcript import PastTurn, Transcript


@dataclass(frozen=True)
class Nodes:
    """One user's nodes. The user is fixed here, so that no config or resume can name another."""

    user: str
    timezone: str
    now: Callable[[], datetime]
    toolbox: Toolbox
    transcript: Transcript

    async def planner(self, state: State, config: RunnableConfig) -> State:
        message = state["messages"][-1]
        if cause := cause_of(message):
            return _refused(state, cause)
        conversation = str(config["configurable"]["thread_id"])
        past = await self.transcript.find_turn(self.user, conversation, str(message.id))
        if past and past.said != message.text:
            return _refused(state, "reused_request_id")
        if past and _is_final(past, state):
            return _replayed(past)
        work = self._new_work(state, conversation)
        await plan(work, self.toolbox)
        return {"work": work.model_dump(mode="json"), "answer": None}

    async def scheduler(self, state: State) -> State:
        work = _enter(state, "scheduler")
        await asyncio.to_thread(schedule, work)  # it reads outlines from disk, and a long plan takes a while
        return {"work": work.model_dump(mode="json")}

    async def task_ops(self, state: State) -> State:
        work = _enter(state, "task_ops")
        await execute(work, self.toolbox)
        return {"work": work.model_dump(mode="json")}

    async def reply(self, state: State, config: RunnableConfig) -> State:
        if answer := state.get("answer"):
            return _finished(answer, state.get("memory", {}))
        work = _enter(state, "reply")
        turn = compose(work)
        turn.route = [*work.route, "approval"] if work.memory.pending else work.route
        memory = work.memory.model_dump(mode="json")
        conversation, said = str(config["configurable"]["thread_id"]), state["messages"][-1].text
        await self.transcript.save_turn(
            self.user, conversation, turn.id, said=said, turn=turn, memory=memory, at=work.caller.now
        )
        return _finished(turn.model_dump(mode="json"), memory)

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
                "memory": state.get("memory", {}),
                "route": ["approval", "planner"] if decision else ["planner"],
            }
        )


def _enter(state: State, node: str) -> Work:
    work = Work.model_validate(state["work"])
    work.route.append(node)
    return work


def _is_final(past: PastTurn, state: State) -> bool:
    """A failed turn runs again. So does a decision that left its proposal as it was, since the next shares its id."""
    if past.turn.status == "failed":
        return False
    left, waiting = past.turn.pending, Memory.model_validate(state.get("memory", {})).pending
    undecided = left and waiting and (left.id, left.revision) == (waiting.id, waiting.revision)
    return not (decision_in(state["messages"][-1]) and undecided)


def _replayed(past: PastTurn) -> State:
    update: State = {"answer": past.turn.model_dump(mode="json"), "work": None}
    if past.is_latest:
        update["memory"] = past.memory  # a crash may have come between the transcript and the checkpoint
    return update


def _refused(state: State, cause: str) -> State:
    memory = Memory.model_validate(state.get("memory", {}))
    turn = refuse(cause, str(state["messages"][-1].id), memory.language, memory.pending)
    return {"answer": turn.model_dump(mode="json"), "work": None}


def _finished(turn: Json, memory: Json) -> State:
    message = AIMessage(turn["reply"], id=uuid4().hex)
    return {"messages": [message], "turn": turn, "memory": memory, "work": None, "answer": None}
