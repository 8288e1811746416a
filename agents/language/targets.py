"""Which tasks a clause speaks of: by id, by place, by name, by pronoun or by filter."""

from collections.abc import Iterable

from guanjia.agents.language.clause import Clause
from guanjia.agents.language.matching import Fit
from guanjia.agents.language.names import name_in, names_something
from guanjia.agents.language.references import Selection, Target
from guanjia.agents.language.selections import selections_in
from guanjia.agents.language.tokens import PADDING, Token, Tokens
from guanjia.core.limits import REQUESTS_PER_MESSAGE
from guanjia.core.text import fold

_THROUGH = ("到", "至", "-")
_SINGULAR = ("pronoun", "recent")
_ANY_WITH = ("有关", "相关", "带", "含", "包含")  # 和英语相关的 is every such task


def targets_in(clause: Clause, command: Token, taken: Iterable[Token] = ()) -> list[Target]:
    """Looks in the command's own segment first, then in the rest of the clause."""
    taken = {command, *taken}
    own, whole = clause.around(command), clause.tokens.other_than(taken)
    others = [s.tokens for s in clause.segments if s.tokens is not own and not s.tokens.has("is_not", "keep")]
    sums_up_a_list = own.has("both", "every") and not own.other_than(taken).has("dated", "overdue", "plan_word")
    if whole.has("sparing") or sums_up_a_list:
        targets = _read(clause, whole, commas_part=True)
        if len(targets) > 1 or not targets[0].words or names_something(clause, own.other_than(taken)):
            return targets
    found = [_read(clause, tokens.other_than(taken)) for tokens in (own, *others)]
    numbered = [target for targets in found for target in targets if target.id is not None]
    found = [
        found[0],
        *(targets for targets, tokens in zip(found[1:], others, strict=True) if _may_name(clause, targets, tokens)),
    ]
    best = max(found, key=lambda targets: _certainty(clause, targets[0]))
    points_back = [targets for targets in found if targets[0].recent and not targets[0].is_named]
    names_nothing_here = not found[0][0].is_named and not found[0][0].every and _certainty(clause, best[0]) < Fit.NEAR
    if clause.antecedent and names_nothing_here:
        return [Target(words=clause.antecedent)]
    if points_back and _certainty(clause, best[0]) < Fit.NEAR:
        return points_back[0]
    return numbered if len(numbered) > 1 else best


def targets_among(clause: Clause) -> list[Target]:
    """For a clause whose command has already been taken out."""
    return _read(clause, clause.tokens)


def _may_name(clause: Clause, targets: list[Target], tokens: Tokens) -> bool:
    """An excuse (他明天不在) names a task only if one fits."""
    return (
        not tokens.has("excuse", "negator", "feeling")
        or not targets[0].words
        or bool(clause.scene.fit(targets[0].words))
    )


def is_known(clause: Clause, targets: list[Target]) -> bool:
    """They point at something: an id, a place, a filter, or a title that exists."""
    return any(target.every or _certainty(clause, target) >= Fit.LOOSE for target in targets)


def _certainty(clause: Clause, target: Target) -> float:
    if target.id is not None or target.place is not None:
        return Fit.EXACT + 1
    if target.words:
        return clause.scene.fit(target.words) + 0.5
    if target.among:
        return Fit.LOOSE + 0.25
    return Fit.LOOSE if target.every else Fit.NONE


def _read(clause: Clause, tokens: Tokens, *, commas_part: bool = False) -> list[Target]:
    if sparing := tokens.first("sparing"):
        return [_all_except(clause, tokens, sparing)]
    if numbered := _numbered(clause, tokens):
        return numbered
    parts = _parts(clause, tokens, commas_part)
    targets = [target for part in parts for target in _described(clause, part)]
    if len(parts) == 1:
        return targets
    return [target.model_copy(update={"every": False}) if target.words else target for target in targets]


def _numbered(clause: Clause, tokens: Tokens) -> list[Target]:
    """A bare number is an id only where nothing else is named: 1和3都做完了. 剩下的150 is a sum."""
    is_a_remainder = tokens.has("rest") and tokens.before(tokens.first("number")).last.has("of")
    bare = not is_a_remainder and not names_something(clause, tokens.without("number"))
    ids = [number for token in tokens.only("id", *["number"] * bare) for number in token.numbers]
    if bare and len(ids) == 2 and tokens.next(tokens.first("number")).text in _THROUGH:
        ids = list(range(ids[0], ids[1] + 1)[: REQUESTS_PER_MESSAGE + 1])
    targets = [Target(id=number) for number in dict.fromkeys(ids)]
    targets += [Target(place=number) for token in tokens.only("place") for number in token.numbers]
    if targets and tokens.has("and"):  # 任务1和英语作业
        unnumbered = [part for part in _split(tokens) if not part.has("id", "place", "number")]
        targets += [target for part in unnumbered for target in _described(clause, part) if target.words]
    return targets


