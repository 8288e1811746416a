"""Which tasks a clause speaks of: by id, by place, by name, by pronoun or by filter."""

from collections.abc import Iterable
from typing import cast

from guanjia.agents.language.clause import Clause
from guanjia.agents.language.matching import GAP, Fit
from guanjia.agents.language.requests import Selection, Target
from guanjia.agents.language.tokens import CONTENT, PADDING, PEOPLE, Token, Tokens
from guanjia.core.records import Priority, StatusFilter

# No part of a name, and no break in one either: 物理那个实验报告.
_SKIPPED = ("of", "pronoun", "plural", "task_word", "qualifier", "recent", "bracket", "symbol", "article", "result")
# No part of a name.
_BREAKS = (
    *PADDING,
    *("time", "dated", "former", "duration", "repeat", "id", "place", "field", "due", "priority", "status", "overdue"),
    *("undated", "le", "already", "over", "finish", "both", "every", "rest", "modal", "want", "negator", "correction"),
    *("question", "rising", "which", "when", "how", "hedge", "counterfactual", "surprise", "feeling", "excuse", "told"),
    *(
        "object_marker",
        "passive",
        "copula",
        "have",
        "to",
        "from",
        "at",
        "about",
        "likewise",
        "reason",
        "unfinished",
        "onto_list",
    ),
    *("delete", "cancel", "complete", "mark", "off", "reopen", "redo", "put_back", "change_to", "later", "earlier"),
    *("rename", "show", "search", "loose_task_word", "asking_opener", "sorted_by", "social", "several", "including"),
    *("add", "add_opening", "last_action", "soonest", "raise_priority", "lower_priority", "stop_repeating"),
)
_SINGULAR = ("pronoun", "recent")


def name_in(clause: Clause, tokens: Tokens) -> str:
    """The words of `tokens` that could be part of a title, with a GAP wherever others stood between."""
    pieces: list[str] = []
    for segment in clause.segments:
        pieces.append("")
        end = None
        for token in segment.tokens:
            if token in tokens and _is_name(segment.tokens, token):
                spaced = end is not None and end < token.start
                pieces[-1] += " " * spaced + _unquoted(clause.typed(token), token)
                end = token.end
            elif not token.has(*_SKIPPED):
                pieces.append("")
    return GAP.join(piece.strip() for piece in pieces if piece.strip())


def _unquoted(text: str, token: Token) -> str:
    return text[1:-1] if token.has("quoted") and text[0] in "“\"「『'`" else text


def _is_name(tokens: Tokens, token: Token) -> bool:
    if token.has(*PEOPLE):
        return not tokens.next(token).has("told", "object_marker", "le")
    if token.has("verb", "noun") and token.has(*_BREAKS, *_SKIPPED):
        # 还 and 改 are verbs in 还书 and 改简历, and grammar elsewhere.
        following = tokens.next(token)
        is_command = token.has("delete", "cancel", "show", "search", "add_opening", "mark", "finish", "asking_opener")
        return (
            not is_command and following.has("noun", "text", "word", "le", "result", "over") and not token.has("result")
        )
    return not token.has(*_BREAKS, *_SKIPPED)


def has_substance(words: str, tokens: Tokens) -> bool:
    """A lone verb (做, 交) names nothing."""
    return bool(words) and any(
        token.has(*CONTENT, *PEOPLE) and not (token.has("verb") and (len(token.text) == 1 or token.has("light_verb")))
        for token in tokens
        if _is_name(tokens, token)
    )


def selection_in(clause: Clause, tokens: Tokens, dates: Iterable[Token]) -> Selection:
    return Selection(
        status=_status(tokens),
        due=clause.typed(*dates),
        overdue=tokens.has("overdue"),
        undated=tokens.has("undated"),
        priority=cast(
            Priority | None, tokens.value_of("priority") or (tokens.value_of("level") if tokens.has("field") else None)
        ),
    )


def _status(tokens: Tokens) -> StatusFilter | None:
    if status := tokens.value_of("status"):
        return cast(StatusFilter, status)
    for token in tokens.only("finish", "result", "le", "over"):
        if (
            tokens.next(token).has("of")
            and token.text not in ("上", "到", "下来")
            and not tokens.has("overdue", "modal")
        ):
            return "pending" if tokens.has("negator") else "done"
    return None


def targets_in(clause: Clause, command: Token, taken: Iterable[Token] = ()) -> list[Target]:
    """Looks in the command's own segment first, then in the rest of the clause."""
    taken = {command, *taken}
    own = clause.around(command)
    others = [segment.tokens for segment in clause.segments if segment.tokens is not own]
    whole = clause.tokens.other_than(taken)
    if whole.has("sparing") or (own.has("both", "every") and not own.other_than(taken).has("dated", "overdue")):
        return _read(clause, whole, commas_list=True)
    found = [_read(clause, tokens.other_than(taken)) for tokens in (own, *others)]
    numbered = [target for targets in found for target in targets if target.id is not None and not target.words]
    if len(numbered) > 1:
        return numbered
    return max(found, key=lambda targets: _certainty(clause, targets))


