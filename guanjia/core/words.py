"""Text for people, in both languages."""

from dataclasses import dataclass
from typing import Literal

Language = Literal["zh", "en"]


@dataclass(frozen=True)
class Words:
    zh: str
    en: str

    def __getitem__(self, language: Language) -> str:
        return self.zh if language == "zh" else self.en

    def format(self, **values: object) -> "Words":
        """Fill in both templates. A value that is itself `Words` goes in in the matching language."""

        def fill(language: Language) -> str:
            chosen = {name: value[language] if isinstance(value, Words) else value for name, value in values.items()}
            return self[language].format(**chosen)

        return Words(fill("zh"), fill("en"))
