"""What is added to a record once it has been told: why it was done (明天上课用), or when (昨天交的)."""

from collections.abc import Sequence

from guanjia.agents.language.ledger.cues import cue
from guanjia.agents.language.ledger.marking import Stretch


def is_a_reason(piece: Stretch) -> bool:
    """Straight after a record, such a clause is no task, though it has a day and a verb."""
    return piece.has("reason") and not piece.figures and not piece.has("no_reason", "question")


def dates_the_deed(piece: Stretch, said: Sequence[Stretch]) -> bool:
    """The verb must be the record's own: 上周买的 dates a purchase, but not its refund or the time spent reading it."""
    deed = cue("done_then").fullmatch(piece.shown)
    if not deed or any(day.start > piece.scene.today for day in piece.days):
        return False
    verb = deed["verb"]
    if any(each.lengths for each in said):
        return bool(cue("doing").fullmatch(verb[0]))
    if any(each.has("refunds", "earns") and not each.has("spends") for each in said):
        return bool(cue("coming_in").fullmatch(verb))
    return bool(cue("going_out").fullmatch(verb)) or any(verb in each.shown for each in said)


def dates_only_the_purchase(piece: Stretch, figure: Stretch) -> bool:
    """耳机退了199，上周买的 was refunded today."""
    deed = cue("done_then").fullmatch(piece.shown)
    return deed is not None and deed["verb"] in ("买", "订", "下单") and not dates_the_deed(piece, [figure])


def is_a_bill_to_pay(piece: Stretch, before: Stretch) -> bool:
    """In 班费100，明天要交的 the money is to be handed in, but in 打印5块，明天要交的 the pages are."""
    return is_a_reason(piece) and piece.has("paying_errand") and before.has("a_bill")
