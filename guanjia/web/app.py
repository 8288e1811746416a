"""The app: its routes, and the guards around them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.middleware import Middleware
from starlette.routing import Route

from guanjia.core.imports import FILE_BYTES
from guanjia.core.operations import Json
from guanjia.house import House
from guanjia.reminding.delivery import keep_delivering
from guanjia.tools import tools_server
from guanjia.tools_server.transports import LARGEST_REQUEST, Endpoint
from guanjia.web import signin
from guanjia.web.attempts import Attempts
from guanjia.web.guards import BoundedBodies, Hosts, OwnPagesOnly
from guanjia.web.page import add_page
from guanjia.web.refusals import Refusal, answer_errors
from guanjia.web.routes import account, chat, conversations, events, files, proposals, records
from guanjia.web.stewards import Stewards

ROUTERS = tuple(each.router for each in (chat, proposals, conversations, files, account, events, records, signin))

_MULTIPART_WRAPPING = 2**16
_LARGER_BODIES = {"/import": FILE_BYTES + _MULTIPART_WRAPPING, "/mcp": LARGEST_REQUEST}
_SECONDS_TO_FINISH = 5


class _App(FastAPI):
    def openapi(self) -> Json:
        """The token is checked around the routes, where FastAPI cannot see it."""
        schema = super().openapi()
        schema["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        schema["security"] = [{"token": []}]
        return schema


@asynccontextmanager
async def open_app(house: House, hosts: Hosts) -> AsyncIterator[FastAPI]:
    stewards = Stewards(house)
    app = _App(
        title="guanjia 管家",
        version=version("guanjia"),
        docs_url=None,  # FastAPI's own page loads from a CDN
        redoc_url=None,
        responses={"4XX": {"model": Refusal, "description": "Refused, and nothing was written."}},
        middleware=[
            Middleware(OwnPagesOnly, hosts),
            Middleware(signin.TokenRequired, stewards),
            Middleware(BoundedBodies, _LARGER_BODIES),
        ],
    )
    app.state.stewards, app.state.attempts, app.state.pages = stewards, Attempts(), events.OpenPages()
    for router in ROUTERS:
        app.include_router(router)
    answer_errors(app)
    add_page(app)
    server = tools_server(house.settings, house.store, house.owner, trust_meta_user=False)
    # Stateless, so that any process can serve any request, and no session outlives its token.
    mcp = StreamableHTTPSessionManager(
        server, json_response=True, stateless=True, max_request_body_size=LARGEST_REQUEST
    )
    app.router.routes.append(Route("/mcp", Endpoint(mcp), methods=["POST"]))
    async with mcp.run():
        reminding = asyncio.create_task(keep_delivering(house.store, house.owner.now, app.state.pages))
        try:
            yield app
        finally:
            reminding.cancel()
            await asyncio.wait([reminding])
            await stewards.finish(_SECONDS_TO_FINISH)