def _split(tokens: Tokens, starts: Iterable[Token] = ()) -> list[Tokens]:
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token.has("and") or token in starts:
            parts.append([])
        if not token.has("and"):
            parts[-1].append(token)
    return [Tokens(part) for part in parts if part]


def _parts(clause: Clause, tokens: Tokens, commas_part: bool) -> list[Tokens]:
    """A和B is two tasks, unless one title holds it all: 信号与系统."""
    starts = [segment.tokens.head for segment in clause.segments] if commas_part else []
    parts = [part for part in _split(tokens, starts) if names_something(clause, part)]
    if len(parts) < 2 or (tokens.has("and") and clause.scene.fit(name_in(clause, tokens)) >= Fit.FULL):
        return [tokens]
    found = [part for part in parts if clause.scene.fit(name_in(clause, part))]
    if tokens.has("and"):
        return parts if found else [tokens]
    return found if len(found) > 1 else [tokens]


def names_a_plan(clause: Clause, tokens: Tokens) -> bool:
    """死锁计划 is a plan, unless a task goes by that name: 写商业计划."""
    plan = tokens.first("plan_word")
    following = clause.next(plan)
    is_an_intention = following.has("time", "verb") and not following.has("delete", "later", "earlier", "change_to")
    if not plan or is_an_intention:
        return False
    matches = clause.scene.matches(name_in(clause, tokens.before(plan)))
    return not any(plan.text in fold(match.task.title) for match in matches)


def _without_adverbs(clause: Clause, tokens: Tokens) -> Tokens:
    """Unknown words after 任务 or 都 say how, not which: 逾期的任务统统…"""
    head = tokens.only("task_word", "both", "plural").last
    after = tokens.after(head) if head and tokens.before(head) else Tokens()
    is_idle = not after.has("noun", "quoted") and not clause.scene.fit(name_in(clause, after))
    return tokens.other_than(after.only("text", "word")) if is_idle and not head.is_english else tokens


def _without_a_verdict(clause: Clause, tokens: Tokens) -> Tokens:
    """The 泡汤 of 面试泡汤了 says what became of the task, if its name fits better without."""
    verdict = tokens.previous(tokens.last)
    if not (tokens.last.has("le") and verdict.has("text", "word")):
        return tokens
    rest = tokens.other_than([verdict])
    fits = [clause.scene.fit(name_in(clause, each)) for each in (tokens, rest)]
    return rest if fits[0] <= Fit.NEAR and fits[1] >= Fit.FULL else tokens


def _described(clause: Clause, tokens: Tokens) -> list[Target]:
    tokens = _without_a_verdict(clause, _without_adverbs(clause, tokens))
    in_plan = names_a_plan(clause, tokens)
    named = tokens.without("plan_word") if in_plan else tokens
    words = name_in(clause, named) if names_something(clause, named) else ""
    several = tokens.has("every", "plural") or (tokens.has("both") and not tokens.has(*_SINGULAR))
    several = several and not _is_all_of_one_task(clause, tokens, words)
    several = several or in_plan or (tokens.has("of") and any(token.text in _ANY_WITH for token in tokens))
    dates = tokens.only("dated") or (tokens.only("time") if several or tokens.has("task_word") else Tokens())
    targets = []
    for among in selections_in(clause, tokens, dates):
        if (words or tokens.has(*_SINGULAR)) and not (several or _has_an_attribute(tokens)):
            among = Selection(due=among.due)  # in 错题本不急了, 不急 is news and no filter
        if not tokens.without("priority", *PADDING):
            among = Selection()  # a lone 加急 is a new value
        among.in_plan = in_plan
        is_only_a_filter = bool(among) and not words and not tokens.has(*_SINGULAR)
        points_back = tokens.has("plural", "both") and not (tokens.has("every") or words or among)
        recent = tokens.has("recent") or points_back
        targets.append(Target(words=words, recent=recent, among=among, every=several or is_only_a_filter))
    return targets


def _is_all_of_one_task(clause: Clause, tokens: Tokens, words: str) -> bool:
    """In 问卷全收完了, 全 says how thoroughly, and picks no set."""
    before = tokens.before(tokens.first("every", "both"))
    picks_some = tokens.has("of", "plural", "task_word", "time", "dated", "onwards")
    if picks_some or not (words and names_something(clause, before)):
        return False
    matches = clause.scene.matches(words)
    return len(matches) == 1 and matches[0].fit >= Fit.FULL


def _has_an_attribute(tokens: Tokens) -> bool:
    """紧急的那个 filters. 那个挺紧急的 does not."""
    return any(tokens.next(token) for token in tokens.only("of")) or (tokens.has("of") and not tokens.has(*_SINGULAR))


def _all_except(clause: Clause, tokens: Tokens, sparing: Token) -> Target:
    spared = Tokens(token for token in clause.around(sparing).after(sparing) if token in tokens)
    if end := spared.first("rest", "every", "both"):
        spared = spared.before(end)
    target = _described(clause, tokens.other_than([sparing, *spared]))[0]
    return target.model_copy(update={"every": True, "recent": False, "sparing": _read(clause, spared)})
