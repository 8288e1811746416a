"""Statements that describe, and set the user nothing to do: 我们班学委每天背法条, but 法条每天背一遍."""

from guanjia.agents.language.campus.lexicon import has
from guanjia.agents.language.tokens import PADDING, PEOPLE, THINGS, Token, Tokens
from guanjia.core.patterns import regex

_SAYS_NOTHING = (*PADDING, "time", "modal", "both", "from", "starting", "onwards", "priority", "correction", "hedge")
_GOVERNS = ("verb", "preposition", "and", "object_marker", "to")
_OPENS_A_SUBJECT = ("this", "that", "my", "our", "the", "some", "a", "one")
_OF_LATE = regex("最近|这阵子|这段时间|这几天|的时候|那会|那时|之前|小时候|当年")
_RESOLVES = regex("[以今往]后|从|打算|计划|决定")
_REPORTS = regex("我?都(?![交提])")
_A_PLACE = regex("[房馆车店堂厅部处室院校舍]$")
_LONGEST_NAME = 3
_A_TITLE = regex("(?:[^时成增生擅专]长|[^人会]员|[^大]师|[哥姐姨叔婶舅嫂爷导]|秘书)$")
_ONLY_PEOPLE_DO = regex("[去回飞][^取拿交领办做买还改修]..?|出差|请假|过生日|结婚|搬家|参加.")
_CONCERNS_THE_USER = regex("[收查验]|检查|抽[查背]|点名|来|开.?会|答疑|面试|面谈|讲|上")
_JUDGES = regex(
    r".是(?!否)|.比(?![赛较例对]).*[强好快]$|对.{1,6}[好益害]$|有(?:用|效|好处|助于|意义)|效果|[很挺蛮超太真][好难累烦爽香有]"
    r"|就[能会可]|才[能会]|(?:一堆|好多|那么多|这么多)"
)


def names_someone_else(around: Tokens, anchor: Token) -> bool:
    """However they are introduced: 群里有个大佬. Not so in 跟室友 or 室友让我."""
    lead = around.before(anchor).without(*_SAYS_NOTHING)
    is_the_doer = lead.last.has("someone") and not _is_governed(around, lead.last)
    if is_the_doer and anchor.has("repeat") and around.next(anchor).has("add"):
        return True  # 我妈每天催我学习
    return is_the_doer and not (around.has("told", "for_me") or around.after(lead.last).has("me"))


def may_be_anothers(around: Tokens, anchor: Token) -> bool:
    """No list of people is complete, so a title by its ending, or any name that comes and goes, is doubted."""
    before, after = around.before(anchor).without(*_SAYS_NOTHING), around.after(anchor).without(*_SAYS_NOTHING)
    if not before and around.opening() is anchor:  # 明天欣怡去北京
        before, after = Tokens(after[:1]), Tokens(after[1:])
    if not (before and after) or around.has("told", "for_me", "due") or before.has(*_GOVERNS):
        return False
    name, deed = ("".join(token.text for token in part) for part in (before, after))
    if before.last.has(*PEOPLE) or _A_TITLE.search(name):
        return after.head.has("verb") and not _CONCERNS_THE_USER.match(deed)
    return not before.without("text") and len(name) <= _LONGEST_NAME and _ONLY_PEOPLE_DO.match(deed) is not None


def may_only_describe(around: Tokens, repeat: Token) -> bool:
    """No list of people or opinions is complete, so a repeat with no command must have the shape of an order."""
    before, after = around.before(repeat), around.after(repeat)
    if all(token.is_english for token in around):
        return _describes_in_english(before or after)
    speaks_of_it = after.head.has("of") and not after.has("verb", "modal")  # 每天的量有点多
    return speaks_of_it or _has_a_subject(around, before, after) or _passes_comment(before, after)


def _has_a_subject(around: Tokens, before: Tokens, after: Tokens) -> bool:
    """A course or a piece of work is only the topic, and so is the object of a bare verb: 房租每月1号交."""
    lead, predicate = before.without(*_SAYS_NOTHING), after.without(*_SAYS_NOTHING, "due", "result")
    if not (lead and predicate) or around.has("told", "for_me"):
        return False
    if _A_PLACE.search(lead.last.text) and not lead.has("going_verb", "at", "preposition", "to"):
        return True
    if _is_governed(around, lead.last):
        return False
    if lead.last.has(*PEOPLE):
        return after.has("verb", "told")
    is_a_topic = lead.has("coursework", "quoted") or has("".join(each.text for each in lead[-3:]), "subject", "exam")
    is_a_bare_verb = predicate.head.has("verb") and all(_counts(token) for token in predicate[1:])
    return not (is_a_topic or is_a_bare_verb or lead.head.has("verb"))


def _counts(token: Token) -> bool:
    return token.has("quantity", "number", "duration", "counter") or token.text.endswith(("次", "遍"))


def _passes_comment(before: Tokens, after: Tokens) -> bool:
    """每周都点名 and 最近每天在背书 report, and 每天跑步对身体好 judges."""
    said = "".join(token.text for token in after.without("time", "quoted", "title"))
    is_resolved = after.has("modal") or _RESOLVES.search("".join(token.text for token in before))
    is_of_late = _OF_LATE.search("".join(each.text for each in before if not (each.mention and each.mention.deadline)))
    is_going_on = any(token.text == "在" and after.next(token).has("verb") for token in after[:2])
    return bool(_JUDGES.search(said) or is_of_late or ((is_going_on or _REPORTS.match(said)) and not is_resolved))


def _is_governed(around: Tokens, name: Token) -> bool:
    before = around.before(name)
    is_introduced = before.has("have") or before.without(*_SAYS_NOTHING).head.has(*THINGS)
    return before.last.has(*_GOVERNS) or (before.has(*_GOVERNS) and not is_introduced)


def _describes_in_english(words: Tokens) -> bool:
    """This guy in my lab runs 10k, Tom practices piano and "we get homework", unlike "my lab reports"."""
    if words.head.text in ("i", "we"):
        return not words.has("modal", "have", "want", "due")
    is_named = words.head.has("text") and len(words) > 2 and words[2].text not in ("with", "at", "for", "in", "on")
    verbs = words[2:] if words.head.text in _OPENS_A_SUBJECT else words[1:2] if is_named else ()
    return any(token.has("text") and token.text.endswith("s") and token.text[-2:] != "ss" for token in verbs)
