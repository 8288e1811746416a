"""The LangGraph graph: state, wiring, approval and checkpoints."""
