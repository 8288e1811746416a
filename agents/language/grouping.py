"""Stage 4b: join segments into clauses. Two stay apart only where each is a request, or a remark, of its own."""

from collections.abc import Callable
from dataclasses import dataclass

from guanjia.agents.language.clause import Clause
from guanjia.agents.language.mood import is_question
from guanjia.agents.language.roles import Part, Role
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.tokens import Segment
from guanjia.core.patterns import regex

_MOST_SEGMENTS = 14  # in one clause; it keeps the work linear
_LOOKAHEAD = 4
_CLOSE = ("space", "colon")
_FAR = ("sentence", "link", "item")
_DELIVERS = regex("(?:[交发送寄传]|提交|上传)[到给至]")


@dataclass(frozen=True)
class _Meeting:
    """The clause so far, the next segment, and the few after that."""

    left: Part
    right: Part
    ahead: list[Part]

    @property
    def joint(self) -> str:
        return self.right.joint

    @property
    def following(self) -> Part | None:
        """The segment after next, if it is in the same sentence."""
        return self.ahead[0] if self.ahead and self.ahead[0].joint not in _FAR else None


def group(message: str, segments: list[Segment], scene: Scene) -> list[Clause]:
    parts = [Part(Clause(message, scene, (segment,))) for segment in segments]
    if len(parts) > 1 and _is_a_form(parts):
        return [Clause(message, scene, tuple(segments), listed=True)]
    several = any(part.tokens.has("several") for part in parts)
    groups = parts[:1]
    for index, part in enumerate(parts[1:], 2):
        meeting = _Meeting(groups[-1], part, parts[index : index + _LOOKAHEAD])
        if len(groups[-1].clause.segments) < _MOST_SEGMENTS and _joins(meeting, several):
            groups[-1] += part
        else:
            groups.append(part)
    return [part.clause for part in groups]


def _is_a_form(parts: list[Part]) -> bool:
    """A notice in lines of 时间：…, 地点：… is one task."""
    labels = sum(part.joint == "item" and part.tokens.head.has("label") for part in parts)
    is_one_event = sum(part.has_day for part in parts) == 1 and not any(p.clause.is_bulleted for p in parts)
    return labels >= 2 and is_one_event and len(parts) <= _MOST_SEGMENTS


def _joins(meeting: _Meeting, several: bool) -> bool:
    left, right = meeting.left, meeting.right
    if meeting.joint == "item":
        return _joins_across_lines(meeting)
    if left.ends_in_colon and _heads_a_list(meeting):
        return False
    if left.role == "detail" and left.action == "restate" and right.role == "remark":
        return not (right.has_content or right.has_day)  # 这个很重要，是要算成绩的
    if left.role in ("noise", "frame", "detail"):
        return left.role != "noise" or not right.tokens.has("social")
    if several and right.role in ("topic", "request") and meeting.joint != "space":
        return False
    return _RULES[right.role](meeting)


def _heads_a_list(meeting: _Meeting) -> bool:
    """明天的日程：9点开会，… and 期中考试：高数18号，…"""
    left, right = meeting.left, meeting.right
    dated_items = sum(part.has_content and part.tokens.has("time") for part in (right, *meeting.ahead))
    if left.has_content:
        return dated_items > 1 and not left.has_day and not left.is_errand
    shares_something = left.tokens.has("time", "dated", "priority") and not left.tokens.has("id", "search", "show")
    return (
        shares_something
        and right.has_content
        and any(part.has_content for part in meeting.ahead)
        and (dated_items > 1 or left.tokens.has("several", "task_word", "loose_task_word"))
    )


def _joins_across_lines(meeting: _Meeting) -> bool:
    """A line of details belongs to the line above, and a lone line belongs to the command above it."""
    left, right = meeting.left, meeting.right
    if right.clause.is_bulleted:
        return False
    more_lines = any(part.joint == "item" and part.has_content for part in meeting.ahead)
    if left.role == "frame":
        return not more_lines and not left.tokens.has("time")
    starts_its_own_item = right.tokens.head.has("time") and meeting.following and meeting.following.has_content
    closes_the_list = left.joint == "item" and not more_lines and not left.tokens.head.has("field")
    if starts_its_own_item or (right.tokens.has("time") and (right.ends_in_colon or closes_the_list)):
        return False
    is_detail = right.role == "detail" or right.tokens.head.has("field", "due", "label")
    return is_detail and left.has_content and not (left.has_day and right.has_day)


