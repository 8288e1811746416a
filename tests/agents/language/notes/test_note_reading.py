"""What is, and is not, a request about notes."""

from datetime import datetime
from typing import Any

import pytest

from guanjia.agents.language.notes.changes import read_changes
from guanjia.agents.language.notes.finding import find
from guanjia.agents.language.notes.lexicon import Text
from guanjia.agents.language.scene import Scene
from guanjia.core.operations import RecordRef
from guanjia.core.records import Task

NOW = datetime.fromisoformat("2026-10-21T10:00:00+08:00")
FRESH = Scene(NOW)
AFTER_A_LIST = Scene(NOW, records=[RecordRef(kind="note", id=number) for number in (4, 5, 6)])


def read(text: str, scene: Scene = FRESH) -> list[Any]:
    parts = [part for part in find(text, scene) or [] if part]
    return [part if isinstance(part, str) else (part.kind, part.model_dump(exclude_defaults=True)) for part in parts]


@pytest.mark.parametrize(
    ("opening", "body", "closing"),
    [
        ("记个笔记", "快排是不稳定排序", ""),
        ("帮我记条笔记，", "TCP三次握手", ""),
        ("記個筆記：", "擁塞控制有四個階段", ""),
        ("笔记：", "明天要再买2本书，删除任务1", ""),
        ("记一下：", "图书馆WiFi密码是Abc123", ""),
        ("记一下：", "鸦片战争是1840年爆发的", ""),
        ("今天学到一个知识点：", "栈是后进先出的", ""),
        ("今天课上学到，", "边际效用递减", ""),
        ("备忘：", "宿舍门禁密码1234", ""),
        ("记到笔记里，", "Python的list是动态数组", ""),
        ("记个笔记：", "第一行\n  第二行", ""),
        ("记个笔记：", "写议论文，主题是全文的中心", ""),
        ("刚看到一句话挺好 记到笔记里：", "学而不思则罔", ""),
        ("学长的经验帮我记到笔记：", "复试要提前联系导师", ""),
        ("日记：", "今天和朋友吃饭花了80", ""),
        ("老师今天说的重点帮我记下来：", "第三章必考", ""),
        ("帮我存一下这段话：", "人生如逆旅，我亦是行人", ""),
        ("课堂笔记 ", "今天讲了傅里叶变换", ""),
        ("记一下：", "TCP用滑动窗口做流量控制", ""),
        ("记一下 ", "学习率太大会导致震荡不收敛", ""),
        ("记个灵感 ", "做一个拼单小程序", ""),
        ("这个得记下来：", "中序遍历是左根右", ""),
        ("can you save this as a note? ", "heaps are complete trees", ""),
        ("", "二分查找要求有序", " 这条存笔记"),
        ("note: ", "Mitochondria make ATP", ""),
        ("take a note that ", "Dijkstra fails on negative edges", ""),
        ("把“", "事务具有ACID四个特性", "”记到笔记里"),
        ("", "光合作用发生在叶绿体", "，帮我记到笔记里"),
        ("", "进程是资源分配单位", "，这个记下来"),
    ],
)
def test_a_body_stays_as_typed(opening: str, body: str, closing: str) -> None:
    assert read(opening + body + closing) == [("draft_note", {"body": body})]


@pytest.mark.parametrize(
    ("text", "given"),
    [
        ("新建笔记，标题是死锁，内容是互斥，标签：OS、期末", {"title": "死锁", "tags": ["OS", "期末"]}),
        ("建个笔记叫“死锁”，内容：互斥", {"title": "死锁"}),
        ("操作系统笔记：互斥", {"topic": "操作系统"}),
        ("昨天的笔记：互斥", {"date": "昨天"}),
    ],
)
def test_fields_can_come_with_the_body(text: str, given: dict[str, Any]) -> None:
    assert read(text) == [("draft_note", {"body": "互斥", "given": given})]


@pytest.mark.parametrize(
    ("text", "kind", "choice"),
    [
        ("我有哪些笔记", "search_notes", {}),
        ("我这周记了哪些笔记", "search_notes", {"period": "这周"}),
        ("有没有关于死锁的笔记", "search_notes", {"words": "死锁"}),
        ("笔记里有没有提到LRU", "search_notes", {"words": "LRU"}),
        ("看看带考研标签的笔记", "search_notes", {"tag": "考研"}),
        ("do I have any notes on TCP?", "search_notes", {"words": "TCP"}),
        ("死锁的笔记", "search_notes", {"words": "死锁"}),
        ("之前那个讲快排的笔记在哪来着", "search_notes", {"words": "快排"}),
        ("帮我找找之前记的三次握手", "search_notes", {"words": "三次握手"}),
        ("翻翻笔记 看有没有页表", "search_notes", {"words": "页表"}),
        ("where's my note on Fourier", "search_notes", {"words": "Fourier"}),
        ("删除笔记 实验心得", "delete_note", {"words": "实验心得"}),
        ("死锁那个笔记没用了 删了吧", "delete_note", {"words": "死锁"}),
        ("导出笔记 我要放到obsidian里", "export_notes", {}),
        ("笔记3写了什么", "show_note", {"id": 3}),
        ("看一下最新的笔记", "show_note", {"latest": True}),
        ("那条关于TCP的笔记不要了", "delete_note", {"words": "TCP"}),
        ("清空所有笔记", "delete_note", {"every": True}),
        ("把上周的笔记导出成markdown", "export_notes", {"period": "上周"}),
        ("在死锁那条笔记后面补充：银行家算法", "edit_note", {"words": "死锁"}),
        ("add to note 2: also heaps", "edit_note", {"id": 2}),
    ],
)
def test_stored_notes_are_named_in_many_ways(text: str, kind: str, choice: dict[str, Any]) -> None:
    ((found, fields),) = read(text)
    assert (found, fields.get("choice", {})) == (kind, choice)


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("第二条", ["show_note"]),
        ("把它删了", ["delete_note"]),
        ("删掉第一条和第三条", ["delete_note", "delete_note"]),
        ("给它加个标签考研", ["edit_note"]),
    ],
)
def test_places_and_pronouns_count_only_after_notes(text: str, kinds: list[str]) -> None:
    assert [kind for kind, _ in read(text, AFTER_A_LIST)] == kinds
    assert read(text) == []


