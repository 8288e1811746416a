"""Stage 7: act, ask or decline. An unexplained negator or question word always blocks a write."""

from dataclasses import dataclass
from typing import Literal

from guanjia.agents.language.clause import Clause
from guanjia.agents.language.mood import Mood, is_question, is_someone_elses, mood_of
from guanjia.agents.language.readers.slots import says_something
from guanjia.agents.language.remarks import remark_on, social_topic
from guanjia.agents.language.requests import Request, Unsure
from guanjia.agents.language.scoring import LIKELY, READS, SURE, Candidate, candidates_of
from guanjia.agents.language.tokens import Tokens

_MARGIN = 0.5
_CARRIES_ON = ("hypothetical", "wish", "someone else's")


@dataclass(frozen=True)
class Decision:
    clause: Clause
    candidates: list[Candidate]
    mood: Mood
    verdict: Literal["act", "ask", "decline"]
    requests: list[Request]

    @property
    def writes(self) -> bool:
        return self.verdict == "act" and self.requests[0].kind not in (
            "list_tasks",
            "show_task",
            "history",
            "next_page",
        )


def decide(clauses: list[Clause]) -> list[Decision]:
    decisions, carried = [], None
    for clause in clauses:
        opening = clause.segments[0]
        if (
            opening.joint in ("sentence", "item")
            or opening.tokens.has("surprise", "for_me", "link")
            or (carried == "someone else's" and clause.tokens.has("me"))
        ):
            carried = None
        decision = _decide(clause, carried)
        decisions.append(decision)
        carried = carried or next(
            (mood for s in clause.segments if (mood := _lasting_mood(s.tokens)) and decision.verdict != "act"), None
        )
    return _in_company(decisions)


def _lasting_mood(tokens: Tokens) -> Mood | None:
    """A mood that holds for the rest of the sentence."""
    mood = mood_of(tokens, authority_counts=False)
    return mood if mood in _CARRIES_ON else None


def _decide(clause: Clause, carried: Mood | None) -> Decision:
    candidates = candidates_of(clause)
    moods = {id(candidate): carried or _mood(clause, candidate) for candidate in candidates}
    allowed = [c for c in candidates if c.action in READS or moods[id(c)] == "plain"]
    mood = moods[id(candidates[0])] if candidates else carried or mood_of(clause.tokens)
    if social_topic(clause) in ("help", "advice", "goodbye") and not any(
        "asked to add" in c.reasons or c.score > SURE + 2 for c in allowed
    ):
        allowed = []
    blocked = next((c for c in candidates if c.score >= SURE and c not in allowed), None)
    if blocked:  # a weaker reading of words that were meant otherwise is no way round the block
        allowed = [
            c
            for c in allowed
            if c.action in READS
            or c.score > blocked.score
            or (
                c.action == "complete"
                and clause.around(c.reading.trigger) is not clause.around(blocked.reading.trigger)
                and moods[id(blocked)] == "counterfactual"
            )
        ]
    sure = [candidate for candidate in allowed if candidate.score >= SURE]
    rivals = [
        c
        for c in sure[1:]
        if c.action not in READS
        and sure[0].action not in READS
        and sure[0].score - c.score < _MARGIN
        and c.reading.requests != sure[0].reading.requests
    ]
    if sure and not rivals:
        return Decision(clause, candidates, moods[id(sure[0])], "act", sure[0].reading.requests)
    likely = sure or [c for c in allowed if c.score >= LIKELY and c.action not in READS and _worth_asking(clause, c)]
    if mood == "hedged" and blocked:
        likely = [blocked]
    if likely:
        readings = [candidate.reading.requests[0] for candidate in likely[:2]]
        return Decision(clause, candidates, mood, "ask", [Unsure(text=clause.text, readings=readings)])
    return Decision(clause, candidates, mood, "decline", [remark_on(clause, mood, candidates)])


