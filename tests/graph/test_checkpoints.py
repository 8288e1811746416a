import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any, TypedDict

import pytest
from langchain_core.runnables import RunnableConfig
from langgraph.graph import START, StateGraph

from guanjia import SetupError
from guanjia.graph.checkpoints import UserSaver, open_checkpoints
from guanjia.graph.threads import KEPT_CHECKPOINTS, PRUNE_EVERY

THREAD: RunnableConfig = {"configurable": {"thread_id": "c1"}}


class Count(TypedDict, total=False):
    runs: int


def counter(saver: UserSaver) -> Any:
    graph = StateGraph(Count).add_node("count", lambda state: {"runs": state.get("runs", 0) + 1})
    return graph.add_edge(START, "count").compile(saver)


def rows(path: Path, table: str) -> int:
    with closing(sqlite3.connect(path)) as connection:
        return int(connection.execute(f"SELECT count(*) FROM {table}").fetchone()[0])


@pytest.fixture
def path(tmp_path: Path) -> Path:
    return tmp_path / "checkpoints.db"


async def test_the_same_thread_id_is_another_thread_for_another_user(path: Path) -> None:
    async with open_checkpoints(path, "ann") as ann, open_checkpoints(path, "an") as an:
        await counter(ann).ainvoke({}, THREAD)
        assert [row async for row in an.alist(None)] == []
        assert await counter(an).ainvoke({}, THREAD) == {"runs": 1}
        await an.adelete_thread("c1")
        assert await counter(ann).ainvoke({}, THREAD) == {"runs": 2}
        assert await counter(an).ainvoke({}, THREAD) == {"runs": 1}


async def test_history_shows_the_callers_own_thread_id_and_can_be_travelled(path: Path) -> None:
    async with open_checkpoints(path, "ann") as saver:
        graph = counter(saver)
        for _ in range(2):
            await graph.ainvoke({}, THREAD)
        history = [state async for state in graph.aget_state_history(THREAD)]
        assert {state.config["configurable"]["thread_id"] for state in history} == {"c1"}
        assert await graph.ainvoke(None, history[-2].config) == {"runs": 1}


async def test_old_checkpoints_are_pruned_in_their_own_thread_only(path: Path) -> None:
    other: RunnableConfig = {"configurable": {"thread_id": "c2"}}
    async with open_checkpoints(path, "ann") as saver:
        graph = counter(saver)
        await graph.ainvoke({}, other)
        for _ in range(30):
            state = await graph.ainvoke({}, THREAD)
        assert state == {"runs": 30}
        assert KEPT_CHECKPOINTS <= len([row async for row in saver.alist(THREAD)]) < KEPT_CHECKPOINTS + PRUNE_EVERY
        assert rows(path, "writes") < 2 * (KEPT_CHECKPOINTS + PRUNE_EVERY)
        assert await graph.ainvoke({}, other) == {"runs": 2}


@pytest.mark.parametrize(("strategy", "left"), [("keep_latest", 1), ("delete", 0)])
async def test_a_thread_can_be_pruned_on_request(path: Path, strategy: str, left: int) -> None:
    async with open_checkpoints(path, "ann") as saver:
        await counter(saver).ainvoke({}, THREAD)
        await saver.aprune(["c1"], strategy=strategy)
    assert rows(path, "checkpoints") == left


async def test_a_rolled_back_run_leaves_the_state_before_it(path: Path) -> None:
    async with open_checkpoints(path, "ann") as saver:
        graph = counter(saver)
        for run in ("first", "second"):
            await graph.ainvoke({}, {**THREAD, "metadata": {"run_id": run}})
        await saver.adelete_for_runs(["second"])
        assert (await graph.aget_state(THREAD)).values == {"runs": 1}


async def test_many_can_open_a_new_file_at_once(path: Path) -> None:
    async def count(user: str) -> Any:
        async with open_checkpoints(path, user) as saver:
            return await counter(saver).ainvoke({}, THREAD)

    assert await asyncio.gather(*map(count, "abcd")) == [{"runs": 1}] * 4


async def test_a_damaged_file_is_named_and_left_alone(path: Path) -> None:
    path.write_bytes(b"not a database " * 100)
    with pytest.raises(SetupError, match=r"checkpoints\.db 已损坏"):
        async with open_checkpoints(path, "ann"):
            pass
    assert path.read_bytes() == b"not a database " * 100


async def test_a_file_that_cannot_be_written_is_named(path: Path) -> None:
    path.mkdir()
    with pytest.raises(SetupError, match=r"无法写入.*checkpoints\.db"):
        async with open_checkpoints(path, "ann"):
            pass


async def test_a_write_that_fails_in_mid_run_is_explained_and_the_next_run_works(path: Path) -> None:
    async with open_checkpoints(path, "ann") as saver:
        saver.conn.execute("PRAGMA query_only = ON")
        with pytest.raises(SetupError, match="无法写入"):
            await counter(saver).ainvoke({}, THREAD)
        saver.conn.execute("PRAGMA query_only = OFF")
        assert await counter(saver).ainvoke({}, THREAD) == {"runs": 1}
