"""The kernel refuses the writes, in a child whose files may grow no further."""

import asyncio
import tempfile

import pytest
from children import disk_room, in_child
from served import open_site
from talk import PLAN, titles

from guanjia import SetupError, Steward
from guanjia.evals.faults import traps
from guanjia.tools_server.store import backups

pytestmark = pytest.mark.sqlite

MOMENTS = (traps.CHECKPOINT, traps.BEFORE_COMMIT, traps.AFTER_COMMIT, traps.BEFORE_TRANSCRIPT, traps.AFTER_TRANSCRIPT)


async def entries(steward):
    return (await steward.call("list_history"))["total"]


def fill_at_each_moment(data_dir):
    """For each: what the user was told, how many writes it made, and the same after a retry with room."""
    filling = {}
    traps.watch(lambda moment: filling.pop(moment, lambda _: None)(0))

    async def try_twice(steward, moment, text, request_id):
        before = await entries(steward)
        with disk_room() as limit:
            filling[moment] = limit
            try:
                told = (await steward.say(text, request_id=request_id)).reply
            except SetupError as error:
                told = error.message
        written = await entries(steward) - before
        retried = await steward.say(text, request_id=request_id)
        return moment, told, written, retried.reply, await entries(steward) - before

    async def filling_up():
        outcomes = []
        async with Steward.open(data_dir) as steward:
            for moment in MOMENTS:
                outcomes.append(await try_twice(steward, moment, "午饭花了18元", f"spend {moment}"))
                await steward.say(PLAN)
                outcomes.append(await try_twice(steward, moment, "好的", f"approve {moment}"))
        return outcomes

    return asyncio.run(filling_up())


def test_a_disk_that_fills_in_mid_turn_hides_no_write_and_the_retry_writes_once(data_dir):
    for moment, told, written, retried, written_in_all in in_child(fill_at_each_moment, data_dir):
        assert written == (moment not in (traps.CHECKPOINT, traps.BEFORE_COMMIT)), moment
        assert told.startswith(("已记录", "已加入")) == bool(written), (moment, told)
        assert str(data_dir) in told, (moment, told)
        assert retried.startswith(("已记录", "已加入")), (moment, retried)
        assert written_in_all == 1, moment


def copy_with_no_room(data_dir, backup):
    def refusal(act, *args):
        with disk_room() as limit, pytest.raises(SetupError) as caught:
            limit(40_000)
            act(data_dir, None, *args)
        return caught.value.words.en

    return refusal(backups.back_up, backup.with_name("second.db")), refusal(
        backups.restore, backup, data_dir / "old.db"
    )


async def test_a_backup_or_restore_with_no_room_names_the_copy_and_leaves_nothing(steward, data_dir, tmp_path):
    backup = tmp_path / "kept" / "first.db"
    backups.back_up(data_dir, None, backup)
    await steward.say("明天交报告")
    backing_up, restoring = in_child(copy_with_no_room, data_dir, backup)
    assert backing_up == f"Cannot write to {backup.with_name('second.db')} (the disk is full or failing)."
    assert "the disk is full" in restoring
    assert list(backup.parent.iterdir()) == [backup]
    assert await titles(steward) == ["交报告"]


def move_files_with_no_room(data_dir, uploads, now):
    async def moving():
        async with open_site(data_dir, lambda: now) as site:
            alice = await site.client("alice")
            await alice.post("/tasks", json={"title": "交报告"})
            with disk_room() as limit:
                limit(10)
                exported = await alice.post("/tools/export_tasks", json={"format": "csv"})
                imported = await alice.post("/import", files={"file": ("a.csv", "标题\n背单词\n读论文".encode())})
        return [(response.status_code, response.json()["error"]["message_en"]) for response in (exported, imported)]

    tempfile.tempdir = str(uploads)
    return asyncio.run(moving())


def test_an_export_or_upload_with_no_room_is_a_503_and_leaves_no_file(data_dir, tmp_path, clock):
    (uploads := tmp_path / "uploads").mkdir()
    exported, imported = in_child(move_files_with_no_room, data_dir, uploads, clock.now)
    assert (exported[0], imported[0]) == (503, 503)
    assert "export folder" in exported[1]
    assert "cannot store the upload" in imported[1]
    assert not [*uploads.iterdir(), *(data_dir / "exports").rglob("*.csv")]
