"""Rich, set up so that text is only ever text."""

import sys

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from guanjia.cli.streams import printable

# Files and pipes have no edge to wrap at.
_UNWRAPPED_WIDTH = 400


def make_console(*, stderr: bool = False) -> Console:
    stream = sys.stderr if stderr else sys.stdout
    width = None if stream.isatty() else _UNWRAPPED_WIDTH
    return Console(stderr=stderr, width=width, markup=False, emoji=False, highlight=False)


def plain(text: str, style: str = "") -> Text:
    return Text(printable(text), style=style)


def write(console: Console, text: str, style: str = "") -> None:
    """Long lines are left for the terminal to wrap, so that a copied path has no line break in it."""
    console.print(plain(text, style), soft_wrap=True)


def make_table(*headings: str, numbers: tuple[str, ...] = ()) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading in headings:
        table.add_column(heading, overflow="fold")
    for heading in numbers:
        table.add_column(heading, justify="right", no_wrap=True)
    return table
