"""What is told around a request: 饭卡消磁了，提醒我周四去补卡. It is no task, no title and no block."""

from dataclasses import replace
from itertools import takewhile

from guanjia.agents.language.clause import Clause
from guanjia.agents.language.grouping import group
from guanjia.agents.language.mood import is_someone_elses, mood_of
from guanjia.agents.language.names import name_in, says_something
from guanjia.agents.language.readers.commentary import is_commentary
from guanjia.agents.language.requests import EditTask, target_of
from guanjia.agents.language.roles import Part
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.tokens import PEOPLE, QUESTION_WORDS, Segment
from guanjia.core.patterns import regex

_MOST_SEGMENTS = 5
_REQUEST_SEGMENTS = 6
_NARRATES = ("le", "over", "already", "did", "told", "feeling", "excuse", "reason", "passive", "unfinished", "negator")
_NARRATIVE = regex(
    r"了|起见|事[情儿]?多|要用$|^.过|^(?:[这那]是|最近|根据|想|距?离.*还|我[正还]?在|趁|刚|[看收碰遇听想翻]到|听说|发现)|[总老]是|一直|总[是要会]?[犯忘出]|都[得在要]|的(?:时候|路上)|刚好|正好"
    r"|[很挺太蛮]|有点|越来越|在(?:[催等忙]|准备)|有(?:变化|调整|变动)|^i (?:keep|was)\b|\b(?:is|are|was|were) "
)
# These bear on whatever follows.
_REACHES_ON = ("hypothesis", "waiting", "wish", "counterfactual", "correction", "retraction", "several", "sparing")
_QUALIFIES = (
    "priority", "field", "due", "duration", "remember", "accessory_verb", "cancel", "excuse", "status", "quoted",
    "number",
)  # fmt: skip
_ADDRESSES_US = ("for_me", "object_marker", "erase", "undo", "id", "place", "repeat", "address")


def split_background(message: str, segments: list[Segment], scene: Scene) -> tuple[list[Clause], list[Segment]]:
    """The clauses at either end that only set the scene, and the rest, which must be whole without them."""
    opening, rest = _opening(message, segments, scene)
    closing = _closing(message, rest, scene)
    return [*opening, *closing], rest[: len(rest) - len(closing)]


def _closing(message: str, segments: list[Segment], scene: Scene) -> list[Clause]:
    """Only after a new task or a change, whose title or date it would join, and only if it takes nothing back."""
    parts = (Part(Clause(message, scene, (segment,))) for segment in segments[:0:-1][:_MOST_SEGMENTS])
    told = list(takewhile(_may_trail, parts))[::-1]
    if not told:
        return []
    request = Part(group(message, segments[: -len(told)][-_REQUEST_SEGMENTS:], scene)[-1])
    first = request.best and request.best.reading.requests[0]
    is_a_whole_change = isinstance(first, EditTask) and not first.changes_nothing and request.names_a_task
    is_whole = is_a_whole_change or (request.action == "add" and _has_its_own_object(request))
    return [part.clause for part in told] if is_whole else []


def _may_trail(part: Part) -> bool:
    tokens = part.tokens
    if part.joint != "comma" or tokens.has(*_QUALIFIES) or mood_of(tokens) != "plain":
        return False
    is_a_detail = tokens.opening("both").has("modal") and not tokens.has("le")  # 都要签字
    return _may_be_background(part) and _narrates(part, may_describe=True) and not (is_a_detail or _is_an_errand(part))


def _opening(message: str, segments: list[Segment], scene: Scene) -> tuple[list[Clause], list[Segment]]:
    parts = (Part(Clause(message, scene, (segment,))) for segment in segments[: min(_MOST_SEGMENTS, len(segments) - 1)])
    opening = list(takewhile(_may_be_background, parts))
    for count in range(len(opening), 0, -1):
        told, first = opening[:count], replace(segments[count], joint="sentence")
        if any(map(_is_an_errand, told)):
            continue
        request = group(message, [first, *segments[count + 1 : count + _REQUEST_SEGMENTS]], scene)[0]
        if _stands_without(Part(request), told):
            return [part.clause for part in told], [first, *segments[count + 1 :]]
    return [], segments


