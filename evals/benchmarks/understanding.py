"""How long the rules take to understand a message."""

from datetime import datetime
from pathlib import Path
from statistics import median, quantiles
from time import process_time

from guanjia.agents.language.scene import Scene
from guanjia.agents.language.understanding import understand
from guanjia.core.records import Task
from guanjia.evals.benchmarks.figures import Figure
from guanjia.evals.cases import Case
from guanjia.evals.reader import read_cases

MOST_MILLISECONDS, MOST_GROWTH = 5, 12

_PASSES, _REPEATS = 3, 5
_SHORT = 2_000  # characters; ten times this is the longest message allowed


def milliseconds(text: str, scene: Scene) -> float:
    began = process_time()
    understand(text, scene)
    return 1000 * (process_time() - began)


def first_sentence_cost(case: Case) -> float:
    """With the case's own tasks as evidence."""
    titles = [call.args["title"] for call in case.given if call.tool == "add_task"]
    tasks = [Task(id=number, title=title, created_at=case.now) for number, title in enumerate(titles, 1)]
    return milliseconds(case.turns[0].say, Scene(case.now, tasks))


def growth(piece: str, now: datetime) -> tuple[float, float]:
    """The best times for a text, and for the same ten times over. Each repeat is a little shorter, to miss caches."""
    shorts = [(piece * _SHORT)[: _SHORT - repeat] for repeat in range(_REPEATS)]
    costs = [[milliseconds(text, Scene(now)) for text in (short, short * 10)] for short in shorts]
    return min(cost[0] for cost in costs), min(cost[1] for cost in costs)


def measure(folder: Path) -> list[Figure]:
    cases = read_cases()
    # The first pass also loads the lexicons. Whole passes, so that no message is still cached when it comes again.
    passes = [[first_sentence_cost(case) for case in cases] for _ in range(_PASSES)]
    costs = [min(each) for each in zip(*passes, strict=True)]
    spread = f"the best of {_PASSES} passes over {len(costs):,} messages, p95 {quantiles(costs, n=20)[-1]:.1f} ms"
    spread += f"; each pass's own median: {', '.join(f'{median(each):.1f}' for each in passes)}"
    figures = [Figure("the median message, in processor time", median(costs), MOST_MILLISECONDS, " ms", spread)]
    sentences = [case.turns[0].say for case in cases[::7] if "\n" not in case.turns[0].say]
    shapes = {
        "sentences": "。".join(sentences),
        "a pasted list": "- 周五前交第3章习题\n",
        "one breath": "明天交高数作业然后把实验报告改到周五",
    }
    for name, piece in shapes.items():
        short, long = growth(piece, cases[0].now)
        times = f"{long:.0f} ms against {short:.0f} for {_SHORT:,} characters"
        figures.append(Figure(f"ten times the text, as {name}", long / short, MOST_GROWTH, "x", times))
    return figures
