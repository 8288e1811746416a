"""The last check before a record is written at once: words that the rules can't explain make it an offer instead.

A record is either told (午饭花了20) or bare (午饭20). A told one must have the user as its doer. A bare one must be no
more than a name and a figure. Neither may stand beside a clause that takes it back.
"""

import re
from collections.abc import Sequence
from typing import Literal

from guanjia.agents.language.ledger.context import EVERYDAY, is_another_meal, is_shared_out
from guanjia.agents.language.ledger.cues import SUM, blanked, cue
from guanjia.agents.language.ledger.doers import FIGURE, has_another_doer, unknown_words
from guanjia.agents.language.ledger.marking import Stretch
from guanjia.agents.language.ledger.pursuits import as_before, pursuit_in
from guanjia.agents.language.ledger.requests import AddActivity, AddTransaction
from guanjia.agents.language.ledger.standing import day_of
from guanjia.core.categories import category_named, category_of, known_word
from guanjia.core.patterns import regex

Record = AddTransaction | AddActivity
# "unlikely" is offered if it is all that the message says. A "favour" asks the product itself to pay or to look.
Trust = Literal["sure", "unsure", "unlikely", "favour", "waived"]

_A_SESSION = regex("[一两]?[节场次堂套]$")
_HEADING = regex("(收入|退款|支出|消费|开销)(?:记录)? *:")
_HAN = regex(r"[\u3400-\u9fff]")
_RUNS_ON = regex(r"(?![和跟加又还再然另])[\u3400-\u9fff]{1,12}¤")


def trust_in(record: Record, said: Sequence[Stretch], before: Sequence[Stretch], after: Sequence[Stretch]) -> Trust:
    """`before` and `after` are the clauses around it that belong to no record, nearest first."""
    if any(_is_a_favour(piece) for piece in said):
        return "favour"
    if any(piece.has("not_for_the_books") for piece in (*before, *after)):
        return "waived"
    if is_shared_out(said):
        said, before = [said[-1]], []
    if any(_is_only_words(piece) for piece in said) or has_another_doer(record, said, before):
        return "unlikely"
    if isinstance(record, AddActivity) and not any(pursuit_in(each) or each.has("another_time") for each in said):
        return "unlikely"
    before, after = before[:1], [piece for piece in after if not is_another_meal(piece, said)]
    if cue("tangled").search(said[0].masked):
        return "unlikely"
    if _is_a_running_total(record, said) or (isinstance(record, AddActivity) and _is_spent_otherwise(said)):
        return "unlikely"
    if any(_stands_for_several(piece) or _may_be_part_of_a_name(piece, record) for piece in said):
        return "unsure"
    if any(_undoes(piece, record) for piece in after) or _goes_either_way(record, said):
        return "unsure"
    return "sure" if any(piece.has("deed") for piece in said) else _trust_in_a_bare(record, said, before, after)


def _trust_in_a_bare(
    record: Record, said: Sequence[Stretch], before: Sequence[Stretch], after: Sequence[Stretch]
) -> Trust:
    if cue("command").search(said[0].masked):
        return "unsure" if _may_be_any_number(record, said) else "sure"
    if cue("choosing").search(said[0].masked):
        return "unlikely"
    says_more = any(_says_more_than_a_name(piece) for piece in said) or any(_is_only_words(piece) for piece in before)
    return "unsure" if says_more or any(_weighs(piece, record) for piece in after) else "sure"


def _may_be_any_number(record: Record, said: Sequence[Stretch]) -> bool:
    """记一下 猫砂45 is a price, and 记一下 柜子45 may not be."""
    if not isinstance(record, AddTransaction) or record.category or category_of(record.note, record.flow):
        return False
    is_marked = any(each.marked for piece in said for each in piece.sums)
    return not (is_marked or any(piece.has("bookkeeping", "pays", "earns", "refunds") for piece in said))


def _is_only_words(piece: Stretch) -> bool:
    words = unknown_words(piece)
    return bool(cue("only_words").search(words) or _is_a_favour(piece))


def _is_a_favour(piece: Stretch) -> bool:
    return piece.has("favour") and not piece.has("command")


def _says_more_than_a_name(piece: Stretch) -> bool:
    words = unknown_words(piece)
    head, *rest = FIGURE.split(words)
    tail = blanked(rest[-1], "sigh", "pays", "earns") if rest else ""
    if cue("sentence_words").search(words[: len(words) - len(tail)] + tail):
        return True
    return "·" in head and "·" not in tail and len(_HAN.findall(tail)) > 1  # 跑步半小时消耗很大


