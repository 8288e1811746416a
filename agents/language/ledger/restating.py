"""A new figure for the record just made, after a reason in any words: 用了券，实际14; 没跑那么久，20分钟."""

from guanjia.agents.language.ledger.cues import blanked, cue
from guanjia.agents.language.ledger.marking import Stretch
from guanjia.agents.language.ledger.pursuits import pursuit_in
from guanjia.agents.language.ledger.referring import naming_words
from guanjia.agents.language.ledger.requests import AddActivity, AddTransaction, EditRecord
from guanjia.agents.language.numerals import NUMBER, read_number
from guanjia.core.categories import known_word
from guanjia.core.text import fold

_LONGEST = 40
_VALUE = rf"(?P<value>[¤§]+|[\d.]+|{NUMBER})[吧啊哈呢啦哦了。! ]*$"


def restated_in(said: Stretch) -> EditRecord | None:
    last = said.scene.last_request
    if not isinstance(last, AddTransaction | AddActivity) or len(said.scene.records) != 1 or len(said.shown) > _LONGEST:
        return None
    found = cue("restates", before="(?P<lead>", after=f"*) ?{_VALUE}").search(said.shown)
    if not found or said.days or is_of_another_kind(said):
        return None
    why, lead = said.part(0, found.start()), said.part(*found.span("lead"))
    if not _sets_it_right(why, lead) or _is_of_something_else(why, last):
        return None
    return _new_figure(said.part(*found.span("value")), last)


def is_of_another_kind(said: Stretch) -> bool:
    """其实跑了20 corrects no lunch, and 其实学了40分钟 no run."""
    last = said.scene.last_request
    if len(said.scene.records) != 1 or not isinstance(last, AddTransaction | AddActivity):
        return False
    if isinstance(last, AddTransaction):
        return said.has("spent_time")
    is_another_pursuit = said.has("spent_time") and {pursuit_in(said), last.pursuit} == {"学习", "运动"}
    return is_another_pursuit or ("付" in said.shown and not said.lengths)


def _sets_it_right(why: Stretch, lead: Stretch) -> bool:
    is_a_clause = not why.shown or why.shown[-1] in ", 。;:"
    if why.has("extras"):
        return lead.has("total", "in_truth")
    if is_a_clause and why.has("not_that_much"):
        return True
    if lead.has("total", "owning"):
        return False
    if why.has("looked_it_up"):
        return bool(lead.shown)
    return is_a_clause and (lead.has("in_truth") or (why.has("mistake") and bool(lead.shown)))


def _is_of_something_else(why: Stretch, last: AddTransaction | AddActivity) -> bool:
    rest = blanked(why.shown, "looked_it_up", "not_that_much", "extras")
    if any(
        cue(name).search(rest) for name in ("question", "daydream", "addition", "not_the_ledger", "shops", "a_figure")
    ):
        return True
    name = fold(last.note if isinstance(last, AddTransaction) else last.subject)
    slip = cue("mistake").search(rest)
    words = naming_words(why.part(0, slip.start() if slip else 0))  # 猫粮记错了
    if len(words) > 1 and words not in name:
        return True
    if isinstance(last, AddActivity):
        subject = cue("schoolwork").search(rest)
        is_another = pursuit_in(why) not in (None, last.pursuit) or cue("pastime").search(rest)
        return bool(is_another or (subject and subject[0] not in name))
    return (known_word(rest) or "") not in name or bool(cue("person").match(rest))


def _new_figure(value: Stretch, last: AddTransaction | AddActivity) -> EditRecord | None:
    is_time = isinstance(last, AddActivity)
    if value.lengths:
        return EditRecord(minutes=value.lengths[0].minutes) if is_time else None
    if not value.sums:
        number = value.shown if value.shown.isdecimal() else read_number(value.shown)
        return EditRecord(number=str(number)) if number else None
    amount = value.sums[0]
    if amount.rough or amount.foreign or (amount.marked and is_time):
        return None
    return EditRecord(amount=str(amount.yuan)) if amount.marked else EditRecord(number=str(amount.yuan))
