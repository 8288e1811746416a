"""The user's profile, as a model is told it."""

from collections.abc import Iterable

from guanjia.core.calendar import WEEKDAY_CODES
from guanjia.core.profile import Profile


def facts_of(profile: Profile) -> list[str]:
    """One line each. Names and notes are the user's own text."""
    return [*_habits(profile), *_campus(profile), *(f"Asked to remember: {note}" for note in profile.notes)]


def _habits(profile: Profile) -> Iterable[str]:
    if profile.daily_minutes:
        yield f"Studies at most {profile.daily_minutes} minutes a day"
    for weekday, minutes in sorted(profile.weekday_minutes.items()):
        yield f"Studies at most {minutes} minutes on {WEEKDAY_CODES[weekday]}"
    if profile.workdays_only:
        yield "Studies on working days only"
    if profile.days_off:
        yield f"No study on {', '.join(WEEKDAY_CODES[weekday] for weekday in profile.days_off)}"
    for each in profile.commitments:
        yield f"Every {WEEKDAY_CODES[each.weekday]} {each.start_time}-{each.end_time}: {each.name}"
    yield from (f"Away {away.start} to {away.end} {away.reason}".strip() for away in profile.absences)
    yield from (f"{short} means {full}" for short, full in profile.aliases.items())


def _campus(profile: Profile) -> Iterable[str]:
    if profile.term:
        yield f"Week 1 of the term begins on {profile.term.monday}"
    slots = (f"{c.name} {WEEKDAY_CODES[c.weekday]} {profile.hours_of(c)[0]}" for c in profile.classes)
    if classes := "; ".join(dict.fromkeys(slots)):
        yield f"Classes (list_classes has their dates): {classes}"
    yield from (f"Exam on {exam.date}: {exam.name}" for exam in profile.exams)