def _is_a_running_total(record: Record, said: Sequence[Stretch]) -> bool:
    """这个月吃饭都花了900了, unlike 这个月房租1200."""
    is_long = any((day := day_of(piece)) and (day.end - day.start).days > 1 for piece in said)
    is_a_heading = isinstance(record, AddTransaction) and record.flow == "expense" and category_named(record.note)
    is_a_bill = any(piece.has("periodic") for piece in said)
    is_a_sum = is_a_heading or any(piece.has("running_total") for piece in said)
    return bool((is_long or any(piece.has("long_ago") for piece in said)) and is_a_sum and not is_a_bill)


def _stands_for_several(piece: Stretch) -> bool:
    """午饭晚饭各花了15 is more than one record."""
    days = {day.start for day in piece.days if not piece.is_an_attribute(day)}
    return bool(piece.figures) and piece.has("each_day") and (len(days) > 1 or not piece.has("unit_price"))


def _may_be_part_of_a_name(piece: Stretch, record: Record) -> bool:
    """The 12 of 买了12孔陶笛80 prices nothing known, and runs straight on into more words."""
    if not (isinstance(record, AddTransaction) and piece.sums) or piece.sums[-1].marked or known_word(record.note):
        return False
    runs_on = piece.shown.endswith(SUM) and _RUNS_ON.match(piece.masked, piece.end)
    return bool(runs_on) and not re.search("[花付]了?¤+$", piece.shown)


def _is_spent_otherwise(said: Sequence[Stretch]) -> bool:
    """In 高数课拖堂15分钟 and 找教材找了半小时, the length hangs on a verb that is no pursuit."""
    timed = next(piece for piece in said if piece.lengths or piece is said[-1])
    if as_before(timed) and "了" not in timed.shown:
        return False
    lead = FIGURE.split(timed.shown)[0]
    words = blanked(unknown_words(timed)[: len(lead)], "filler", "roughly").rstrip(" @:")
    words = _A_SESSION.sub("", words)
    if (
        timed.has("no_pursuit")
        or words in ("", "和", "加", "跟")
        or lead.endswith(" ")
        or not _HAN.match(words.rstrip("了过个有")[-1:])
    ):
        return timed.has("no_pursuit")
    is_a_verb = words.endswith(("了", "过"))
    if cue("doing").fullmatch(words.rstrip("了过个有完")[-1:]):
        return False
    if words.startswith("·", lead.find(words.rstrip("了过个有完")[-1:])):  # the verb of its own name: 冲浪冲了
        return False
    is_part_of_its_name = words[-2:-1] == "·" and words[-1] not in "占要需是到"  # 概率论
    return is_a_verb or not (is_part_of_its_name or cue("governs").search(lead))


def _goes_either_way(record: Record, said: Sequence[Stretch]) -> bool:
    """An expense is only the default, and 拿了40块 may as well be income."""
    if isinstance(record, AddTransaction) and record.flow == "expense" and said[-1].has("sold_or_paid"):
        return category_of(record.note) in ("购物", "学习")
    is_by_default = isinstance(record, AddTransaction) and record.flow == "expense"
    if is_by_default and _is_under_income(record, said):
        return True
    is_spent = any(piece.has("charges", "shops", "names_a_use", "list_price") for piece in said) or (
        len(said) == 1 and bool(known_word(said[0].typed)) and not said[0].has("errand_run")
    )
    return is_by_default and not is_spent and any(piece.has("either_way") for piece in said)


def _is_under_income(record: Record, said: Sequence[Stretch]) -> bool:
    """The heading of 收入：旧书30，旧台灯20 may hold for both."""
    headings = _HEADING.findall(said[0].masked, 0, said[-1].end)
    is_everyday = isinstance(record, AddTransaction) and category_of(record.note) in EVERYDAY
    return headings[-1:] in (["收入"], ["退款"]) and not (is_everyday or any(piece.has("pays") for piece in said))


def _undoes(piece: Stretch, record: Record) -> bool:
    found = cue("undoes").search(piece.shown)
    is_my_treat = (
        found and re.search("[请单付出掏]", found[0]) and re.search("我自?己?来?$", piece.shown[: found.start()])
    )
    is_no_spending = isinstance(record, AddTransaction) and record.flow != "expense"
    return bool(found) and not is_my_treat and not (is_no_spending and piece.has("cancels", "earns"))


def _weighs(piece: Stretch, record: Record) -> bool:
    if isinstance(record, AddTransaction) and (other := known_word(piece.typed)) and other not in record.note:
        return False  # 午饭20，晚饭还没吃
    is_everyday = (
        isinstance(record, AddTransaction) and category_of(record.note) in EVERYDAY and "票" not in record.note
    )
    is_denied = isinstance(record, AddActivity) and piece.has("not_done")
    is_a_large_buy = isinstance(record, AddTransaction) and record.flow == "expense" and not is_everyday
    deliberates = is_a_large_buy and not piece.has("past", "resolution") and piece.has("deliberates")
    return bool(is_denied or deliberates) or piece.has("weighs") or (piece.has("dear") and not is_everyday)
