from pathlib import Path

from guanjia.cli.reference import refreshed

PAGE = Path(__file__).parents[2] / "docs" / "cli.md"


def test_the_reference_matches_the_commands() -> None:
    page = PAGE.read_text(encoding="utf-8")
    assert page == refreshed(page), "run: python -m guanjia.cli.reference docs/cli.md"
