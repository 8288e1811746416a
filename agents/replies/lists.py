"""Lists of tasks."""

from datetime import date

from guanjia.agents.replies.paging import Page
from guanjia.agents.replies.tasks import PRIORITIES, bulleted, joined, line_of
from guanjia.core.calendar import day_words
from guanjia.core.operations import Json
from guanjia.core.records import TaskPage
from guanjia.core.words import Words

_KINDS = {
    "pending": Words("待办", "open tasks"),
    "done": Words("已完成的任务", "completed tasks"),
    "all": Words("任务", "tasks"),
}
_ON = Words("{last} {verb}", "{verb} on {last}")
_BETWEEN = Words("{first} 到 {last} {verb}", "{verb} from {first} to {last}")
_FROM = Words("{first} 及之后{verb}", "{verb} on or after {first}")
_BY = Words("{last} 及之前{verb}", "{verb} by {last}")
_HEADING = Words("{what}，共 {total} 项：", "{what}: {total}")
_EMPTY = Words("没有{what}。", "No {what}.")
ALSO_OVERDUE = Words(
    "另有 {count} 项已逾期，说「逾期的任务」查看。", "Also overdue: {count}. Say “overdue tasks” to see them."
)
ALSO_BEHIND = Words(
    "学习计划落后 {count} 项，说「重新排一下」把它们排回去。",
    "Behind in your plans: {count}. Say “replan” to catch up.",
)


def describe(filters: Json, today: date) -> Words:
    """What a filter admits: 10月26日 周一截止的待办."""
    conditions = [
        *_window(filters, "due", Words("截止", "due"), today),
        *_window(filters, "completed", Words("完成", "finished"), today),
    ]
    if filters.get("overdue"):
        conditions.append(Words("已逾期", "overdue"))
    if filters.get("undated"):
        conditions.append(Words("无日期", "with no date"))
    if priority := filters.get("priority"):
        conditions.append(Words("{level}优先级", "of {level} priority").format(level=PRIORITIES[priority]))
    if keyword := filters.get("keyword"):
        conditions.append(Words("含「{keyword}」", "matching “{keyword}”").format(keyword=keyword))
    if filters.get("in_plan"):
        conditions.append(Words("属于学习计划", "in a study plan"))
    kind = _KINDS["all" if "completed_before" in filters else filters.get("status", "pending")]
    if not conditions:
        return kind
    return Words("{conditions}的{kind}", "{kind} {conditions}").format(
        conditions=joined(conditions, "、", ", "), kind=kind
    )


def _window(filters: Json, field: str, verb: Words, today: date) -> list[Words]:
    first, last = (filters.get(f"{field}_{edge}") for edge in ("after", "before"))
    if not (first or last):
        return []
    template = _ON if first == last else _BETWEEN if first and last else _FROM if first else _BY
    days = {edge: day_words(date.fromisoformat(day), today) for edge, day in (("first", first), ("last", last)) if day}
    return [template.format(verb=verb, **days)]


def tell_page(page: TaskPage, filters: Json, offset: int, today: date) -> Words:
    what = describe(filters, today)
    if not page.tasks:
        return _EMPTY.format(what=what)
    heading = _HEADING.format(what=Words(what.zh, what.en[0].upper() + what.en[1:]), total=page.total)
    listing = bulleted(heading, (line_of(task, today) for task in page.tasks))
    return joined([listing, *Page(offset, len(page.tasks), page.total).footer], "\n\n")
