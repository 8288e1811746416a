"""From a sentence to a real HTTP receiver, through Apprise."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest
from typer.testing import CliRunner

from guanjia import Steward
from guanjia.cli.remind_commands import remind
from guanjia.core.operations import Caller
from guanjia.reminding import addresses, claims
from guanjia.reminding.addresses import Address
from guanjia.reminding.delivery import deliver_due, keep_delivering
from guanjia.reminding.health import health
from guanjia.reminding.notices import due_for
from guanjia.tools_server.store import Store


def caller(clock, user="local"):
    return Caller(user=user, now=clock.now, timezone="Asia/Shanghai")


@pytest.fixture
async def store(steward, data_dir, clock, receiver):
    async with Store.open(data_dir) as opened:
        async with opened.writing(caller(clock)) as scope:
            await addresses.add(scope, receiver.url)
        yield opened


@pytest.fixture
def at(store, clock):
    async def pass_at(moment, **more):
        clock.now = datetime.fromisoformat(f"2026-10-{moment}+08:00")
        return (await deliver_due(store, clock.now.astimezone(UTC), **more)).sent

    return pass_at


class Screen:
    def __init__(self):
        self.shown, self.watched, self.changed = [], True, asyncio.Event()

    def is_watched_by(self, user):
        return self.watched

    async def show(self, notice):
        self.shown.append(notice)
        self.changed.set()


async def test_a_reminder_arrives_on_time_and_a_restart_does_not_resend(steward, at, receiver, data_dir, clock):
    await steward.say("明天下午3点面试，提前半小时提醒我")
    assert [await at("22T14:29"), await at("22T14:30"), await at("22T14:31")] == [0, 1, 0]
    async with Store.open(data_dir) as restarted:
        await deliver_due(restarted, clock.now + timedelta(hours=1))
    assert [(got["title"], got["message"]) for got in receiver.got] == [("提醒：面试", "#1 面试 · 10月22日 周四 15:00")]


async def test_a_series_reminds_unticked_and_missed_ones_come_as_one_late_notice(steward, at, receiver):
    await steward.say("remind me to take my pills every day at 8am")
    assert [await at("25T12:00"), await at("25T12:01"), await at("26T08:00")] == [1, 0, 1]
    assert "Late: this was to be sent on Sun 25 Oct at 08:00" in receiver.got[0]["message"]
    assert "Late" not in receiver.got[1]["message"]
    await steward.call("complete_task", task_id=1)
    assert [await at("26T08:01"), await at("27T08:00")] == [0, 1]


async def test_of_several_passes_at_once_only_one_sends(steward, store, receiver, data_dir, clock):
    await steward.say("20分钟后提醒我关火")
    clock.advance(minutes=20)
    async with Store.open(data_dir) as other:
        outcomes = await asyncio.gather(*(deliver_due(each, clock.now) for each in (store, other, store, other)))
    assert sum(outcome.sent for outcome in outcomes) == len(receiver.got) == 1


async def test_a_claim_that_died_with_its_process_is_taken_over(steward, store, at, clock):
    await steward.say("20分钟后提醒我关火")
    clock.advance(minutes=20)
    async with store.writing(caller(clock)) as scope:
        [due] = await due_for(scope)
        assert [await claims.claim(scope, due, "address:1", None) for _ in range(2)] == [True, False]
    assert [await at("21T10:25"), await at("21T10:30")] == [0, 1]


async def test_a_failed_send_is_retried_a_bounded_number_of_times(steward, store, at, receiver, clock):
    await steward.say("20分钟后提醒我关火")
    receiver.status = 500
    for moment in ("10:20", "10:20:30", *(f"{hour}:00" for hour in range(11, 20))):
        await at(f"21T{moment}")
    assert len(receiver.got) == claims.MOST_ATTEMPTS
    async with store.reading(caller(clock)) as scope:
        status, words = await health(scope)
    assert (status, "failed" in words.en, "secret" in words.en) == ("warn", True, False)


async def test_it_follows_a_move_and_stops_when_done_deleted_or_undone(steward, at, receiver):
    for title in ("取快递", "还书", "交电费"):
        await steward.say(f"明天上午10点提醒我{title}")
    await steward.say("撤销")
    await steward.say("还书做完了")
    await steward.say("取快递推迟一天")
    assert [await at("22T10:00"), await at("23T10:00")] == [0, 1]
    await steward.say("取快递推迟一天")
    await steward.call("delete_task", task_id=1)
    assert await at("24T10:00") == 0


async def test_snoozing_answers_the_reminder_that_just_came(steward, at, receiver):
    await steward.say("今天上午11点提醒我喝水")
    await steward.say("周五交报告")
    await at("21T11:00")
    assert "11:15" in (await steward.say("15分钟后再提醒我")).reply
    assert [await at("21T11:14"), await at("21T11:15")] == [0, 1]
    assert [got["title"] for got in receiver.got] == ["提醒：喝水"] * 2


async def test_the_brief_comes_daily_until_it_is_stopped(steward, at, receiver):
    await steward.say("明天交软工作业")
    await steward.say("每天早上7点给我发简报")
    assert [await at("21T10:01"), await at("22T07:00"), await at("22T08:00"), await at("23T07:00")] == [0, 1, 0, 1]
    assert "#1 交软工作业" in receiver.got[0]["message"]
    await at("23T12:00")
    await steward.say("简报改到8点")
    assert await at("23T12:01") == 0
    await steward.say("别再发简报了")
    assert await at("24T08:00") == 0


async def test_another_users_reminder_waits_for_their_screen(store, at, receiver, data_dir, clock):
    async with Steward.open(data_dir, "ann", "Europe/London", clock) as ann:
        assert "guanjia remind add" in (await ann.say("remind me to call mum at 9am")).reply
    screen = Screen()
    assert await at("21T15:59", screen=screen) == 0
    screen.watched = False
    assert (await deliver_due(store, clock.now + timedelta(minutes=1), screen)).stranded == 1
    screen.watched = True
    clock.advance(hours=1)
    loop = asyncio.create_task(keep_delivering(store, clock, screen))
    await asyncio.wait_for(screen.changed.wait(), 30)
    loop.cancel()
    await asyncio.wait([loop])
    assert await at("21T17:00", screen=screen) == 0
    assert ([(notice.user, notice.late) for notice in screen.shown], receiver.got) == ([("ann", True)], [])


async def test_a_reply_says_when_nothing_is_running_to_deliver(steward, at):
    assert "没有程序在发送" in (await steward.say("明天8点提醒我晨跑")).reply
    await at("21T10:01")
    assert "guanjia" not in (await steward.say("明天9点提醒我打水")).reply


def test_the_commands_manage_addresses_and_never_print_a_secret(data_dir, receiver):
    def run(*words):
        result = CliRunner().invoke(remind, [*words, "--data-dir", str(data_dir)], catch_exceptions=False)
        assert "secret" not in result.output
        return result.exit_code, result.output

    assert run("add", "nothing://secret")[0] == run("test")[0] == run("remove", "1")[0] == 1
    assert run("add", receiver.url)[0] == run("add", receiver.url)[0] == 0
    assert run("list") == (0, "1  json://127.0.0.1/****\n")
    assert (run("test")[0], len(receiver.got)) == (0, 1)
    assert run() == (0, "")
    assert run("remove", "1")[0] == 0
    assert "No address" in run("list")[1]


@pytest.mark.parametrize(
    ("url", "masked"),
    [
        ("schan://SCT123", "schan://****"),
        ("dingtalk://SECabc@token/", "dingtalk://****"),
        ("barks://api.day.app/key", "barks://api.day.app/****"),
        ("mailtos://me:p.w@qq.com?to=x", "mailtos://qq.com/****"),
        ("windows://", "windows://"),
    ],
)
def test_an_address_is_shown_without_its_secrets(url, masked):
    assert Address(1, url).masked == masked
