"""The questions about money and time among a message's clauses."""

import re
from collections.abc import Iterator

from guanjia.agents.language.lookups.clause import clause_spans
from guanjia.agents.language.matching import Fit
from guanjia.agents.language.questions import checks, lexicon
from guanjia.agents.language.questions.gist import read_gist
from guanjia.agents.language.questions.reading import read
from guanjia.agents.language.questions.requests import AskLedger, Review
from guanjia.agents.language.questions.subjects import KINDS
from guanjia.agents.language.questions.tagging import IDLE, Tagged, tag
from guanjia.agents.language.requests import Request
from guanjia.agents.language.scene import Scene
from guanjia.core.patterns import regex
from guanjia.core.text import fold

_MOST_CLAUSES = 12  # more is a pasted text, whose questions are not put to us
_LONGEST_CLAUSE = 120
_ASKING = ("amount", "asks", "which", "how", "looks", "works_out", "export", "review")
_LOOKS_UP = regex("查询|查看|查一?下|显示")
_DICTATED = regex(
    r"^\W*(?:请|帮我)?(?:提醒我|记得|别忘了|添加任务|新建任务|加个任务|待办|remind me|todo|add a task)\W*[,:]"
)
_RAISES_A_BUDGET = regex("预算再[加减多少降提涨砍]")  # 再 starts no clause here
_TURNS_ASIDE = regex(r"\s*(?:顺便|另外|然后|对了|还有(?!多少)|再|and |also |btw)")
_SPACED = regex("(?<=[一-鿿] )(?=[一-鿿0-9])")
_ONLY_A_FIGURE = regex(
    r"\s*(?:金额|时长|用时|共计?|合计)?[是为: ]*¥?"
    r"[0-9一二两三四五六七八九十百千半][0-9.一二两三四五六七八九十百千个半]*"
    r" ?(?:块钱?|元|小时|分钟|h|min)?[0-9半]*(?:分钟?)?\W*"
)
_NUMBER = regex("[0-9]|[一二两三四五六七八九十百千][块元本个张小]")


def find(text: str, scene: Scene) -> list[Request | str] | None:
    folded = fold(text)
    has_a_cue = any(cue.search(folded) for cue in (lexicon.cue(), checks.CUE, _LOOKS_UP))
    if not (has_a_cue or isinstance(scene.last_request, AskLedger | Review)):
        return None
    clauses = [text[start:end] for start, end in clause_spans(folded)]
    if len(clauses) > _MOST_CLAUSES or _DICTATED.match(folded) or _RAISES_A_BUDGET.search(folded):
        return None
    parts = list(_parts([piece for clause in clauses for piece in _apart_from_chatter(clause, scene)], scene))
    if all(isinstance(part, str) for part in parts):
        return [gist] if (gist := read_gist(text, scene)) else None
    return _joined([part for part in parts if not (isinstance(part, str) and _is_chatter(part, scene))])


def _apart_from_chatter(clause: str, scene: Scene) -> list[str]:
    """A space often does for a comma: 月底了心里没底 这个月花了多少."""
    pieces = _SPACED.split(clause) if len(clause) <= _LONGEST_CLAUSE else [clause]
    if len(pieces) > 1 and (any(_is_chatter(piece, scene) for piece in pieces) or not _reads(clause, scene)):
        return pieces if any(_reads(piece, scene) and _stands_alone(piece, scene) for piece in pieces) else [clause]
    return [clause]


def _reads(clause: str, scene: Scene) -> bool:
    return read(tag(clause, scene), scene, scene.last_request) is not None


def _stands_alone(piece: str, scene: Scene) -> bool:
    """In 打车去机场 要花多少 the first half says what the second is about."""
    tagged = tag(piece, scene)
    is_put = tagged.has("amount", "asks", "which", "how", "looks", "export") or (
        tagged.has("review") and tagged.stretches
    )
    return bool(is_put) and (not _could_be_a_sum(tagged) or tagged.has("breakdown", "list", "trend"))


def _is_chatter(clause: str, scene: Scene) -> bool:
    if len(clause) > _LONGEST_CLAUSE or not (tagged := tag(clause, scene)).has("chatter"):
        return False
    is_ahead = any(stretch.start > scene.today or stretch.could_be_ahead for stretch in tagged.stretches)
    is_of_a_task = tagged.says("提醒", "记得", "任务", "待办", "计划", "remind") or scene.fit(clause) > Fit.NONE
    return not (is_ahead or is_of_a_task or _NUMBER.search(tagged.text) or tagged.says("小时", "分钟", "钟头"))


