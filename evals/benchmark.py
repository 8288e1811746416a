"""How long the rules take to understand a message. Run `python -m guanjia.evals.benchmark`."""

from datetime import datetime
from statistics import median, quantiles
from time import process_time

from guanjia.agents.language.scene import Scene
from guanjia.agents.language.understanding import understand
from guanjia.core.records import Task
from guanjia.evals.cases import Case
from guanjia.evals.reader import read_cases

_REPEATS = 5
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
    """The best times for a text, and for the same text ten times over."""
    short = (piece * _SHORT)[:_SHORT]
    costs = [[milliseconds(text, Scene(now)) for text in (short, short * 10)] for _ in range(_REPEATS)]
    return min(cost[0] for cost in costs), min(cost[1] for cost in costs)


def main() -> None:
    cases = read_cases()
    for case in cases[:: len(cases) // 20]:
        first_sentence_cost(case)  # loads the lexicon and the calendars
    costs = [first_sentence_cost(case) for case in cases]
    print(f"one message, {len(costs)} of them: median {median(costs):.2f} ms, p95 {quantiles(costs, n=20)[-1]:.2f} ms")
    sentences = [case.turns[0].say for case in cases[::7] if "\n" not in case.turns[0].say]
    shapes = {
        "sentences": "。".join(sentences),
        "a pasted list": "- 周五前交第3章习题\n",
        "no pauses": "明天交高数作业然后把实验报告改到周五",
    }
    for name, piece in shapes.items():
        short, long = growth(piece, cases[0].now)
        print(f"{name}: {short:.0f} ms for {_SHORT} characters, {long:.0f} ms for ten times that, {long / short:.1f}x")


if __name__ == "__main__":
    main()
