"""Stage 6a: one reader for each action. A reader fills the action's slots from a clause and names its cues."""

from guanjia.agents.language.clause import Clause, Reading
from guanjia.agents.language.readers.adding import read_add
from guanjia.agents.language.readers.asking import read_list, read_show
from guanjia.agents.language.readers.commands import read_export, read_history, read_next_page, read_undo
from guanjia.agents.language.readers.editing import read_edit, read_restatement
from guanjia.agents.language.readers.marking import read_complete, read_delete, read_likewise, read_reopen

_READERS = (
    read_undo,
    read_export,
    read_history,
    read_next_page,
    read_delete,
    read_reopen,
    read_edit,
    read_complete,
    read_restatement,
    read_likewise,
    read_show,
    read_list,
    read_add,
)


def readings_of(clause: Clause) -> list[Reading]:
    return [reading for read in _READERS if (reading := read(clause))]
