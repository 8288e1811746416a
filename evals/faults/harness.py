"""Forks victims, kills them, and checks the folder after every death."""

import gc
import shutil
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from multiprocessing import get_context
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from signal import SIGKILL
from typing import Any

from guanjia.core.turn import Turn
from guanjia.evals.faults import traps
from guanjia.evals.faults.oracle import Broken, check_answer, check_folder
from guanjia.evals.faults.script import Step, write_script
from guanjia.evals.faults.victim import ANSWERED, BEGUN, TRAPPED, Fate, Victim

_PATIENCE_SECONDS = 120
# Each moment's share of the kills, and the most times that it may go by first.
_MOMENTS = {
    traps.RANDOM: (6, 0),
    traps.STARTING: (1, 0),
    traps.MID_WRITE: (2, 9),
    traps.BEFORE_COMMIT: (1, 1),
    traps.AFTER_COMMIT: (4, 1),
    traps.BEFORE_TRANSCRIPT: (2, 0),
    traps.AFTER_TRANSCRIPT: (2, 0),
    traps.CHECKPOINT: (3, 17),
    traps.UNHEARD: (1, 0),
}


@dataclass
class Tally:
    kills: int = 0
    answers: int = 0
    retries_killed: int = 0
    # These count only the kills that came after a turn began and before its answer.
    by_moment: Counter[tuple[str, str]] = field(default_factory=Counter)
    by_step: Counter[tuple[str, str]] = field(default_factory=Counter)
    broken: str | None = None  # the first promise that was not kept


def run(scratch: Path, kills: int, seed: int) -> Tally:
    """A seed fixes the scripts and the moments. Where a timed kill lands also depends on the machine."""
    dice, tally = Random(seed), Tally()
    fates = _fates(Random(dice.random()), _warm_up(scratch / "warm-up"))
    while tally.kills < kills and not tally.broken:
        story = _Story(scratch / "data", write_script(dice), tally)
        try:
            while len(story.answers) < len(story.script):
                story.live_once(next(fates) if tally.kills < kills else None)
            shutil.rmtree(story.folder)
        except Broken as problem:
            tally.broken = f"after kill {tally.kills}, at step {len(story.answers)}: {problem}"
    return tally


def _warm_up(folder: Path) -> float:
    """Loads all that a victim needs, so that a fork costs little. Returns how long a turn takes here."""
    times: list[float] = []
    Victim(folder, write_script(Random(0)), [], lambda _: times.append(time.perf_counter())).live()
    gc.collect()
    gc.freeze()
    turns = sorted(answered - begun for begun, answered in zip(times[::2], times[1::2], strict=True))
    return turns[len(turns) // 2]


def _fates(dice: Random, turn_seconds: float) -> Iterator[Fate]:
    """Dealt from a shuffled deck, so that even a short run meets every moment."""
    deck = [moment for moment, (share, _) in _MOMENTS.items() for _ in range(share)]
    while True:
        for moment in dice.sample(deck, len(deck)):
            spared = dice.choice((0, 1, 1, 1))  # the first turn is the retry, which may be killed too
            yield Fate(moment, spared, dice.randint(0, _MOMENTS[moment][1]), dice.uniform(0, 2 * turn_seconds))


@dataclass
class _Story:
    """One script on one folder, over as many lives as it takes."""

    folder: Path
    script: list[Step]
    tally: Tally
    answers: list[Turn] = field(default_factory=list)
    cut_short: int | None = None  # the step that the last kill interrupted

    def live_once(self, fate: Fate | None) -> None:
        events, was_killed = self._fork(fate and replace(fate, step=len(self.answers) + fate.step))
        for turn in (detail for name, detail in events if name == ANSWERED):
            check_answer(self.script[len(self.answers)], turn.status, turn.reply)
            self.answers.append(turn)
            self.tally.answers += 1
        in_turn = (BEGUN, len(self.answers)) in events
        self.tally.kills += was_killed
        is_open = in_turn or self.cut_short == len(self.answers)
        progress = check_folder(self.folder, self.script, len(self.answers), in_turn=is_open)
        if fate and in_turn:
            self._count(fate.moment, progress)

    def _count(self, moment: str, progress: str) -> None:
        self.tally.by_moment[moment, progress] += 1
        self.tally.by_step[self.script[len(self.answers)].kind, progress] += 1
        self.tally.retries_killed += self.cut_short == len(self.answers)
        self.cut_short = len(self.answers)

    def _fork(self, fate: Fate | None) -> tuple[list[tuple[str, Any]], bool]:
        """All that the victim said, and whether it was killed."""
        forking = get_context("fork")
        hearing, telling = forking.Pipe(duplex=False)
        victim = forking.Process(target=Victim(self.folder, self.script, self.answers, telling.send, fate).live)
        victim.start()
        telling.close()
        with hearing:
            try:
                events, is_due = _until_fate(hearing, fate)
                victim.join(0 if is_due else _PATIENCE_SECONDS)
            finally:
                victim.kill()
                victim.join()
            events += _heard(hearing)
        if victim.exitcode not in (0, -SIGKILL):
            raise Broken(f"the process ended by itself, with status {victim.exitcode}")
        return events, victim.exitcode == -SIGKILL


def _until_fate(hearing: Connection, fate: Fate | None) -> tuple[list[tuple[str, Any]], bool]:
    """What the victim said so far, and whether its moment has come. The script may end first."""
    events: list[tuple[str, Any]] = []
    if fate and fate.moment == traps.STARTING:
        time.sleep(fate.seconds)
        return events, True
    for event in _heard(hearing):
        events.append(event)
        if fate and fate.moment == traps.RANDOM and event == (BEGUN, fate.step):
            time.sleep(fate.seconds)
            return events, True
        if event[0] == TRAPPED:
            return events, True
    return events, False


def _heard(hearing: Connection) -> Iterator[tuple[str, Any]]:
    with suppress(EOFError, OSError):  # the second, if it died in the middle of a message
        while hearing.poll(_PATIENCE_SECONDS):
            yield hearing.recv()
        raise Broken("the process hangs")
