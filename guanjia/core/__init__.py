"""Records, operations, errors and the calendar: what every other part shares."""
