"""A new task: asked for in so many words, or simply stated with its date."""

from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property, lru_cache
from itertools import pairwise

from guanjia.agents.language.campus.naming import take_class
from guanjia.agents.language.campus.slots import Slots
from guanjia.agents.language.clause import Clause, Reading
from guanjia.agents.language.names import says_something
from guanjia.agents.language.readers.due import Due
from guanjia.agents.language.readers.leftovers import leaves_a_time_unread
from guanjia.agents.language.readers.slots import has_clock, minutes_in, priority_in
from guanjia.agents.language.readers.statements import Statement
from guanjia.agents.language.reminders.alarms import part_of_day
from guanjia.agents.language.reminders.lexicon import cue
from guanjia.agents.language.requests import AddTask, Request
from guanjia.agents.language.titles import title_of
from guanjia.agents.language.tokens import NOTHING, PEOPLE, QUESTION_WORDS, Segment, Token, Tokens
from guanjia.core.patterns import regex
from guanjia.core.reminders import Alarm
from guanjia.core.text import fold

_NEXT_LESSON = regex("下下?一?[次节堂]上?(?=课)")
_NO_ERRAND = regex(
    r"(?: (?:of|about))?(?: (?:both|all|them|these|those|please))*[吧啊哦呀哈呗啦就行好了]*(?:$|[^\w :])"
)
_TIME_TO_PACK = timedelta(hours=1)
_ASIDES = ("change_to", "earlier", "correction", "feeling", "hedge", "social", "add", "loose_task_word")


def read_add(clause: Clause) -> Reading | None:
    addition = _Addition(clause, Due(clause))
    if not (addition.title or clause.frames):
        return None
    trigger = next(iter([*clause.frames, *addition.due.tokens, *addition.due.repeat]), clause.tokens.head)
    cues = addition.cues() | {"a time is left unread": leaves_a_time_unread(addition.rest, addition.due)}
    cues["a change of mind is left unread"] = addition.has_second_thoughts
    return Reading("add", addition.requests(), trigger, cues, addition.literal())


