"""Who is asking. A program sends a bearer token; a browser trades a link or a token for a cookie."""

import base64
import hashlib
from dataclasses import dataclass
from html import escape
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import APIRouter, Form, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from guanjia.core.errors import GuanjiaError
from guanjia.core.words import Words
from guanjia.tools_server.server import PROVEN_CALLER
from guanjia.tools_server.store.accounts import LIFETIMES, Holder, Kind
from guanjia.web.guards import CONTENT_POLICY
from guanjia.web.refusals import response_to
from guanjia.web.stewards import HOLDER, Stewards

router = APIRouter(include_in_schema=False)

_CHECKED_ELSEWHERE = ("/health", "/signin")
_NO_TOKEN = Words(
    "需要有效的令牌；用 guanjia user add 可以生成。", "A valid token is needed: `guanjia user add` makes one."
)
_SPENT = Words("这个链接已经用过或者过期了。", "That link has been used or has expired.")
_WRONG = Words("令牌不对。", "That token is not valid.")

_STYLE = """
:root { color-scheme: light dark; font: 16px/1.6 system-ui, sans-serif }
body { display: grid; place-items: center; min-height: 90vh; margin: 0 }
form { display: grid; gap: .75rem; width: min(22rem, 86vw) }
h1, p { margin: 0 } p { font-size: .9rem } [role=alert] { color: light-dark(#b3261e, #ffb4ab) }
input, button { font: inherit; padding: .6rem .8rem; border-radius: .6rem; border: 1px solid #8888 }
button { background: #1f6f5c; color: white; border: 0; cursor: pointer }
"""
_STYLE_HASH = base64.b64encode(hashlib.sha256(_STYLE.encode()).digest()).decode()
_PAGE = """<!doctype html>
<html lang="zh-CN"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>登录 · 管家</title><link rel="icon" href="data:,"><style>{style}</style>
<form method="post" action="/signin"><h1>管家</h1><p role="alert">{problem}</p>
<p>打开 <code>guanjia user link</code> 给出的链接，或者粘贴你的令牌。</p>
<p lang="en">Open the link that <code>guanjia user link</code> prints, or paste your token.</p>
<input name="token" type="password" aria-label="令牌 Token" placeholder="gj_…" required autofocus>
<button>登录 Sign in</button></form></html>"""


@dataclass(frozen=True)
class TokenRequired:
    """Around the whole app, so that no route can forget it."""

    app: ASGIApp
    stewards: Stewards

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] in _CHECKED_ELSEWHERE:
            return await self.app(scope, receive, send)
        request = Request(scope)
        try:
            holder = await _holder(request, *_credential(request))
        except GuanjiaError as error:
            return await response_to(error)(scope, receive, send)
        if holder is None:
            refusal = (
                _form() if scope["path"] in ("/", "/docs") else response_to(GuanjiaError("unauthorized", _NO_TOKEN))
            )
            return await refusal(scope, receive, send)
        scope[HOLDER], scope[PROVEN_CALLER] = holder, self.stewards.user_of(holder).caller()
        return await self.app(scope, receive, send)


@router.get("/signin")
async def follow_link(request: Request, code: str = "") -> Response:
    stewards: Stewards = request.app.state.stewards
    holder = await _holder(request, code, "link")
    if holder and await stewards.accounts.spend(code, "link", stewards.house.owner.now()):
        return await _start_session(request, holder)
    if await _holder(request, *_credential(request)):
        return RedirectResponse("/", 303)
    return _form(_SPENT if code else None)


@router.post("/signin")
async def paste_token(request: Request, token: Annotated[str, Form()] = "") -> Response:
    holder = await _holder(request, token.strip(), "token")
    return await _start_session(request, holder) if holder else _form(_WRONG)


@router.post("/signout", status_code=204)
async def sign_out(request: Request, response: Response) -> None:
    stewards: Stewards = request.app.state.stewards
    await stewards.accounts.spend(request.cookies.get(_cookie(request), ""), "session", stewards.house.owner.now())
    response.delete_cookie(_cookie(request))


def _credential(request: Request) -> tuple[str, Kind]:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return token.strip(), "token"
    return request.cookies.get(_cookie(request), ""), "session"


async def _holder(request: Request, token: str, kind: Kind) -> Holder | None:
    if not token:
        return None
    state, address = request.app.state, request.client.host if request.client else ""
    now = state.stewards.house.owner.now()
    state.attempts.check(address, token, now)
    holder: Holder | None = await state.stewards.accounts.holder(token, kind, now)
    state.attempts.note(address, token, now, worked=holder is not None)
    return holder


async def _start_session(request: Request, holder: Holder) -> Response:
    stewards: Stewards = request.app.state.stewards
    session = await stewards.accounts.issue(holder.name, "session", stewards.house.owner.now())
    response, seconds = RedirectResponse("/", 303), int(LIFETIMES["session"].total_seconds())
    response.set_cookie(_cookie(request), session, seconds, httponly=True, secure=request.url.scheme == "https")
    return response


def _cookie(request: Request) -> str:
    """Browsers share cookies among a host's ports, and a demo must not sign the user out of the real server."""
    port = urlsplit(f"//{request.headers['host']}").netloc.rpartition(":")[2]
    return f"guanjia_{port}" if port.isdecimal() else "guanjia"


def _form(problem: Words | None = None) -> Response:
    page = _PAGE.format(style=_STYLE, problem=escape(f"{problem.zh} {problem.en}") if problem else "")
    policy = CONTENT_POLICY.replace("style-src 'self'", f"style-src 'sha256-{_STYLE_HASH}'")
    return HTMLResponse(page, 401, {"Content-Security-Policy": policy, "WWW-Authenticate": "Bearer"})
