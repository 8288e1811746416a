"""Decides which figures of a message are records."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import takewhile

from guanjia.agents.language.ledger.context import EVERYDAY, Context
from guanjia.agents.language.ledger.cues import cue
from guanjia.agents.language.ledger.doubting import Record, Trust, trust_in
from guanjia.agents.language.ledger.gathering import Gatherer
from guanjia.agents.language.ledger.marking import Stretch
from guanjia.agents.language.ledger.naming import names_something, subject_in
from guanjia.agents.language.ledger.pursuits import GENERIC_SUBJECTS, activity_in, is_generic, pursuit_in
from guanjia.agents.language.ledger.requests import AddActivity, AddTransaction
from guanjia.agents.language.ledger.spending import is_money, is_price_talk, likely_category, transaction_in
from guanjia.agents.language.ledger.standing import UNWRITTEN, day_of, standing_of
from guanjia.agents.language.ledger.unmeasured import names_a_task, unmeasured_in
from guanjia.agents.language.requests import Remark
from guanjia.core.categories import category_of, known_word


@dataclass(frozen=True)
class Found:
    group: range  # of the pieces that said it
    record: Record | Remark
    trust: Trust = "sure"


class Recorder:
    def __init__(self, pieces: Sequence[Stretch], taken: set[int]) -> None:
        self.pieces, self.ordered, self.taken = pieces, taken, set(taken)
        self.standings = [standing_of(piece) for piece in pieces]
        self.context = Context(pieces, self.standings)
        self.found: list[Found] = []

    def records(self) -> list[Found]:
        gatherer = Gatherer(self.pieces, self.standings, self.taken)
        for index, piece in enumerate(self.pieces):
            if piece.figures and index not in self.taken:
                group = gatherer.around(index, follows_a_record=bool(self.found))
                if self._takes_off_a_break(index):
                    group = range(index, index + 1)
                elif not self._is_a_rider(group) and (record := self._read(group, index)):
                    self.found.append(Found(group, record))
                self.taken.update(group)
        found = self._counted_once([each for each in self.found if not self._sums_up_the_others(each)])
        found = [each for each in found if not self._only_names_what_was_refunded(each, found)]
        found = [replace(each, trust=self._trust(each)) for each in self._open_to_question(found)]
        return (found or self._unmeasured()) + self._unpriced(found)

    def _takes_off_a_break(self, index: int) -> bool:
        """从八点学到十二点，中间休息了半小时 is 210 minutes. A length that was said outright may be net already."""
        piece, last = self.pieces[index], self.found[-1] if self.found else None
        if not (last and last.group.stop == index and isinstance(last.record, AddActivity) and piece.has("a_break")):
            return False
        is_a_range = any(self.pieces[at].has_a_clock_range for at in last.group)
        if not is_a_range or (net := (last.record.minutes or 0) - piece.lengths[0].minutes) <= 0:
            return False
        last.record.minutes = net
        self.found[-1] = replace(last, group=range(last.group.start, index + 1))
        return True

    def _is_a_rider(self, group: range) -> bool:
        """It only qualifies the sum just before it."""
        last = self.found[-1] if self.found else None
        follows = last and last.group.stop == group.start and isinstance(last.record, AddTransaction)
        is_bare = not names_something(self.pieces[group.start])
        return bool(follows) and self.pieces[group.start].has("not_all_mine") and not (is_bare and len(group) > 1)

    def _open_to_question(self, found: list[Found]) -> Iterator[Found]:
        """买菜50，其中20是替室友买的 and 晚饭 2 5: how much was paid is asked for."""
        stops = [*(each.group.start for each in found[1:]), len(self.pieces)]
        for each, stop in zip(found, stops, strict=False):
            rest = takewhile(lambda at: self.standings[at] not in ("coming", "asked"), range(each.group.stop, stop))
            riders = [at for at in rest if at not in self.ordered and self.pieces[at].has("not_all_mine")]
            is_settled = self.pieces[each.group.stop - 1].has("own_share")
            if riders and isinstance(each.record, AddTransaction) and not is_settled:
                yield Found(range(each.group.start, riders[-1] + 1), each.record.model_copy(update={"amount": None}))
            else:
                yield each

    def _unpriced(self, found: Sequence[Found]) -> list[Found]:
        """午饭20，还买了本书: the price is asked for, rather than the book dropped."""
        has_an_errand = any(
            at == "coming" and piece.days for at, piece in zip(self.standings, self.pieces, strict=True)
        )
        unpriced = []
        for index, piece in enumerate(self.pieces if found or has_an_errand else ()):
            is_a_payment = piece.has("only_bought", "paid_a_number")
            if index in self.taken or self.standings[index] != "done" or not is_a_payment:
                continue
            group, record = range(index, index + 1), transaction_in([piece])
            is_an_item = category_of(record.note) in EVERYDAY or bool(found) or piece.has("paid_a_number")
            is_apart = is_an_item and not self._leads_to_a_record(index) and not names_a_task(piece)
            if is_apart and trust_in(record, [piece], [], []) == "sure":
                record.when = self.context.when(group, index)
                unpriced.append(Found(group, record))
        return unpriced

    def _leads_to_a_record(self, index: int) -> bool:
        """买了牛奶，面包，一共35 has its price, and 买了本小说，看了一小时 tells what was read."""
        following = next((piece for piece in self.pieces[index + 1 :] if piece.figures), None)
        if following and following.lengths:
            return subject_in(following) in GENERIC_SUBJECTS
        return following is not None and (following.has("total") or not names_something(following))

    def _trust(self, found: Found) -> Trust:
        group = found.group
        before = self._loose(range(group.start - 1, -1, -1))
        after = self._loose(range(group.stop, len(self.pieces)))
        said = self.pieces[group.start : group.stop]
        if isinstance(found.record, Remark):
            return "sure"
        trust = trust_in(found.record, said, before, after)
        return "unsure" if trust == "sure" and self.context.report_before(group.stop - 1) else trust

    def _loose(self, outwards: range) -> list[Stretch]:
        """The nearest pieces that are neither a record nor a request."""

        def is_loose(at: int) -> bool:
            piece = self.pieces[at]
            is_dated = self.standings[at] in ("coming", "undated") and piece.days
            return at not in self.taken and not (is_dated and names_something(piece) and not piece.has("only_words"))

        return [self.pieces[at] for at in takewhile(is_loose, outwards)]

    def _read(self, group: range, index: int) -> Record | Remark | None:
        said, standing = self.pieces[group.start : group.stop], self.context.standing(group, index)
        if standing in UNWRITTEN:
            return _left_alone(said) if standing == "unreal" and _is_a_going_rate(said) else None
        timed = self.pieces[index].lengths and (activity_in(said) or self._more_of_the_last(group))
        record = timed or self._money(said, group)
        if record is None or isinstance(record, Remark):
            return record if standing != "undated" else None
        is_ahead = standing == "undated" and not (_has_gone_by(said, record) or self._goes_on_telling(group))
        if is_ahead or _is_a_running_total(said, record):
            return None
        if isinstance(record, AddActivity):
            record.subject = self._subject_meant(record, group) or _subject_again(record, said[0])
        record.when = self.context.when(group, index)
        return record

    def _more_of_the_last(self, group: range) -> AddActivity | None:
        """The 下午3小时 of 上午学了2小时，下午3小时."""
        piece, last = self.pieces[group.start], self.found[-1] if self.found else None
        if not (last and last.group.stop == group.start and isinstance(last.record, AddActivity)):
            return None
        is_only_a_time = piece.has("another_time") and not (piece.sums or subject_in(piece))
        return last.record.model_copy(update={"minutes": piece.lengths[0].minutes}) if is_only_a_time else None

    def _goes_on_telling(self, group: range) -> bool:
        """The 周日 of 上周六唱歌花了60，周日看电影45 is the day after."""
        if not self.found or self.found[-1].group.stop != group.start:
            return False
        days = [day for at in (*self.found[-1].group, *group) if (day := day_of(self.pieces[at]))]
        return len(days) > 1 and days[-1].form == "weekday" and days[0].start < days[-1].start

    def _meant(self, group: range) -> Stretch | None:
        """The clause just before, if its own figure was only an aim or a price."""
        before = group.start - 1
        is_recorded = any(before in each.group and not isinstance(each.record, Remark) for each in self.found)
        return self.pieces[before] if before >= 0 and self.pieces[before].figures and not is_recorded else None

    def _subject_meant(self, record: AddActivity, group: range) -> str:
        """本来打算学三小时会计的，结果只学了50分钟 is 50 minutes of 会计."""
        meant = self._meant(group)
        if not (meant and meant.lengths and is_generic(record.subject) and pursuit_in(meant) == record.pursuit):
            return ""
        aim = cue("aim").search(meant.shown)
        return subject_in(meant.part(meant.start + aim.end(), meant.end)) if aim else ""

    def _money(self, said: Sequence[Stretch], group: range) -> AddTransaction | Remark | None:
        earlier = self.found[-1].record if self.found and self.found[-1].group.stop == group.start else None
        if not is_money(said, among_records=isinstance(earlier, AddTransaction)):
            return None
        if is_price_talk(said):
            is_only_talk = not any(piece.has("request", "errand") for piece in self.pieces)
            return _left_alone(said) if is_only_talk else None
        record = transaction_in(said)
        if not record.note and group.start and self.pieces[group.start - 1].lengths:
            record.note = subject_in(self.pieces[group.start - 1])  # 游泳1小时，花了30
            if category_of(record.note, "income") == "工资" and not any(piece.has("pays") for piece in said):
                record.flow = "income"
        is_unfiled = not record.note or not (record.likely or category_of(record.note, record.flow))
        if is_unfiled and (before := self._loose(range(group.start - 1, -1, -1))[:1]):
            record.likely = likely_category(before, record.flow) or record.likely  # 说好不喝奶茶的，还是买了一杯，16
        if is_unfiled and not record.note and (meant := self._meant(group)) and meant.sums:
            record.note = known_word(meant.typed, record.flow) or ""  # 话费欠了20，充了50
        has_a_verb = any(piece.has("pays", "earns", "refunds", "command", "split") for piece in said)
        return record if record.note or has_a_verb else None

    def _sums_up_the_others(self, found: Found) -> bool:
        """午饭12，晚饭20，一共32 is two records."""
        says_total = any(self.pieces[at].has("total") and self.pieces[at].figures for at in found.group)
        return len(self.found) > 2 and says_total and _is_nameless(found.record)

    def _only_names_what_was_refunded(self, each: Found, found: Sequence[Found]) -> bool:
        """158买的外套开线了，店家退了25: the purchase is an old one."""
        piece, later = self.pieces[each.group.start], (other.record for other in found[found.index(each) + 1 :])
        is_refunded = any(isinstance(record, AddTransaction) and record.flow == "refund" for record in later)
        return is_refunded and piece.has("bought_for") and not piece.days and not piece.has("command")

    def _counted_once(self, found: list[Found]) -> list[Found]:
        """学了3小时，其中高数2小时: the parts if they make up the whole, or else the whole."""
        for place, each in enumerate(found[1:], start=1):
            if self.pieces[each.group.start].has("breakdown"):
                whole, parts = found[place - 1], found[place:]
                adds_up = sum(_size(part.record) for part in parts) == _size(whole.record)
                return found[: place - 1] + (parts if adds_up else [whole])
        return found

    def _unmeasured(self) -> list[Found]:
        group = range(len(self.pieces))
        record = None if self.taken or set(self.standings) - {"done", "plain"} else unmeasured_in(self.pieces)
        if record is None:
            return []
        record.when = self.context.when(group, 0)
        return [Found(group, record)]


def _left_alone(said: Sequence[Stretch]) -> Remark:
    return Remark(topic="left_alone", text=said[0].text[said[0].start : said[-1].end])


def _is_a_going_rate(said: Sequence[Stretch]) -> bool:
    """每天地铁来回8块 is no repeating task, unlike 每月1号交房租1500."""
    is_to_be_done = any(piece.days or piece.has("errand", "intent", "request") for piece in said)
    is_a_rate = any(piece.sums and piece.has("habit") for piece in said)
    return is_a_rate and not is_to_be_done and (said[-1].has("only_a_rate") or is_money(said, among_records=False))


def _subject_again(record: AddActivity, piece: Stretch) -> str:
    """又背了10分钟 is more of the 背单词 just recorded."""
    last = piece.scene.last_request
    is_more = record.subject in GENERIC_SUBJECTS and "又" in piece.shown
    return (
        last.subject if is_more and isinstance(last, AddActivity) and last.pursuit == record.pursuit else record.subject
    )


def _size(record: Record | Remark) -> Decimal:
    if isinstance(record, AddActivity):
        return Decimal(record.minutes or 0)
    return Decimal(record.amount or 0) if isinstance(record, AddTransaction) else Decimal(0)


def _is_nameless(record: Record | Remark) -> bool:
    if isinstance(record, AddActivity):
        return record.subject in GENERIC_SUBJECTS
    return isinstance(record, AddTransaction) and not record.note


def _is_a_running_total(said: Sequence[Stretch], record: Record) -> bool:
    """这个月花了2000了 sums up what may be recorded already."""
    day = next(filter(None, map(day_of, said)), None)
    is_long = day is not None and (day.end - day.start).days > 1
    says_total = day is not None and any(piece.has("total") for piece in said)
    return _is_nameless(record) and (is_long or (says_total and isinstance(record, AddTransaction)))


def _has_gone_by(said: Sequence[Stretch], record: Record) -> bool:
    """On a Wednesday, 周一跑步30分钟 is a record and 周五跑步30分钟 a task. Nobody plans a lunch by its price."""
    day, today = next(filter(None, map(day_of, said))), said[0].scene.today
    if isinstance(record, AddTransaction) and category_of(record.note) in EVERYDAY and "聚" not in record.note:
        return True
    return day.form != "period" and (day.form != "weekday" or day.start.weekday() <= today.weekday())
