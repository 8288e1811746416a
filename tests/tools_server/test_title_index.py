"""The title index finds what a scan of every title would, whatever has been written."""

import random

from guanjia.core.operations import Caller
from guanjia.evals.benchmarks.student import NOW, ZONE
from guanjia.tools_server.store import Store, journal, tables, tasks, title_index
from guanjia.tools_server.store.tables import Row

ANN, BOB = (Caller(user=name, now=NOW, timezone=ZONE) for name in ("ann", "bob"))


def task(title: str, **rest: object) -> Row:
    return tasks.titled(title) | {"status": "pending", "priority": 1} | rest


async def add(store: Store, *contents: Row, caller: Caller = ANN) -> list[Row]:
    async with store.writing(caller) as scope:
        return await scope.add(tables.tasks, contents)


async def found(store: Store, *terms: str, limit: int = 10) -> list[int]:
    async with store.reading(ANN) as scope:
        return [row["id"] for row in await tasks.best_matches(scope, terms, limit)]


async def test_among_thousands_the_best_scores_are_those_of_a_scan(store: Store) -> None:
    chance = random.Random(0)
    titles = ["".join(chance.choices("高数作业实验报告ab", k=chance.randint(2, 9))) for _ in range(4_500)]
    await add(store, *map(task, titles))
    for _ in range(20):
        terms = {"".join(chance.choices("高数作业实验报告ab", k=chance.randint(1, 2))) for _ in range(15)}
        scores = [sum(len(term) for term in terms if term in title) for title in titles]
        assert [scores[id_ - 1] for id_ in await found(store, *terms, limit=60)] == sorted(scores, reverse=True)[:60]


async def test_an_old_open_task_comes_before_hundreds_of_done_namesakes(store: Store) -> None:
    await add(store, task("背单词"), *[task("背单词", status="done", completed_at=tables.instant(NOW))] * 300)
    assert await found(store, "单词", limit=1) == [1]


async def test_a_word_must_be_whole_and_the_task_the_callers(store: Store) -> None:
    await add(store, task("lab report"), task("la table"), task("計算機網絡"))
    await add(store, task("计网"), task("lab"), caller=BOB)
    assert (await found(store, "LAB"), await found(store, "计", "网", "计网")) == ([1], [3])


async def test_it_follows_changes_and_their_undo(store: Store) -> None:
    renamed, removed = await add(store, task("高数作业"), task("英语作业"))
    async with store.writing(ANN) as scope:
        await scope.change(tables.tasks, renamed, tasks.titled("线代习题"))
        await scope.remove(tables.tasks, removed)
        await journal.record(scope, "two changes")
    assert (await found(store, "作业"), await found(store, "线代")) == ([], [1])
    async with store.writing(ANN) as scope:
        await journal.undo(scope)
    assert (await found(store, "作业"), await found(store, "线代")) == ([1, 2], [])


async def test_exams_are_the_open_dated_sittings(store: Store) -> None:
    day = {"due_date": "2026-06-01"}
    await add(
        store, task("考高数", **day), task("复习期末考试", **day), task("考英语"), task("考物理", status="done", **day)
    )
    async with store.reading(ANN) as scope:
        assert await title_index.pending_exams(scope, 10) == [1]
