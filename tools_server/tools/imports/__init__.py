"""Importing files. The steward reads them on the user's side, and sends only their rows here."""

from guanjia.tools_server.tools.family import Family
from guanjia.tools_server.tools.imports.importing import import_rows, preview_import, stage_import

FAMILY = Family(tools=(stage_import, preview_import), writers={"import_rows": import_rows})
