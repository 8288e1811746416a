"""What a clause is, when it is no request."""

from typing import cast

from guanjia.agents.language.clause import Clause
from guanjia.agents.language.mood import Mood
from guanjia.agents.language.names import says_something
from guanjia.agents.language.requests import Remark, Topic
from guanjia.agents.language.scoring import Candidate
from guanjia.agents.language.tokens import PADDING

_AFTER_A_TIME: dict[str, Topic] = {"见": "goodbye", "聊": "goodbye", "好": "greeting"}  # 明天见, 早上好


def remark_on(clause: Clause, mood: Mood, candidates: list[Candidate]) -> Remark:
    return Remark(topic=_topic(clause, mood, candidates), text=clause.text)


def social_topic(clause: Clause) -> Topic | None:
    tokens = clause.tokens
    topics = [token.senses["social"] for token in tokens.only("social")]
    if ("advice" in topics and not tokens.has("time", "le", "over")) or (
        "advice" in topics and tokens.has("how", "which", "for_me")
    ):
        return "advice"
    if says_something(tokens.without("social")) and not ("help" in topics and tokens.has("which", "how")):
        return None
    if topics:
        return "help" if "help" in topics else cast(Topic, topics[0])
    after_a_time = tokens.next(tokens.first("time")).text
    return _AFTER_A_TIME.get(after_a_time)


def _topic(clause: Clause, mood: Mood, candidates: list[Candidate]) -> Topic:
    tokens = clause.tokens
    reasons = {reason for candidate in candidates for reason in candidate.reasons}
    if social := social_topic(clause):
        return social
    if tokens.has("retraction"):
        return "dropped"
    if mood == "question":
        if tokens.has("when") and not says_something(tokens):
            return "today"
        return (
            "help"
            if tokens.has("how") and tokens.has("add", "delete", "undo", "export", "task_word")
            else "unsupported"
        )
    if mood == "plain" and "a record of money or time" in reasons and "names a task" not in reasons:
        return "unsupported_record"
    if mood != "plain" or "only partly done" in reasons:
        return "left_alone"
    if "asks for a service" in reasons and not tokens.has("time"):
        return "unsupported"
    if tokens.has("feeling", "emoji") or not tokens.without(*PADDING, "le", "over", "correction"):
        return "small_talk"
    if "says it is done" in reasons and "still to do" not in reasons and says_something(tokens):
        return "no_match"
    return "small_talk" if tokens.has("le", "over", "reason", "told") else "not_understood"
