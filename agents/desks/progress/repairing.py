"""From a request to the proposal of a repair, or of reviews."""

from collections.abc import Sequence
from datetime import datetime

from guanjia.agents.desks.desk import Writes
from guanjia.agents.desks.progress import previews
from guanjia.agents.desks.progress.absences import absence_changes
from guanjia.agents.language.progress.requests import Change, RepairPlan
from guanjia.agents.replies.tasks import bulleted, counted, joined, verbatim
from guanjia.agents.scheduler.plans.texts import time_words
from guanjia.agents.scheduler.repairs import reviews, wishing
from guanjia.agents.scheduler.repairs.laying import lay_out
from guanjia.agents.scheduler.repairs.types import Repair
from guanjia.agents.unsettled import Unsettled
from guanjia.core.calendar import day_words
from guanjia.core.limits import TITLE_CHARACTERS
from guanjia.core.operations import Json, Operation, Seen
from guanjia.core.preferences import Preference
from guanjia.core.words import Language, Words
from guanjia.core.workload import StoredPlan, Workload

Said = list[tuple[Change, datetime]]  # the request's change and then its amendments, each with when it was said

_AS_IT_IS = Words(
    "{titles}不用调整：没有落后的任务，现在的安排也排得下。",
    "No change is needed for {titles}: nothing is behind, and it all fits.",
)
_STAYS = Words("{titles}没有可以调整的。", "There is nothing to move in {titles}.")
_IS_PAUSED = Words("{titles}已经暂停了。说「恢复计划」就接着排。", "{titles}: paused. Say “resume the plan” to go on.")
_PAST_DUE = Words(
    "「{title}」已经过了截止日期，没有动；要继续，请说「{title}计划截止改到…」。",
    "“{title}” is past its deadline and was left alone. To go on with it, give it a new deadline.",
)
_NOTHING_STUDIED = Words(
    "「{title}」里还没有标记完成的内容。学完并标记完成后，我再按间隔排复习。",
    "Nothing in “{title}” is marked done yet. Once something is, I can space out its reviews.",
)
_ALL_SCHEDULED = Words(
    "「{title}」学过的内容都已经排了复习。", "All that you studied of “{title}” already has reviews."
)
_NO_ROOM = Words(
    "考试前或每天的上限内没有空余时间，「{title}」排不下复习。",
    "There is no free time for reviews of “{title}” within the daily limit and before the exam.",
)
_REVIEWS = Words(
    "「{title}」学过的 {topics} 个部分，按学后第 1、3、7、15、30 天复习，没空的日子顺延。将添加 {tasks}：",
    "Reviews of the {topics} studied parts of “{title}” fall 1, 3, 7, 15 and 30 days after study, or on the next "
    "day with room. This would add {tasks}:",
)
_LEFT_OUT = Words(
    "另有 {count} 次复习在考试前或每天的上限内排不下，没有排。",
    "{count} more would not fit before the exam or within the daily limit, and are left out.",
)
_EXAM_TOO = Words("「{name}」也一并改到 {day}。", "“{name}” moves to {day} as well.")
_REVIEW_PLAN = Words("{title} · 复习", "{title} · review")
_REVIEW = Words("复习 {name}（第{round}轮）", "Review {name} (round {round})")


def repairs_for(request: RepairPlan, plans: list[StoredPlan], said: Said, work: Workload) -> list[Repair]:
    repairs = [wishing.begin(plan, work) for plan in plans]
    for repair in repairs:
        if request.action == "resume":
            wishing.resume(repair, work.today)
        if request.action == "drop":
            wishing.drop(repair)
        elif request.action == "pause" and len(said) == 1:
            wishing.pause(repair)
        else:
            for change, said_at in said:
                wishing.apply_change(repair, change, said_at, work)
    return repairs


def propose_repair(
    request: RepairPlan, plans: list[StoredPlan], said: Said, work: Workload, kept: Sequence[Preference] = ()
) -> Writes:
    wanted = repairs_for(request, plans, said, work)
    lapsed = [each for each in wanted if each.after.last_day and (each.after.deadline or work.today) < work.today]
    lapsed = lapsed if len(lapsed) < len(wanted) else []  # if it is the only one, laying it out asks for a deadline
    laid = lay_out([each for each in wanted if each not in lapsed], work)
    repairs = [each for each in laid if each.changes_something]
    remarks = [_PAST_DUE.format(title=each.before.title) for each in lapsed]
    if not repairs:
        notes = [note for each in laid for note in previews.notes_of(each, work)]
        return Writes([], verbatim(""), remarks=[_unchanged(laid, said), *notes, *remarks])
    exam_moves, exam_lines = _exam_moved(request, repairs[0], work)
    return Writes(
        [
            *map(previews.operation_of, repairs),
            *exam_moves,
            *absence_changes(repairs[0], kept, is_absence=request.is_absence),
        ],
        joined([*(previews.preview_of(each, work) for each in repairs), *exam_lines, *remarks], "\n\n"),
        "delete" if request.action == "drop" else "repair",
        needs_consent=True,
        card=previews.card_of(repairs, request.action),
    )


