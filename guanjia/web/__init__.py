"""The web app and the HTTP API: FastAPI over the same `Steward`, with no rules of its own."""
