"""Measurements of speed and memory. `python -m guanjia.evals.benchmarks` runs them."""
