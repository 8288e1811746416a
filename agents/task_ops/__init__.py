"""Task-ops: matches references to records, and is the only caller of the tools."""
