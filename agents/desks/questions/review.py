"""How a period went: tasks, time, money and notes."""

from collections.abc import Sequence
from datetime import date

from guanjia.agents.desks.questions.budgets import spending_bars
from guanjia.agents.desks.questions.slices import period_said
from guanjia.agents.desks.questions.sums import both_sides
from guanjia.agents.desks.questions.wording import bars, duration, many, minutes, period_words
from guanjia.agents.language.questions import requests
from guanjia.agents.language.times.periods import period_of
from guanjia.agents.replies.tasks import joined, line_of, name_of, verbatim
from guanjia.agents.task_ops.tools import Tools
from guanjia.core.categories import category_words
from guanjia.core.summaries import Review
from guanjia.core.words import Words

_NAMED = 5
_TITLE = Words("{when} 回顾", "Review: {when}")
_EMPTY = Words("{when}：没有任务、时间、账目或笔记的记录。", "{when}: no tasks, time, money or notes are recorded.")
_TASKS = Words(
    "任务：完成 {done} 项，逾期未完成 {slipped} 项，还有 {upcoming} 项待办。",
    "Tasks: {done} done, {slipped} slipped, {upcoming} still to come.",
)
_TIME = Words("时间：共 {total}，{days}有记录。", "Time: {total}, on {days}.")
_SUBJECTS = Words("主要是：{parts}。", "Mostly: {parts}.")
_NOTES = Words("笔记：{count} 篇，{titles}。", "Notes: {count}, {titles}.")
_AND_MORE = Words("另有 {count} 项", "{count} more")


async def tell_review(tools: Tools, request: requests.Review) -> None:
    work, today = tools.work, tools.work.today
    period = period_said(work, request.period) if request.period else period_of("week", today)
    review = Review.model_validate(await tools.call("review_period", start=str(period.start), end=str(period.end)))
    when = period_words(period, today)
    sections = [lines for lines in (_tasks(review, today), _time(review), _money(review), _notes(review)) if lines]
    work.tell((_TITLE if sections else _EMPTY).format(when=when))
    for lines in sections:
        work.tell(joined(lines, "\n"))
    work.speak_of([])
    work.memory.focus = work.memory.listed = [task.id for task in review.slipped[:_NAMED]]


def _few(names: Sequence[Words], total: int) -> Words:
    more = [_AND_MORE.format(count=total - _NAMED)] if total > _NAMED else []
    return joined([*names[:_NAMED], *more], "；", "; ")


def _tasks(review: Review, today: date) -> list[Words]:
    if not (review.done or review.slipped or review.upcoming):
        return []
    groups = (
        (Words("- 已完成：", "- Done: "), [name_of(task) for task in review.done], review.done_count),
        (
            Words("- 逾期：", "- Slipped: "),
            [line_of(t, today, with_status=False) for t in review.slipped],
            review.slipped_count,
        ),
        (Words("- 待办：", "- To come: "), [line_of(task, today) for task in review.upcoming], review.upcoming_count),
    )
    counts = _TASKS.format(done=review.done_count, slipped=review.slipped_count, upcoming=review.upcoming_count)
    return [counts, *(joined([label, _few(names, total)], "") for label, names, total in groups if names)]


def _time(review: Review) -> list[Words]:
    time = review.time
    if not time.count:
        return []
    kinds = bars([(category_words(group.key), group.minutes) for group in time.groups], minutes)
    subjects = [joined([verbatim(group.key), minutes(group.minutes)], " ") for group in review.subjects if group.key]
    mostly = [_SUBJECTS.format(parts=joined(subjects[:_NAMED], "、", ", "))] if subjects else []
    return [_TIME.format(total=duration(time.minutes), days=many(time.days, "天", "day")), kinds, *mostly]


def _money(review: Review) -> list[Words]:
    return (
        [both_sides(Words("收支", "Money"), review.money), *spending_bars(review.money)] if review.money.count else []
    )


def _notes(review: Review) -> list[Words]:
    titles = [Words(f"《{note.title}》", f"“{note.title}”") for note in review.notes]
    return [_NOTES.format(count=review.note_count, titles=_few(titles, review.note_count))] if titles else []