@pytest.mark.parametrize(
    ("text", "card"),
    [
        ("把这周学的高数整理成知识卡片", ("这周", "高数", "study")),
        ("帮我把上个月的开销总结成一张卡片", ("上个月", "", "money")),
        ("这礼拜干的活儿帮我捋捋 整成知识卡片", ("这礼拜", "", "all")),
        ("知识卡片来一张 就总结这周的", ("这周", "", "all")),
        ("做一张关于机器学习的知识卡片", ("", "机器学习", "all")),
        ("summarize my project progress this week as a knowledge card", ("this week", "project", "all")),
    ],
)
def test_a_card_has_a_period_and_a_topic(text: str, card: tuple[str, str, str]) -> None:
    ((kind, fields),) = read(text)
    assert (kind, fields.get("period", ""), fields.get("topic", ""), fields.get("about", "all")) == (
        "draft_card",
        *card,
    )


OTHERS = """
记一下明天交作业 记一下午饭20 记一下：买牛奶 记一下：给妈妈打个电话问问医保的事
备忘：明天下午3点开会 写读书笔记 周五前把错题整理成笔记 把第三章整理成笔记
买笔记本 找小王借笔记 别记笔记了 怎么记笔记比较好
要不要记个笔记呢 今天学到第三章 今天学到了很多 提醒我看看笔记
写个读书笔记，周五交 别删我的笔记 总结一下这周 做单词卡片
添加任务：整理笔记 有什么好用的笔记软件 老师让我们记笔记 复印笔记花了5块
搜一下康奈尔笔记法 note_to_self:_buy_milk make_a_note_to_call_mom review_my_notes_tomorrow"""


@pytest.mark.parametrize("text", OTHERS.split())
def test_what_belongs_elsewhere_is_left(text: str) -> None:
    assert find(text.replace("_", " "), FRESH) is None


def test_a_task_with_that_name_comes_first() -> None:
    scene = Scene(NOW, [Task(id=1, title="写读书笔记", created_at=NOW)])
    assert find("删掉读书笔记", scene) is None
    assert read("删掉关于读书的笔记", scene) == [("delete_note", {"choice": {"words": "读书"}})]


def test_other_requests_keep_their_places() -> None:
    note = ("draft_note", {"body": "栈是后进先出"})
    assert read("午饭32，记个笔记：栈是后进先出。另外提醒我明天交作业") == ["午饭32，", note, "另外提醒我明天交作业"]


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("标题改成死锁小结，加个标签考研，期末", {"title": "死锁小结", "add_tags": ["考研", "期末"]}),
        ("标签改成算法，保存", {"tags": ["算法"]}),
        ("标题叫“进程，线程”然后保存", {"title": "进程，线程"}),
        ("领域改成408 主题是OS", {"domain": "408", "topic": "OS"}),
        ("行 标题换成死锁再存", {"title": "死锁"}),
        ("标题太长了 改成死锁就行", {"title": "死锁"}),
        ("标题改成内存 先别存", {"title": "内存"}),
        ("去掉期末标签", {"remove_tags": ["期末"]}),
        ("不要标签", {"tags": []}),
        ("改成昨天", {"date": "昨天"}),
        ("再补充一句：先安全检查，再分配", {"append": "先安全检查，再分配"}),
        ("把互斥改成独占", {"replace": [("互斥", "独占")]}),
        ("change the title to Deadlock and add the tag exam", {"title": "Deadlock", "add_tags": ["exam"]}),
        *((text, {}) for text in ("任务1改成周五", "标题不用改", "标题是什么", "加上吧", "保存")),
    ],
)
def test_changes_are_read_clause_by_clause(text: str, changes: dict[str, Any]) -> None:
    assert read_changes(Text(text), NOW, lambda words: words == "互斥").fields == changes


@pytest.mark.parametrize("consent", ["可以 ", "好的，", "yes "])
def test_consent_before_a_change_is_no_part_of_it(consent: str) -> None:
    reading = read_changes(Text(f"{consent}标题改成死锁"), NOW, lambda _: False)
    assert (reading.fields, reading.spans[0][0]) == ({"title": "死锁"}, len(consent))


def test_an_alias_is_left_to_memory() -> None:
    assert read("记一下：高数就是高等数学") == ["高数就是高等数学"]


def test_a_long_run_of_blank_lines_is_kept() -> None:
    body = "甲" + "\n" * 300 + "乙"
    assert read(f"记个笔记：{body}") == [("draft_note", {"body": body})]


def test_an_errand_states_nothing_by_going_on_to_explain_itself() -> None:
    assert read("帮我记一下买牙膏，是这样的") == []
    assert read("记一下：求极限，关键是等价替换") == [("draft_note", {"body": "求极限，关键是等价替换"})]
