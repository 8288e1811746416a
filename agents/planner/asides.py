"""What comes with the answer to a plan or a repair and asks for nothing: a tale, a promise, an excuse."""

from guanjia.agents.language.answers import read_answer
from guanjia.agents.language.plans.background import (
    OTHER_REQUESTS,
    gives_a_reason,
    is_chatter,
    less,
    less_history,
    phrase_spans,
)
from guanjia.agents.language.plans.lexicon import blank_all, cue, has
from guanjia.agents.language.progress.requests import RepairPlan
from guanjia.agents.language.requests import AddTask, Request
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.times import find_times
from guanjia.agents.planner.plan_talk import wishes_for
from guanjia.agents.work import Step
from guanjia.core.operations import Proposal
from guanjia.core.text import fold

_SHORTEST_NAME = 2
_VERDICTS = ("yes", "no", "doubt")


def less_asides(proposal: Proposal, text: str, scene: Scene) -> str:
    text = less_history(text, scene.now)
    spans = phrase_spans(text)
    answers = {span: read_answer(text[slice(*span)], proposal.kind) for span in spans} if len(spans) > 1 else {}
    verdicts = {span: each.verdict for span, each in answers.items() if not each.rest and each.verdict in _VERDICTS}
    if not verdicts:
        return text
    is_a_yes = set(verdicts.values()) == {"yes"}
    is_refused_twice = verdicts.get(spans[0]) == verdicts.get(spans[-1]) == "no"
    is_put_off = is_refused_twice or has(fold(text[slice(*spans[-1])]), "put_off")
    if is_put_off and spans[0] in verdicts and not (is_a_yes or has(fold(text), *OTHER_REQUESTS)):
        return text[: spans[0][1]]  # 算了，我下周出差，回来再排
    wished = wishes_for(proposal, text, scene, just_shown=True)[1] if proposal.kind == "plan" else []
    others = [
        span for span in spans if span not in verdicts and not any(a < span[1] and span[0] < b for a, b in wished)
    ]
    if is_a_yes and not (wished or any(answers[span].emphatic for span in verdicts)):  # 嗯 may open a complaint
        others = [span for span in others if has(fold(text[slice(*span)]), "resolve", "good_will", "taken_up")]
    may_hold_back = is_a_yes and not wished
    asides = [span for span in others if _is_an_aside(fold(text[slice(*span)]), proposal, scene, may_hold_back)]
    if set(verdicts.values()) == {"no"}:
        asides += [span for span in others if span not in asides and _fell_through(text[slice(*span)], proposal, scene)]
    return less(text, asides) if asides else text


def less_promises(requests: list[Request]) -> list[Request]:
    """In 撤销吧，我周末挤时间补上, the promise only says why."""
    if not any(each.kind == "undo" for each in requests):
        return requests
    return [each for each in requests if not (isinstance(each, AddTask) and _is_a_promise(fold(each.title)))]


def _is_an_aside(phrase: str, proposal: Proposal, scene: Scene, may_hold_back: bool) -> bool:
    """A complaint holds a yes back, unless the message goes on to mend what it complains of."""
    if _is_a_promise(phrase):
        return True
    if has(phrase, "taken_up") and gives_a_reason(phrase, scene.now, days=_days_away(proposal)):
        return True
    if not is_chatter(phrase, scene.now) or _names_something(phrase, proposal, scene):
        return False
    if may_hold_back:
        return not has(blank_all(phrase, cue("good_will")), "reservation", "contrast", "complaint", "plan_talk")
    return not has(phrase, "plan_talk", "drop_before", "drop_after", "keep_before", "want_more")


def _fell_through(phrase: str, proposal: Proposal, scene: Scene) -> bool:
    """In 不用改了，比赛延期了, the match is no task."""
    folded = fold(phrase)
    is_news = has(folded, "fell_through") and not (
        has(folded, "plan", *OTHER_REQUESTS) or find_times(phrase, scene.now)
    )
    return is_news and not _names_something(folded, proposal, scene)


def _names_something(phrase: str, proposal: Proposal, scene: Scene) -> bool:
    """A topic or a task, about which it may ask for something."""
    tasks = [task for operation in proposal.operations for task in operation.args.get("tasks", [])]
    titles = fold(" ".join([*(task.get("title", "") for task in tasks), *(task.title for task in scene.tasks)]))
    words = (phrase[at : at + _SHORTEST_NAME] for at in range(len(phrase) - _SHORTEST_NAME + 1))
    return not phrase.isascii() and any(word in titles and not has(word, "spoken") for word in words)


def _is_a_promise(phrase: str) -> bool:
    return has(phrase, "resolve") and not has(
        phrase, "start_after", "finish", "off", "daily", "negator", "errand", *OTHER_REQUESTS
    )


def _days_away(proposal: Proposal) -> list[str]:
    steps = proposal.source["steps"] if proposal.kind == "repair" else []
    requests = (Step.model_validate(step).request for step in steps)
    return [day for each in requests if isinstance(each, RepairPlan) for day in each.change.wishes.away]