def _takes_noise(meeting: _Meeting) -> bool:
    """A link or a 不对 leads into what follows, unless that only corrects the date."""
    if not meeting.ahead:
        return True
    if meeting.right.tokens.has("correction"):
        return meeting.ahead[0].role in ("detail", "command")
    return not meeting.right.tokens.has("link")


def _takes_frame(meeting: _Meeting) -> bool:
    left, right = meeting.left, meeting.right
    is_news_of_a_date = left.action == "edit" and not left.names_a_task  # 小测改到周四了，记上
    if left.action not in ("add", "") and not is_news_of_a_date:
        return False
    is_only_talk = left.role == "remark" and not left.has_day
    leads_on = right.ends_in_colon or meeting.joint == "link" or is_only_talk or bool(left.clause.frames)
    content_follows = bool(meeting.ahead) and meeting.ahead[0].has_content
    return not (leads_on and content_follows and meeting.ahead[0].joint not in ("sentence", "link"))


def _takes_detail(meeting: _Meeting) -> bool:
    left, right, following = meeting.left, meeting.right, meeting.following
    if right.tokens.has("both", "every", "several") and left.is_addition and left.clause.segments[0].tokens.head.start:
        return False  # 都是周五交 is about every task so far
    if left.has_day and right.has_day and _is_corrected_into_the_next(meeting):
        return False
    if not (following and following.role in ("topic", "request")) or following.has_day:
        return True
    if right.tokens.has("light_verb", "due") or not right.tokens.has("time"):
        return meeting.joint not in _FAR or right.tokens.has("light_verb", "due")
    completes_the_date = not right.has_day and meeting.joint == "space" and not following.is_errand  # 今晚开会 8点 线上
    return meeting.joint not in _FAR and left.is_addition and (not left.has_day or completes_the_date)


def _is_corrected_into_the_next(meeting: _Meeting) -> bool:
    """The 周六 of 周五还书 周六，不对，周日去排练."""
    is_corrected = bool(meeting.ahead) and meeting.ahead[0].tokens.has("correction")
    return is_corrected and any(part.has_day and part.has_content for part in meeting.ahead[:2])


def _takes_command(meeting: _Meeting) -> bool:
    left, right, following = meeting.left, meeting.right, meeting.following
    names_its_own_task = following is not None and following.role == "topic" and following.joint in _CLOSE
    if right.action == "undo" and (left.action == "undo" or left.tokens.has("redo")):
        return True  # 删错了，找回来 and 点错了，撤销 are one undo
    if left.role in ("topic", "remark", "command"):
        return left.action != "undo" and (right.action != "undo" or left.names_a_task)
    if names_its_own_task or left.reads or "undo" in (left.action, right.action):
        return False
    return left.action != "add" or right.changes or left.names_a_task


def _takes_request(meeting: _Meeting) -> bool:
    left, right = meeting.left, meeting.right
    if meeting.joint in _FAR:
        return left.action == right.action == "list" and not right.has_day and not right.tokens.has("overdue", "status")
    if left.role == "command":
        return left.action != "undo" and not (left.has_day and right.has_day)
    if right.action == "add" and _wants_a_date(left):
        return True  # 二面改期了，约的下周二
    if right.action == "add":
        return _describes_the_same_task(meeting) or _is_its_subject(meeting)
    if right.reads or right.action == "export":
        asks_again = left.action == right.action and not (left.has_day and right.has_day)
        is_what_it_asks_about = left.role == "topic" and (left.names_a_task or not left.has_content)
        return is_what_it_asks_about or (asks_again and not (left.names_a_task and right.names_a_task))
    if (left.tokens.has("sparing") and not left.best) or (left.only_names_a_list and left.tokens.has("from")):
        return True
    picks_a_set = right.tokens.has("dated", "overdue", "task_word")
    is_one_of_its_tasks = left.is_only_numbers or meeting.joint == "space" or right.tokens.has("both", "every")
    if left.role == "topic" and is_one_of_its_tasks and not (picks_a_set and left.has_content):
        return True
    picks_its_own = right.names_a_task or picks_a_set
    return left.names_a_task and not picks_its_own and not left.reads


def _wants_a_date(part: Part) -> bool:
    return (
        part.action == "edit"
        and part.names_a_task
        and part.tokens.has("le")
        and not part.tokens.has("time", "duration", "priority", "level")
    )


