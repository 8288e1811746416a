"""What the rest of a message says about a record: its day, and whether it happened at all."""

from collections.abc import Sequence
from dataclasses import dataclass

from guanjia.agents.language.ledger.afterwords import dates_only_the_purchase, dates_the_deed, is_a_bill_to_pay
from guanjia.agents.language.ledger.cues import cue
from guanjia.agents.language.ledger.marking import Stretch
from guanjia.agents.language.ledger.naming import item_in, names_something
from guanjia.agents.language.ledger.standing import UNWRITTEN, Standing, day_of, is_a_heading
from guanjia.core.categories import category_of

EVERYDAY = ("餐饮", "交通")

_FULL_STOPS = set("。.!?;\n")
_REACH = 2  # how many pieces after a record can still take it back
_FURTHEST_BACK = 12


@dataclass(frozen=True)
class Context:
    pieces: Sequence[Stretch]
    standings: Sequence[Standing]

    def standing(self, group: range, index: int) -> Standing:
        own = [self.standings[at] for at in group if not self._tells_who_paid_first(at, group)]
        if blocked := next((standing for standing in own if standing in UNWRITTEN), None):
            return blocked
        if self._is_taken_back(group):
            return "unreal"
        if (report := self.report_before(index)) and report.has("of_themselves"):
            return "theirs"
        return self._carried(group, index) or ("done" if "done" in own else "undated" if "undated" in own else "plain")

    def report_before(self, index: int) -> Stretch | None:
        """The clause that quotes someone, unless the sentence has ended or come back to 我 since."""
        for at in range(index, max(0, index - _FURTHEST_BACK), -1):
            piece, before = self.pieces[at], self.pieces[at - 1]
            if "我" in piece.shown or _FULL_STOPS & set(piece.masked[before.end : piece.start]):
                return None
            if cue("person", after=f"[^我]{{0,3}}(?:[跟和对]我)?{cue('reports').pattern}").search(before.shown):
                return None if before.has("opens_with_me") and not before.has("of_themselves") else before
        return None

    def _tells_who_paid_first(self, at: int, group: range) -> bool:
        return group.start < at and not self.pieces[at].figures and is_shared_out(self.pieces[at : group.stop])

    def when(self, group: range, index: int) -> str:
        """Its own day, the one that a closing 都是昨天的 gives, or else the last one that was named before it."""
        piece = self.pieces[index]
        earlier = (at for at in reversed(range(group.start)) if self._lends_its_day(at))
        own = (at for at in group if at <= index or not dates_only_the_purchase(self.pieces[at], piece))
        for at in (index, *own, *self._dated_afterwards(group), *earlier):
            if day := day_of(self.pieces[at]):
                return "" if at < group.start and _is_the_day_after(piece, self.pieces[at]) else piece.quote(day)
        clock = next((each for each in piece.times if each.time and each.half_day_stated), None)
        is_overnight = clock and clock.start < piece.scene.today and piece.scene.now.hour < 12
        return piece.quote(clock) if clock and is_overnight and self.standings[index] == "done" else ""

    def _dated_afterwards(self, group: range) -> list[int]:
        """The next clause with a day, if it says only that: of the record before it, or of all of them."""
        at = next((at for at in range(group.stop, len(self.pieces)) if self.pieces[at].days), None)
        if at == group.stop and dates_the_deed(self.pieces[at], self.pieces[group.start : at]):
            return [at]
        if at is None or not self.pieces[at].has("dates_it") or self.standings[at] == "coming":
            return []
        return [at] if at == group.stop or self.pieces[at].has("all_of_them") else []

    def _lends_its_day(self, index: int) -> bool:
        """The 周五 of a task doesn't, but that of 周一午饭20 or of 昨天没吃早饭 does."""
        piece, standing = self.pieces[index], self.standings[index]
        if index and self.pieces[index - 1].figures and cue("done_then").fullmatch(piece.shown):
            return False
        if standing == "unreal":
            return piece.has("denial") and all(
                day.form == "relative" and day.end <= piece.scene.today for day in piece.days
            )
        return standing not in UNWRITTEN and (
            standing != "undated" or bool(piece.figures) or not names_something(piece) or is_a_heading(piece)
        )

    def _carried(self, group: range, index: int) -> Standing | None:
        """如果…, 明天… and 室友… reach over a comma, until a clause has a subject or a day of its own."""
        piece = self.pieces[index]
        if piece.has("fresh_start") or day_of(piece):
            return None
        for at in range(group.start - 1, max(-1, group.start - _FURTHEST_BACK), -1):
            before, standing = self.pieces[at], self.standings[at]
            if standing == "done" or _FULL_STOPS & set(piece.masked[before.end : self.pieces[at + 1].start]):
                return None
            if before.has("supposing") or (standing == "theirs" and (before.figures or before.has("spends"))):
                return "unreal"
            is_ahead = standing == "coming" or (standing == "unreal" and before.has("daydream", "habit"))
            if is_ahead and self.standings[index] != "done" and not _is_apart(piece, before):
                return standing
        return None

    def _is_taken_back(self, group: range) -> bool:
        """By what follows it: 还好没买, 贵吗, 记得提醒我."""
        is_done = any(self.standings[at] == "done" for at in group)
        for at in range(group.stop, min(group.stop + _REACH, len(self.pieces))):
            piece, standing = self.pieces[at], self.standings[at]
            if piece.figures or is_another_meal(piece, self.pieces[group.start : group.stop]):
                return False
            is_a_nudge = standing == "coming" and cue("nudge", before="(?:", after=")+").fullmatch(piece.shown)
            if (
                piece.has("afterthought")
                or (standing == "asked" and piece.has("opinion"))
                or (standing == "coming" and cue("paid_later").fullmatch(piece.shown))
                or (standing == "coming" and not is_done and is_a_bill_to_pay(piece, self.pieces[group.stop - 1]))
                or ((is_a_nudge or piece.has("asks_a_sum")) and not is_done)
            ):
                return True
        return False


def _is_the_day_after(piece: Stretch, before: Stretch) -> bool:
    """昨晚没睡好，早上买了杯咖啡."""
    day = day_of(before)
    is_yesterday = day is not None and (piece.scene.today - day.start).days == 1
    return is_yesterday and bool(cue("night").search(before.typed) and cue("daytime").search(piece.typed))


def is_shared_out(said: Sequence[Stretch]) -> bool:
    """It ends in what the user paid of a common bill."""
    return len(said) > 1 and bool(said[-1].sums) and said[-1].has("own_share") and "我" in said[-1].shown


def is_another_meal(piece: Stretch, said: Sequence[Stretch]) -> bool:
    """午饭14，晚饭室友请的 takes nothing back."""
    own = {meal for each in said for meal in cue("meal").findall(each.shown)}
    other = cue("meal").search(piece.shown)
    return bool(own and other and other[0] not in own)


def _is_apart(piece: Stretch, before: Stretch) -> bool:
    """周五交报告，午饭32: the meal is no part of the errand."""
    is_everyday = piece.sums and category_of(item_in(piece)) in EVERYDAY and "票" not in piece.shown
    is_unrelated = not before.figures and names_something(before) and category_of(item_in(before)) not in EVERYDAY
    return bool(is_everyday) and is_unrelated and not piece.has("errand")
