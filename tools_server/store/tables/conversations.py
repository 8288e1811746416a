"""What messages leave behind: the journal, proposals and the transcript."""

from sqlalchemy import JSON, Boolean, Column, Index, Integer, Text

from guanjia.tools_server.store.tables.base import user_table

# One row for each message that wrote something. Direct calls have the empty conversation.
journal_groups = user_table(
    "journal_groups",
    Column("id", Integer, primary_key=True),
    Column("conversation", Text, nullable=False),
    Column("request_id", Text),
    Column("at", Text, nullable=False),
    Column("said", Text, nullable=False),
    Column("is_undo", Boolean, nullable=False),
    Column("undone", Boolean, nullable=False),
    Index("journal_groups_by_conversation", "user_id", "conversation", "id"),
    Index("journal_groups_by_request", "user_id", "conversation", "request_id"),
)

journal_changes = user_table(
    "journal_changes",
    Column("group_id", Integer, primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("table_name", Text, nullable=False),
    Column("record_id", Integer, nullable=False),
    Column("before", JSON(none_as_null=True)),
    Column("after", JSON(none_as_null=True)),
)

# What each step of a request returned, so that a retry gets the same and writes nothing.
results = user_table(
    "results",
    Column("conversation", Text, primary_key=True),
    Column("request_id", Text, primary_key=True),
    Column("tool", Text, primary_key=True),
    Column("step", Integer, primary_key=True),
    Column("result", JSON, nullable=False),
)

proposals = user_table(
    "proposals",
    Column("id", Text, primary_key=True),
    Column("conversation", Text, nullable=False),
    Column("position", Integer, nullable=False),  # rises each time the conversation is shown a proposal
    Column("revision", Integer, nullable=False),
    Column("status", Text, nullable=False),
    Column("shown_at", Text, nullable=False),
    Column("draft", JSON, nullable=False),
    Index("proposals_by_status", "user_id", "conversation", "status", "position"),
)

turns = user_table(
    "turns",
    Column("conversation", Text, primary_key=True),
    Column("request_id", Text, primary_key=True),
    Column("position", Integer, nullable=False),
    Column("at", Text, nullable=False),
    Column("said", JSON, nullable=False),  # JSON keeps any string, even one with a NUL
    Column("turn", JSON, nullable=False),
    Column("memory", JSON, nullable=False),
    Index("turns_in_order", "user_id", "conversation", "position"),
)
