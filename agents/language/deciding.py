"""Stage 7: act, ask or decline. An unexplained negator or question word always blocks a write."""

from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import pairwise
from typing import Literal

from guanjia.agents.language.blocks import calls_it_back, mood_around, mood_left_by
from guanjia.agents.language.clause import Clause
from guanjia.agents.language.misplaced import is_misplaced
from guanjia.agents.language.mood import Mood, mood_of
from guanjia.agents.language.names import name_in, says_something
from guanjia.agents.language.remarks import remark_on, social_topic
from guanjia.agents.language.requests import EditTask, Request, Unsure, target_of
from guanjia.agents.language.scoring import LIKELY, SURE, Candidate, candidates_of
from guanjia.agents.language.tokens import PEOPLE

_MARGIN = 0.5  # two writes closer than this get a question
_MOST_READINGS = 2
_LONGER_THAN_A_WEEKEND = timedelta(3)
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

    @property
    def only_states_a_task(self) -> bool:
        return bool(self.candidates) and self.candidates[0].action == "add" and not self.clause.frames

    def declined(self, mood: Mood) -> "Decision":
        return replace(self, mood=mood, verdict="decline", requests=[remark_on(self.clause, mood, self.candidates)])


def decide(clauses: list[Clause], *, has_company: bool = False) -> list[Decision]:
    """`has_company` says that a finder took a request from the same message."""
    decisions: list[Decision] = []
    carried: Mood | None = None
    for clause in clauses:
        carried = None if _starts_afresh(clause, carried) else carried
        if decisions and decisions[-1].verdict == "act" and clause.tokens.has("likewise"):  # 高数改到周五，快递也是
            clause = replace(clause, scene=replace(clause.scene, last_request=decisions[-1].requests[-1]))
        decisions.append(_decide(clause, carried))
        if decisions[-1].verdict != "act":
            carried = carried or mood_left_by(clause)
    if clauses and is_misplaced(clauses[0].message, clauses[0].scene):
        decisions = [each.declined("plain") if each.only_states_a_task else each for each in decisions]
    return _without_comments(_without_retracted(_without_repeats(decisions)), has_company)


def set_aside(clause: Clause, *, leads: bool) -> Decision:
    """What leads in is small talk, unless it may be news of a task. What trails may be a detail, so it is named."""
    candidates, mood = candidates_of(clause), mood_of(clause.tokens)
    remark = remark_on(clause, mood, candidates)
    if leads and (remark.topic != "no_match" or clause.tokens.has(*PEOPLE)):
        remark.topic = "small_talk"
    return Decision(clause, candidates, mood, "decline", [remark])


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
    return carried == "someone else's" and (bool(clause.frames) or clause.tokens.has("me", "erase", "plain_export"))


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
    doubted |= {index for index, pair in enumerate(pairwise(decisions)) if _turns_out_undone(*pair)}
    if last > 0 and "提醒" in decisions[last].clause.text and decisions[last - 1].requests[0].kind == "complete_task":
        last = -1  # 快递取了，不用提醒了
    return [
        decision.declined("negated") if (index <= last or index in doubted) and decision.may_write else decision
        for index, decision in enumerate(decisions)
    ]


def _is_an_unread_correction(decision: Decision) -> bool:
    """After 说错了，是…, what came before is known to be wrong, even if the right version is not understood."""
    tokens = decision.clause.tokens
    if tokens.head.has("correction") and any(calls_it_back(each.tokens) for each in decision.clause.segments):
        return True
    return (
        decision.verdict != "act"
        and tokens.has("correction")
        and tokens.after(tokens.first("correction")).has("copula")
    )


def _turns_out_undone(decision: Decision, later: Decision) -> bool:
    """表交了，结果一查还没交: what follows names nothing else, and denies it."""
    tokens = later.clause.tokens
    is_a_turn = tokens.has("surprise", "correction", "contrast", "revision")
    if decision.requests[0].kind != "complete_task" or not is_a_turn:
        return False
    denies = tokens.has("not_yet", "redo", "unfinished") or tokens.value_of("status") == "pending"
    named = _ids_named(later.clause, name_in(later.clause, tokens))
    done = (_ids_named(decision.clause, target.words) for target in filter(None, map(target_of, decision.requests)))
    return denies and (any(named & ids for ids in done) or not (named or tokens.has("noun", "id", "place")))


def _ids_named(clause: Clause, words: str) -> set[int]:
    return {match.task.id for match in clause.scene.matches(words)}


def _retracts(decision: Decision) -> bool:
    """Not so in 算了，删了吧 or 那条不用记了，去掉吧, which go on to a request."""
    tokens = decision.clause.tokens
    retraction = tokens.only("retraction").last
    if not retraction or decision.requests[0].kind == "delete_task":
        return False
    goes_on = bool(tokens.after(retraction)) or not tokens.before(retraction).has("time")
    return not (decision.may_write and retraction.text.endswith(_GIVES_UP) and goes_on)


