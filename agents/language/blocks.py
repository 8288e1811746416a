"""The mood that a reading stands under. Anything but "plain" blocks its write."""

from guanjia.agents.language.clause import Clause, Reading
from guanjia.agents.language.matching import Fit
from guanjia.agents.language.mood import Mood, is_question, is_someone_elses, mood_of
from guanjia.agents.language.names import says_something
from guanjia.agents.language.tokens import PADDING, QUESTION_WORDS, THINGS, Token, Tokens

_ASKING = (*QUESTION_WORDS, "question", "rising", "tag_question")
_LASTING = ("hypothetical", "wish", "someone else's")
_OWN_DOING = ("add", "complete")  # a teacher can move the user's deadline, but can't finish the user's task


def lasting_mood(tokens: Tokens) -> Mood | None:
    """A mood that holds for the rest of the sentence."""
    mood = mood_of(tokens, authority_counts=False)
    return mood if mood in _LASTING else None


def mood_left_by(clause: Clause) -> Mood | None:
    spoken = (each.tokens.other_than(_people_in_a_title(clause, each.tokens)) for each in clause.segments)
    return next(filter(None, map(lasting_mood, spoken)), None)


def mood_around(clause: Clause, reading: Reading) -> Mood:
    """Judged in the segment that holds the action. The others count only where they colour the whole clause."""
    own = clause.around(reading.trigger)
    moods = (
        _own_mood(clause, reading, own)
        if segment.tokens is own
        else _mood_beside(clause, reading, segment.tokens.other_than(reading.literal))
        for segment in sorted(clause.segments, key=lambda segment: segment.tokens is not own)
    )
    return next((mood for mood in moods if mood != "plain"), "plain")


def _is_asked_add(clause: Clause, reading: Reading) -> bool:
    return reading.action == "add" and bool(clause.frames)


def _own_mood(clause: Clause, reading: Reading, own: Tokens) -> Mood:
    spoken = own.other_than([*reading.literal, *_people_in_a_title(clause, own)])
    if not _is_asked_add(clause, reading):
        mood = mood_of(spoken, authority_counts=reading.action in _OWN_DOING)
        return "plain" if mood == "question" and reading.action == "export" and _asks_if_we_can(spoken) else mood
    before_the_command = spoken.before(reading.trigger).without("hedge")
    spoken = Tokens(
        token for token in spoken if token in before_the_command or token is reading.trigger or token.has(*_ASKING)
    )
    mood = mood_of(spoken, authority_counts=False)
    is_a_polite_request = (
        spoken.has("for_me", "filler")
        and not spoken.has("asking_opener")
        and _asks_if_we_can(own)
        and not reading.trigger.has("remember")
    )
    return "plain" if mood == "question" and is_a_polite_request else mood


def _people_in_a_title(clause: Clause, tokens: Tokens) -> list[Token]:
    """The 客户 of 客户电话会 does nothing."""
    people = (token for token in tokens.only("someone") if tokens.next(token).has(*THINGS))
    return [token for token in people if clause.scene.fit(token.text + tokens.next(token).text) >= Fit.FULL]


def _asks_if_we_can(tokens: Tokens) -> bool:
    """可以帮我加上吗, 能导出成表格吗"""
    return not tokens.has(*QUESTION_WORDS, "le")


def _forbids_what_follows(tokens: Tokens) -> bool:
    """先别把论文 is only half a sentence, whatever pause comes after it."""
    negator = tokens.first("negator")
    rest = tokens.after(negator)
    return bool(negator) and rest.has("object_marker") and not rest.has("delete", "change_to", "later", "complete")


def calls_it_back(tokens: Tokens) -> bool:
    """先别改, with nothing named, is about what was just asked for."""
    words = tokens.without(*PADDING, "correction", "le")
    return (
        len(words) == 2
        and words.head.text in ("别", "先别", "先不", "先不要")
        and words.last.has("change_to", "delete", "later", "complete")
    )


def _mood_beside(clause: Clause, reading: Reading, tokens: Tokens) -> Mood:
    own = clause.around(reading.trigger)
    comes_after = tokens.head.start > reading.trigger.start
    is_stated_add = reading.action == "add" and not clause.frames
    if tokens.has("tag_question") and not tokens.without("tag_question", "question", *PADDING):
        return "question" if is_question(Tokens([*own, *tokens])) else "plain"  # 改到周五，好吗 asks nicely
    if is_question(tokens) and (comes_after or is_stated_add):
        return "question"
    if _is_asked_add(clause, reading):
        return "plain"
    if not comes_after and _forbids_what_follows(tokens):
        return "negated"
    turns_to_the_user = own.has("me", "for_me") or reading.action not in _OWN_DOING
    if (lasting := lasting_mood(tokens)) and not (is_someone_elses(tokens) and turns_to_the_user):
        return lasting
    if reading.action == "complete" and comes_after and tokens.has("status", "not_yet", "redo"):
        return "negated"
    if comes_after and calls_it_back(tokens):
        return "negated"
    holds_the_subject = comes_after or (not says_something(own) and not own.has("revision"))
    if reading.action in ("add", "restate") and holds_the_subject and not tokens.has("status"):
        return "negated" if tokens.has("negator", "excuse", "cancel") else "hedged" if tokens.has("hedge") else "plain"
    return "plain"
