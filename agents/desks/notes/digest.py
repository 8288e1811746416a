"""A card's facts, drawn from the stored records. Every figure is the store's."""

from dataclasses import dataclass, field
from datetime import date

from guanjia.agents.replies.tasks import joined, verbatim
from guanjia.agents.task_ops.tools import Tools
from guanjia.core.calendar import day_words
from guanjia.core.ledger import ActivityPage, TransactionPage
from guanjia.core.notes import NotePage, Source
from guanjia.core.operations import Json
from guanjia.core.records import Task
from guanjia.core.searching import coverage, snippet
from guanjia.core.summaries import MoneySummary, TimeSummary
from guanjia.core.words import Words

_LINES = 30  # of each section
_ABOUT_IT = 0.6
_DONE = Words("完成了 {count} 项任务：", "Tasks done ({count}):")
_OPEN = Words("还没完成的 {count} 项：", "Still to do ({count}):")
_TIME = Words("投入时间共 {minutes} 分钟：", "Time spent, {minutes} minutes in all:")
_MINUTES = Words("{name} {minutes} 分钟", "{name}: {minutes} minutes")
_MONEY = Words("支出 {expense} 元，收入 {income} 元：", "Spent ¥{expense}, received ¥{income}:")
_SPENT = Words("{name} {expense} 元", "{name}: ¥{expense}")
_NOTES = Words("记下的 {count} 条笔记：", "Notes taken ({count}):")
_DATED = Words("{title}（{day}）", "{title} ({day})")
_MORE = Words("……另有 {count} 项", "…and {count} more")
_UNNAMED = Words("其他", "other")


@dataclass
class Digest:
    tools: Tools
    days: tuple[date, date] | None
    names: list[str]  # of the topic, if there is one
    sections: list[Words] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)

    async def gather(self, about: str) -> None:
        if about in ("all", "study"):
            await self._tasks()
        if about in ("all", "study", "time"):
            await self._time()
        if about in ("all", "money"):
            await self._money()
        if about in ("all", "study", "notes"):
            await self._notes()

    def _within(self, first: str = "start", last: str = "end") -> Json:
        return {first: self.days[0].isoformat(), last: self.days[1].isoformat()} if self.days else {}

    @property
    def _ledger_filters(self) -> Json:
        return self._within() | {"keyword": "|".join(self.names)}

    def _section(self, heading: Words, lines: list[Words], total: int) -> None:
        shown = [*lines[:_LINES], *([_MORE.format(count=total - _LINES)] if total > _LINES else [])]
        if total:
            self.sections.append(joined([heading, *shown], "\n- "))

    async def _tasks(self) -> None:
        done = await self.tools.every_task({"status": "done"} | self._within("completed_after", "completed_before"))
        pending = await self.tools.every_task(self._within("due_after", "due_before"))
        for heading, found in ((_DONE, done), (_OPEN, pending)):
            tasks = [task for task in found if self._is_about_it(task)]
            self._section(heading.format(count=len(tasks)), [self._line(task) for task in tasks[:_LINES]], len(tasks))
            self.sources += [Source(kind="task", id=task.id, text=task.title) for task in tasks[:_LINES]]

    def _is_about_it(self, task: Task) -> bool:
        plans = [plan.title for plan in self.tools.work.recalled.plans if plan.id == task.plan_id]
        said = " ".join([task.title, task.chapter or "", *plans])
        return not self.names or any(coverage(name, said) >= _ABOUT_IT for name in self.names)

    def _line(self, task: Task) -> Words:
        day = task.completed_at.date() if task.completed_at else task.due_date
        return (
            _DATED.format(title=task.title, day=day_words(day, self.tools.work.today)) if day else verbatim(task.title)
        )

    async def _time(self) -> None:
        is_a_kind = self.names[:1] in (["运动"], ["阅读"])
        filters = self._within() | {"kind": self.names[0]} if is_a_kind else self._ledger_filters
        total = TimeSummary.model_validate(await self.tools.quietly("summarize_time", **filters, group_by="subject"))
        lines = [_MINUTES.format(name=group.key or _UNNAMED, minutes=group.minutes) for group in total.groups]
        self._section(_TIME.format(minutes=total.minutes), lines, len(lines))
        page = ActivityPage.model_validate(await self.tools.quietly("list_activities", **filters, limit=_LINES))
        self.sources += [Source(kind="activity", id=each.id, text=each.subject) for each in page.activities]

    async def _money(self) -> None:
        filters = self._ledger_filters
        total = MoneySummary.model_validate(await self.tools.quietly("summarize_money", **filters, group_by="category"))
        lines = [_SPENT.format(name=group.key, expense=group.expense) for group in total.groups if group.expense_count]
        self._section(
            _MONEY.format(expense=total.expense, income=total.income), lines, len(lines) or min(total.count, 1)
        )
        page = TransactionPage.model_validate(await self.tools.quietly("list_transactions", **filters, limit=_LINES))
        self.sources += [Source(kind="transaction", id=each.id, text=each.note) for each in page.transactions]

    async def _notes(self) -> None:
        """Earlier cards are left out, or each would quote the last."""
        searches = [("search_notes", {"query": name}) for name in self.names] or [("list_notes", {})]
        pages = [await self.tools.quietly(tool, **args, **self._within(), limit=200) for tool, args in searches]
        found = {note.id: note for page in pages for note in NotePage.model_validate(page).notes}
        notes = [note for note in found.values() if all(source.kind == "message" for source in note.sources)]
        lines = []
        for note in notes[:_LINES]:
            excerpt = snippet(note.body, " ".join(self.names))[0]
            lines.append(
                verbatim(excerpt if excerpt.startswith(note.title.rstrip("…")) else f"{note.title}: {excerpt}")
            )
            self.sources.append(Source(kind="note", id=note.id, text=note.title))
        self._section(_NOTES.format(count=len(notes)), lines, len(notes))
