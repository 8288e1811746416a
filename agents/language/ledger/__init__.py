"""Recording money and time."""
