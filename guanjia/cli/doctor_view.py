"""The doctor's findings on the screen, each as soon as it is made."""

from collections.abc import AsyncIterator

from guanjia.cli.screen import make_console, write
from guanjia.cli.streams import one_line, print_json
from guanjia.doctor import Finding

_STYLES = {"ok": "", "off": "dim", "warn": "yellow", "fail": "red"}


async def report(findings: AsyncIterator[Finding], *, as_json: bool) -> bool:
    """Whether nothing failed."""
    console, made = make_console(), []
    async for finding in findings:
        made.append(finding)
        if not as_json:
            write(console, _line(finding), _STYLES[finding.status])
    healthy = all(finding.status != "fail" for finding in made)
    if as_json:
        print_json({"ok": healthy, "checks": list(map(_as_json, made))})
    return healthy


def _line(finding: Finding) -> str:
    return f"{finding.status:<5}{finding.check:<9}{one_line(finding.words.both)}"


def _as_json(finding: Finding) -> dict[str, str]:
    words = finding.words
    return {"check": finding.check, "status": finding.status, "message": words.zh, "message_en": words.en}
