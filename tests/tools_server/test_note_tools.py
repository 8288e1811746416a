"""Notes in the store: search, filters, undo and the export."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

import pytest
from conftest import Clock
from markdown_it import MarkdownIt

from guanjia import Steward, ToolError

NOTES = [
    ("并发小结", "两个线程互相等待就会死锁。Mutexes protect shared counters.", ["操作系统"]),
    ("死锁", "破坏循环等待即可预防。", ["操作系统", "OS"]),
    ("網絡筆記", "TCP的擁塞控制有四個階段", []),
    ("语言", 'C++ 有析构函数，100% NEAR "quotes"', []),
]


async def fill(steward: Steward) -> None:
    for title, body, tags in NOTES:
        await steward.call("save_note", title=title, body=body, tags=tags)


async def found(steward: Steward, query: str, **more: Any) -> list[int]:
    page = await steward.call("search_notes", query=query, **more)
    assert page["total"] == len(page["notes"])
    return [note["id"] for note in page["notes"]]


async def test_search_finds_short_words_either_script_and_english_with_titles_first(steward: Steward) -> None:
    await fill(steward)
    wanted = {
        **{"死锁": [2, 1], "死鎖": [2, 1], "锁": [2, 1], "防": [2], "拥塞控制": [3], "网络": [3], "tcp": [3]},
        **{"ＴＣＰ拥塞": [3], "mutex": [1], "counter": [1], "c++": [4], "c": [], "os": [2], "死锁 预防": [2]},
        **{"锁死": [], "控制拥塞": [], "1": []},
    }
    assert {query: await found(steward, query) for query in wanted} == wanted
    assert await found(steward, "控制拥塞", match="any") == [3]
    assert await found(steward, "死锁", tag="os") == [2]


async def test_a_query_is_never_syntax(steward: Steward) -> None:
    await fill(steward)
    wanted = {'"': [], "*": [], "NEAR(": [4], '"quotes': [4], "死锁 OR tcp": [], "body:死锁": [], "-死锁^": [2, 1]}
    assert {query: await found(steward, query) for query in wanted} == wanted


async def test_a_snippet_marks_the_match_as_typed(steward: Steward) -> None:
    await steward.call("save_note", title="长文", body="前文。" * 60 + "這裡講擁塞控制\n" + "后文。" * 60)
    (note,) = (await steward.call("search_notes", query="拥塞"))["notes"]
    assert [note["snippet"][start:end] for start, end in note["marks"]] == ["擁塞"]
    assert note["snippet"][0] == note["snippet"][-1] == "…" and len(note["snippet"]) == 82


@pytest.mark.sqlite
async def test_the_index_follows_changes_undo_and_a_vacuum(steward: Steward, data_dir: Path) -> None:
    await fill(steward)
    await steward.call("delete_note", note_id=1)
    with closing(sqlite3.connect(data_dir / "guanjia.db")) as database:
        database.execute("VACUUM")
    await steward.call("update_note", note_id=2, title="活锁")
    assert (await found(steward, "死锁"), await found(steward, "活锁"), await found(steward, "tcp")) == ([], [2], [3])
    await steward.call("undo")
    assert (await found(steward, "死锁"), await found(steward, "活锁")) == ([2], [])
    await steward.call("undo")
    assert await found(steward, "死锁") == [2, 1]
    await steward.call("undo")
    assert await found(steward, "c++") == []


async def test_users_search_only_their_own(steward: Steward, data_dir: Path, clock: Clock) -> None:
    await fill(steward)
    async with Steward.open(data_dir, user="小王", clock=clock) as other:
        await other.call("save_note", title="别人的", body="信号量")
        assert (await found(other, "死锁"), await found(other, "信号量")) == ([], [1])
        await other.call("delete_note", note_id=1)
    assert (await found(steward, "信号量"), await found(steward, "死锁")) == ([], [2, 1])


async def test_lists_filter_by_date_tag_and_domain(steward: Steward) -> None:
    await steward.call("save_note", title="甲", body="一", tags=["考研", "考研"], domain="数学", date="2026-10-01")
    await steward.call("save_note", title="乙", body="二", tags=["考研英语"])

    async def titles(**filters: Any) -> list[str]:
        return [note["title"] for note in (await steward.call("list_notes", **filters))["notes"]]

    assert await titles() == ["乙", "甲"]
    assert await titles(tag="考研") == await titles(domain="數學") == await titles(end="2026-10-20") == ["甲"]
    assert (await titles(start="2026-10-21"), await titles(tag="%"), await titles(note_id=2**40)) == (["乙"], [], [])
    changed = await steward.call("update_note", note_id=1, domain="")
    assert (changed["domain"], changed["tags"], changed["date"]) == (None, ["考研"], "2026-10-01")


@pytest.mark.parametrize(
    ("body", "cause"), [(" \n", "空"), ("字" * 50_001, "50000"), ("a\x1b[2J", "控制字符")], ids="abc"
)
async def test_a_bad_body_is_refused_by_its_cause(steward: Steward, body: str, cause: str) -> None:
    with pytest.raises(ToolError, match=cause):
        await steward.call("save_note", title="题", body=body)


async def test_the_export_has_a_section_for_each_note(steward: Steward) -> None:
    await steward.call("save_note", title="*p <b>", body="a_b **粗**", tags=["指针"])
    await steward.call("save_note", title="代码", body="```c\nint x;")
    exported = await steward.call("export_notes")
    html = MarkdownIt().render(Path(exported["path"]).read_text("utf-8"))
    assert exported["count"] == html.count("<h2>") == 2
    assert "<h2>*p &lt;b&gt;</h2>" in html and "<strong>粗</strong>" in html and "标签：指针" in html
    assert (await steward.call("export_notes", query="指针"))["count"] == 1
