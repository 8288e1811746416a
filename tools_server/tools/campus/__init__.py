"""Preferences, classes and exams."""

from guanjia.core.preferences import Preference
from guanjia.core.profile import Course, Exam
from guanjia.tools_server.tools.campus import classes, exams, preferences, reading, rows
from guanjia.tools_server.tools.family import Family
from guanjia.tools_server.tools.tool import OVERWRITES, Writer, record_tool

_PUBLIC: dict[Writer, type[Preference | Course | Exam]] = {
    preferences.set_preference: Preference,
    preferences.delete_preference: Preference,
    classes.add_class: Course,
    classes.update_class: Course,
    classes.delete_class: Course,
    exams.add_exam: Exam,
    exams.update_exam: Exam,
    exams.delete_exam: Exam,
}
_WRITERS: list[Writer] = [*_PUBLIC, classes.add_timetable, preferences.add_absence]

FAMILY = Family(
    tools=[
        reading.get_profile,
        reading.list_classes,
        *(record_tool(writer, result, OVERWRITES) for writer, result in _PUBLIC.items()),
    ],
    writers={writer.__name__: writer for writer in _WRITERS},
    views=[rows.PREFERENCES, rows.CLASSES, rows.EXAMS],
    recall=reading.recall,
)
