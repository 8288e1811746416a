"""An outline's text without the parts of Markdown that are no topics."""

import re

_FENCE = re.compile(r"\s*(`{3,}|~{3,})")
_UNDERLINE = re.compile(r"={3,}\s*")
_CLOSING_MARKS = re.compile(r" #+\s*$")


def without_markup(text: str) -> str:
    """Code and comments go, and every heading is written `# like this`."""
    kept: list[str] = []
    fence = ""
    for line in _without_comments(text).replace("\xa0", " ").split("\n"):
        opens = _FENCE.match(line)
        if fence or opens:
            fence = opens[1] if opens and not fence else "" if opens and opens[1].startswith(fence) else fence
        elif _UNDERLINE.fullmatch(line) and kept and kept[-1].strip():
            kept[-1] = f"# {kept[-1]}"
        else:
            kept.append(_CLOSING_MARKS.sub("", line) if line.startswith("#") else line)
    # An outline copied from a chat may be one block of code from end to end.
    return "\n".join(kept) if any(map(str.strip, kept)) else _inside_the_fence(text)


def _without_comments(text: str) -> str:
    first, *rest = text.split("<!--")
    return first + "".join(part.partition("-->")[2] if "-->" in part else part for part in rest)


def _inside_the_fence(text: str) -> str:
    return "\n".join(line for line in text.split("\n") if not _FENCE.match(line))
