"""Reminders, effort and series, clause by clause. What only adds a detail is put onto the request beside it."""

from collections.abc import Callable
from functools import reduce
from itertools import takewhile

from guanjia.agents.language.blocks import lasting_mood
from guanjia.agents.language.plans import finding as plans
from guanjia.agents.language.plans.background import gives_a_reason, history_spans, is_chatter, less, phrase_spans
from guanjia.agents.language.plans.lexicon import has
from guanjia.agents.language.reminders import commands, series
from guanjia.agents.language.reminders.alarms import lead_in
from guanjia.agents.language.reminders.asides import keeps_the_series, with_its_moment
from guanjia.agents.language.reminders.details import Detail, details_in, estimating
from guanjia.agents.language.reminders.lexicon import cue
from guanjia.agents.language.reminders.pieces import Piece, clauses_of
from guanjia.agents.language.reminders.requests import EndSeries, OfTask, SkipOccurrence
from guanjia.agents.language.requests import AddTask, EditTask, Request, Unsure, target_of
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.times import find_repeats, find_times
from guanjia.agents.language.times.types import Span
from guanjia.core.patterns import regex
from guanjia.core.text import fold

Rule = Callable[[Piece], list[Request] | None]

_LONGEST = 1000
_RULES: tuple[Rule, ...] = (
    commands.listing,
    commands.brief,
    commands.cancelling,
    commands.snoozing,
    commands.moving,
    commands.setting,
    estimating,
)
_SERIES_RULES: tuple[Rule, ...] = (
    series.deleting,
    series.ending_later,
    series.ending,
    series.pausing,
    series.skipping,
    series.restating,
    series.retiming,
    series.moving_from,
    series.moving_one,
)
# Up to the hour of 睡前背单词，十点半提醒我, which is in the evening.
_AT_BEDTIME = regex(
    r"(?<!午)睡觉?前[^,。;点:]{1,20}[, ] ?(?=(?:[7-9七八九十]|1[01]|十一)[点:][0-9一二三四五十半刻分钟 ]{0,4}提醒)"
)
_NOT_NEEDED = regex("[^。]{0,30}(?:不用|不必|没必要)每[^。,]{1,12}。(?=.)")
_INSTEAD = regex("^(?:今年|现在|这学期|这[次回])?我?(?:[改换][成为])?")  # of the old habit, which is no task
_PAUSES = " ,，。.;；!！\n"
_LEFT_OVER = regex(r"[(（]\s*[)）]|[,，]\s*(?=[,，。;；!！\n]|$)|^\s*[,，]| (?= )")


def find(text: str, scene: Scene) -> list[Request | str] | None:
    if len(text) <= _LONGEST and (found := _ended_for_a_reason(text, scene)):
        return found
    has_series = any(task.repeat for task in scene.tasks)
    if len(text) > _LONGEST or not (has_series or cue("any").search(fold(text))):
        return None
    if bedtime := _AT_BEDTIME.search(fold(text)):
        return [*_understand(f"{text[: bedtime.end()]}晚上{text[bedtime.end() :]}", scene)]
    if found := _less_background(text, scene):
        return found
    rules = _RULES + _SERIES_RULES * has_series
    pieces = _with_their_times(list(clauses_of(text, scene)))
    phrases = _with_their_times(list(clauses_of(text, scene, at_breaths=True)))
    if found := _kept_as_before(text, phrases, scene) or _spelt_out(text, phrases) or _briefing(text, phrases):
        return found
    if len(phrases) > len(pieces) and (found := _by_phrase(text, phrases, rules)):
        return found
    return (
        _commands(text, pieces, rules)
        or _detailed(text, pieces, scene)
        or (_detailed(text, phrases, scene) if len(phrases) > len(pieces) else None)
    )


def _understand(text: str, scene: Scene) -> list[Request]:
    # Imported late: the rest of the message is read by the very pipeline that calls this finder.
    from guanjia.agents.language.understanding import understand

    return understand(text, scene)


def _less_background(text: str, scene: Scene) -> list[Request | str] | None:
    """A series is set or changed amid a tale of last year, or beside what else is on that day."""
    due = [task.due_date.isoformat() for task in scene.tasks if task.repeat and task.due_date]
    spans = history_spans(text, scene.now)
    spans += [span for span in phrase_spans(text) if _is_an_excuse(text[slice(*span)], due, scene)] if due else []
    spans += _chatter_around_a_series(text, scene)
    if not spans or not (rest := less(text, set(spans))):
        return None
    requests = _understand(rest if due else _INSTEAD.sub("", rest), scene)
    is_changed = due and any(isinstance(each, EditTask | OfTask) for each in requests)
    return [*requests] if is_changed or any(isinstance(each, AddTask) and each.repeat for each in requests) else None


