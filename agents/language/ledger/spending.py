"""Reads one payment out of the pieces that tell of it: 买了个台灯，原价85，实付70."""

import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import Literal

from guanjia.agents.language.ledger.amounts import Amount
from guanjia.agents.language.ledger.context import is_shared_out
from guanjia.agents.language.ledger.cues import SUM, blanked, cue
from guanjia.agents.language.ledger.marking import Stretch
from guanjia.agents.language.ledger.naming import COUNTERS, item_in
from guanjia.agents.language.ledger.requests import AddTransaction, Doubt, Flow
from guanjia.agents.language.numerals import ENGLISH_NUMBER, NUMBER, read_number
from guanjia.core.categories import category_named, category_of, known_word
from guanjia.core.patterns import regex
from guanjia.core.text import fold

Role = Literal["own_share", "list_price", "discount", "unit_price", "total", "plain"]

_ROLES: tuple[Role, ...] = ("discount", "list_price", "own_share", "total", "unit_price")
_COUNT = regex(
    rf"(?<![每第¤\d])({NUMBER}) ?[{COUNTERS}](?!人)"
    rf"|\b(\d+|{ENGLISH_NUMBER}) [a-z]+s\b"
)
_ODD_WEIGHT = regex(rf"(\d+\.\d+)斤|({NUMBER})斤半|半斤")
_HEADS = regex(
    rf"({NUMBER}) ?个?人|我?们?([俩仨])|\b(\d+|{ENGLISH_NUMBER}) (?:people|ways|of us)"
    rf"|(?:between|among) (\d+|{ENGLISH_NUMBER})"
)
_FILED_UNDER = regex(r"(?:算|记在|记到|归到?|分类[为是]?|类别[为是]?|\bunder |\bcategory ):? ?(\w+?)(?:类|里|上)? *$")
_PRODUCT = regex(r"¤ ?[x×*] ?(?:(\d+)|¤)|(\d+) ?[x×*] ?¤")
_ONE_THEN_SEVERAL = regex(rf"^一([个件本张杯份瓶斤碗包盒袋双支串])\w{{1,6}}¤+,我?[买点要拿]了({NUMBER})\1$")
_OF_MONEY = ("spends", "acquired", "charges", "refunds", "split", "loan", "transfer", "transfer_verb")
_CHANGES_HANDS = ("pays", "earns", "refunds", "charges")
_LARGEST_BARE = 100_000
_CENT = Decimal("0.01")


def role_of(piece: Stretch) -> Role:
    if piece.has("fee_kept") and cue("refunded_sum").search(piece.masked):
        return "discount"
    return next((role for role in _ROLES if piece.has(role)), "plain")


def is_money(group: Sequence[Stretch], *, among_records: bool) -> bool:
    """A bare number needs a verb of money, or a thing that is known to be bought."""
    for piece in (piece for piece in group if piece.sums):
        if is_shared_out(group) and category_of(" ".join(map(_item, group))):
            return True
        if any(each.marked for each in piece.sums) or cue("pays_figure", after=" *¤").search(piece.shown):
            return _is_no_mere_count(piece, group)
        stands_apart = piece.has("stands_apart", "unit_price")
        if stands_apart and piece.sums[0].yuan < _LARGEST_BARE and _is_priced(group, among_records):
            return True
    return False


def _is_no_mere_count(piece: Stretch, group: Sequence[Stretch]) -> bool:
    return not piece.has("weak_verb") or any(each.marked for each in piece.sums) or _is_priced(group, False)


def _is_priced(group: Sequence[Stretch], among_records: bool) -> bool:
    if any(piece.has(*_OF_MONEY) or (piece.has("command") and piece.has("bookkeeping")) for piece in group):
        return True
    item = fold(" ".join(map(_item, group))).strip()
    if category_of(item, "income") or any(words in item for words in group[0].scene.ledger.learned):
        return True
    if (word := known_word(item)) and not item.endswith(("费", "票")):
        return not cue("unpriced").fullmatch(word) and not cue("graded").search(item.replace(word, ""))
    is_short = 0 < len(item) <= 6 and not any(
        piece.has("schoolwork", "studying", "exercise", "graded") for piece in group
    )
    is_served = any(piece.has("a_helping") for piece in group)
    is_food = (is_short or is_served) and category_of(item) == "餐饮"
    is_to_be_kept = among_records or any(piece.has("command") for piece in group)
    return bool(cue("everyday_item").search(item)) or is_food or (is_short and is_to_be_kept)


