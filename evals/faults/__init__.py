"""Kills real processes in mid-turn, retries, and checks what is stored: `python -m guanjia.evals.faults`."""
