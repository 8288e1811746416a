"""Finding the words of a clause that name a class or an exam on record."""

import re

from guanjia.agents.language.campus.slots import Slots
from guanjia.agents.language.scene import Scene
from guanjia.core.names import bare_name, names_closely
from guanjia.core.patterns import regex

_UNIT = regex(r"[a-z0-9+#]+|[^\W_]")
_MOST_UNITS = 12
_LONGEST_CLAUSE = 60


def take_class(slots: Slots, scene: Scene) -> str:
    return take_named(slots, scene, {course.name for course in scene.profile.classes})


def take_named(slots: Slots, scene: Scene, names: set[str]) -> str:
    """The longest words that name one of these, which are blanked."""
    units = [unit.span() for unit in _UNIT.finditer(slots.left)][:_LONGEST_CLAUSE] if names else []
    spans = [(start, end) for i, (start, _) in enumerate(units) for _, end in units[i : i + _MOST_UNITS]]
    for start, end in sorted(spans, key=lambda span: span[0] - span[1]):
        said = slots.left[start:end]
        if bare_name(said) == re.sub(r"[\W_]", "", said) and names_closely(scene.profile.variants(said), names):
            slots.blank(start, end)
            return said
    return ""
