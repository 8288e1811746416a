"""Stage 5: the mood of a clause, apart from its action: 做完了, 做完了吗, 还没做完, 要是做完了就好了."""

from typing import Literal

from guanjia.agents.language.tokens import CONTENT, PADDING, Token, Tokens

Mood = Literal["plain", "question", "negated", "hypothetical", "wish", "hedged", "counterfactual", "someone else's"]

QUESTION_WORDS = ("which", "when", "how")
_BEFORE_SUBJECT = (*PADDING, "time", "dated", "of", "feeling", "hedge", "already", "pronoun", "every", "surprise")


def mood_of(tokens: Tokens, *, authority_counts: bool = True) -> Mood:
    """The first that applies. Anything but "plain" blocks a write."""
    if is_question(tokens):
        return "question"
    if is_someone_elses(tokens, authority_counts):
        return "someone else's"
    if tokens.has("hypothesis") or _opening(tokens).has("waiting"):
        return "hypothetical"
    if tokens.has("wish"):
        return "wish"
    if is_negated(tokens):
        return "negated"
    if tokens.has("counterfactual") and not tokens.has("surprise"):
        return "counterfactual"
    return "hedged" if tokens.has("hedge") else "plain"


def _opening(tokens: Tokens) -> Token:
    return next((token for token in tokens if not token.has("filler", "link", "particle", "emoji")), tokens.head)


def is_question(tokens: Tokens) -> bool:
    if inquiry := tokens.first("inquire"):  # 明天问老师几点考试 asks the teacher, not us
        tokens = Tokens([*tokens.before(inquiry), *(t for t in tokens.after(inquiry) if t.text in ("吗", "?"))])
    if any(not token.has("quantity") for token in tokens.only(*QUESTION_WORDS)):
        return True
    if tokens.has("polite", "tag_question") and not _asks_opinion(tokens):
        return False
    return (
        tokens.has("question")
        or _opens_english_question(tokens)
        or _ends_rising(tokens)
        or tokens.has("polite", "tag_question")
    )


def _asks_opinion(tokens: Tokens) -> bool:
    """能不能删掉 asks us to. 明天能不能交 and 周五交行吗 ask whether."""
    polite = tokens.first("polite")
    if polite and tokens.before(polite).has("time", "me"):
        return not tokens.has("for_me")
    commands = ("for_me", "object_marker", "add", "add_opening", "delete", "change_to", "later", "earlier", "export")
    return not tokens.has(*commands, "complete", "mark", "undo", "rename", "reopen", "show", "search", "cancel", "id")


def _opens_english_question(tokens: Tokens) -> bool:
    opening = _opening(tokens)
    if not opening.has("asking_opener"):
        return False
    subject = tokens.next(opening)
    return subject.text in ("i", "we", "you", "u") or (
        opening.text not in ("do", "have", "did") and not subject.has("verb")
    )


def _ends_rising(tokens: Tokens) -> bool:
    spoken = Tokens(token for token in tokens if token.has("rising") or not token.has("particle", "emoji"))
    last = spoken.last
    if last.text == "呢":
        return not spoken.has("modal", "have", "negator", "status", "unfinished", "add")
    if last.text == "嘛":
        return spoken.has("le", "over", "have", "copula")
    return last.has("rising") and len(spoken) > 1


def is_negated(tokens: Tokens) -> bool:
    return (
        tokens.has("negator", "excuse")
        or any(token.text[0] == "不" for token in tokens.only("cancel"))
        or any(says_not_done(tokens, token) for token in tokens.only("status"))
    )


def says_not_done(tokens: Tokens, token: Token) -> bool:
    """还没做完, as a statement. In 没做完的任务 it is a filter."""
    is_filter = tokens.next(token).has("of", "task_word", "every", "both", "loose_task_word", "plural")
    return token.means("status", "pending") and not is_filter and token.text not in ("open", "left")


def is_someone_elses(tokens: Tokens, authority_counts: bool = True) -> bool:
    subject = next((token for token in tokens if not token.has(*_BEFORE_SUBJECT)), None)
    if subject is None or not subject.has("someone", "authority"):
        return False
    rest = tokens.after(subject)
    if told := rest.first("told"):
        reported = rest.after(told).without("time", "filler").head
        return reported.has("someone") or reported.text == "自己"
    if rest.has("me", "for_me", "add"):
        return False
    names_thing = rest.head.has("of", "pronoun", "noun") or not rest.has(*CONTENT)
    return subject.has("someone") or (authority_counts and not names_thing)
