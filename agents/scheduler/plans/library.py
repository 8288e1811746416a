"""The built-in outlines: subject, chapter, section, knowledge point."""

import tomllib
from functools import cache
from importlib.resources import files

from pydantic import BaseModel

from guanjia.core.text import fold


class Named(BaseModel):
    name: str
    aliases: list[str] = []

    @property
    def names(self) -> list[str]:
        """Folded, for comparison."""
        return [fold(name) for name in (self.name, *self.aliases)]


class Section(Named):
    points: list[tuple[str, int]]  # title and minutes


class Chapter(Named):
    sections: list[Section]


class Subject(Named):
    chapters: list[Chapter]
    chapters_are_numbered: bool = True  # false where each is a book of its own: 马原第3章 is not a chapter here
    parts_stand_alone: bool = True  # false where they are everyday words: 单词 alone is not 考研英语


@cache
def subjects() -> tuple[Subject, ...]:
    folder = files("guanjia.agents.scheduler") / "library"
    sources = sorted((entry for entry in folder.iterdir() if entry.name.endswith(".toml")), key=lambda e: e.name)
    return tuple(Subject.model_validate(tomllib.loads(source.read_text(encoding="utf-8"))) for source in sources)
