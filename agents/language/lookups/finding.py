"""The lookups among a message's requests."""

from guanjia.agents.language.lookups import find_lookups
from guanjia.agents.language.requests import Remark, Request
from guanjia.agents.language.scene import Scene


def find(text: str, scene: Scene) -> list[Request | str] | None:
    """Lookups go first, so that one that is invalid or incomplete stops the message before anything is written."""
    found = find_lookups(text, scene.now, scene.last_request, [task.title for task in scene.tasks])
    if found is None:
        return None
    return [*found.lookups, found.rest, *(Remark(topic="not_understood", text=step) for step in found.unread)]
