"""Reminders and series."""

from guanjia.tools_server.tools.family import Family
from guanjia.tools_server.tools.reminders.listing import BRIEF, list_reminders, set_brief
from guanjia.tools_server.tools.reminders.series import list_occurrences, move_occurrence, skip_occurrence
from guanjia.tools_server.tools.tool import REWRITES, task_tool

FAMILY = Family(
    tools=(list_reminders, list_occurrences, task_tool(skip_occurrence, REWRITES)),
    writers={"skip_occurrence": skip_occurrence, "move_occurrence": move_occurrence, "set_brief": set_brief},
    views=(BRIEF,),
)