@dataclass(frozen=True)
class _Addition:
    clause: Clause
    due: Due

    @cached_property
    def priority(self) -> tuple[str | None, list[Token]]:
        return priority_in(self.clause, self.clause.tokens)

    @cached_property
    def effort(self) -> Tokens:
        """A segment such as 预计两小时."""
        later = (segment.tokens for segment in self.clause.segments[1:])
        estimates = (tokens for tokens in later if minutes_in(tokens) and tokens.has("effort", "modal"))
        return next((tokens for tokens in estimates if not says_something(tokens)), Tokens())

    @cached_property
    def taken(self) -> list[Token]:
        segments = self.clause.segments
        asides = [token for segment in segments if len(segments) > 1 and _is_aside(segment) for token in segment.tokens]
        undated = self.clause.tokens.only("undated")
        return [
            *self.clause.frames,
            *undated,
            *self.due.taken,
            *self.priority[1],
            *self.effort,
            *asides,
            *self._preamble,
            *self._hearsay,
        ]

    @property
    def _preamble(self) -> Tokens:
        """Unknown words before the command, when the task itself comes after it."""
        frame = self.clause.frames.head
        before, after = self.clause.tokens.before(frame), self.clause.tokens.after(frame)
        is_idle = not before.has("noun", "verb", "quoted", "word", "object_marker") and after.has("verb", "noun")
        return before.only("text") if frame and is_idle else Tokens()

    @property
    def _hearsay(self) -> list[Token]:
        """Once the task is whole, what was thought before or said about it is no part of its title."""
        date = self.due.tokens[0] if self.due.tokens else NOTHING
        if not says_something(self.clause.around(date).without(*PEOPLE)):
            return []
        others = (segment.tokens for segment in self.clause.segments if date not in segment.tokens)
        return [
            token
            for tokens in others
            if tokens.has("counterfactual", "told") and not tokens.has("noun")
            for token in tokens
        ]

    @cached_property
    def rest(self) -> Tokens:
        return self.clause.tokens.other_than(self.taken)

    @cached_property
    def title(self) -> str:
        only_announces = self.clause.frames.has("several") and not says_something(self.rest.without("coursework"))
        return "" if only_announces else title_of(self.clause, self.taken)

    def requests(self) -> list[Request]:
        task = AddTask(
            title=self.title,
            repeat=self.clause.typed(*self.due.repeat),
            priority=self.priority[0] or self.clause.shared_priority,
            effort_minutes=minutes_in(self.effort),
            reminder=self._reminder,
        )
        titles, whens = self._titles(), [self._at_its_class(quote) for quote in self.due.quotes()]
        paired = self.rest.has("respectively") and len(titles) == len(whens)
        pairs = zip(titles, whens, strict=True) if paired else ((title, when) for title in titles for when in whens)
        return [task.model_copy(update={"title": title, "when": when}) for title, when in pairs]

    def _at_its_class(self, quote: str) -> str:
        """高数作业下次课交 is due at that class, whichever class comes next."""
        if not (bare := _NEXT_LESSON.match(quote)):
            return quote
        name = take_class(Slots(self.title, fold(self.title)), self.clause.scene)
        return f"{bare[0]}{name}{quote[bare.end() :]}"

    @property
    def _reminder(self) -> str | None:
        """提醒我 reminds at the task's time, or at the hour that stands for 晚上."""
        clause = self.clause
        if clause.frames:
            is_named = any(frame.text == "提醒" for frame in clause.frames)  # 定一个周六8点的提醒
            is_asked = is_named or cue("remind").search(fold(clause.text)) is not None
        else:
            is_asked = clause.listed and _reminding_from(clause.message) < clause.tokens.last.end
        if not is_asked:
            return None
        if clause.frames and not self.due.tokens and has_clock(clause.shared_date):
            is_to_pack = self.rest.has("accessory_verb")  # 明天8点考试，提醒我带准考证
            return str(Alarm(before=_TIME_TO_PACK * is_to_pack))
        when = fold(clause.typed(*self.due.repeat, *self.due.with_shared))
        own = part_of_day(fold(clause.typed(*self.due.tokens)))  # 明天中午…，晚上… shares the day only
        return str(Alarm(clock=None if self.due.is_timed else own or part_of_day(when)))

    def _titles(self) -> list[str]:
        """作业、作文和报告都是周五交 is three tasks."""
        summary = self.rest.first("both", "respectively")
        joints = self.rest.before(summary).only("and") if summary else Tokens()
        if not joints or self.rest.has("object_marker") or says_something(self.rest.after(summary)):
            return [self.title]
        edges = [-1, *(joint.start for joint in joints), summary.start]
        parts = [[t for t in self.rest if start < t.start < end] for start, end in pairwise(edges)]
        titles = [title_of(self.clause, self.clause.tokens.other_than(part)) for part in parts]
        return titles if all(titles) else [self.title]

    def cues(self) -> dict[str, bool]:
        if not self.clause.frames:
            return Statement(self.clause, self.due, next(iter(self.priority[1]), NOTHING), self.rest).cues()
        return {"asked to add": True, "the command comes first": self.command_leads, "dated": self.due.is_ahead}

    @property
    def has_second_thoughts(self) -> bool:
        """周六买松香，算了松香还有，改成买琴弦: which of it stands is not known."""
        later = (segment.tokens.other_than(self.taken) for segment in self.clause.segments[1:])
        changes = (tokens for tokens in later if tokens.opening().has("retraction", "becomes"))
        return any(says_something(tokens.without("repeating")) for tokens in changes)

    @property
    def command_leads(self) -> bool:
        before = self.clause.tokens.before(self.clause.frames.head)
        return not says_something(before) and not before.has("id", "pronoun")

    def literal(self) -> frozenset[Token]:
        """After 提醒我 or 添加任务：, a 不 or a 什么 belongs to the title."""
        frame = self.clause.frames.head
        if not frame or not self.command_leads:
            return frozenset(self.effort)
        own = self.clause.around(frame).after(frame)
        asking = (*QUESTION_WORDS, "question")
        asks_about_the_command = own.head.has(*asking, "copula", "le") and own.has(*asking, "rising")
        asks_whether = own.last.has("question") and (frame.has("remember") or own.has("le") or "了" in own.last.text)
        return frozenset() if asks_about_the_command or asks_whether else frozenset(self.clause.tokens.after(frame))


def _is_aside(segment: Segment) -> bool:
    """A segment that only carries the date or the command leaves nothing in the title: 哦不，改成后天."""
    tokens = segment.tokens
    has_own_verb = tokens.has("verb") and not tokens.has("change_to", "earlier")
    return tokens.has(*_ASIDES) and not says_something(tokens) and not has_own_verb


@lru_cache(maxsize=2)
def _reminding_from(message: str) -> int:
    """提醒我 covers what follows it, or else everything. Cached, or each item of a list would search the message."""
    asked = list(cue("remind").finditer(folded := fold(message)))
    if not asked:
        return len(message)
    return 0 if any(_NO_ERRAND.match(folded, each.end()) for each in asked) else asked[0].start()
