"""Drafting study plans: content, constraints, and the days that they give."""
