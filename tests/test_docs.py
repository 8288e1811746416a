"""The docs' examples run, and what they name exists."""

import ast
import asyncio
import inspect
import json
import re
import shlex
from itertools import pairwise, takewhile
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt
from served import open_site, titles
from typer.main import get_group

from guanjia.cli.app import app
from guanjia.tools_server.server import TOOLS

ROOT = Path(__file__).resolve().parent.parent
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
# At a line's start, after a prompt, `&&` or `$(`, by its path, or as a Compose service's program.
COMMAND = re.compile(r"(?:^|\$ |&& |\$\(|/to/|exec \w+ |python -m )guanjia(?=\s|$)(.*)")


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def blocks(page, *languages):
    return [token.content for token in tokens(page) if token.type == "fence" and token.info in languages]


def command_lines(page):
    lines = "".join(blocks(page, "sh", "console")).replace("\\\n", "").splitlines()
    for found in filter(None, map(COMMAND.search, lines)):
        words = shlex.shlex(found[1], posix=True, punctuation_chars=True)
        words.whitespace_split = True
        yield list(takewhile(lambda word: word.strip("()<>|&;"), words))


def parse(command, words):
    """As the program would, without running anything."""
    with command.make_context("guanjia", list(words)) as context:
        if hasattr(command, "commands") and (rest := command.make_parser(context).parse_args(list(words))[1]):
            parse(command.commands[rest[0]], rest[1:])


def links(page):
    parts = (part for token in tokens(page) for part in token.children or [])
    return [str(part.attrs.get("href") or part.attrs["src"]) for part in parts if part.type in ("link_open", "image")]


def anchors(page):
    """As GitHub makes them from headings."""
    headings = (text.content for opening, text in pairwise(tokens(page)) if opening.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(page, link):
    address = urlsplit(link)
    target = page.parent / unquote(address.path) if address.path else page
    return target.exists() and (not address.fragment or unquote(address.fragment) in anchors(target))


def tools_in_tables(page):
    for rows in re.findall(r"^\| tool \|.*\n((?:\|.*\n)+)", page.read_text("utf-8"), re.MULTILINE):
        for row in rows.splitlines():
            yield from re.findall(r"`(\w+)`", row.split("|")[1])


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name)
async def test_the_python_examples_run(page, steward, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    await steward.call("add_task", title="交作业")
    names = {"steward": steward}
    for block in blocks(page, "python"):
        code = compile(block, page.name, "exec", flags=ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        if code.co_flags & inspect.CO_COROUTINE:
            await eval(code, names)
        else:  # a whole program starts an event loop of its own
            await asyncio.to_thread(exec, code, names)


def test_every_command_line_is_one_that_the_program_takes():
    root, refused = get_group(app), []
    lines = [(page.name, words) for page in PAGES for words in command_lines(page)]
    for name, words in lines:
        try:
            parse(root, words)
        except Exception as error:
            refused.append(f"{name}: guanjia {shlex.join(words)}: {error!r}")
    assert refused == []
    assert {words[0] for _, words in lines if words} >= set(root.commands)


async def test_the_http_example_adds_its_task_once(data_dir, clock, program):
    script = blocks(ROOT / "docs" / "http.md", "sh")[0]
    async with open_site(data_dir, clock) as site:
        request = script[script.index("curl ") :].replace("http://127.0.0.1:8000", site.url)
        settings = {"PATH": str(Path(program("curl")).parent), "TOKEN": await site.token("ann")}
        for _ in range(2):
            shell = await asyncio.create_subprocess_exec(
                program("sh"), "-c", request, env=settings, stdout=asyncio.subprocess.PIPE
            )
            assert json.loads((await shell.communicate())[0])["status"] == "ok"
        assert await titles(await site.client("ann")) == ["交软工作业"]


def test_every_relative_link_leads_to_its_file_and_heading():
    relative = [(page, link) for page in PAGES for link in links(page) if not urlsplit(link).scheme]
    assert any("#" in link for _, link in relative)
    assert [(page.name, link) for page, link in relative if not resolves(page, link)] == []


def test_the_tables_of_tools_name_every_tool_and_no_other():
    named = {name for page in PAGES for name in tools_in_tables(page)}
    assert named == {tool.listing.name for tool in TOOLS}
