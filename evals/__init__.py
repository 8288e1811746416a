"""Scores the product on data sets by what it stored."""