def _may_be_background(part: Part) -> bool:
    clause, tokens = part.clause, part.tokens
    if clause.frames or clause.is_bulleted or part.ends_in_colon or tokens.has(*_REACHES_ON, *_ADDRESSES_US):
        return False
    days = (token.mention for token in tokens.only("time", "dated"))
    if any(not day or day.time or day.deadline or day.start > clause.scene.today for day in days):
        return False
    return not (clause.scene.fit(name_in(clause, tokens)) or _is_a_request(part))


def _is_a_request(part: Part) -> bool:
    """A change to a task that nothing matches is only how it was put: 老师划了重点."""
    if not part.best or part.action == "add":
        return False
    if part.action == "list":
        return mood_of(part.tokens) != "negated" and not (part.only_names_a_list and _narrates(part))
    request = part.best.reading.requests[0]
    if isinstance(request, EditTask) and request.changes_nothing and part.tokens.has("want"):
        return False  # 想提前准备
    target = target_of(request)
    return not (target and target.words and not part.tokens.has("time", "duration", "priority", "delete", "cancel"))


def _narrates(part: Part, *, may_describe: bool = False) -> bool:
    """Before a task, 群里发的 tells where it came from. After it, 彩色的 may describe it."""
    said = "".join(token.text + " " * token.is_english for token in part.tokens.without("particle", "emoji", "time"))
    is_past = not all(map(part.clause.is_ahead, part.tokens.only("time")))
    is_about_me = part.tokens.head.has("me") and not part.tokens.has("verb", "modal", "want", "have", "noun")
    is_told = part.tokens.has(*_NARRATES) or is_past or is_about_me or (said.endswith("的") and not may_describe)
    return is_told or bool(_NARRATIVE.search(said)) or is_commentary(part.tokens)


def _is_an_errand(part: Part) -> bool:
    """Or the name of one, which the rest may go on to date."""
    tokens = part.tokens
    if told := tokens.first("told"):
        return tokens.after(told).has("generic") or (part.action == "add" and says_something(tokens.after(told)))
    is_bare = part.is_errand or part.action == "add" or tokens.last.has("noun", "quoted")
    return is_bare and part.has_content and not _narrates(part)


def _stands_without(request: Part, told: list[Part]) -> bool:
    tokens = request.tokens
    if not request.best or request.clause.joint == "item" or tokens.has("pronoun", "that_day", "likewise"):
        return False
    is_own = request.action not in ("add", "complete") or request.clause.frames or tokens.has("me", "id")
    if not is_own and any(is_someone_elses(part.tokens, authority_counts=False) for part in told):
        return False  # 室友报名了，周五去考试
    if request.action == "list" and not any(map(_narrates, told)):
        return tokens.has("show", *QUESTION_WORDS)  # unlike 六级报名，ddl是周五
    if request.action != "add":
        is_about_the_focus = request.clause.scene.focus and all(map(_is_about_a_person, told))
        return bool(request.names_a_task or is_about_the_focus or not target_of(request.best.reading.requests[0]))
    if not any(map(_narrates, told)):
        return False  # 概率论，周四交习题册
    lends_a_day = any(part.has_day for part in told) and not (tokens.has("time") or request.clause.frames)
    return not lends_a_day and _has_its_own_object(request)


def _is_about_a_person(part: Part) -> bool:
    """他说有课, unlike 作业的事, names no task for the change that follows."""
    subject = part.tokens.without("filler", "particle").head
    return subject.text in ("他", "她", "我") and not part.tokens.has("of", "generic")


def _has_its_own_object(request: Part) -> bool:
    """Not so in 球拍断了，周六去修一下."""
    words = request.tokens.other_than(request.clause.frames).without(*PEOPLE, "light_verb", "coursework", "generic")
    return says_something(words.without("verb")) or any(len(verb.text) > 1 for verb in words.only("verb"))
