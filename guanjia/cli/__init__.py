"""The command line. Heavy modules are imported inside the commands, so that `--help` and the chat start at once."""

from guanjia.cli.app import main

__all__ = ["main"]
