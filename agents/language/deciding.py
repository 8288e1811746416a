"""Stage 7: act, ask or decline. An unexplained negator or question word always blocks a write."""

from dataclasses import dataclass, replace
from typing import Literal

from guanjia.agents.language.blocks import lasting_mood, mood_around
from guanjia.agents.language.clause import Clause
from guanjia.agents.language.mood import Mood, mood_of
from guanjia.agents.language.names import says_something
from guanjia.agents.language.remarks import remark_on, social_topic
from guanjia.agents.language.requests import EditTask, Request, Unsure
from guanjia.agents.language.scoring import LIKELY, SURE, Candidate, candidates_of

_MARGIN = 0.5  # two writes closer than this get a question
_MOST_READINGS = 2
_GIVES_UP = ("算了", "mind", "nvm", "that")  # 算了 drops what came before it; 不用记 drops all


@dataclass(frozen=True)
class Decision:
    clause: Clause
    candidates: list[Candidate]
    mood: Mood
    verdict: Literal["act", "ask", "decline"]
    requests: list[Request]

    @property
    def may_write(self) -> bool:
        kinds = ("unsure", "add_task", "edit_task", "complete_task", "reopen_task", "delete_task")
        return self.requests[0].kind in kinds

    def declined(self, mood: Mood) -> "Decision":
        return replace(self, mood=mood, verdict="decline", requests=[remark_on(self.clause, mood, self.candidates)])


def decide(clauses: list[Clause]) -> list[Decision]:
    decisions: list[Decision] = []
    carried: Mood | None = None
    for clause in clauses:
        carried = None if _starts_afresh(clause, carried) else carried
        if decisions and decisions[-1].verdict == "act" and clause.tokens.has("likewise"):  # 高数改到周五，快递也是
            clause = replace(clause, scene=replace(clause.scene, last_request=decisions[-1].requests[-1]))
        decisions.append(_decide(clause, carried))
        if decisions[-1].verdict != "act":
            carried = carried or next(filter(None, (lasting_mood(segment.tokens) for segment in clause.segments)), None)
    return _without_comments(_without_retracted(_without_repeats(decisions)))


def _without_repeats(decisions: list[Decision]) -> list[Decision]:
    """发出去了！快给我勾掉 is one request."""
    pairs = zip(decisions, [None, *decisions], strict=False)
    return [now for now, before in pairs if not (before and now.clause.antecedent and _adds_nothing(now, before))]


def _adds_nothing(now: Decision, before: Decision) -> bool:
    request = now.requests[0]
    only_urges = isinstance(request, EditTask) and request.changes_nothing and before.verdict == "act"  # 请据此修改
    return only_urges or now.requests == before.requests


def _starts_afresh(clause: Clause, carried: Mood | None) -> bool:
    if clause.joint in ("sentence", "item") or clause.segments[0].tokens.has("surprise", "for_me", "link"):
        return True
    return carried == "someone else's" and clause.tokens.has("me", "erase")


def _decide(clause: Clause, carried: Mood | None) -> Decision:
    candidates = candidates_of(clause)
    judged = [(candidate, carried or mood_around(clause, candidate.reading)) for candidate in candidates]
    mood = judged[0][1] if judged else carried or mood_of(clause.tokens)
    allowed = _allowed(clause, judged)
    sure = [candidate for candidate in allowed if candidate.score >= SURE]
    if sure and not any(_rivals(sure[0], other) for other in sure[1:]):
        return Decision(clause, candidates, "plain" if sure[0].writes else mood, "act", sure[0].reading.requests)
    likely = sure or [candidate for candidate in allowed if _is_worth_asking(clause, candidate)]
    if mood == "hedged" and candidates and candidates[0].score >= SURE:
        likely = candidates[:1]
    if likely:
        readings = [candidate.reading.requests[0] for candidate in likely[:_MOST_READINGS]]
        return Decision(clause, candidates, mood, "ask", [Unsure(text=clause.text, readings=readings)])
    return Decision(clause, candidates, mood, "decline", [remark_on(clause, mood, candidates)])