def _parts(clauses: list[str], scene: Scene) -> Iterator[Request | str]:
    """A clause that only leads in (这个月，…) is read with the next."""
    before: object = scene.last_request
    lead, has_numbers = "", False
    for index, clause in enumerate(clauses):
        following = clauses[index + 1] if index + 1 < len(clauses) else ""
        if _heads_a_record(clause, clauses[index + 1 : index + 4], scene):
            yield lead + clause
            lead, before = "", None
            continue
        if following and _only_leads_in(clause, scene):
            lead += clause
            continue
        if following and _is_the_topic(lead + clause, following, scene):
            lead = _without_its_talk(lead + clause, following, scene)
            continue
        parts = _read(lead + clause, scene, before, has_numbers)
        if isinstance(parts[-1], str) and index and before and _is_idle(lead + clause, scene):
            continue
        yield from parts
        lead, before = "", None if isinstance(parts[-1], str) else parts[-1]
        has_numbers |= before is None and _NUMBER.search(fold(clause)) is not None


def _heads_a_record(clause: str, later: list[str], scene: Scene) -> bool:
    """运动记录：跳绳，20分钟 asks nothing, and the figure has nothing else to belong to."""
    for place, each in enumerate(later):
        if _ONLY_A_FIGURE.fullmatch(fold(each)):
            said = "".join((clause, *later[:place]))
            return len(said) <= _LONGEST_CLAUSE and not tag(said, scene).has(*_ASKING)
    return False


def _read(clause: str, scene: Scene, before: object, after_numbers: bool) -> list[Request | str]:
    if len(clause) > _LONGEST_CLAUSE:
        return [clause]
    if check := checks.read_check(clause, scene):
        return [check]
    tagged = tag(clause, scene)
    if request := read(tagged, scene, before):
        return [clause] if after_numbers and _could_be_a_sum(tagged) else [request]
    for start in _unmarked_breaks(tagged):
        rest = tag(clause[start:], scene)
        if rest.has("amount") and not _could_be_a_sum(rest) and (request := read(rest, scene, None)):
            return [clause[:start], request]
    return [clause]


def _could_be_a_sum(clause: Tagged) -> bool:
    """3本书每本25，一共花了多少 is for the calculator."""
    return not (clause.stretches or clause.has("budget", "streak", "accounts", "export", "review"))


def _unmarked_breaks(clause: Tagged) -> list[int]:
    """Where a question may begin straight after a record: 午饭15今天花了多少."""
    starts = {stretch.span[0] for stretch in clause.stretches} | {gap.end() for gap in re.finditer(" ", clause.text)}
    ends_a_record = re.compile("(?:[0-9]|块钱?|元|分钟|小时) ?$")
    return [
        start for start in sorted(starts) if ends_a_record.search(clause.text, 0, start) and not clause.has("foreign")
    ]


def _only_leads_in(clause: str, scene: Scene) -> bool:
    if len(clause) > _LONGEST_CLAUSE or fold(clause).rstrip().endswith(("?", "呢", "呢,")):
        return False
    tagged = tag(clause, scene)
    return tagged.only(*IDLE, "looks", "works_out", "compare") and not (
        tagged.stretches and tagged.says("了")
    )  # 月底了 only sighs


def _is_the_topic(clause: str, following: str, scene: Scene) -> bool:
    """这个月买书的钱，有多少: the next clause asks about this one, which is then no task of this month."""
    if len(clause + following) > _LONGEST_CLAUSE or _TURNS_ASIDE.match(fold(following)):
        return False
    topic, comment = tag(clause, scene), tag(following, scene)
    is_dated = any(each.start <= scene.today and not each.could_be_ahead for each in topic.stretches)
    if not (is_dated or topic.has("except")) or comment.stretches or topic.has("amount", "asks", "which", "how"):
        return False
    is_put = comment.has("amount", "which", "works_out", "asks", "breakdown", "review")
    is_own_question = _reads(clause, scene) and comment.has("subject", *KINDS)
    return is_put and not is_own_question and isinstance(read(tag(clause + following, scene), scene, None), AskLedger)


def _without_its_talk(clause: str, following: str, scene: Scene) -> str:
    """In 这周忙死，运动了多久 the question has a subject of its own, and takes only the period."""
    topic = tag(clause, scene)
    is_talk = topic.has("unknown") and not topic.has("except") and tag(following, scene).has("subject", "exercise")
    return f"{topic.quote(topic.stretches[0])}，" if is_talk else clause


def _is_idle(clause: str, scene: Scene) -> bool:
    return (
        len(clause) <= _LONGEST_CLAUSE
        and not (tagged := tag(clause, scene)).stretches
        and tagged.only(*IDLE, "looks", "works_out")
    )


def _joined(parts: list[Request | str]) -> list[Request | str]:
    joined: list[Request | str] = []
    for part in parts:
        if isinstance(part, str) and joined and isinstance(joined[-1], str):
            joined[-1] += part
        else:
            joined.append(part)
    return [part.strip(" ,，;；") if isinstance(part, str) else part for part in joined]