def _certainty(clause: Clause, targets: list[Target]) -> int:
    first = targets[0]
    if first.id is not None or first.place is not None:
        return Fit.EXACT + 2
    if first.words:
        return clause.scene.fit(first.words) + 1
    return Fit.LOOSE if first.among or first.every else 0


def is_known(clause: Clause, targets: list[Target]) -> bool:
    """They point at something: an id, a place, a filter, or a title that exists."""
    return any(
        _certainty(clause, [target]) > Fit.NEAR + 1 or (target.among and not target.words) or target.every
        for target in targets
    )


def _read(clause: Clause, tokens: Tokens, commas_list: bool = False) -> list[Target]:
    if sparing := tokens.first("sparing"):
        return [_all_except(clause, tokens, sparing)]
    if numbered := _numbered(clause, tokens):
        return numbered
    parts = _parts(clause, tokens, commas_list)
    targets = [_described(clause, part) for part in parts]
    if len(parts) > 1:
        return [target.model_copy(update={"every": False}) if target.words else target for target in targets]
    return targets


def _numbered(clause: Clause, tokens: Tokens) -> list[Target]:
    ids = [number for token in tokens.only("id") for number in token.numbers]
    places = [number for token in tokens.only("place") for number in token.numbers]
    rest = tokens.without("number", "and")
    if tokens.has("number") and not has_substance(name_in(clause, rest), rest):
        ids += [number for token in tokens.only("number") for number in token.numbers]
    targets = [Target(id=number) for number in dict.fromkeys(ids)] + [Target(place=number) for number in places]
    if targets and tokens.has("and"):  # 任务1和英语作业
        named = [_described(clause, part) for part in _split(tokens) if not part.has("id", "place", "number")]
        targets += [target for target in named if target.words]
    return targets


def _split(tokens: Tokens, starts: Iterable[Token] = ()) -> list[Tokens]:
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token.has("and") or token in starts:
            parts.append([])
        if not token.has("and"):
            parts[-1].append(token)
    return [Tokens(part) for part in parts if part]


def _parts(clause: Clause, tokens: Tokens, commas_list: bool) -> list[Tokens]:
    """A和B is two tasks, unless one title holds it all: 信号与系统."""
    starts = [segment.tokens.head for segment in clause.segments] if commas_list else []
    parts = [part for part in _split(tokens, starts) if has_substance(name_in(clause, part), part) or part.has("dated")]
    if len(parts) < 2 or (clause.scene.fit(name_in(clause, tokens)) >= Fit.FULL and tokens.has("and")):
        return [tokens]
    named = [part for part in parts if clause.scene.fit(name_in(clause, part)) or part.has("dated")]
    if not tokens.has("and"):
        return named if len(named) > 1 else [tokens]
    return parts if named else [tokens]


def _described(clause: Clause, tokens: Tokens) -> Target:
    words = name_in(clause, tokens)
    words = words if has_substance(words, tokens) else ""
    several = tokens.has("every", "plural") or (tokens.has("both") and not tokens.has(*_SINGULAR))
    dates = tokens.only("dated") or (tokens.only("time") if several or tokens.has("task_word") else ())
    among = selection_in(clause, tokens, dates[:1])
    if words and not (several or tokens.has("of")):
        among = Selection(due=among.due)  # in 错题本不急了, 不急 is news and no filter
    if words in ("计划", "学习计划", "复习计划", "plan", "study plan") or (
        not words and any(t.text == "计划" for t in tokens)
    ):
        return Target(among=among.model_copy(update={"in_plan": True}), every=True)
    every = several or (bool(among) and not words and not tokens.has(*_SINGULAR))
    every = every or (
        tokens.has("about") and any(token.text in ("有关", "相关", "带", "含", "包含") for token in tokens)
    )
    recent = tokens.has("recent") or (tokens.has("plural", "both") and not tokens.has("every") and not (words or among))
    return Target(words=words, recent=recent, among=among, every=every)


def _all_except(clause: Clause, tokens: Tokens, sparing: Token) -> Target:
    after = tokens.after(sparing)
    segment_end = clause.around(sparing).last
    stop = next((t for t in after if t.has("rest", "every", "both") or t.start > segment_end.start), None)
    spared = after.before(stop) if stop else after
    target = _described(clause, tokens.other_than([sparing, *spared]))
    return target.model_copy(update={"every": True, "recent": False, "sparing": _read(clause, spared)})
