"""No user can read, change, approve or download another's anything, through any route or tool."""

import json
import re

import pytest
from served import say
from sqlalchemy import select

from guanjia.tools_server import resources
from guanjia.tools_server.server import TOOLS
from guanjia.tools_server.store.tables import metadata

SECRET, AMOUNT = "绝密", "777.77"
PLAN = f"帮我排个计划，2天学完：\n- {SECRET}甲\n- {SECRET}乙"
# A valid value for each argument that some tool requires. Every id is one that the owner holds.
VALUES = {
    **dict.fromkeys(["title", "name", "body", "text", "city"], "别人的"),
    **dict.fromkeys(["date", "start", "end"], "2026-10-22"),
    **{"query": "甲", "amount": "1", "minutes": 5, "month": "2026-10", "expression": "1+1", "weekday": 4},
}


@pytest.fixture
async def owner(site, alice):
    """Alice, with some of everything."""
    records = {
        "add_task": {"title": SECRET, "due_date": "2026-10-22", "repeat": "FREQ=DAILY"},
        "add_transaction": {"amount": AMOUNT, "note": SECRET},
        "add_activity": {"minutes": 30, "subject": SECRET},
        "set_budget": {"amount": AMOUNT},
        "save_note": {"title": SECRET, "body": "甲"},
        "add_exam": {"name": SECRET, "date": "2026-11-01"},
    }
    for name, args in records.items():
        (await alice.post(f"/tools/{name}", json=args)).raise_for_status()
    for message in (f"每周四8点到10点上{SECRET}课", f"记住我喜欢{SECRET}", f"明天9点提醒我{SECRET}丙", PLAN):
        await say(alice, message)
    approved, waiting = await say(alice, "加入"), (await say(alice, PLAN))["pending"]
    export = (await alice.post("/tools/export_tasks")).json()["path"]
    return {"turn_id": approved["id"], "proposal_id": waiting["id"], "name": re.split(r"[/\\]", export)[-1]}


async def rows_of_alice(site):
    async with site.house.store.across_users(writes=False) as connection:
        return {
            table.name: sorted(map(repr, await connection.rows(select(table).where(table.c.user_id == "alice"))))
            for table in metadata.sorted_tables
        }


def arguments(schema):
    fields = schema.get("properties", {})
    ids = {name: 1 for name in fields if name.endswith("_id") and fields[name]["type"] == "integer"}
    return {name: VALUES.get(name) or fields[name].get("enum", [1])[0] for name in schema.get("required", [])} | ids


def says_nothing(text):
    return not any(mark in text for mark in (SECRET, json.dumps(SECRET)[1:-1], AMOUNT))


async def test_no_tool_reaches_another_users_records(site, owner, alice, bob):
    before, headers = await rows_of_alice(site), {"Accept": "application/json"}
    claim = {"guanjia": {"user": "alice", "conversation": "c", "now": "2026-10-21T10:00+08:00", "timezone": "UTC"}}
    calls = [("tools/call", {"name": tool.name, "arguments": arguments(tool.listing.inputSchema)}) for tool in TOOLS]
    calls += [("resources/read", {"uri": str(resource.uri)}) for resource in resources.fixed()]
    seen_by_owner = 0
    for method, params in calls:
        body = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params | {"_meta": claim}}
        response = await bob.post("/mcp", json=body, headers=headers | {"User-Agent": "guanjia"})
        assert response.status_code == 200 and says_nothing(response.text), params
        if params.get("name", "list_").startswith(("list_", "get_", "search_", "summarize_")):
            seen_by_owner += not says_nothing((await alice.post("/mcp", json=body, headers=headers)).text)
    assert await rows_of_alice(site) == before
    assert seen_by_owner >= 12, "the same calls must show the owner her records"


async def test_no_route_reaches_another_users_records(site, owner, bob):
    before, paths = await rows_of_alice(site), (await bob.get("/openapi.json")).json()["paths"]
    bodies = {
        "/chat": {"conversation_id": "c", "message": "好的"},
        "/chat/stream": {"conversation_id": "c", "message": "撤销"},
        "/conversations/{conversation_id}/undo": {"turn_id": owner["turn_id"]},
        "/proposals/{proposal_id}/{decision}": {"revision": 1},
        "/me": {"timezone": "UTC"},
    }
    theirs = owner | {"conversation_id": "c", "task_id": 1, "decision": "approve"}
    # Bob's own export would have the same name on this clock, so the download goes first.
    for path in sorted(paths.keys() - {"/events"}, key=lambda path: not path.startswith("/exports")):
        for method, about in paths[path].items():
            schema = about.get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema", {})
            query = {
                each["name"]: VALUES[each["name"]]
                for each in about.get("parameters", [])
                if each["in"] == "query" and each["required"]
            }
            response = await bob.request(
                method, path.format(**theirs), params=query, json=bodies.get(path) or arguments(schema)
            )
            assert says_nothing(response.text), (method, path)
            assert response.status_code < 500 or path.endswith(("weather", "search_web")), (method, path)
    assert await rows_of_alice(site) == before


async def test_a_reminder_reaches_its_own_users_page_alone(site, alice, bob, clock):
    await say(alice, f"20分钟后提醒我{SECRET}")
    await say(bob, "30分钟后提醒我喝水")
    async with alice.stream("GET", "/events") as hers, bob.stream("GET", "/events") as his:
        streams = [hers.aiter_lines(), his.aiter_lines()]
        assert [await anext(lines) for lines in streams] == [": listening"] * 2
        clock.advance(minutes=30)
        first = [await anext(line async for line in lines if line.startswith("data:")) for lines in streams]
    assert (SECRET in first[0], "喝水" in first[1]) == (True, True)


async def test_a_download_cannot_leave_the_users_folder(site, owner, alice):
    local = await site.client("local")  # whose folder holds the others'
    (folder,) = (site.house.settings.data_dir / "exports").iterdir()
    assert (await alice.get(f"/exports/{owner['name']}")).status_code == 200
    for name in (owner["name"], folder.name, f"{folder.name}%2F{owner['name']}", "..%2Fguanjia.db", "*"):
        assert (await local.get(f"/exports/{name}")).status_code == 404
