"""Text for people, in both languages."""

import re
from dataclasses import dataclass
from typing import Literal

Language = Literal["zh", "en"]

_UNITS = "second|minute|hour|day|workday|week|month|year|time|character|digit|number|row|line"
_THINGS = "task|plan|part|sitting|record|note|slot|tool|request|reminder"
_COUNTED = re.compile(rf"(\{{(?P<name>\w+)(?::g)?\}} (?:[a-z]+ )?(?:{_UNITS}|{_THINGS}))s\b")


@dataclass(frozen=True)
class Words:
    zh: str
    en: str

    def __getitem__(self, language: Language) -> str:
        return self.zh if language == "zh" else self.en

    @property
    def both(self) -> str:
        """For a reader whose language is not known."""
        return f"{self.zh} ({self.en})"

    def format(self, **values: object) -> "Words":
        """Fill in both templates. A value that is itself `Words` goes in in the matching language."""

        def fill(language: Language) -> str:
            chosen = {name: value[language] if isinstance(value, Words) else value for name, value in values.items()}
            return _in_number(self[language], values).format(**chosen)

        return Words(fill("zh"), fill("en"))


def _in_number(template: str, values: dict[str, object]) -> str:
    """Templates are written in the plural, and "{count} days" reads "1 day". The values themselves stay as they are."""
    if 1 not in values.values():
        return template
    return _COUNTED.sub(lambda found: found[1] if values.get(found["name"]) == 1 else found[0], template)