def _exam_moved(request: RepairPlan, repair: Repair, work: Workload) -> tuple[list[Operation], list[Words]]:
    """The exam on record, or the task that stands for it, moves with the plan that aims at it."""
    old, day = repair.before, repair.after.spec.exam
    if request.exam_words is None or day is None:
        return [], []
    named = work.profile.exams_named(request.exam_words or old.spec.exam_name)
    ends = old.spec.exam or old.deadline
    exam = next((e for e in named if request.exam_words or (ends and 0 <= (e.date - ends).days <= 3)), None)
    if exam is None or exam.date == day:
        return [], []
    operation = Operation(tool="update_exam", args={"exam_id": exam.id, "date": day.isoformat()})
    if exam.task_id:
        operation = Operation(tool="update_task", args={"task_id": exam.task_id, "due_date": day.isoformat()})
    return [operation], [_EXAM_TOO.format(name=exam.name, day=day_words(day, work.today))]


def _unchanged(repairs: list[Repair], said: Said) -> Words:
    titles = joined((Words("「{t}」", "“{t}”").format(t=each.before.title) for each in repairs), "", ", ")
    if all(each.before.spec.paused for each in repairs):
        return _IS_PAUSED.format(titles=titles)
    is_plain = not any(each.overfull for each in repairs) and all(change == Change() for change, _ in said)
    return (_AS_IT_IS if is_plain else _STAYS).format(titles=titles)


def propose_reviews(plans: list[StoredPlan], work: Workload, language: Language) -> Writes:
    """Reviews are a plan of their own, so that they can be repaired, paused and dropped apart from the study."""
    writes = Writes([], verbatim(""), "add", needs_consent=True, card={"type": "reviews", "tasks": []})
    shown = []
    for plan in plans:
        topics = _unreviewed(plan, work)
        laid = reviews.lay_reviews(plan, topics, work)
        if not laid:
            raise Unsettled("rejected", _NO_ROOM.format(title=plan.title))
        operation = _review_operation(plan, laid, work, language)
        writes.operations.append(operation)
        writes.card = {"type": "reviews", "tasks": [task for each in writes.operations for task in each.args["tasks"]]}
        shown += _review_preview(plan, topics, laid, work)
        work = work.model_copy(update={"plans": [*work.plans, _as_plan(operation.args)]})
    writes.preview = joined(shown, "\n\n")
    return writes


def _as_plan(args: Json) -> StoredPlan:
    leaves = [{"id": 0, "title": "", "day": t["due_date"], "minutes": t["effort_minutes"]} for t in args["tasks"]]
    return StoredPlan.model_validate({"id": 0, "title": args["title"], "leaves": leaves})


def _unreviewed(plan: StoredPlan, work: Workload) -> list[reviews.Topic]:
    if len(plan.open) == len(plan.leaves):
        raise Unsettled("rejected", _NOTHING_STUDIED.format(title=plan.title))
    covered = {leaf_id for other in work.plans if other.spec.reviews == plan.id for leaf_id in other.spec.covers}
    rest = plan.model_copy(update={"leaves": [leaf for leaf in plan.leaves if leaf.id not in covered]})
    if not (topics := reviews.studied_topics(rest, work.today)):
        raise Unsettled("rejected", _ALL_SCHEDULED.format(title=plan.title))
    return topics


def _review_title(review: reviews.Review) -> Words:
    return _REVIEW.format(name=review.topic.name[: TITLE_CHARACTERS - 20], round=review.round)


def _review_operation(plan: StoredPlan, laid: list[reviews.Review], work: Workload, language: Language) -> Operation:
    end = reviews.review_end(plan, work)
    spec = plan.spec.model_dump(mode="json", include={"away", "weekdays_off", "weekdays_on", "workdays_only", "exam"})
    covers = sorted({leaf_id for each in laid for leaf_id in each.topic.leaf_ids})
    args = {
        "title": _REVIEW_PLAN.format(title=plan.title[: TITLE_CHARACTERS - 10])[language],
        "deadline": end and end.isoformat(),
        "spec": spec | {"reviews": plan.id, "covers": covers},
        "tasks": [
            {"title": _review_title(each)[language], "due_date": str(each.day), "effort_minutes": each.topic.minutes}
            for each in laid
        ],
    }
    return Operation(tool="add_plan", args=args, seen=[Seen(kind="plan", id=plan.id, version=plan.version)])


def _review_preview(
    plan: StoredPlan, topics: list[reviews.Topic], laid: list[reviews.Review], work: Workload
) -> list[Words]:
    heading = _REVIEWS.format(title=plan.title, topics=len(topics), tasks=counted(len(laid)))
    lines = (joined([day_words(r.day, work.today), _review_title(r), time_words(r.topic.minutes)], " · ") for r in laid)
    missing = len(topics) * len(reviews.GAPS) - len(laid)
    return [bulleted(heading, lines), *[_LEFT_OUT.format(count=missing)] * bool(missing)]
