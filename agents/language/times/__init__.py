"""Dates, clock times, durations and repeats in Chinese and English text."""
