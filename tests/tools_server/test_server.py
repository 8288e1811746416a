import json
from pathlib import Path

import pytest
from blockbuster import blockbuster_ctx
from jsonschema import Draft202012Validator
from mcp import McpError, types
from pydantic import AnyUrl

from guanjia.tools_server.store import Store

from .harness import SUNDAY, Client, connected, op, server_for

_READING = ("list_", "get_", "search_", "summarize_", "monthly_", "review_", "calculate")
_LISTING_CHARACTERS = 36_000  # of names, descriptions and input schemas, which a client's model pays for


async def test_outside_clients_neither_see_nor_call_the_internal_tools(store: Store, tmp_path: Path) -> None:
    server = server_for(store, tmp_path)
    async with connected(server) as steward, connected(server, "an editor") as outsider:
        ours, theirs = [{tool.name for tool in (await each.session.list_tools()).tools} for each in (steward, outsider)]
        assert ours - theirs == {"apply", "recall", "stage_import", "preview_import", "read_workload"}
        assert (await outsider.refused("apply"))["code"] == "unknown_tool"


async def test_every_tool_describes_itself(store: Store, tmp_path: Path) -> None:
    async with connected(server_for(store, tmp_path), "an editor") as client:
        tools = (await client.session.list_tools()).tools
    for tool in tools:
        assert tool.description and tool.outputSchema and tool.inputSchema["additionalProperties"] is False
        Draft202012Validator.check_schema(tool.inputSchema)
        Draft202012Validator.check_schema(tool.outputSchema)
        assert tool.annotations.readOnlyHint == tool.name.startswith(_READING), tool.name
        assert tool.annotations.destructiveHint or not tool.name.startswith(("update_", "delete_", "undo")), tool.name
        assert not tool.annotations.destructiveHint or not tool.name.startswith("export_"), tool.name
    listing = [(tool.name, tool.description, tool.inputSchema) for tool in tools]
    assert len(json.dumps(listing, ensure_ascii=False)) < _LISTING_CHARACTERS


async def test_a_result_comes_as_text_too(client: Client) -> None:
    result = await client.raw("add_task", title="交作业")
    assert isinstance(result.content[0], types.TextContent)
    assert json.loads(result.content[0].text) == result.structuredContent


async def test_a_client_that_names_nobody_is_the_default_caller(client: Client) -> None:
    assert (await Client(client.session, caller=None).add("a"))["created_at"] == SUNDAY
    assert await client.titles() == ["a"]


async def test_an_untrusted_connection_acts_only_for_its_own_user(store: Store, tmp_path: Path) -> None:
    async with connected(server_for(store, tmp_path, trust=False)) as client:
        assert (await client.but(user="other").refused("list_tasks"))["code"] == "forbidden"
        assert (await client.but(now="2027-01-01T00:00+08:00").add("a"))["created_at"] == "2027-01-01T00:00:00+08:00"


async def test_the_agenda_has_today_and_what_is_left_from_before(client: Client) -> None:
    for title, day in {"昨天的": "2026-10-24", "今天的": "2026-10-25", "明天的": "2026-10-26"}.items():
        await client.add(title, due_date=day)
    resource, *_ = (await client.session.list_resources()).resources
    assert str(resource.uri) == "guanjia://agenda/today"
    (contents,) = (await client.session.read_resource(resource.uri)).contents
    assert isinstance(contents, types.TextResourceContents)
    assert [line for line in contents.text.splitlines() if line] == [
        "# 2026-10-25 周日",
        "## 今天（1）",
        "- [ ] 今天的（编号 2，2026-10-25 周日，优先级中）",
        "## 已逾期（1）",
        "- [ ] 昨天的（编号 1，2026-10-24 周六，优先级中）",
    ]
    with pytest.raises(McpError, match="no resource"):
        await client.session.read_resource(AnyUrl("guanjia://agenda/never"))


async def test_nothing_blocks_the_event_loop(tmp_path: Path) -> None:
    with blockbuster_ctx():
        async with Store.open(tmp_path / "new") as store, connected(server_for(store, tmp_path / "new")) as client:
            client = client.but(timezone="Pacific/Chatham")
            await client.apply(op("add_task", title="聽力", repeat_calendar="workdays"), op("complete_task", task_id=1))
            assert (await client.call("export_tasks", format="ics"))["count"] == 2
