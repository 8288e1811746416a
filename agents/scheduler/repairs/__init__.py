"""Repairing stored plans, and laying out reviews. All of it is pure: the desk reads and writes."""
