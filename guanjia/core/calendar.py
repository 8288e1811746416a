"""Runs of days, and days as people read them."""

from collections.abc import Iterator
from datetime import date, timedelta

from guanjia.core.words import Words

DAY = timedelta(days=1)
MINUTES_A_DAY = 24 * 60
WEEKDAY_CODES = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")  # as RFC 5545 writes them
WEEKDAYS = tuple(
    Words(f"周{zh}", en)
    for zh, en in zip("一二三四五六日", ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"), strict=True)
)
# Spelt out because strftime follows the machine's locale, not the user's language.
MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


def days_from(first: date, last: date) -> Iterator[date]:
    """Both ends included."""
    return (first + DAY * offset for offset in range((last - first).days + 1))


def day_words(day: date, today: date) -> Words:
    """6月13日 周六, or Sat 13 Jun, with the year when it is not this one."""
    weekday = WEEKDAYS[day.weekday()]
    zh, en = f"{day.month}月{day.day}日 {weekday.zh}", f"{weekday.en} {day.day} {MONTHS[day.month - 1]}"
    return Words(zh, en) if day.year == today.year else Words(f"{day.year}年{zh}", f"{en} {day.year}")
