"""Stage 6a: one reader for each action. A reader fills the action's slots from a clause, and names its cues."""

from guanjia.agents.language.clause import Clause, Reading
from guanjia.agents.language.readers.adding import read_add
from guanjia.agents.language.readers.commands import read_export, read_history, read_next_page, read_undo
from guanjia.agents.language.readers.completing import read_complete
from guanjia.agents.language.readers.editing import read_edit
from guanjia.agents.language.readers.following import read_likewise, read_other_task, read_other_title
from guanjia.agents.language.readers.listing import read_list
from guanjia.agents.language.readers.removing import read_delete, read_reopen
from guanjia.agents.language.readers.restating import read_restatement
from guanjia.agents.language.readers.showing import read_show

# Of two readings with the same score, the earlier wins.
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
    read_other_task,
    read_other_title,
    read_likewise,
    read_show,
    read_list,
    read_add,
)


def readings_of(clause: Clause) -> list[Reading]:
    return [reading for read in _READERS if (reading := read(clause))]
