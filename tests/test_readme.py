import re
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


async def test_the_conversation_in_the_readme_is_what_happens(steward):
    session = re.search(r"```console\n> (.*?)\n```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)[1]
    exchanges = [tuple(exchange.split("\n", 1)) for exchange in session.split("\n> ")]
    assert [(said, (await steward.say(said)).reply) for said, _ in exchanges] == exchanges


def test_the_readme_lists_every_page_of_the_docs():
    linked = set(re.findall(r"\]\(docs/([\w-]+\.md)", (ROOT / "README.md").read_text("utf-8")))
    assert linked == {page.name for page in (ROOT / "docs").glob("*.md")}


async def test_every_phrase_in_the_chinese_readme_is_understood(steward):
    rows = [line for line in (ROOT / "README.zh-CN.md").read_text("utf-8").splitlines() if line.startswith("|")]
    phrases = re.findall("`(.+?)`", "\n".join(rows))
    statuses = {phrase: (await steward.say(phrase)).status for phrase in phrases}
    waiting = [phrase for phrase, status in statuses.items() if status != "ok"]
    assert waiting == ["四天学完数据结构的二叉树部分", "明天我请假", "记个笔记：栈是后进先出的"]
    assert {statuses[phrase] for phrase in waiting} == {"needs_approval"}
