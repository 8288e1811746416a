"""Stage 4b: join segments into clauses. Two stay apart only where each is a request, or a remark, of its own."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from guanjia.agents.language.clause import Clause
from guanjia.agents.language.matching import Fit
from guanjia.agents.language.mood import is_question, mood_of
from guanjia.agents.language.readers.adding import frames_in
from guanjia.agents.language.readers.slots import is_day, says_something
from guanjia.agents.language.requests import target_of
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.scoring import READS, SURE, Candidate, candidates_of
from guanjia.agents.language.targets import name_in
from guanjia.agents.language.tokens import PADDING, Segment, Tokens

Role = Literal[
    "noise",  # 啊对了
    "frame",  # 帮我记一下
    "detail",  # 下周五交, 优先级高
    "command",  # 删了吧: a command that names no task
    "request",  # 明天交作业, 删除任务1
    "topic",  # 高数作业
    "remark",  # 烦死了, 还没写
]
_DETAILS = (
    "time",
    "former",
    "repeat",
    "priority",
    "field",
    "due",
    "duration",
    "level",
    "sorted_by",
    "including",
    "format",
)
_COMMANDS = (
    "delete",
    "cancel",
    "complete",
    "reopen",
    "put_back",
    "redo",
    "undo",
    "rename",
    "later",
    "earlier",
    "export",
)
_MOST_SEGMENTS = 12  # in one clause; it keeps the work linear


@dataclass(frozen=True, eq=False)
class _Part:
    """One or more segments, read as a clause."""

    clause: Clause

    @property
    def tokens(self) -> Tokens:
        return self.clause.tokens

    @property
    def joint(self) -> str:
        return self.clause.segments[0].joint

    @cached_property
    def best(self) -> Candidate | None:
        return next((candidate for candidate in candidates_of(self.clause) if candidate.score >= SURE), None)

    @property
    def action(self) -> str:
        return self.best.action if self.best else ""

    @cached_property
    def framed(self) -> bool:
        return any(map(frames_in, self.clause.segments))

    @cached_property
    def fit(self) -> Fit:
        """How well it names an existing task."""
        if self.tokens.has("id", "place", "overdue") or (
            self.tokens.has("number") and not self.tokens.without("number", "and")
        ):
            return Fit.EXACT
        return max(self.clause.scene.fit(name_in(self.clause, segment.tokens)) for segment in self.clause.segments)

    @cached_property
    def has_content(self) -> bool:
        frames = [frame for segment in self.clause.segments for frame in frames_in(segment)]
        rest = self.tokens.other_than(frames).without(
            *_COMMANDS, "change_to", "show", "search", "several", "boilerplate"
        )
        if self.tokens.has("told") and not rest.without(
            "someone", "authority", "told", *PADDING, *_DETAILS, "light_verb", "le", "of", "modal", "to"
        ):
            return False
        return says_something(rest) or self.tokens.has("id", "place")

    @cached_property
    def role(self) -> Role:
        tokens = self.tokens
        if self.framed and not self.has_content:
            return "frame"
        if not self.has_content:
            return self._role_without_content()
        if self.best:
            target = target_of(self.best.reading.requests[0])
            renames_it = self.action == "edit" and target is not None and not target.is_named
            return "command" if renames_it else "request"
        is_remark = tokens.has("feeling", "reason", "social", "le", "over") or mood_of(tokens) != "plain"
        return "remark" if is_remark else "topic"

    def _role_without_content(self) -> Role:
        tokens = self.tokens
        picks_a_set = tokens.has("dated", "overdue", "undated", "task_word") or (
            tokens.has("status") and tokens.has("of")
        )
        if self.action in (*READS, "export") or (self.best and picks_a_set and self.action != "restate"):
            return "request"
        if picks_a_set:
            return "topic"
        changes = tokens.has("change_to", "raise_priority", "lower_priority", "stop_repeating", "search")
        reports = (
            tokens.has("le", "over", "already")
            and tokens.has("verb", "finish", "over")
            and not tokens.has("time", "priority", "told")
        )
        if (
            tokens.has(*_COMMANDS)
            or changes
            or reports
            or (tokens.has("finish") and not tokens.has("time", "priority"))
        ):
            return "command"
        if tokens.has("plural", "sparing", "recent"):
            return "topic"
        if tokens.has("negator", "feeling", "excuse", "retraction", "status", "social") or is_question(tokens):
            return "remark"
        return "detail" if tokens.has(*_DETAILS, "verb", "pronoun") else "noise"

    @property
    def has_day(self) -> bool:
        return any(is_day(token) and self.clause.is_ahead(token) for token in self.tokens.only("time", "repeat"))

    @property
    def is_errand(self) -> bool:
        """Led by its own verb: 取快递."""
        opening = Tokens(
            t for t in self.tokens if t.has("verb") or not t.has(*PADDING, "time", "add", "remember", "modal", "and")
        ).head
        return opening.has("verb") and not opening.has("accessory_verb", "result", "noun")

    def __add__(self, other: "_Part") -> "_Part":
        return _Part(replace(self.clause, segments=self.clause.segments + other.clause.segments))


def group(message: str, segments: list[Segment], scene: Scene) -> list[Clause]:
    parts = [_Part(Clause(message, scene, (segment,))) for segment in segments]
    several = any(part.tokens.has("several") for part in parts)
    groups: list[_Part] = []
    for index, part in enumerate(parts):
        if (
            groups
            and len(groups[-1].clause.segments) < _MOST_SEGMENTS
            and _joins(groups[-1], part, parts[index + 1 : index + 5], several)
        ):
            groups[-1] += part
        else:
            groups.append(part)
    return [part.clause for part in groups]


def _joins(left: _Part, right: _Part, ahead: list[_Part], several: bool) -> bool:
    if right.joint == "item":
        return _joins_across_lines(left, right, ahead)
    if left.role in ("noise", "frame", "detail"):
        return right.role != "remark" or left.role != "noise" or not right.tokens.has("social")
    if right.role == "noise":
        if right.tokens.has("correction") and ahead and ahead[0].role in ("detail", "command"):
            return True
        return (right.joint != "link" and not right.tokens.has("correction", "link")) or not ahead
    rule = {
        "frame": _takes_frame,
        "detail": _takes_detail,
        "command": _takes_command,
        "request": _takes_request,
        "topic": _takes_topic,
        "remark": _takes_remark,
    }[right.role]
    return rule(left, right, ahead) and not (several and right.role in ("topic", "request") and right.joint != "space")


def _joins_across_lines(left: _Part, right: _Part, ahead: list[_Part]) -> bool:
    """A line of details belongs to the line above, and a lone line belongs to the command above it."""
    if right.clause.segments[0].bulleted:
        return False
    if left.role == "frame":
        return not any(part.joint == "item" and part.has_content for part in ahead) and not left.tokens.has("time")
    is_heading = right.clause.segments[0].opens_list and right.tokens.has("time")
    is_detail = right.role == "detail" or right.tokens.head.has("field", "due") or right.tokens.head.text == "地点"
    return is_detail and not is_heading and left.has_content and not (left.has_day and right.has_day)


def _is_addition(part: _Part) -> bool:
    return part.action == "add" or part.role == "topic"


def _takes_frame(left: _Part, right: _Part, ahead: list[_Part]) -> bool:
    leads_on = right.clause.segments[0].opens_list or right.joint == "link"
    content_follows = bool(ahead) and ahead[0].has_content and ahead[0].joint not in ("sentence", "link")
    if left.action not in ("add", "") or (content_follows and (leads_on or left.role == "remark")):
        return False
    return not (content_follows and left.framed)


def _takes_detail(left: _Part, right: _Part, ahead: list[_Part]) -> bool:
    content_follows = (
        bool(ahead) and ahead[0].role in ("topic", "request") and ahead[0].joint not in ("item", "sentence", "link")
    )
    if not content_follows or ahead[0].has_day or right.tokens.has("light_verb", "due"):
        return True
    if right.joint in ("sentence", "link"):
        return False
    return not (right.tokens.has("time") and (left.has_day or not _is_addition(left)))


def _takes_command(left: _Part, right: _Part, ahead: list[_Part]) -> bool:
    names_its_own = bool(ahead) and ahead[0].role == "topic" and ahead[0].joint in ("space", "colon")
    if names_its_own and left.role == "request":
        return False
    if left.role in ("topic", "remark", "command"):
        return not (left.action == "undo" or (right.action == "undo" and not left.fit))
    if left.action in READS or left.action == "undo" or right.action == "undo":
        return False
    # 任务1做完了，任务2… aside, a second command is about the same task, and changes the first one's mind.
    return (
        left.action != "add" or right.tokens.has("change_to", "raise_priority", "lower_priority") or left.fit > Fit.NEAR
    )


def _takes_request(left: _Part, right: _Part, ahead: list[_Part]) -> bool:
    if right.joint in ("sentence", "link"):
        return left.action == right.action == "list" and not right.has_day and not right.tokens.has("overdue", "status")
    if left.role == "command":
        return left.action not in ("undo", "") or not left.best
    if (
        right.action == "add"
        and right.joint == "space"
        and left.action == "add"
        and not right.tokens.has("time", "repeat")
    ):
        return not (left.is_errand and right.is_errand)  # 周五 技术分享 我讲git 加一下
    if right.action == "add":
        return _is_its_subject(left, right) or (
            right.framed
            and _is_addition(left)
            and not right.has_day
            and right.joint == "comma"
            and right.tokens.has("remember")
            and (right.tokens.has("accessory_verb") or not left.is_errand)
        )
    if right.action in READS or right.action == "export":
        return left.role == "topic" or (
            left.action == right.action and not (left.has_day and right.has_day) and not (left.fit and right.fit)
        )
    if left.role == "topic" and right.tokens.has("both", "every"):
        return True
    borrows_name = (
        left.fit > Fit.NEAR and right.fit <= Fit.NEAR and not right.tokens.has("dated", "overdue", "task_word")
    )
    return (borrows_name and left.action not in READS) or (
        left.role == "topic" and ((left.fit == Fit.EXACT and left.tokens.has("number", "id")) or right.joint == "space")
    )


def _is_its_subject(left: _Part, right: _Part) -> bool:
    """高数作业，周五前交到学习通"""
    if left.has_day or not (left.role == "topic" or (left.action == "add" and left.framed) or left.tokens.has("told")):
        return False
    if right.joint in ("space", "colon") and not (left.is_errand and right.is_errand):
        return True
    return not left.is_errand and left.tokens.has("noun", "quoted") and not right.framed


def _takes_topic(left: _Part, right: _Part, ahead: list[_Part]) -> bool:
    if left.role == "command" or (left.action in ("edit", "export", "list") and right.joint in ("space", "colon")):
        return True
    if not _is_addition(left):
        names_more = (
            left.action in ("complete", "delete") and right.tokens.has("number", "id") and right.fit == Fit.EXACT
        )
        return names_more or (left.action not in (*READS, "") and left.fit <= Fit.NEAR < right.fit)
    if right.joint in ("link", "sentence"):
        return (
            right.joint == "link"
            and right.tokens.head.text == "and"
            and not any(part.has_day for part in (right, *ahead[:1]))
        )
    if left.has_day and _own_date_follows(ahead):
        return False
    goes_there = any(token.has("going_verb") for token in left.tokens)
    return (
        right.joint != "comma"
        or goes_there
        or not (left.is_errand and right.is_errand and not right.tokens.has("pronoun"))
    )


def _own_date_follows(ahead: list[_Part]) -> bool:
    """In 高数 周三 英语 周五, the last date is 英语's."""
    for index, part in enumerate(ahead):
        if part.role == "detail" and part.has_day:
            following = ahead[index + 1 :]
            return (
                not following
                or following[0].role != "topic"
                or following[0].joint != "space"
                or any(p.has_day for p in following)
            )
        if part.role != "topic" or part.joint != "space":
            return False
    return False


def _takes_remark(left: _Part, right: _Part, ahead: list[_Part]) -> bool:
    if left.role == "command":
        return right.has_content and right.fit > Fit.NEAR
    if (
        left.framed
        and right.has_content
        and right.joint in ("space", "colon")
        and not right.tokens.has("feeling", "reason")
    ):
        return True
    checks_it = (
        not right.has_content and is_question(right.tokens) and right.joint != "sentence"
    ) or right.tokens.head.text in ("对吗", "是吗", "对吧", "是吧", "真的假的")
    return checks_it or (left.role == "topic" and not right.has_content and not right.tokens.has("social"))
