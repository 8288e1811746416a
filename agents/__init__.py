"""The planner, the scheduler and task-ops, and the language stages under them."""
