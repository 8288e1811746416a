"""Preferences, classes and exams."""