def _describes_the_same_task(meeting: _Meeting) -> bool:
    """周五 技术分享 我讲git 加一下; 周五考试，记得带计算器; 周日回学校，下午4点的火车."""
    left, right = meeting.left, meeting.right
    if not left.is_addition or right.has_day or right.tokens.has("time"):
        return False
    if meeting.joint == "space":
        return left.action == "add" and not (left.is_errand and right.is_errand)
    is_a_note_on_it = right.tokens.has("remember") and (right.tokens.has("accessory_verb") or not left.is_errand)
    return is_a_note_on_it or (right.tokens.head.has("dated") and not right.is_errand)


def _is_its_subject(meeting: _Meeting) -> bool:
    """高数作业，周五前交到学习通"""
    left, right = meeting.left, meeting.right
    could_be_a_subject = left.role == "topic" or bool(left.clause.frames) or left.tokens.has("told")
    if left.has_day or not could_be_a_subject:
        return False
    if meeting.joint in _CLOSE and not (left.is_errand and right.is_errand):
        return True
    return not left.is_errand and left.tokens.has("noun", "quoted") and not right.clause.frames


def _takes_topic(meeting: _Meeting) -> bool:
    left, right = meeting.left, meeting.right
    if left.action == "edit" and right.tokens.head.text == "叫":
        return True
    takes_a_keyword = left.action == "list" and left.tokens.has("search", "about")
    if left.role == "command" or ((left.action in ("edit", "export") or takes_a_keyword) and meeting.joint in _CLOSE):
        return True
    following = meeting.following
    if right.names_a_task and following and following.role == "command" and following.joint == "space" and left.best:
        return False  # it is that command's task
    if not left.is_addition:
        return _names_its_task(meeting)
    if meeting.joint in _FAR:
        return right.tokens.head.text == "and" and not any(part.has_day for part in (right, *meeting.ahead[:1]))
    if right.tokens.has("likewise") or (left.has_day and (right.has_day or _own_date_follows(meeting.ahead))):
        return False
    is_another_errand = (
        left.is_errand and right.is_errand and not (right.tokens.has("pronoun") or _says_where_to(right))
    )
    return meeting.joint not in ("comma", "run_on") or left.tokens.has("going_verb") or not is_another_errand


def _says_where_to(part: Part) -> bool:
    """交到学院办公室 has no object, so it is about the errand before it."""
    return _DELIVERS.match("".join(token.text for token in part.tokens[:2])) is not None


def _names_its_task(meeting: _Meeting) -> bool:
    """删了吧，那个报名; 删除1，3."""
    left, right = meeting.left, meeting.right
    if left.role == "remark":
        return False
    if left.action in ("complete", "delete") and right.is_only_numbers:
        return True
    return not left.reads and right.names_a_task and not left.names_a_task


def _own_date_follows(ahead: list[Part]) -> bool:
    """In 高数 周三 英语 周五, the last date is 英语's."""
    for index, part in enumerate(ahead):
        if part.role == "detail" and part.has_day:
            after = ahead[index + 1 :]
            leads_the_next = bool(after) and after[0].role == "topic" and after[0].joint == "space"
            return not leads_the_next or any(later.has_day for later in after)
        if part.role != "topic" or part.joint != "space":
            break
    return False


def _takes_remark(meeting: _Meeting) -> bool:
    left, right = meeting.left, meeting.right
    if left.role == "command":
        return right.has_content and right.names_a_task
    if left.tokens.has("is_not", "correction") and right.tokens.opening().has("copula"):
        return True
    if right.has_content:
        is_in_the_title = bool(left.clause.frames) and meeting.joint in _CLOSE
        return is_in_the_title and not right.tokens.has("feeling", "reason")
    questions_it = right.tokens.head.has("checking") or (is_question(right.tokens) and meeting.joint != "sentence")
    says_it_is_not_done = left.action in ("reopen", "complete") and right.tokens.has("status", "not_yet")
    return questions_it or says_it_is_not_done or (left.role == "topic" and not right.tokens.has("social"))


_RULES: dict[Role, Callable[[_Meeting], bool]] = {
    "noise": _takes_noise,
    "frame": _takes_frame,
    "detail": _takes_detail,
    "command": _takes_command,
    "request": _takes_request,
    "topic": _takes_topic,
    "remark": _takes_remark,
}
