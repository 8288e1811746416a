"""`python -m guanjia.evals.faults --kills 500 --seed 1`. It needs `fork`, and works in a temporary folder."""

import argparse
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

from guanjia.evals.faults.harness import Tally, run
from guanjia.evals.faults.oracle import STAGES
from guanjia.evals.isolation import cut_off


def main() -> int:
    parser = argparse.ArgumentParser(description="Kill the steward in mid-turn, retry, and check what is stored.")
    parser.add_argument("--kills", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.kills < 1:
        parser.error("--kills must be at least 1")
    if not hasattr(os, "fork"):
        parser.error("this needs fork(), which Windows lacks")
    with tempfile.TemporaryDirectory(prefix="guanjia-faults-") as scratch, cut_off(Path(scratch)):
        tally = run(Path(scratch), options.kills, options.seed)
    print(_report(tally))
    return 1 if tally.broken else 0


def _report(tally: Tally) -> str:
    total = (
        f"{tally.kills} kills, {tally.by_moment.total()} inside a turn ({tally.retries_killed} of those in a retry); "
        f"{tally.answers} turns answered"
    )
    verdict = f"BROKEN {tally.broken}" if tally.broken else "Clean: nothing lost, doubled, half written or damaged."
    return "\n\n".join([_table("moment", tally.by_moment), _table("turn", tally.by_step), total, verdict])


def _table(heading: str, counts: Counter[tuple[str, str]]) -> str:
    rows = [[heading, *STAGES], ["---"] * (1 + len(STAGES))]
    rows += [[name, *(str(counts[name, stage]) for stage in STAGES)] for name in sorted({name for name, _ in counts})]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


if __name__ == "__main__":
    sys.exit(main())
