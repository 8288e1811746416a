import re
import sys
import time

import httpx
from processes import PATIENCE_SECONDS, free_port, run, serving

from guanjia.web.attempts import FAILURES_PER_MINUTE
from guanjia.web.guards import BODY_BYTES


async def test_every_route_but_health_needs_a_token(site, alice):
    nobody, paths = await site.client(), (await alice.get("/openapi.json")).json()["paths"]
    routes = [(method, re.sub(r"{\w+}", "1", path)) for path, methods in paths.items() for method in methods]
    routes += [("get", path) for path in ("/", "/docs", "/openapi.json", "/static/index.html", "/signin")]
    routes += [("post", "/mcp"), ("post", "/signin"), ("post", "/signout")]
    open_routes = [path for method, path in routes if (await nobody.request(method, path)).status_code != 401]
    assert (open_routes, len(routes) > 50) == (["/health"], True)


async def test_a_link_signs_a_browser_in_once(site):
    link, browser, other = await site.link("alice"), await site.client(), await site.client()
    response = await browser.get(link)
    assert (response.status_code, "httponly" in response.headers["set-cookie"].lower()) == (303, True)
    assert (await browser.get("/me")).json()["user"] == "alice"
    assert [(await client.get(link)).status_code for client in (browser, other)] == [303, 401]
    cookies = dict(browser.cookies)
    await browser.post("/signout")
    other.cookies.update(cookies)
    assert (await other.get("/me")).status_code == 401


async def test_a_link_expires_and_is_no_bearer_token(site, clock):
    code, browser = await site.token("alice", "link"), await site.client()
    assert (await browser.get("/me", headers={"Authorization": f"Bearer {code}"})).status_code == 401
    clock.advance(hours=25)
    assert (await browser.get("/signin", params={"code": code})).status_code == 401


async def test_a_pasted_token_signs_a_browser_in(site):
    browser = await site.client()
    await browser.post("/signin", data={"token": f" {await site.token('bob')} "})
    assert (await browser.get("/me")).json()["user"] == "bob"


async def test_failed_sign_ins_are_limited_without_locking_out_known_tokens(site, alice, clock):
    await alice.get("/me")
    guesser, headers = await site.client(), {"Authorization": "Bearer gj_wrong"}
    statuses = [(await guesser.get("/me", headers=headers)).status_code for _ in range(FAILURES_PER_MINUTE + 1)]
    assert statuses == [401] * FAILURES_PER_MINUTE + [429]
    assert (await alice.get("/me")).status_code == 200
    clock.advance(seconds=61)
    assert (await guesser.get("/me", headers=headers)).status_code == 401


async def test_other_hosts_and_origins_are_refused(site, alice):
    asked = [{"Host": "evil.example"}, {"Host": "["}, {"Origin": "http://127.0.0.1:1"}, {"Origin": "null"}]
    statuses = [(await alice.post("/tasks", json={"title": "x"}, headers=each)).status_code for each in asked]
    assert statuses == [421, 421, 403, 403]
    assert (await alice.post("/tasks", json={"title": "x"}, headers={"Origin": site.url})).json()["id"] == 1


async def test_a_body_over_the_limit_is_refused_whether_or_not_it_says_its_size(alice):
    async def chunks():
        for _ in range(3):
            yield b" " * (BODY_BYTES // 2)

    for path in ("/chat", "/tasks"):
        for content in (b" " * (BODY_BYTES + 1), chunks()):
            assert (await alice.post(path, content=content)).status_code == 413


def test_the_commands_serve_add_and_revoke_and_no_token_is_kept_or_logged(tmp_path):
    guanjia, port = [sys.executable, "-m", "guanjia", f"--data-dir={tmp_path / 'data'}"], free_port()
    with serving([*guanjia, "serve", f"--port={port}", "--no-open"], port, tmp_path):
        client = httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=120)
        assert client.get("/health").json() == {"status": "ok"}
        (link,) = re.findall(r"http\S+code=\S+", (tmp_path / "server.log").read_text("utf-8"))
        client.get(link)
        assert client.get("/me").json()["user"] == "local"
        token = run(*guanjia, "user", "add", "小明", cwd=tmp_path).splitlines()[-1]
        headers = {"Authorization": f"Bearer {token}"}
        assert client.get("/me", headers=headers).json()["user"] == "小明"
        assert "小明" in run(*guanjia, "user", "list", cwd=tmp_path)
        assert not [path for path in tmp_path.rglob("*") if path.is_file() and token.encode() in path.read_bytes()]
        run(*guanjia, "user", "revoke", "小明", cwd=tmp_path)
        assert client.get("/me", headers=headers).status_code == 401
        client.close()


def test_a_later_start_opens_the_page_and_gives_no_link_away(tmp_path):
    guanjia, port = [sys.executable, "-m", "guanjia", f"--data-dir={tmp_path / 'data'}"], free_port()
    run(*guanjia, "user", "add", "local", cwd=tmp_path)
    with serving([*guanjia, "serve", f"--port={port}"], port, tmp_path, BROWSER="echo opened %s"):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while "opened" not in (log := (tmp_path / "server.log").read_text("utf-8")):
            assert time.monotonic() < deadline, log
            time.sleep(0.1)
    assert log.splitlines()[1:] == [f"opened http://127.0.0.1:{port}"]