def is_price_talk(group: Sequence[Stretch]) -> bool:
    """这双鞋要500, 只剩50块了: a sum is named, but nobody paid it."""
    if is_shared_out(group) or any(piece.has("paid_up") for piece in group):
        return False
    paid = any(piece.has("past", "deed") and piece.has(*_CHANGES_HANDS) for piece in group)
    for piece in (piece for piece in group if piece.sums):
        if piece.has("price_talk") and not (paid and (piece.has(*_CHANGES_HANDS) or role_of(piece) != "plain")):
            return True
    roles = {role_of(piece) for piece in group if piece.sums}
    if paid or any(piece.has("command") for piece in group):
        return roles == {"discount"}
    is_only_a_rate = roles == {"unit_price"} and not (_weight(group) or _count(group))
    return (
        is_only_a_rate
        or roles <= {"list_price", "discount"}
        or any(p.has("price_talk") for p in group[:-1] if not p.sums)
    )


def transaction_in(group: Sequence[Stretch]) -> AddTransaction:
    flow, category = _flow(group), _filed_under(group)
    note = _best_name([item for piece in group if (item := _item(piece)) and not _is_an_aside(piece, group)], flow)
    yuan, doubt = _sum(group)
    return AddTransaction(
        amount=None if yuan is None else str(yuan),
        flow=flow,
        note=note,
        category=category or _by_its_classifier(group, note, flow),
        likely=None if category_of(note, flow) else likely_category(group, flow),
        doubt=_doubt(group) or doubt,
    )


def _is_an_aside(piece: Stretch, group: Sequence[Stretch]) -> bool:
    """A fee or a discount doesn't name the purchase that it belongs to."""
    return piece is not group[0] and (role_of(piece) == "discount" or piece.has("with_extras"))


def _best_name(items: Sequence[str], flow: Flow) -> str:
    """A known thing outweighs a mere hint of one, wherever each stands."""
    named = (item for tells in (known_word, category_of) for item in reversed(items) if tells(item, flow))
    return next(named, items[0] if items else "")


def _by_its_classifier(group: Sequence[Stretch], note: str, flow: Flow) -> str | None:
    """The 本 of 买了本药理 and the 杯 of a drink outweigh the name's characters, but not what the user has taught."""
    if flow != "expense" or any(words in fold(note) for words in group[0].scene.ledger.learned):
        return None
    naming = [piece for piece in group if note and _item(piece) == note]
    if any(piece.has("a_book") for piece in naming):
        return "学习"
    return "餐饮" if any(piece.has("a_helping") for piece in naming) and not known_word(note) else None


def likely_category(pieces: Sequence[Stretch], flow: Flow) -> str | None:
    named = (category_of(piece.typed, flow) for piece in pieces if piece.has("names_a_use") or not piece.sums)
    is_for_a_course = any(cue("schoolwork", after="$").search(fold(_item(piece))) for piece in pieces)  # 买了二手高数
    by_verb = "工资" if flow == "income" else "学习" if is_for_a_course else "购物"
    has_the_verb = any(piece.has("works" if flow == "income" else "shops") for piece in pieces)
    return next(filter(None, named), by_verb if has_the_verb else None)


def _item(piece: Stretch) -> str:
    filed = _FILED_UNDER.search(piece.shown)
    return item_in(
        piece.part(piece.start, piece.start + filed.start()) if filed and category_named(filed[1]) else piece
    )


def _filed_under(group: Sequence[Stretch]) -> str | None:
    return next((category_named(found[1]) for piece in group if (found := _FILED_UNDER.search(piece.shown))), None)


def is_filing(piece: Stretch) -> bool:
    return _filed_under([piece]) is not None and not _item(piece)


def _flow(group: Sequence[Stretch]) -> Flow:
    priced = [piece for piece in group if piece.sums] or list(group)
    if all(map(_is_a_cost_of_it, priced)):
        return "expense"
    for pieces in (priced, group):
        if any(piece.has("refunds") and "手续费" not in piece.shown for piece in pieces):
            return "refund"
        if any(piece.has("spends", "charges") and "收入" not in piece.shown for piece in pieces):
            return "expense"
        if any(cue("earns").search(blanked(piece.shown, "command")) or _is_from_someone(piece) for piece in pieces):
            is_given = re.match(r"[ @]*我?给(?!我|了我)", pieces[0].shown) and not any(
                p.has("own_gain") for p in pieces
            )
            return "expense" if is_given else "refund" if any(piece.has("refunds") for piece in group) else "income"
    return "expense"


