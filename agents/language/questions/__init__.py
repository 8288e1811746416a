"""Questions about money and time."""
