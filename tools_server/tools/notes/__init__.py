"""Notes."""

from guanjia.core.notes import Note
from guanjia.tools_server.tools.family import Family
from guanjia.tools_server.tools.notes.reads import export_notes, list_notes, search_notes
from guanjia.tools_server.tools.notes.writes import VIEW, delete_note, save_note, update_note
from guanjia.tools_server.tools.tool import ADDS, OVERWRITES, record_tool

FAMILY = Family(
    tools=(
        record_tool(save_note, Note, ADDS),
        record_tool(update_note, Note, OVERWRITES),
        record_tool(delete_note, Note, OVERWRITES),
        list_notes,
        search_notes,
        export_notes,
    ),
    writers={writer.__name__: writer for writer in (save_note, update_note, delete_note)},
    views=(VIEW,),
)