def _allowed(clause: Clause, judged: list[tuple[Candidate, Mood]]) -> list[Candidate]:
    """A weaker reading of words that were blocked is no way round the block."""
    allowed, is_blocked = [], False
    for candidate, mood in judged:
        if not candidate.writes or (mood == "plain" and not is_blocked):
            allowed.append(candidate)
        elif candidate.score >= SURE and mood != "counterfactual":  # 本来要推迟，结果交了 goes on to what did happen
            is_blocked = True
    is_plain_command = any(candidate.score > SURE + 2 or "asked to add" in candidate.reasons for candidate in allowed)
    return [] if social_topic(clause) in ("help", "advice", "goodbye") and not is_plain_command else allowed


def _rivals(best: Candidate, other: Candidate) -> bool:
    is_close = best.score - other.score < _MARGIN
    return best.writes and other.writes and is_close and best.reading.requests != other.reading.requests


def _is_worth_asking(clause: Clause, candidate: Candidate) -> bool:
    if not candidate.writes or candidate.score < LIKELY:
        return False
    if candidate.action != "add":
        return candidate.score > LIKELY + 1 or candidate.action == "reopen"
    is_talk = social_topic(clause) or clause.tokens.has("feeling", "le", "over", "retraction")
    return says_something(clause.tokens) and not is_talk


def _without_retracted(decisions: list[Decision]) -> list[Decision]:
    """开玩笑的 and 不用记 take back what came before them."""
    last = max((index for index, decision in enumerate(decisions) if _retracts(decision)), default=-1)
    doubted = {index - 1 for index, decision in enumerate(decisions) if _is_an_unread_correction(decision)}
    return [
        decision.declined("negated") if (index <= last or index in doubted) and decision.may_write else decision
        for index, decision in enumerate(decisions)
    ]


def _is_an_unread_correction(decision: Decision) -> bool:
    """After 说错了，是…, what came before is known to be wrong, even if the right version is not understood."""
    tokens = decision.clause.tokens
    return (
        decision.verdict != "act"
        and tokens.has("correction")
        and tokens.after(tokens.first("correction")).has("copula")
    )


def _retracts(decision: Decision) -> bool:
    """Not so in 算了，删了吧 or 那条不用记了，去掉吧, which go on to a request."""
    tokens = decision.clause.tokens
    retraction = tokens.only("retraction").last
    if not retraction or decision.requests[0].kind == "delete_task":
        return False
    goes_on = bool(tokens.after(retraction)) or not tokens.before(retraction).has("time")
    return not (decision.may_write and retraction.text.endswith(_GIVES_UP) and goes_on)


def _without_comments(decisions: list[Decision]) -> list[Decision]:
    """A bare phrase beside a request or small talk is a comment on it, unless it is set out as one more thing."""
    has_company = any(d.verdict == "act" or (d.verdict == "decline" and _is_talk(d)) for d in decisions)
    padded, kept = [None, *decisions, None], []
    for decision, before, after in zip(decisions, padded, padded[2:], strict=False):
        is_a_ground = _is_the_ground_for(decision, before) or _is_the_ground_for(decision, after)
        is_a_comment = is_a_ground or (has_company and _is_bare_phrase(decision))
        kept.append(decision.declined("plain") if is_a_comment else decision)
    return kept


def _is_the_ground_for(decision: Decision, neighbour: Decision | None) -> bool:
    """有人约我周五，那天有事吗 and 改周六吧，周五有演出: the dated statement is why, not one more task."""
    tokens = decision.clause.tokens
    if decision.requests[0].kind != "add_task" or decision.clause.frames or neighbour is None:
        return False
    comes_first = tokens.head.start < neighbour.clause.tokens.head.start
    if comes_first and neighbour.clause.tokens.head.text in ("所以", "so"):
        return True
    if neighbour.mood == "question":
        return comes_first and (neighbour.clause.tokens.has("that_day") or tokens.has("involves_me"))
    joint = neighbour.clause.joint if comes_first else decision.clause.joint
    return neighbour.requests[0].kind == "edit_task" and joint in ("comma", "space") and tokens.has("have")


def _is_talk(decision: Decision) -> bool:
    return decision.mood != "plain" or decision.clause.tokens.has("social", "feeling")


def _is_bare_phrase(decision: Decision) -> bool:
    clause = decision.clause
    if decision.verdict != "ask" or decision.candidates[0].score >= SURE:
        return False
    if decision.candidates[0].action != "add":
        return "nearly names a task" in decision.candidates[0].reasons
    is_linked_on = (
        clause.joint == "link" and clause.tokens.has("verb", "noun") and not clause.tokens.head.has("contrast")
    )
    return not (clause.joint == "item" or is_linked_on)
