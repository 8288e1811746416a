"""The scheduler: resolves dates and lays plans on the calendar."""