def _without_comments(decisions: list[Decision], has_company: bool) -> list[Decision]:
    """A bare phrase beside a request or small talk is a comment on it, unless it is set out as one more thing."""
    if has_company:
        decisions = [each.declined("plain") if _only_borrows_a_command(each) else each for each in decisions]
    has_company |= any(d.verdict == "act" or (d.verdict == "decline" and _is_talk(d)) for d in decisions)
    padded, kept = [None, *decisions, None], []
    ends_by_asking = bool(decisions) and decisions[-1].requests[0].kind == "list_tasks"
    for decision, before, after in zip(decisions, padded, padded[2:], strict=False):
        is_a_ground = _is_the_ground_for(decision, before) or _is_the_ground_for(decision, after)
        is_a_ground |= ends_by_asking and decision.only_states_a_task and decision.clause.tokens.opening().has(*PEOPLE)
        is_a_comment = is_a_ground or _is_settled_by(decision, after) or (has_company and _is_bare_phrase(decision))
        kept.append(decision.declined("plain") if is_a_comment else decision)
    return kept


def _only_borrows_a_command(decision: Decision) -> bool:
    """The 记一下 of 9月7号开学，记一下，后面要用 is about what a finder took, and makes no task of the rest."""
    clause = decision.clause
    if decision.requests[0].kind != "add_task" or not clause.frames or clause.tokens.has("time", "repeat", "priority"):
        return False
    own = next(segment for segment in clause.segments if clause.frames.head in segment.tokens)
    others = [segment.tokens for segment in clause.segments if says_something(segment.tokens)]
    is_an_errand = any(tokens.opening().has("verb") or tokens.last.has("noun", "quoted") for tokens in others)
    return bool(others) and not (says_something(own.tokens) or own.opens_list or is_an_errand)


def _is_settled_by(decision: Decision, later: Decision | None) -> bool:
    """好像是四点，对，改成四点 and 不是我的活，撤销: what was in doubt is then said plainly."""
    doubt = decision.requests[0]
    if not (isinstance(doubt, Unsure) and later and later.verdict == "act"):
        return False
    request, target = later.requests[0], target_of(later.requests[0])
    is_the_same = target is not None and (not target.is_named or target.words == later.clause.antecedent != "")
    return request.kind == "undo" or (is_the_same and request.kind == doubt.readings[0].kind)


def _is_the_ground_for(decision: Decision, neighbour: Decision | None) -> bool:
    """有人约我周五，那天有事吗 and 改周六吧，周五有演出: the dated statement is why, not one more task."""
    tokens = decision.clause.tokens
    if decision.requests[0].kind != "add_task" or decision.clause.frames or neighbour is None:
        return False
    comes_first = tokens.head.start < neighbour.clause.tokens.head.start
    lends_its_time = neighbour.clause.reminds_when_it_comes and neighbour.clause.shared_date
    only_gives_the_time = lends_its_time and not tokens.has("light_verb", "modal")
    if comes_first and (only_gives_the_time or neighbour.clause.tokens.head.text in ("所以", "so")):
        return True
    if comes_first and (_weighs_it_up(decision.clause, neighbour) or _only_looms(decision.clause, neighbour)):
        return True
    if neighbour.mood == "question":
        return comes_first and (neighbour.clause.tokens.has("that_day") or tokens.has("involves_me"))
    joint = neighbour.clause.joint if comes_first else decision.clause.joint
    return neighbour.requests[0].kind == "edit_task" and joint in ("comma", "space") and tokens.has("have")


def _only_looms(clause: Clause, later: Decision) -> bool:
    """下周要考试了，明天去占座 and 下个月要去实习，提醒我补卡: it has no day, and nothing is due."""
    tokens, day = clause.tokens, clause.tokens.first("time").mention
    if (
        not day
        or day.form != "period"
        or day.deadline
        or day.end - day.start < _LONGER_THAN_A_WEEKEND
        or not tokens.has("modal")
    ):
        return False
    is_next = later.requests[0].kind == "add_task" and later.clause.joint in ("comma", "space")
    is_announced = tokens.has("le") or bool(later.clause.frames)
    return is_next and is_announced and not tokens.has("light_verb", "due", "coursework", "priority")


def _weighs_it_up(clause: Clause, later: Decision) -> bool:
    """是每天学好，还是隔天学好 and 每天背50个，够吗 ask for an opinion."""
    tokens, asks = later.clause.tokens, later.mood == "question"
    if tokens.head.text in ("还是", "or") and tokens.last.text != "吧":
        return asks or clause.tokens.has("copula")
    return asks and later.verdict != "act" and clause.tokens.has("repeat") and not tokens.has("polite", "tag_question")


def _is_talk(decision: Decision) -> bool:
    return decision.mood != "plain" or decision.clause.tokens.has("social", "feeling")


def _is_bare_phrase(decision: Decision) -> bool:
    clause = decision.clause
    if decision.verdict != "ask" or decision.candidates[0].score >= SURE:
        return False
    if decision.candidates[0].action != "add":
        return "nearly names a task" in decision.candidates[0].reasons
    is_linked_on = (
        (clause.joint == "link" or clause.tokens.head.has("sequence"))
        and clause.tokens.has("verb", "noun")
        and not clause.tokens.head.has("contrast")
    )
    return not (clause.joint == "item" or is_linked_on)
