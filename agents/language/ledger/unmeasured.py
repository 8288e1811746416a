"""A record told with no figure, which is then asked for: 买了杯奶茶; 今天跑步了; 刚背了单词，记一下."""

from collections.abc import Sequence

from guanjia.agents.language.ledger.doubting import Record
from guanjia.agents.language.ledger.marking import Stretch
from guanjia.agents.language.ledger.naming import item_in, subject_in
from guanjia.agents.language.ledger.pursuits import activity_in, pursuit_in
from guanjia.agents.language.ledger.spending import transaction_in
from guanjia.agents.language.matching import Fit
from guanjia.core.categories import known_word


def unmeasured_in(pieces: Sequence[Stretch]) -> Record | None:
    """News of a task is left to the tasks."""
    if not 0 < len(pieces) <= 2:
        return None
    if any(piece.has("command") and piece.has("bookkeeping") for piece in pieces):
        return transaction_in(pieces)
    if any(piece.has("intent") or names_a_task(piece) for piece in pieces):
        return None
    if any(piece.has("command") for piece in pieces) and (record := _handed_over(pieces)):
        return record
    return None if any(piece.has("finished") for piece in pieces) else _news(pieces)


def _handed_over(pieces: Sequence[Stretch]) -> Record | None:
    """What is over can be no task, so 记一下 asks for a record of it."""
    told = [piece for piece in pieces if piece.has("over") and not piece.has("only_words")]
    if not told:
        return None
    record = transaction_in(told)
    is_money = told[0].has("pays", "earns", "refunds", "names_a_use") or known_word(record.note)
    return record if is_money else activity_in(told)


def _news(pieces: Sequence[Stretch]) -> Record | None:
    exercised = pursuit_in(pieces[0]) == "运动" and pieces[0].has("exercised")
    if len(pieces) == 1 and (exercised or pieces[0].has("a_while")):
        return activity_in(pieces)
    record = transaction_in(pieces)
    is_known = known_word(record.note, record.flow)
    if record.flow == "refund" and is_known:  # 鞋退了
        return None if any(piece.has("turned_down") for piece in pieces) else record
    return record if (is_known or record.flow == "refund") and any(piece.has("paid") for piece in pieces) else None


def names_a_task(piece: Stretch, at_least: Fit = Fit.NEAR) -> bool:
    return any(piece.scene.fit(words) >= at_least for words in {item_in(piece), subject_in(piece)} if words)
