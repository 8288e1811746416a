"""Making outside text safe to print."""

from urllib.parse import urlsplit

_LONGEST_LINK = 500


def one_line(text: str, most: int) -> str:
    """With no control or invisible characters, which could drive a terminal or reorder what is shown."""
    visible = "".join(letter for letter in text[: 4 * most] if letter.isprintable() or letter.isspace())
    line = " ".join(visible.split())
    return line if len(line) <= most else line[: most - 1] + "…"


def is_web_link(url: str) -> bool:
    """A name before an @ is refused too: it is how one site passes for another."""
    if len(url) > _LONGEST_LINK or not url.isprintable() or set(url) & set(' <>"\\'):
        return False
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.hostname) and "@" not in parts.netloc
