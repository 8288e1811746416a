"""The planner: decides what a message asks for, and who does it."""
