"""Runs the benchmarks, or those named, and fails if a figure is over its limit."""

import argparse
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from guanjia.core.garbage import collect_seldom
from guanjia.evals.benchmarks.figures import Figure
from guanjia.evals.isolation import cut_off

NAMES = ("turn", "scale", "storage", "starting", "understanding", "planning", "importing")


def run(name: str) -> list[Figure]:
    print(f"\n== {name}", flush=True)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, cut_off(Path(folder)):
        figures: list[Figure] = import_module(f"guanjia.evals.benchmarks.{name}").measure(Path(folder))
    for figure in figures:
        print(figure, flush=True)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m guanjia.evals.benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
    names = parser.parse_args().names or NAMES
    if unknown := [name for name in names if name not in NAMES]:
        parser.error(f"there is no benchmark called {unknown[0]}; choose from {', '.join(NAMES)}")
    collect_seldom()  # as the command does
    missed = [figure.name for name in names for figure in run(name) if not figure.is_met]
    print(f"\nMissed: {'; '.join(missed)}" if missed else "\nNo limit was missed.")
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
