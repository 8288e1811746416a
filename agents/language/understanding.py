"""The stages in order: from a message to typed requests, and the same for people to read."""

from functools import lru_cache

from guanjia.agents.language.background import split_background
from guanjia.agents.language.deciding import Decision, decide, set_aside
from guanjia.agents.language.finders import find_all
from guanjia.agents.language.grouping import group
from guanjia.agents.language.inside_names import plans_handed_in
from guanjia.agents.language.lexicon import request_lexicon
from guanjia.agents.language.lists import share
from guanjia.agents.language.names import says_something
from guanjia.agents.language.refine import refine
from guanjia.agents.language.requests import AddTask, Remark, Request
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.segments import cut
from guanjia.agents.language.tagger import tag
from guanjia.agents.language.tokens import Token, Tokens
from guanjia.agents.language.words import tag_words
from guanjia.core.explanation import ClauseReport, Explanation, Scored, Tagged
from guanjia.core.profile import on_campus
from guanjia.core.text import fold, is_han
from guanjia.core.words import Language

# A title with one of these inside is kept whole wherever it is quoted in full.
_MISLEADING = (
    *("delete", "cancel", "export", "undo", "reopen", "add", "later", "earlier", "rename", "search"),
    *("negator", "question", "which", "when", "how", "hypothesis", "wish", "hedge", "unfinished", "feeling"),
    *("priority", "link", "comma"),
)


def understand(text: str, scene: Scene) -> list[Request]:
    with on_campus(scene.profile):
        return _all_requests(text, find_all(text, scene), scene)


def _all_requests(text: str, parts: list[Request | str], scene: Scene) -> list[Request]:
    requests = [each for part in parts for each in _requests(part, scene, has_company=len(parts) > 1)]
    return requests or [Remark(topic="not_understood", text=text)]


def _requests(part: Request | str, scene: Scene, *, has_company: bool) -> list[Request]:
    if not isinstance(part, str):
        return [part]
    decisions = _decisions(part, _tokens(part, scene), scene, has_company=has_company)
    requests = [request for decision in decisions for request in decision.requests]
    # Beside another request, a bare 帮我记上 is about that one.
    return [each for each in requests if not (has_company and each == AddTask(title=""))]


def explain(text: str, scene: Scene) -> Explanation:
    with on_campus(scene.profile):
        tokens = _tokens(text, scene)
        parts = find_all(text, scene)
        decisions = _decisions(text, tokens, scene) if parts == [text] else []
        requests = [each for decision in decisions for each in decision.requests] or _all_requests(text, parts, scene)
    return Explanation(
        spans=[_tagged(text, token) for token in tokens],
        clauses=[_report(decision) for decision in decisions],
        requests=[
            {"kind": request.kind} | request.model_dump(mode="json", exclude_defaults=True) for request in requests
        ],
    )


def language_of(text: str, otherwise: Language) -> Language:
    """English needs a few words to show itself: a lone "ok" or "1 done" keeps the conversation's language."""
    if text and is_han(text[0]):
        return "zh"
    words = tag_words(text[:400], request_lexicon())
    english = [token for token in words if token.is_english and token.text[0].isalpha()]
    grammar = [token for token in english if not token.has("text", "noun", "task_word", "format", "due", "synonym")]
    if any(map(is_han, text)):
        chinese_grammar = [
            token for token in words if not token.is_english and not token.has("text", "noun", "word", "verb")
        ]
        return (
            "en"
            if words.head in grammar and len(" ".join(t.text for t in grammar).split()) >= 3 and not chinese_grammar
            else "zh"
        )
    spoken = " ".join(token.text for token in english).split()
    return (
        "en"
        if len(spoken) >= 2
        or spoken in (["help"], ["hello"], ["hi"], ["list"], ["tasks"])
        or (spoken and words.has("delete", "show", "export", "search"))
        else otherwise
    )


def _tokens(text: str, scene: Scene) -> Tokens:
    folded = fold(text)
    quoted = {
        title for task in scene.tasks if (title := fold(task.title)) in folded and title != folded and _misleads(title)
    }
    quoted |= plans_handed_in(folded, (task.title for task in scene.tasks))
    return refine(tag(text, scene.now, sorted(quoted, key=len, reverse=True)))


@lru_cache(maxsize=1024)
def _misleads(title: str) -> bool:
    words = tag_words(title, request_lexicon())
    return len(words) > 1 and (words.has(*_MISLEADING) or words.head.has("finish", "show"))


def _decisions(text: str, tokens: Tokens, scene: Scene, *, has_company: bool = False) -> list[Decision]:
    background, segments = split_background(text, cut(tokens, scene.today), scene)
    start = segments[0].tokens.head.start if segments else 0
    told = [set_aside(each, leads=each.tokens.head.start < start) for each in background if says_something(each.tokens)]
    decisions = decide(share(group(text, segments, scene)), has_company=has_company)
    return sorted([*told, *decisions], key=lambda decision: decision.clause.tokens.head.start)


def _tagged(text: str, token: Token) -> Tagged:
    value = " ".join(value for value in token.senses.values() if value) or " ".join(map(str, token.numbers))
    if mention := token.mention:
        days = str(mention.start) if mention.start == mention.end else f"{mention.start}..{mention.end}"
        value = mention.problem or f"{days} {mention.time or ''}".strip()
    return Tagged(
        start=token.start, end=token.end, text=text[token.start : token.end], kind="/".join(token.senses), value=value
    )


def _report(decision: Decision) -> ClauseReport:
    candidates = [Scored(request=c.action, score=c.score, reasons=c.reasons) for c in decision.candidates if c.reasons]
    return ClauseReport(text=decision.clause.text, mood=decision.mood, candidates=candidates, verdict=decision.verdict)
