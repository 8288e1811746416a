"""The page and its assets, all from the installed package."""

from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from guanjia.web.guards import CONTENT_POLICY

_STATIC = Path(__file__).parent / "static"
# Windows' registry can name other types for these, and a browser refuses a module of the wrong type.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
# FullCalendar adds an empty <style> and fills it through the CSSOM. This is the hash of the empty string.
_EMPTY_STYLE = "'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU='"
_POLICY = {"Content-Security-Policy": CONTENT_POLICY.replace("style-src 'self'", f"style-src 'self' {_EMPTY_STYLE}")}


class _Assets(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "private, no-cache"  # kept, but checked, so an upgrade shows at once
        if media_type := _TYPES.get(Path(path).suffix):
            response.headers["Content-Type"] = f"{media_type}; charset=utf-8"
        return response


def add_page(app: FastAPI) -> None:
    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(_STATIC / "index.html", headers=_POLICY)

    @app.get("/docs", include_in_schema=False)
    async def documentation() -> FileResponse:
        return FileResponse(_STATIC / "docs.html")

    app.mount("/static", _Assets(directory=_STATIC))
