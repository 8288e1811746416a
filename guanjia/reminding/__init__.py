"""Delivering reminders and the daily brief, through Apprise and to an open chat or page."""
