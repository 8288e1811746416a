"""Every refusal has one shape: a code, and one sentence in each language."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from guanjia.core.errors import GuanjiaError
from guanjia.core.words import Words
from guanjia.tools_server.tools.refusals import quoted

_STATUSES = {
    "bad_request": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "not_found": 404,
    "unknown_tool": 404,
    "conflict": 409,
    "stale_proposal": 409,
    "nothing_to_undo": 409,
    "too_large": 413,
    "bad_host": 421,
    "bad_arguments": 422,
    "too_many_attempts": 429,
}
_UNAVAILABLE = 503
_INVALID = Words("请求里的{name}无效：{why}。", "{name} in the request is invalid: {why}.")
_NOT_JSON = Words(
    "请求体要用 JSON，并带上 Content-Type: application/json。",
    "Send the body as JSON, with Content-Type: application/json.",
)
_CANNOT_SERVE = Words("无法处理这个请求：{why}。", "The request cannot be served: {why}.")


class Problem(BaseModel):
    code: str
    message: str
    message_en: str


class Refusal(BaseModel):
    error: Problem


def response_to(error: GuanjiaError, status: int | None = None) -> JSONResponse:
    status = status or _STATUSES.get(error.code, _UNAVAILABLE)
    headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "60"}}.get(status)
    problem = Problem(code=error.code, message=error.words.zh, message_en=error.words.en)
    return JSONResponse(Refusal(error=problem).model_dump(), status, headers)


def answer_errors(app: FastAPI) -> None:
    @app.exception_handler(GuanjiaError)
    async def refused(_: Request, error: GuanjiaError) -> JSONResponse:
        return response_to(error)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        """FastAPI's own answer would quote the whole input back."""
        if isinstance(error.body, bytes):  # left unparsed, as `curl -d` alone has it
            return response_to(GuanjiaError("bad_arguments", _NOT_JSON))
        first = error.errors()[0]
        name = quoted(".".join(map(str, first["loc"])))
        return response_to(GuanjiaError("bad_arguments", _INVALID.format(name=name, why=first["msg"])))

    @app.exception_handler(HTTPException)
    async def unserved(_: Request, error: HTTPException) -> JSONResponse:
        code = "not_found" if error.status_code == 404 else "bad_request"
        response = response_to(GuanjiaError(code, _CANNOT_SERVE.format(why=error.detail)), error.status_code)
        response.headers.update(error.headers or {})
        return response
