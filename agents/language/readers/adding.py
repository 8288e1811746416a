"""A new task: asked for in so many words, or simply stated with its date."""

from guanjia.agents.language.clause import Clause, Reading
from guanjia.agents.language.matching import Fit
from guanjia.agents.language.mood import QUESTION_WORDS
from guanjia.agents.language.readers.slots import is_day, priority_in, says_something, with_its_clock
from guanjia.agents.language.requests import AddTask, Request
from guanjia.agents.language.targets import name_in
from guanjia.agents.language.titles import title_of
from guanjia.agents.language.tokens import CONTENT, PADDING, Segment, Token, Tokens

_BEFORE_COMMAND = (*PADDING, "want", "modal", "correction", "social", "negator", "question", "how")
_ONLY_WITH_A_LIST = ("add", "put", "create", "schedule", "note")


def frames_in(segment: Segment) -> list[Token]:
    """The words that ask for a task to be added."""
    tokens = segment.tokens
    frames = [token for token in tokens.only("add", "remember") if not _only_mentioned(tokens, token)]
    opening = next((token for token in tokens if token.has("add_opening") or not token.has(*_BEFORE_COMMAND)), None)
    if opening and opening.has("add_opening") and _is_command(tokens, opening):
        frames.append(opening)
    elif opening and opening.has("task_word") and segment.opens_list and tokens.last is opening:
        frames.append(opening)  # 待办：…
    elif (
        tokens.last.has("add_opening")
        and tokens.last.text in ("加上", "排上", "添加", "加入", "记", "记录")
        and tokens.has("for_me", "object_marker")
    ):
        frames.append(tokens.last)
    if tokens.has("onto_list") and tokens.has("add_opening", "add", "verb") and not tokens.has("delete", "off"):
        frames += tokens.only("onto_list")
    return sorted(frames, key=lambda token: token.start)


def _only_mentioned(tokens: Tokens, token: Token) -> bool:
    """刚添加的任务 and 实现添加任务功能 speak of adding."""
    following = tokens.next(token)
    return (
        following.has("of", "hypothesis")
        or following.text in ("功能", "接口", "按钮", "模块", "页面", "逻辑")
        or tokens.previous(token).has("recent")
    )


def _is_command(tokens: Tokens, opening: Token) -> bool:
    following = tokens.next(opening)
    if following.has("of", "le", "field", "due", "result", "hypothesis"):
        return False
    if tokens.has("onto_list") or not following.text:
        return True
    if tokens.has("service") or _goes_elsewhere(tokens.after(opening)):
        return False
    if opening.text in _ONLY_WITH_A_LIST:
        return opening.text == "add" and tokens.has("time", "noun", "verb", "quoted", "priority")
    if opening.text in ("加", "记", "记录", "提醒", "todo", "to-do", "reminder"):  # 加老师微信, 记单词
        set_off = opening.is_english and following.start > opening.end and not tokens.has("which", "show", "export")
        return following.has("time", "verb") or set_off
    return True


def _goes_elsewhere(added: Tokens) -> bool:
    """添加这首歌到歌单 and "add milk to my cart" are about something on another list."""
    if added.without("filler").head.has("pronoun") or added.head.text in ("当前", "此"):
        return not added.has("time")
    return any(
        token.text in ("to", "into", "onto", "到")
        and added.previous(token).has("text", "noun", "word")
        and not added.next(token).has("verb", "time")
        for token in added
    ) and not added.has("time")


def read_add(clause: Clause) -> Reading | None:
    tokens = clause.tokens
    frames = [frame for segment in clause.segments for frame in frames_in(segment)]
    dates, repeats = _dates(clause, bool(frames)), tokens.only("repeat")[:1]
    priority, priority_tokens = priority_in(clause, tokens)
    effort, effort_tokens = _effort(clause)
    unread = _unread_deadline(clause) if frames and not dates else Tokens()
    asides = [t for s in clause.segments if _is_aside(s, dates) and len(clause.segments) > 1 for t in s.tokens]
    more_days = _listed_with(clause, dates[0]) if dates else Tokens()
    taken = [
        *frames,
        *dates,
        *more_days,
        *repeats,
        *priority_tokens,
        *effort_tokens,
        *unread,
        *asides,
        *_superseded(clause, dates),
    ]
    title = title_of(clause, taken)
    if not (title or frames):
        return None
    whens = (
        _each_day(clause, _with_shared_date(clause, dates), more_days)
        if dates or not unread
        else [Tokens(unread[1:]).typed(clause.message)]
    )
    task = AddTask(title=title, repeat=clause.typed(*repeats), priority=priority, effort_minutes=effort)
    requests: list[Request] = [task.model_copy(update={"when": when}) for when in whens]
    trigger = next(iter([*frames, *dates, *repeats]), tokens.head)
    cues = _cues(clause, frames, dates, tokens.other_than(taken))
    cues["a priority"] = any(not _is_predicate(clause, token) for token in priority_tokens[:1])
    return Reading("add", requests, trigger, cues, _literal(clause, frames))


