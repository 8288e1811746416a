"""The MCP server and the store behind it."""
