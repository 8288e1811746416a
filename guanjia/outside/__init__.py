"""The user's own MCP servers, whose tools a model may call."""