def _worth_asking(clause: Clause, candidate: Candidate) -> bool:
    if candidate.action != "add":
        return candidate.score > LIKELY + 1 or candidate.action == "reopen"
    if "asks for a service" in candidate.reasons:
        return True
    return (
        says_something(clause.tokens)
        and not social_topic(clause)
        and not clause.tokens.has("feeling", "le", "over", "retraction")
    )


def _mood(clause: Clause, candidate: Candidate) -> Mood:
    """Judged in the segment that holds the action. The others count only where they colour all of the clause."""
    reading = candidate.reading
    own = clause.around(reading.trigger)
    tells_us = "asked to add" in candidate.reasons
    spoken = own.other_than(reading.literal)
    if tells_us and not reading.literal:
        spoken = Tokens(
            token
            for token in spoken
            if (token.start <= reading.trigger.start and not token.has("hedge"))
            or token.has("question", "which", "how", "when", "rising", "tag_question")
            or (token.start > reading.trigger.start and not says_something(own))
        )
    mood = mood_of(spoken, authority_counts=reading.action in ("add", "complete") and not tells_us)
    if (
        mood == "question"
        and tells_us
        and spoken.has("for_me", "filler")
        and not spoken.has("which", "how", "when", "le")
        and spoken.last.text in ("吗", "?")
        and not reading.trigger.has("remember")
    ):
        mood = "plain"
    if mood != "plain":
        return mood
    for segment in clause.segments:
        tokens = segment.tokens.other_than(reading.literal)
        if segment.tokens is own or not tokens:
            continue
        if is_question(tokens) and (
            tokens.head.start > reading.trigger.start or (reading.action == "add" and not tells_us)
        ):
            return "question"
        lasting = _lasting_mood(tokens)
        if (
            lasting
            and not tells_us
            and not (
                is_someone_elses(tokens) and (own.has("me", "for_me") or reading.action not in ("add", "complete"))
            )
        ):
            return lasting
        if (
            reading.action in ("add", "restate")
            and not tells_us
            and tokens.has("negator", "excuse", "hedge", "cancel")
            and (tokens.head.start > reading.trigger.start or not says_something(own))
            and not tokens.has("status")
        ):
            return mood_of(tokens) if not tokens.has("cancel") else "negated"
    return "plain"


def _in_company(decisions: list[Decision]) -> list[Decision]:
    """Clauses read in the light of the others."""
    retracted = max((i for i, d in enumerate(decisions) if _retracts(d)), default=-1)
    acts = any(decision.verdict == "act" for decision in decisions)
    chats = any(
        d.verdict == "decline" and (d.mood != "plain" or d.clause.tokens.has("social", "feeling")) for d in decisions
    )
    settled = []
    for index, decision in enumerate(decisions):
        is_comment = decision.verdict == "ask" and _is_comment(decision, acts, chats)
        if is_comment or (
            index <= retracted
            and (decision.writes or decision.verdict == "ask")
            and decision.requests[0].kind != "undo"
        ):
            mood: Mood = "plain" if is_comment else "negated"
            decision = Decision(
                decision.clause, decision.candidates, mood, "decline", [remark_on(decision.clause, mood, [])]
            )
        settled.append(decision)
    return settled


def _retracts(decision: Decision) -> bool:
    """开玩笑的 and 不用记 take back what came before. In 算了，删了吧 nothing came before."""
    tokens = decision.clause.tokens
    retraction = tokens.first("retraction")
    if retraction is None:
        return False
    return not (
        decision.writes
        and retraction.text.endswith(("算了", "mind", "nvm", "that"))
        and (tokens.after(retraction) or not tokens.before(retraction).has("time"))
    )


def _is_comment(decision: Decision, acts: bool, chats: bool) -> bool:
    """A bare phrase beside a request or small talk is a comment on it, unless it is set out as one more thing."""
    best = decision.candidates[0]
    if best.action != "add" or best.score >= SURE:
        return False
    opening = decision.clause.segments[0]
    one_more = opening.joint == "item" or (
        opening.joint == "link"
        and decision.clause.tokens.has("verb", "noun")
        and opening.tokens.head.text not in ("但", "但是", "不过", "but")
    )
    return (acts or chats) and not one_more
