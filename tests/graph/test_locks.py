import asyncio
import sys
from pathlib import Path

import pytest

from guanjia import SetupError
from guanjia.graph.locks import LOCK_FILES, Busy, ConversationLocks

HOLDER = """
import asyncio, pathlib, sys
from guanjia.graph.locks import ConversationLocks

async def hold():
    async with ConversationLocks(pathlib.Path(sys.argv[1]), "ann").hold("c1"):
        print("held", flush=True)
        sys.stdin.read()

asyncio.run(hold())
"""


async def test_turns_in_one_conversation_run_in_the_order_they_came(tmp_path: Path) -> None:
    locks, events = ConversationLocks(tmp_path, "ann"), []

    async def turn(number: int) -> None:
        async with locks.hold("c1"):
            events.append(number)
            await asyncio.sleep(0)
            events.append(number)

    await asyncio.gather(*map(turn, range(3)))
    assert events == [0, 0, 1, 1, 2, 2]


async def test_other_conversations_and_users_need_not_wait(tmp_path: Path) -> None:
    ann, bob = ConversationLocks(tmp_path, "ann"), ConversationLocks(tmp_path, "bob")
    async with ann.hold("c1"), ann.hold("c2"), bob.hold("c1"):
        pass


async def test_another_process_holds_the_conversation_until_it_dies(tmp_path: Path) -> None:
    pipe = asyncio.subprocess.PIPE
    holder = await asyncio.create_subprocess_exec(sys.executable, "-c", HOLDER, tmp_path, stdin=pipe, stdout=pipe)
    try:
        assert holder.stdout and (await holder.stdout.readline()).strip() == b"held"
        with pytest.raises(Busy):
            async with ConversationLocks(tmp_path, "ann", patience=0.1).hold("c1"):
                pass
    finally:
        holder.kill()
        await holder.communicate()
    async with ConversationLocks(tmp_path, "ann").hold("c1"):
        pass


async def test_lock_files_are_bounded_in_number(tmp_path: Path) -> None:
    locks = ConversationLocks(tmp_path, "ann")
    for number in range(LOCK_FILES + 50):
        async with locks.hold(f"c{number}"):
            pass
    assert len(list(tmp_path.iterdir())) <= LOCK_FILES


async def test_a_folder_that_cannot_hold_locks_is_named(tmp_path: Path) -> None:
    (tmp_path / "locks").touch()
    with pytest.raises(SetupError, match="锁文件"):
        async with ConversationLocks(tmp_path / "locks", "ann").hold("c1"):
            pass
