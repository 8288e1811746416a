from served import titles

from guanjia import Steward


async def rpc(client, method, **params):
    body = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    return (await client.post("/mcp", json=body, headers={"Accept": "application/json"})).json()["result"]


async def test_a_steward_elsewhere_acts_as_its_tokens_user(site, alice, tmp_path, clock, monkeypatch):
    monkeypatch.setenv("GUANJIA_TOKEN", await site.token("alice"))
    async with Steward.open(tmp_path / "laptop", clock=clock, transport=f"{site.url}/mcp") as steward:
        assert (await steward.say("明天交报告")).status == "ok"
    assert await titles(alice) == ["交报告"]


async def test_a_claim_to_be_another_user_counts_for_nothing(alice, bob, clock):
    claim = {"guanjia": {"user": "alice", "now": clock.now.isoformat(), "timezone": "Asia/Shanghai"}}
    await rpc(bob, "tools/call", name="add_task", arguments={"title": "鲍勃的"}, _meta=claim)
    assert (await titles(alice), await titles(bob)) == ([], ["鲍勃的"])


async def test_other_clients_do_not_see_the_internal_tools(alice):
    names = {tool["name"] for tool in (await rpc(alice, "tools/list"))["tools"]}
    assert ("add_task" in names, "apply" in names) == (True, False)
