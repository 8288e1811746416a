"""Stage 5: the mood of some words, apart from their action: 做完了, 做完了吗, 还没做完, 要是做完了就好了."""

from typing import Literal

from guanjia.agents.language.tokens import CONTENT, PEOPLE, QUESTION_WORDS, THINGS, Token, Tokens

Mood = Literal["plain", "question", "negated", "hypothetical", "wish", "hedged", "counterfactual", "someone else's"]

_BEFORE_SUBJECT = ("time", "dated", "of", "feeling", "hedge", "already", "pronoun", "every", "surprise")
_COMMANDS = (
    *("for_me", "object_marker", "add", "add_opening", "delete", "change_to", "later", "earlier", "export"),
    *("complete", "mark", "undo", "rename", "reopen", "show", "search", "cancel", "id"),
)
_ALSO_VERBS = ("do", "have", "did")


def mood_of(tokens: Tokens, *, authority_counts: bool = True) -> Mood:
    """The first that applies. Anything but "plain" blocks a write."""
    if is_question(tokens):
        return "question"
    if is_someone_elses(tokens, authority_counts=authority_counts):
        return "someone else's"
    if tokens.has("hypothesis") or _first_word(tokens).has("waiting"):
        return "hypothetical"
    if tokens.has("wish"):
        return "wish"
    if is_negated(tokens):
        return "negated"
    if tokens.has("counterfactual") and not tokens.has("surprise"):
        return "counterfactual"
    return "hedged" if tokens.has("hedge") else "plain"


def _first_word(tokens: Tokens) -> Token:
    return tokens.without("filler", "link", "particle", "emoji").head


def is_question(tokens: Tokens) -> bool:
    if tokens.has(*QUESTION_WORDS):
        return True
    if tokens.has("polite", "tag_question"):
        return not _is_polite_request(tokens)
    return tokens.has("question") or _offers_a_choice(tokens) or _opens_english_question(tokens) or _ends_rising(tokens)


def _offers_a_choice(tokens: Tokens) -> bool:
    """先写作业还是先复习 asks. 作业还是周五交吧 decides."""
    choice = next((token for token in tokens if token.text == "还是"), None)
    return (
        choice is not None
        and all(side.has("verb") for side in (tokens.before(choice).without("noun"), tokens.after(choice)))
        and tokens.last.text != "吧"
    )


def _is_polite_request(tokens: Tokens) -> bool:
    """能不能删掉 asks us to. 明天能不能交 and 周五交行吗 ask whether."""
    polite = tokens.first("polite")
    if polite and tokens.before(polite).has("time", "me"):
        return tokens.has("for_me")
    return tokens.has(*_COMMANDS)


def _opens_english_question(tokens: Tokens) -> bool:
    opening = _first_word(tokens)
    if not opening.has("asking_opener"):
        return False
    following = tokens.next(opening)
    return following.has("subject") or not (opening.text in _ALSO_VERBS or following.has("verb"))


def _ends_rising(tokens: Tokens) -> bool:
    spoken = Tokens(token for token in tokens if token.has("rising") or not token.has("particle", "emoji"))
    if spoken.last.text == "呢":  # 明天还要交作业呢 states
        return not spoken.has("modal", "have", "negator", "unfinished", "add") or spoken.has("of")
    if spoken.last.text == "嘛":  # 删掉嘛 coaxes
        return spoken.has("le", "over", "have", "copula")
    return spoken.last.has("rising") and len(spoken) > 1


def is_negated(tokens: Tokens) -> bool:
    calls_it_off = any(token.text.startswith("不") for token in tokens.only("cancel"))
    not_done = any(says_not_done(tokens, token) for token in tokens.only("status"))
    last = tokens.without("particle", "emoji", "question").last
    asks_nicely = tokens.has("polite") and last.has("rising")  # 能帮我删掉不
    return bool(tokens.only("negator", "excuse").other_than([last] * asks_nicely)) or calls_it_off or not_done


def says_not_done(tokens: Tokens, token: Token) -> bool:
    """还没做完, as a statement. In 没做完的任务 it is a filter."""
    is_filter = tokens.next(token).has("of", "task_word", "every", "both", "loose_task_word", "plural")
    return token.means("status", "pending") and not is_filter and token.text not in ("open", "left")


def is_someone_elses(tokens: Tokens, *, authority_counts: bool = True) -> bool:
    """A teacher who moves a deadline moves the user's, so callers may leave authorities out."""
    subject = tokens.opening(*_BEFORE_SUBJECT)
    if not subject.has(*PEOPLE) or tokens.previous(subject).has("verb", "preposition"):  # 还学姐…
        return False
    rest = tokens.after(subject)
    if told := rest.first("told"):
        about = rest.after(told).without("time", "filler").head
        return about.has("someone") or about.text == "自己"
    if rest.head.has("inquire") and rest.at(1).has("me"):
        return True  # 导师问我这周忙不忙
    if rest.has("for_me") or (rest.has("me") and not rest.has("add")):
        return False
    names_a_thing = rest.head.has("of", "pronoun", "noun") or not rest.has(*CONTENT)  # 导师组会
    picks_a_task = rest.head.has("pronoun") and not rest.has(*THINGS)  # 师妹那个
    return (subject.has("someone") and not picks_a_task) or (authority_counts and not names_a_thing)
