"""Every family of tools beside those for tasks."""

from guanjia.tools_server.tools import campus, imports, ledger, notes, progress, reminders

FAMILIES = (ledger.FAMILY, notes.FAMILY, imports.FAMILY, campus.FAMILY, progress.FAMILY, reminders.FAMILY)
VIEWS = {view.table.name: view for family in FAMILIES for view in family.views}
