"""Files in and out."""

import asyncio
import re
import shutil
import tempfile
from pathlib import Path
from typing import Annotated, BinaryIO

from fastapi import APIRouter, Form, UploadFile
from fastapi.responses import FileResponse, JSONResponse

from guanjia.core.errors import GuanjiaError
from guanjia.core.turn import Turn
from guanjia.core.words import Words
from guanjia.steward import Steward
from guanjia.tools_server.formats.files import export_folder
from guanjia.web.stewards import SignedIn
from guanjia.web.turns import FAILED_TURNS, Id, IdempotencyKey, answer

router = APIRouter(tags=["files"])

_NAME_CHARACTERS = 60  # at four bytes each, still a legal file name
_NO_FILE = Words("没有这个导出文件。", "There is no such export.")
_NOT_KEPT = Words("服务器存不下上传的文件（{why}）。", "The server cannot store the upload ({why}).")


@router.post("/import", response_model=Turn, responses=FAILED_TURNS)
async def import_file(
    visitor: SignedIn,
    file: UploadFile,
    conversation_id: Annotated[Id, Form()] = "default",
    idempotency_key: IdempotencyKey = None,
) -> JSONResponse:
    """Propose a bill, a task list, a timetable or an outline. Its kind is recognised from its content."""
    path = await asyncio.to_thread(_keep, file.file, file.filename or "")
    return await answer(visitor, _import_and_remove(visitor.steward, path, conversation_id, idempotency_key))


@router.get("/exports/{name}", response_class=FileResponse)
async def download(visitor: SignedIn, name: Id) -> FileResponse:
    """A file that one of the user's exports wrote. `name` is the last part of the export's `path`."""
    folder = export_folder(visitor.stewards.house.settings.data_dir, visitor.user.name)
    path = await asyncio.to_thread(_listed, folder, name)
    if path is None:
        raise GuanjiaError("not_found", _NO_FILE)
    return FileResponse(path, filename=path.name)


def _listed(folder: Path, name: str) -> Path | None:
    """The name is compared and never joined, so it cannot lead out of the folder."""
    return next((path for path in folder.glob("*") if path.name == name and path.is_file()), None)


def _keep(upload: BinaryIO, name: str) -> Path:
    plain = re.sub(r"[^\w .()（）-]", "_", re.split(r"[/\\]", name)[-1])[-_NAME_CHARACTERS:].strip(". ")
    try:
        return _copied(upload, Path(tempfile.mkdtemp(prefix="guanjia-")) / (plain or "file"))
    except OSError as error:
        raise GuanjiaError("data_unwritable", _NOT_KEPT.format(why=error.strerror)) from error


def _copied(upload: BinaryIO, path: Path) -> Path:
    try:
        with path.open("wb") as kept:
            shutil.copyfileobj(upload, kept)
    except OSError:
        shutil.rmtree(path.parent, ignore_errors=True)
        raise
    return path


async def _import_and_remove(steward: Steward, path: Path, conversation: str, request_id: str | None) -> Turn:
    try:
        return await steward.import_file(path, conversation, request_id)
    finally:
        await asyncio.to_thread(shutil.rmtree, path.parent, ignore_errors=True)
