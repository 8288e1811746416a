"""Reminders and series."""
