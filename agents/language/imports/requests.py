"""Importing a file. Only the steward makes these, from a file that a front end handed it: no message names a path."""

from typing import Literal

from pydantic import BaseModel, Field

from guanjia.core.imports import Choices, Remainder
from guanjia.core.profile import Course
from guanjia.core.words import Words


class _OfFile(BaseModel):
    name: str
    remainder: Remainder = Field(default_factory=Remainder)


class ImportRows(_OfFile):
    """A bill or a list, whose rows wait in the store."""

    kind: Literal["import_rows"] = "import_rows"
    import_id: str
    choices: Choices = Field(default_factory=Choices)


class ImportTimetable(_OfFile):
    kind: Literal["import_timetable"] = "import_timetable"
    courses: list[Course]


class RefuseFile(_OfFile):
    kind: Literal["refuse_file"] = "refuse_file"
    cause: Words
    code: str = "bad_arguments"


Requests = ImportRows | ImportTimetable | RefuseFile
READS: tuple[str, ...] = ()