def _cues(clause: Clause, frames: list[Token], dates: list[Token], rest: Tokens) -> dict[str, bool]:
    tokens, today = clause.tokens, clause.scene.today
    dated = tokens.has("repeat") or any(map(clause.is_ahead, _with_shared_date(clause, dates)))
    later = any(token.mention is None or token.mention.end > today or token.mention.problem for token in dates)
    obliged = tokens.has("modal", "due") or any(token.mention and token.mention.deadline for token in dates)
    around = clause.around(dates[0]) if dates else tokens
    if frames:
        return {"asked to add": True, "the command comes first": _leads(clause, frames[0]), "dated": dated}
    return {
        "something is named": says_something(rest),
        "only a year": any(
            t.mention and (t.mention.end - t.mention.start).days > 300 and not t.mention.deadline for t in dates
        ),
        "one of a list": clause.listed,
        "dated": dated,
        "an errand or an obligation": obliged or _is_errand(rest) or _is_diary_entry(clause, dates, rest),
        "a due word and a date": bool(dates) and tokens.has("due"),
        "already happened": _is_past(around)
        and not (obliged and dated)
        and not (later and around.has("object_marker")),
        "a record of money or time": _is_measured(tokens) and not (later or obliged or tokens.has("repeat")),
        "a feeling": tokens.has("feeling"),
        "only a wish": tokens.has("want") and not obliged,
        "asks for a service": _asks_service(tokens),
        "says what a day is": around.without(*PADDING, "time").head.has("copula") and not tokens.has("due", "noun"),
        "about a task that exists": bool(dates)
        and not says_something(tokens.after(dates[0]))
        and not tokens.has("due")
        and clause.scene.fit(name_in(clause, rest)) >= Fit.FULL,
        "names a task by number": tokens.has("id", "place"),
    }


def _is_errand(rest: Tokens) -> bool:
    if rest and rest.head.is_english and all(token.is_english for token in rest):
        opening = next((token for token in rest if not token.has(*PADDING) or token.has("verb")), rest.head)
        return rest.has("noun") or (opening.has("verb") and not opening.has("asking_opener"))
    return (
        rest.has("noun")
        or rest.without("filler", "modal", "me").head.has("preposition", "object_marker")
        or any(not token.has("filler") or rest.next(token).has(*CONTENT, "someone") for token in rest.only("verb"))
    )


def _is_diary_entry(clause: Clause, dates: list[Token], rest: Tokens) -> bool:
    """A bare name with a clock time, or set apart from its date: 周五 英语角, 明晚七点剧本杀."""
    if not dates or rest.without("text", "word", "quoted", "number", "and", "have", "symbol", "emoji", "at", "bracket"):
        return False
    timed = any(token.mention and token.mention.time for token in dates)
    return timed or clause.tokens.has("repeat") or not says_something(clause.around(dates[0]))


def _is_past(tokens: Tokens) -> bool:
    return any(
        not token.has("priority")
        for token in tokens.only("le", "over", "already", "did")
        if not token.has("verb", "have") and token.text != "just"
    )


def _is_measured(tokens: Tokens) -> bool:
    timed = any(token.duration and token.duration.minutes for token in tokens) and not any(
        t.mention and t.mention.time for t in tokens
    )
    return (
        timed
        or tokens.has("money")
        or (tokens.last.has("number") and tokens.head.has("text", "word", "time") and not tokens.has("verb", "noun"))
    )


def _asks_service(tokens: Tokens) -> bool:
    """帮我订明天的票 asks us to book. 明天订票 is the user's own errand."""
    opening = tokens.without("filler", "link", "time", "polite", "article").head
    for_us = (opening.has("for_me") and opening.text not in ("帮", "帮忙")) or opening.text in (
        "找到",
        "查找",
        "搜索",
        "搜",
        "find",
        "search",
    )
    if (
        for_us
        or tokens.has("polite", "how")
        or any(t.text == "给我" and tokens.next(t).has("verb", "search") for t in tokens)
    ):
        return True
    if not opening.is_english:
        return tokens.has("service")
    is_coursework = any(
        not token.has("verb") and token.text not in ("meeting", "appointment") for token in tokens.only("noun")
    )
    is_sentence = tokens.has("me", "for_me") or any(token.text in ("you", "your", "please") for token in tokens)
    return not is_coursework and (
        tokens.has("service")
        or (is_sentence and not tokens.has("modal", "have", "noun"))
        or opening.text in ("book", "reserve", "schedule", "order")
    )


