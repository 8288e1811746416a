"""The questions that this desk asks."""

AMOUNT = "ledger_amount"
MINUTES = "ledger_minutes"
DAY = "ledger_day"
COUNTS = "ledger_counts"  # whether a loan or a transfer is to be recorded all the same
CHANGE = "ledger_change"
RECORD = "ledger_record"

ALL = (AMOUNT, MINUTES, DAY, COUNTS, CHANGE, RECORD)
