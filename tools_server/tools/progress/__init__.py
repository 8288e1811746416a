"""Slack, repairs and reviews of stored plans."""

from guanjia.tools_server.tools.family import Family
from guanjia.tools_server.tools.progress import loads, maps, repairs

FAMILY = Family(
    tools=(loads.read_workload, loads.list_day_loads, loads.get_agenda, maps.get_plan, maps.export_plan),
    writers={"repair_plan": repairs.repair_plan},
    recall=loads.recall,
)