def _is_a_cost_of_it(piece: Stretch) -> bool:
    """The last word is the head: 去家教的地铁 and 退货运费 are paid, whatever they were for."""
    occasion = cue("earns").search(piece.shown) or cue("refunds").search(piece.shown)
    if not occasion or piece.has("comes_in"):
        return False
    rest = piece.shown[occasion.end() :]
    head = rest.partition(SUM)[0].rstrip("了 ")
    word = known_word(head)
    is_a_cost = (word and head.endswith(word)) or cue("a_charge").search(rest)
    return bool(is_a_cost) and not known_word(head, "income")


def _is_from_someone(piece: Stretch) -> bool:
    return bool(cue("person", before="^[ @]*我?", after=" *[又刚]?[给转打发汇塞]").match(piece.shown))


def _doubt(group: Sequence[Stretch]) -> Doubt | None:
    told = group[-1:] if is_shared_out(group) else group  # whoever paid first, a share is spent
    if any(piece.has("loan") for piece in told) and not any("充电宝" in piece.shown for piece in group):
        return "loan"
    return "transfer" if any(piece.has("transfer") and not piece.has("pays") for piece in group) else None


def _sum(group: Sequence[Stretch]) -> tuple[Decimal | None, Doubt | None]:
    said: dict[Role, Amount] = {role_of(piece): piece.sums[0] for piece in group if piece.sums}
    role = next((role for role in ("own_share", "total", "plain", "unit_price", "list_price") if role in said), None)
    if role is None:
        return None, None
    amount = said[role]
    if amount.foreign or amount.rough:
        return None, "foreign" if amount.foreign else "rough"
    yuan = -amount.yuan if re.search("了 ?-¤", "".join(piece.shown for piece in group)) else amount.yuan
    if role == "own_share":
        return yuan, None
    if role == "list_price":
        return (yuan - said["discount"].yuan if "discount" in said else None), None
    if role == "plain" and _may_be_before_a_discount(group):
        return None, None
    yuan *= (_weight(group) or _count(group) or 1) if role == "unit_price" else _multiplier(group)
    if not any(piece.has("split") for piece in group):
        return yuan, None
    heads = _heads(group)
    return ((yuan / heads).quantize(_CENT, ROUND_HALF_UP), None) if heads else (None, "share")


def _may_be_before_a_discount(group: Sequence[Stretch]) -> bool:
    """盖饭26减了5块 cost 26 or 21, unlike 盖饭花了26，减了5块."""
    priced = [piece for piece in group if piece.sums]
    return priced[-1].has("taken_off") and not any(
        cue("pays").search(blanked(each.shown, "taken_off")) for each in priced
    )


def _multiplier(group: Sequence[Stretch]) -> Decimal:
    """The other factor of 15×3, whether or not it too was taken for a sum."""
    for piece in group:
        if found := _PRODUCT.search(piece.shown):
            return piece.sums[1].yuan if len(piece.sums) > 1 else Decimal(found[1] or found[2] or 1)
    several = _ONE_THEN_SEVERAL.search(",".join(piece.shown for piece in group))
    return Decimal((read_number(several[2]) if several else None) or 1)


def _weight(group: Sequence[Stretch]) -> Decimal | None:
    """In 斤, where it is no whole number."""
    found = next(filter(None, (_ODD_WEIGHT.search(piece.shown) for piece in group)), None)
    if not found:
        return None
    return Decimal(found[1]) if found[1] else (read_number(found[2] or "0") or 0) + Decimal("0.5")


def _count(group: Sequence[Stretch]) -> int | None:
    counts = [read_number(found[1] or found[2]) for piece in group for found in _COUNT.finditer(piece.shown)]
    return max((count for count in counts if count and count > 1), default=None)


def _heads(group: Sequence[Stretch]) -> int | None:
    if any(piece.has("halves") for piece in group):
        return 2
    found = _HEADS.search(" ".join(fold(piece.typed) for piece in group))
    return read_number(next(filter(None, found.groups()))) if found else None