def _leads(clause: Clause, frame: Token) -> bool:
    return not says_something(clause.tokens.before(frame)) and not clause.tokens.before(frame).has("id", "pronoun")


def _literal(clause: Clause, frames: list[Token]) -> frozenset[Token]:
    """After 提醒我 or 添加任务：, a 不 or a 什么 belongs to the title."""
    if not frames or not _leads(clause, frames[0]):
        return frozenset()
    own = clause.around(frames[0]).after(frames[0])
    asks_about_it = own.head.has(*QUESTION_WORDS, "question", "copula", "le") and own.has(
        *QUESTION_WORDS, "question", "rising"
    )
    ends_asking = own.last.text in ("吗", "?", "了没", "了没有") and (
        frames[0].has("remember") or own.has("le") or own.last.text.startswith("了")
    )
    return frozenset() if asks_about_it or ends_asking else frozenset(clause.tokens.after(frames[0]))


def _is_predicate(clause: Clause, priority: Token) -> bool:
    """作业很重要 is an opinion. 作业，很重要 is a priority."""
    around = clause.around(priority)
    return (
        not priority.has("field") and says_something(around.before(priority)) and not around.after(priority).has("verb")
    )


def _dates(clause: Clause, framed: bool) -> list[Token]:
    """The due date, out of all the dates in the clause."""
    times = clause.tokens.only("time")
    opening = [
        t
        for t in clause.tokens.only("dated")
        if clause.is_ahead(t) and not clause.around(t).before(t).has("verb", "noun", "text")
    ]
    if not times or (opening and not any(map(is_day, times))):
        return [*opening[:1], *times[:1]]

    def rank(token: Token) -> tuple[bool, ...]:
        around = clause.around(token)
        corrected = clause.tokens.before(token).has("correction") and token is times.last
        marked = around.has("due") or bool(token.mention and token.mention.deadline)
        return (
            corrected,
            clause.is_ahead(token),
            not _is_past(around),
            around.has("add") and says_something(around),
            is_day(token),
            marked,
            not says_something(around),
        )

    chosen = max(times, key=rank)
    return with_its_clock(chosen, times.other_than([chosen]))


def _listed_with(clause: Clause, day: Token) -> Tokens:
    """The 和周五 of 周三和周五都要去."""
    rest, listed = clause.around(day).after(day), 0
    while is_day(day) and rest.at(listed).has("and") and rest.at(listed + 1).has("time") and is_day(rest[listed + 1]):
        listed += 2
    return Tokens(rest[:listed])


def _each_day(clause: Clause, dates: list[Token], more_days: Tokens) -> list[str]:
    """A later day may lean on the first (下周三和周五), so it is quoted with all that comes before it."""
    later = [
        f"{clause.message[dates[0].start : day.end]} {clause.typed(*dates[1:])}".strip()
        for day in more_days.only("time")
    ]
    return [clause.typed(*dates), *later]


def _superseded(clause: Clause, dates: list[Token]) -> list[Token]:
    """Other dates that are no part of the title: one that was corrected, and the 今天 of 今天老师布置了…"""
    corrected = clause.tokens.has("correction")
    return [
        token
        for token in clause.tokens.only("time", "former")
        if token not in dates and (corrected or clause.around(token).has("told", "le") or token.has("former"))
    ]


def _is_aside(segment: Segment, dates: list[Token]) -> bool:
    """A segment that only carries the date or the command leaves nothing in the title: 哦不，改成后天."""
    tokens = segment.tokens
    return (
        not says_something(tokens)
        and tokens.has("change_to", "earlier", "correction", "feeling", "hedge", "social", "add", "loose_task_word")
        and not (tokens.has("verb") and not tokens.has("change_to", "earlier"))
    )


def _with_shared_date(clause: Clause, dates: list[Token]) -> list[Token]:
    shared = clause.shared_date
    if shared is None or any(map(is_day, dates)) or clause.tokens.has("repeat"):
        return dates
    return [shared, *dates]


def _unread_deadline(clause: Clause) -> Tokens:
    """截止 followed by something that is no date: the scheduler will ask about it."""
    for segment in clause.segments[1:]:
        if segment.tokens.head.has("due") and segment.tokens.at(1).has(*CONTENT) and segment.joint == "comma":
            return segment.tokens
    return Tokens()


def _effort(clause: Clause) -> tuple[int | None, list[Token]]:
    for segment in clause.segments[1:]:
        length = next((token.duration for token in segment.tokens if token.duration), None)
        if length and length.minutes and segment.tokens.has("effort", "modal") and not says_something(segment.tokens):
            return length.minutes, list(segment.tokens)
    return None, []