def _ended_for_a_reason(text: str, scene: Scene) -> list[Request | str] | None:
    """In 实习结束了，删掉实习周记, the news says why the task goes. It completes nothing, unless it fits another."""
    first, *others = phrase_spans(text) or [(0, 0)]
    if not (others and (over := cue("wound_up", "all_done").search(news := fold(text[slice(*first)])))):
        return None
    requests = _understand(less(text, [first]), scene)
    targets = [target_of(each) for each in requests if _does_away_with(each)]
    going = {match.task.id for target in targets if target and target.words for match in scene.matches(target.words)}
    going |= {target.id for target in targets if target and target.id}
    is_a_series = all(task.repeat for task in scene.tasks if task.id in going)
    if not cue("wound_up").search(news) and (not is_a_series or find_times(news, scene.now)):
        return None  # 今天的单词背完了 is news of one occurrence
    named = {match.task.id for match in scene.matches(news[: over.start()])}
    return [*requests] if going and named <= going else None


def _does_away_with(request: Request) -> bool:
    stops_repeating = isinstance(request, EditTask) and request.repeat == ""
    return stops_repeating or request.kind == "delete_task" or isinstance(request, EndSeries)


def _chatter_around_a_series(text: str, scene: Scene) -> list[Span]:
    """Remarks on oneself after the errand, and a sentence before it that only says what is not needed."""
    if not find_repeats(text):
        return []
    spans = phrase_spans(text)
    closing = list(takewhile(lambda span: is_chatter(text[slice(*span)], scene.now), reversed(spans[1:])))
    is_a_remark = closing and fold(text[closing[-1][0] :]).startswith(("我", "这是", "不然", "因为", "毕竟"))
    opening = _NOT_NEEDED.match(fold(text))
    return closing * bool(is_a_remark) + [span for span in spans if opening and span[1] <= opening.end()]


def _is_an_excuse(phrase: str, due: list[str], scene: Scene) -> bool:
    folded = fold(phrase)
    is_busy = has(folded, "taken_up", "event") and not has(folded, "errand", "changes", "move_before", "off")
    is_about_a_task = any(fold(task.title)[-2:] in folded for task in scene.tasks)
    return is_busy and not is_about_a_task and gives_a_reason(phrase, scene.now, days=due)


def _kept_as_before(text: str, phrases: list[Piece], scene: Scene) -> list[Request | str] | None:
    """Beside 以后还是周四, a change is to one occurrence, and that Thursday is no part of it."""
    kept = [piece.span for piece in phrases if keeps_the_series(piece)]
    if not 0 < len(kept) < len(phrases):
        return None
    requests = _understand(_without(text, kept), scene)
    if not any(isinstance(each, EditTask | OfTask) for each in requests):
        return None
    once = {"applies_to": "occurrence"} if any(task.repeat for task in scene.tasks) else {}
    return [each.model_copy(update=once) if isinstance(each, EditTask) and each.when else each for each in requests]


def _spelt_out(text: str, phrases: list[Piece]) -> list[Request | str] | None:
    for piece in phrases:
        if clause := with_its_moment(piece):
            return [text[: piece.span[0]].strip(_PAUSES), clause, text[piece.span[1] :].strip(_PAUSES)]
    return None


def _briefing(text: str, phrases: list[Piece]) -> list[Request | str] | None:
    """开启早报，早上7点发给我 is one request."""
    is_spread = 1 < len(phrases) < 4 and any(piece.find("brief") for piece in phrases)
    requests = commands.brief(reduce(Piece.joined_to, phrases)) if is_spread else None
    return [*requests] if requests else None


def _by_phrase(text: str, phrases: list[Piece], rules: tuple[Rule, ...]) -> list[Request | str] | None:
    """A phrase is enough only if it names its task, and no other is a bare time that may belong to it."""
    parts = None if any(map(_is_only_a_time, phrases)) else _commands(text, phrases, rules)
    targets = [getattr(part, "target", None) for part in parts or ()]
    return parts if all(target is None or target.is_named for target in targets) else None


def _with_their_times(pieces: list[Piece]) -> list[Piece]:
    """给任务2设个提醒，提前20分钟 is one clause."""
    joined: list[Piece] = []
    for piece in pieces:
        if joined and joined[-1].find("remind") and not joined[-1].times and _is_only_a_time(piece):
            piece = joined.pop().joined_to(piece)
        joined.append(piece)
    return joined


def _is_only_a_time(piece: Piece) -> bool:
    spans = [lead.span] if (lead := lead_in(piece)) else [mention.span for mention in piece.times]
    return bool(spans) and piece.without(*spans).is_empty


