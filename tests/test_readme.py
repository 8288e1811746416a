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
