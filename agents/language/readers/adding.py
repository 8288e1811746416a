"""A new task: asked for in so many words, or simply stated with its date."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from guanjia.agents.language.clause import Clause, Reading
from guanjia.agents.language.matching import Fit
from guanjia.agents.language.names import name_in, says_something
from guanjia.agents.language.readers.due import Due, is_news
from guanjia.agents.language.readers.slots import priority_in
from guanjia.agents.language.requests import AddTask, Request
from guanjia.agents.language.titles import title_of
from guanjia.agents.language.tokens import CONTENT, PEOPLE, QUESTION_WORDS, THINGS, Segment, Token, Tokens

_IN_A_BARE_NAME = (*THINGS, "number", "quantity", "and", "have", "symbol", "emoji", "at", "bracket", "label", "level")
_ASIDES = ("change_to", "earlier", "correction", "feeling", "hedge", "social", "add", "loose_task_word")
_A_YEAR = 300  # days, near enough


def read_add(clause: Clause) -> Reading | None:
    addition = _Addition(clause, Due(clause))
    if not (addition.title or clause.frames):
        return None
    trigger = next(iter([*clause.frames, *addition.due.tokens, *addition.due.repeat]), clause.tokens.head)
    cues = addition.asked_cues() if clause.frames else addition.stated_cues()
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
        estimates = (tokens for tokens in later if _minutes(tokens) and tokens.has("effort", "modal"))
        return next((tokens for tokens in estimates if not says_something(tokens)), Tokens())

    @cached_property
    def taken(self) -> list[Token]:
        segments = self.clause.segments
        asides = [token for segment in segments if len(segments) > 1 and _is_aside(segment) for token in segment.tokens]
        return [*self.clause.frames, *self.due.taken, *self.priority[1], *self.effort, *asides, *self._preamble]

    @property
    def _preamble(self) -> Tokens:
        """Unknown words before the command, when the task itself comes after it."""
        frame = self.clause.frames.head
        before, after = self.clause.tokens.before(frame), self.clause.tokens.after(frame)
        is_idle = not before.has("noun", "verb", "quoted", "word", "object_marker") and after.has("verb", "noun")
        return before.only("text") if frame and is_idle else Tokens()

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
            effort_minutes=_minutes(self.effort),
        )
        titles, whens = self._titles(), self.due.quotes()
        paired = self.rest.has("respectively") and len(titles) == len(whens)
        pairs = zip(titles, whens, strict=True) if paired else ((title, when) for title in titles for when in whens)
        return [task.model_copy(update={"title": title, "when": when}) for title, when in pairs]

    def _titles(self) -> list[str]:
        """作业、作文和报告都是周五交 is three tasks."""
        summary = self.rest.first("both", "respectively")
        joints = self.rest.before(summary).only("and") if summary else Tokens()
        if not joints or says_something(self.rest.after(summary)):
            return [self.title]
        edges = [-1, *(joint.start for joint in joints), summary.start]
        parts = [[t for t in self.rest if start < t.start < end] for start, end in pairwise(edges)]
        titles = [title_of(self.clause, self.clause.tokens.other_than(part)) for part in parts]
        return titles if all(titles) else [self.title]

    def asked_cues(self) -> dict[str, bool]:
        return {"asked to add": True, "the command comes first": self.command_leads, "dated": self.is_dated}

    def stated_cues(self) -> dict[str, bool]:
        tokens = self.clause.tokens
        return {
            "something is named": says_something(self.rest),
            "one of a list": self.clause.listed,
            "dated": self.is_dated and not self.comments_on_a_date,
            "an errand or an obligation": (self.is_obliged and not tokens.has("le"))
            or self.is_errand
            or self.is_diary_entry,
            "a due word and a date": bool(self.due.tokens) and tokens.has("due"),
            "a priority": self.sets_a_priority,
            "already happened": self.has_happened,
            "a record of money or time": self.is_a_record,
            "a feeling": tokens.has("feeling"),
            "only a wish": tokens.has("want") and not self.is_obliged,
            "only a year": any(t.mention and (t.mention.end - t.mention.start).days > _A_YEAR for t in self.due.tokens),
            "asks for a service": _asks_a_service(tokens),
            "says what a day is": self.around_the_date.opening("time").has("copula")
            and not tokens.has("due", "noun", "correction"),
            "about a task that exists": self.is_about_a_known_task,
            "points at a task": tokens.has("id", "place")
            or any(
                token.text == "它" or (token.has("pronoun") and self.rest.next(token).has("task_word"))
                for token in self.rest
            ),
        }

    @property
    def around_the_date(self) -> Tokens:
        return self.clause.around(self.due.tokens[0]) if self.due.tokens else self.clause.tokens

    @property
    def is_dated(self) -> bool:
        return bool(self.due.repeat) or any(map(self.clause.is_ahead, self.due.with_shared))

    @property
    def is_for_later(self) -> bool:
        mentions = (token.mention for token in self.due.with_shared)
        return any(not mention or mention.problem or mention.end > self.clause.scene.today for mention in mentions)

    @property
    def is_obliged(self) -> bool:
        has_deadline = any(token.mention and token.mention.deadline for token in self.due.tokens)
        return has_deadline or self.clause.tokens.has("modal", "due")

    @property
    def comments_on_a_date(self) -> bool:
        """明天的考试我肯定… and 这周ddl真… talk about what is due, where 明天的会要带电脑 sets a task."""
        if not self.due.tokens or self.due.is_timed or self.clause.listed:
            return False
        after = self.around_the_date.after(self.due.tokens[0])
        if not (self.due.tokens[0].has("dated") or after.head.has("loose_task_word")):
            return False
        has_errand = after.after(after.first("modal")).has("verb") and after.has("modal")
        return after.has("me") or not (has_errand or (after.has("noun") and self.clause.tokens.has("due", "priority")))

    @property
    def is_errand(self) -> bool:
        rest = self.rest
        if rest.has("noun", "inquire") or rest.without("filler", "modal", "me").head.has(
            "preposition", "object_marker"
        ):
            return True
        if all(token.is_english for token in rest):
            return rest.opening("modal", "and").has("verb")
        return any(not verb.has("filler") or rest.next(verb).has(*CONTENT, *PEOPLE) for verb in rest.only("verb"))

    @property
    def is_diary_entry(self) -> bool:
        """A bare name with a clock time, or set apart from its date: 周五 英语角, 明晚七点剧本杀, 高数11月18日."""
        if not (self.due.tokens or self.due.repeat) or self.rest.without(*_IN_A_BARE_NAME):
            return False
        date_closes = self.clause.tokens.without("particle").last in self.due.tokens
        return self.due.is_timed or bool(self.due.repeat) or date_closes or not says_something(self.around_the_date)

    @property
    def sets_a_priority(self) -> bool:
        """作业，很重要 does. 作业很重要 is an opinion."""
        if not self.priority[1]:
            return False
        token = self.priority[1][0]
        around = self.clause.around(token)
        return token.has("field") or not says_something(around.before(token)) or around.after(token).has("verb")

    @property
    def has_happened(self) -> bool:
        """明天要交了 and 明天把书还了 have not."""
        is_planned = (
            (self.clause.listed and self.is_for_later)
            or (self.is_obliged and self.is_dated)
            or (self.is_for_later and self.rest.has("object_marker"))
        )
        return is_news(self.around_the_date) and not is_planned

    @property
    def is_a_record(self) -> bool:
        """晚饭 22 and 跑步40分钟, with no sign of the future."""
        if self.is_for_later or self.is_obliged or self.due.repeat or self.clause.listed:
            return False
        rest = self.rest
        is_priced = rest.last.has("number") and rest.head.has("text", "word") and not rest.has("verb", "noun")
        return is_priced or rest.has("money") or (bool(_minutes(rest)) and not self.due.is_timed)

    @property
    def is_about_a_known_task(self) -> bool:
        """高数作业明天再写, when that is on the list already."""
        tokens = self.clause.tokens
        if not self.due.tokens or says_something(tokens.after(self.due.tokens[0])) or tokens.has("due"):
            return False
        return self.clause.scene.fit(name_in(self.clause, self.rest)) >= Fit.FULL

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


def _minutes(tokens: Tokens) -> int | None:
    return next((token.duration.minutes for token in tokens if token.duration and token.duration.minutes), None)


def _is_aside(segment: Segment) -> bool:
    """A segment that only carries the date or the command leaves nothing in the title: 哦不，改成后天."""
    tokens = segment.tokens
    has_own_verb = tokens.has("verb") and not tokens.has("change_to", "earlier")
    return tokens.has(*_ASIDES) and not says_something(tokens) and not has_own_verb


def _asks_a_service(tokens: Tokens) -> bool:
    """帮我订明天的票 asks us to book. 明天订票 is the user's own errand."""
    opening = tokens.without("filler", "link", "polite", "article").head
    if opening.has("imperative") or tokens.has("polite", "how"):
        return True
    if any(token.text.endswith("我") and tokens.next(token).has("verb", "search") for token in tokens.only("for_me")):
        return True
    if not opening.is_english or opening.has("time", "dated"):
        return tokens.has("service")
    if tokens.only("noun").without("verb", "appointment"):
        return False  # coursework
    is_conversation = tokens.has("me", "for_me", "subject") and not tokens.has("modal", "have", "noun")
    return tokens.has("service") or opening.has("booking") or is_conversation
