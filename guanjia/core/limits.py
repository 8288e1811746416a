"""The stated limits."""

from datetime import timedelta

MESSAGE_CHARACTERS = 20_000
TITLE_CHARACTERS = 200
NAME_CHARACTERS = 200  # user names, conversation ids and request ids
REQUESTS_PER_MESSAGE = 200
PLAN_LEAVES = 5_000
PLAN_DAYS = 1_000
ROWS_PER_CALL = 200
ROWS_PER_REPLY = 20
PROPOSAL_LIFETIME = timedelta(hours=24)


def is_usable_name(name: str) -> bool:
    return bool(name.strip()) and len(name) <= NAME_CHARACTERS and name.isprintable()
