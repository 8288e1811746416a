"""A day's agenda as a few plain lines, for a notification or the opening of the chat."""

from guanjia.core.calendar import day_words
from guanjia.core.records import Task
from guanjia.core.words import Language, Words
from guanjia.core.workload import Agenda

_MOST_LINES = 8
_MOST_EXAMS = 3

_HEADING = Words("今天是 {day}", "Today is {day}")
_NOTHING = Words("今天没有课，也没有到期的任务。", "No classes today, and nothing is due.")
_CLASSES = Words("课程（{count}）", "Classes ({count})")
_TASKS = Words("待办（{count}）", "To do ({count})")
_OVERDUE = Words("已逾期（{count}）", "Overdue ({count})")
_BEHIND = Words("计划落后（{count}）", "Behind plan ({count})")
_MORE = Words("……另有 {count} 项", "…and {count} more")
_EXAM = Words("{name}：还有 {days} 天", "{name}: {days} d to go")
_EXAM_TODAY = Words("{name}：就在今天", "{name}: today")


def is_empty(agenda: Agenda) -> bool:
    return not (agenda.classes or agenda.task_count or agenda.overdue_count or agenda.behind_count or agenda.exams)


def agenda_text(agenda: Agenda, language: Language) -> str:
    lessons = [f"{each.start_time}–{each.end_time} {each.name} {each.location}".strip() for each in agenda.classes]
    by_time = sorted(agenda.tasks, key=lambda task: task.due_time or "24:00")
    lines = [
        *_section(_CLASSES, lessons, len(lessons), language),
        *_section(
            _TASKS, [f"{task.due_time or ''} {_name(task)}".strip() for task in by_time], agenda.task_count, language
        ),
        *_section(_OVERDUE, list(map(_name, agenda.overdue)), agenda.overdue_count, language),
        *_section(_BEHIND, list(map(_name, agenda.behind)), agenda.behind_count, language),
    ]
    exams = [
        (_EXAM if exam.days_left else _EXAM_TODAY).format(name=exam.name, days=exam.days_left)[language]
        for exam in agenda.exams[:_MOST_EXAMS]
    ]
    heading = _HEADING.format(day=day_words(agenda.day, agenda.day))[language]
    return "\n".join([heading, *(lines or [_NOTHING[language]]), *exams])


def _name(task: Task) -> str:
    return f"#{task.id} {task.title}"


def _section(heading: Words, items: list[str], count: int, language: Language) -> list[str]:
    shown = items[:_MOST_LINES]
    shown += [_MORE.format(count=count - len(shown))[language]] * (count > len(shown))
    return [heading.format(count=count)[language], *(f"- {item}" for item in shown)] if count else []
