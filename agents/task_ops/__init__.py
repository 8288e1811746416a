"""Task-ops: matches references to records and calls the tools."""