def _commands(text: str, pieces: list[Piece], rules: tuple[Rule, ...]) -> list[Request | str] | None:
    parts: list[Request | str] = []
    position = 0
    for index, piece in enumerate(pieces):
        earlier = [each for each in pieces[:index] if each.span[0] >= position]
        if piece.span[0] >= position and (found := _command(piece, earlier, rules)):
            start, requests = found
            if _is_taken_back(earlier, pieces[index + 1 :]):
                return None
            end, first = piece.span[1], requests[0]
            for later in pieces[index + 1 : index + 2]:
                if isinstance(first, SkipOccurrence) and (moved := series.moved_instead(first, later)):
                    requests, end = [moved], later.span[1]
            parts += [text[position:start].strip(_PAUSES), *requests]
            position = end
    return [*parts, text[position:].strip(_PAUSES)] if parts else None


def _command(piece: Piece, earlier: list[Piece], rules: tuple[Rule, ...]) -> tuple[int, list[Request]] | None:
    """The clause before may hold the name alone: 组会那个，这周不开了."""
    if earlier and cue("named_apart").search(piece.page) and _is_only_a_name(earlier[-1]):
        name = earlier[-1]
        if requests := _first(name.joined_to(piece), rules):
            return name.span[0], requests
    if earlier and (task := _name_before_a_remark(earlier[-1])) and (requests := estimating(task.joined_to(piece))):
        return task.span[0], requests
    requests = _first(piece, rules)
    if requests and earlier and _leans_on_a_new_task(requests[0], earlier[-1]):
        return None
    return (piece.span[0], requests) if requests else None


def _first(piece: Piece, rules: tuple[Rule, ...]) -> list[Request] | None:
    return next(filter(None, (rule(piece) for rule in rules)), None)


def _is_only_a_name(piece: Piece) -> bool:
    does_more = piece.tokens.has(
        "time", "repeat", "le", "over", "finish", "delete", "change_to", "later", "add", "priority"
    )
    return not does_more and piece.targets[0].is_named and piece.points_at_a_task


def _name_before_a_remark(piece: Piece) -> Piece | None:
    """The 综述 of 综述没那么快, which leads up to a new estimate."""
    if not (remark := piece.find("misjudged")) or piece.times:
        return None
    name = piece.without((remark.start(), piece.span[1]), *(length.span for length in piece.lengths))
    return name if _is_only_a_name(name) else None


def _leans_on_a_new_task(request: Request, before: Piece) -> bool:
    """In 明天交报告，这个要两小时, 这个 is the report and not an older task."""
    target = getattr(request, "target", None)
    is_news = before.tokens.has("le", "over") and isinstance(request, EditTask) and request.reminder == ""
    return target is not None and not target.is_named and (is_news or before.tokens.has("time", "repeat", "add", "id"))


def _is_taken_back(earlier: list[Piece], later: list[Piece]) -> bool:
    is_supposed = any(lasting_mood(piece.tokens) for piece in earlier)
    return is_supposed or any(piece.tokens.has("retraction") and len(piece.tokens) < 3 for piece in later)


def _detailed(text: str, pieces: list[Piece], scene: Scene) -> list[Request | str] | None:
    details = [(detail, piece) for piece in pieces for detail in details_in(piece)]
    rest = _without(text, [detail.span for detail, _ in details]) if details else ""
    if not rest.strip(_PAUSES) or plans.find(text, scene) is not None:
        return None
    requests = _understand(rest, scene)
    return [*requests] if all(_attach(detail, piece, requests) for detail, piece in details) else None


def _without(text: str, spans: list[Span]) -> str:
    taken = {index for span in spans for index in range(*span)}
    return _LEFT_OVER.sub("", "".join(letter for index, letter in enumerate(text) if index not in taken)).strip()


def _attach(detail: Detail, piece: Piece, requests: list[Request]) -> bool:
    """To the last request said before the detail, or else to the first after it."""
    hosts = [(index, host) for index, request in enumerate(requests) if (host := _host(request, detail, piece))]
    said = piece.message[: detail.span[0]]
    earlier = [(index, host) for index, host in hosts if _name(host)[-2:] in said]
    for index, host in earlier[-1:] or hosts[:1]:
        if changed := detail.added_to(host, piece):
            unsure = requests[index]
            requests[index] = unsure.model_copy(update={"readings": [changed]}) if unsure is not host else changed
            return True
    return False


def _host(request: Request, detail: Detail, piece: Piece) -> AddTask | EditTask | None:
    """A bare phrase is still offered with its detail, if that was said apart: 去机场要两小时 is only a remark."""
    if isinstance(request, Unsure) and detail.span == piece.span:
        request = request.readings[0]
    return request if isinstance(request, AddTask | EditTask) else None


def _name(request: AddTask | EditTask) -> str:
    return request.title if isinstance(request, AddTask) else request.target.words
