"""Which neighbouring pieces tell of the same record as a figure: 去吃了火锅，花了80，AA."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from guanjia.agents.language.ledger.afterwords import is_a_reason
from guanjia.agents.language.ledger.cues import cue
from guanjia.agents.language.ledger.marking import Stretch
from guanjia.agents.language.ledger.naming import item_in, names_something, subject_in
from guanjia.agents.language.ledger.pursuits import is_generic, pursuit_in
from guanjia.agents.language.ledger.spending import is_filing, role_of
from guanjia.agents.language.ledger.standing import UNWRITTEN, Standing, is_a_heading
from guanjia.core.categories import category_of, known_word

_LONGEST_LEAD_IN = 3


@dataclass(frozen=True)
class Gatherer:
    pieces: Sequence[Stretch]
    standings: Sequence[Standing]
    taken: set[int]

    def around(self, index: int, *, follows_a_record: bool) -> range:
        first, last = index, index
        while index - first < _LONGEST_LEAD_IN and self._leads_in(first - 1, index):
            first -= 1
        while self._is_free(last + 1) and self._continues(range(first, last + 1), index, follows_a_record):
            last += 1
        return range(first, self._own_share_after(last, index) + 1)

    def _own_share_after(self, last: int, index: int) -> int:
        """聚餐300，班长结的账，我那份50: who paid the bill may be told between it and the share."""
        if not self.pieces[index].sums or role_of(self.pieces[index]) == "own_share":
            return last
        for at in takewhile(self._is_free, range(last + 1, last + 1 + _LONGEST_LEAD_IN)):
            if (piece := self.pieces[at]).figures:
                is_mine = role_of(piece) == "own_share" and "我" in piece.shown and not known_word(item_in(piece))
                return at if is_mine and self.standings[at] not in UNWRITTEN else last
            if known_word(piece.typed) or piece.has("everyday_item"):  # another purchase
                break
        return last

    def _is_free(self, index: int) -> bool:
        return 0 <= index < len(self.pieces) and index not in self.taken

    def _leads_in(self, before: int, index: int) -> bool:
        """A figure with no name of its own belongs to what came before it."""
        if not self._is_free(before) or self.pieces[before].figures:
            return False
        is_its_heading = is_a_heading(self.pieces[before]) and not self.pieces[index].days
        if not names_something(self.pieces[before]) or (is_its_heading and self.standings[before] == "undated"):
            return True
        is_other_talk = self.standings[before] == "coming" or (
            self.standings[before] == "unreal" and not self.pieces[before].has("supposing", "habit")
        )
        if self.standings[before] == "theirs" and self.pieces[index].has("opens_with_me"):
            return False
        is_another_day = self.pieces[before].days and self.pieces[index].days
        is_apart = is_another_day or (is_other_talk and self.standings[index] == "done")
        return not is_apart and not self._is_named(range(before + 1, index + 1), index)

    def _is_named(self, group: range, index: int) -> bool:
        names = _names_a_pursuit if self.pieces[index].lengths else _names_an_item
        return any(names(self.pieces[at]) for at in group)

    def _continues(self, group: range, index: int, follows_a_record: bool) -> bool:
        piece, standing, figure = self.pieces[group.stop], self.standings[group.stop], self.pieces[index]
        if piece.figures:
            return not (piece.lengths or figure.lengths) and self._adjusts(group, piece, follows_a_record)
        if piece.has("names_it"):
            return True
        if standing == "coming" and is_a_reason(piece) and not piece.has("paying_errand", "paid_later"):
            return False
        leads_on = any(later.figures for later in self.pieces[group.stop + 1 : group.stop + 2])
        if not names_something(piece):
            is_apart = (leads_on and piece.times) or (follows_a_record and standing == "coming")
            return not is_apart and standing != "asked" and not piece.has("afterthought")
        could_name = (pursuit_in(piece) or piece.has("says_what")) if figure.lengths else _names_a_purchase(piece)
        names_it = bool(could_name) and not leads_on and not self._is_named(group, index)
        return (names_it or is_filing(piece) or piece.has("split")) and standing not in UNWRITTEN

    def _adjusts(self, group: range, piece: Stretch, follows_a_record: bool) -> bool:
        """Another sum for the same thing: 原价85，实付70."""
        role, roles = role_of(piece), {role_of(self.pieces[at]) for at in group if self.pieces[at].sums}
        sums_up_several = follows_a_record and role == "total" and roles == {"plain"}
        is_a_known_item = role != "discount" and not piece.has("with_extras") and known_word(item_in(piece))
        is_its_own = is_a_known_item or (role == "plain" and _names_an_item(piece))
        was_rough = any(each.rough for at in group for each in self.pieces[at].sums)  # 两百多，准确说是236
        return (role not in roles and not sums_up_several and not is_its_own) or (
            was_rough and not known_word(item_in(piece))
        )


def _names_a_pursuit(piece: Stretch) -> bool:
    return piece.has("pastime") or (bool(pursuit_in(piece)) and not is_generic(subject_in(piece)))


def _names_a_purchase(piece: Stretch) -> bool:
    """After the sum, one telling character is not enough: it may be part of a remark."""
    item = item_in(piece)
    return bool(known_word(item) or (category_of(item) and piece.has("shops", "names_a_use", "everyday_item")))


def _names_an_item(piece: Stretch) -> bool:
    is_idle = cue("only_a_verb").fullmatch(item_in(piece)) or (piece.has("fee_kept") and role_of(piece) == "discount")
    return names_something(piece) and not is_idle
