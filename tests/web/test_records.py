async def test_a_task_goes_through_its_rest_paths(alice):
    assert (await alice.post("/tasks", json={"title": "交报告", "due_date": "2026-10-22"})).json()["id"] == 1
    assert (await alice.patch("/tasks/1", json={"due_date": ""})).json()["due_date"] is None
    assert (await alice.post("/tasks/1/complete")).json()["status"] == "done"
    assert (await alice.get("/tasks", params={"status": "done", "limit": 1})).json()["total"] == 1
    assert [(await alice.delete("/tasks/1")).status_code for _ in range(2)] == [200, 404]


async def test_a_tools_refusal_comes_in_both_languages(alice):
    response = await alice.post("/tools/add_task", json={"title": "x", "due_date": "2026-02-30"})
    error = response.json()["error"]
    assert (response.status_code, "不存在" in error["message"], "not exist" in error["message_en"]) == (422, True, True)
    assert (await alice.post("/tools/apply", json={})).status_code == 404
    assert (await alice.post("/tools/add_task", content=b"[")).status_code == 422


async def test_an_export_can_be_downloaded(alice):
    await alice.post("/transactions", json={"amount": "32", "note": "午餐"})
    path = (await alice.post("/tools/export_transactions")).json()["path"]
    response = await alice.get(f"/exports/{path.replace(chr(92), '/').rpartition('/')[2]}")
    assert ("午餐" in response.text, response.headers["content-disposition"][:10]) == (True, "attachment")


async def test_the_time_zone_is_each_users_own(alice, bob):
    assert (await alice.patch("/me", json={"timezone": "America/Los_Angeles"})).json()["now"].startswith("2026-10-20")
    assert (await alice.post("/transactions", json={"amount": "1"})).json()["date"] == "2026-10-20"
    assert (await bob.post("/transactions", json={"amount": "1"})).json()["date"] == "2026-10-21"
    assert (await alice.patch("/me", json={"timezone": "../etc"})).status_code == 422
