"""Takes the records of money and time out of a message, and leaves the rest in its place."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from guanjia.agents.language.ledger.afterwords import is_a_reason
from guanjia.agents.language.ledger.budgets import budget_again_in, budget_in, doubtful_budget_in
from guanjia.agents.language.ledger.correcting import correction_in
from guanjia.agents.language.ledger.cues import cue
from guanjia.agents.language.ledger.cutting import pieces_of
from guanjia.agents.language.ledger.finishing import tasks_finished
from guanjia.agents.language.ledger.marking import Stretch, mark
from guanjia.agents.language.ledger.naming import names_something
from guanjia.agents.language.ledger.recording import Found, Recorder
from guanjia.agents.language.ledger.requests import AddActivity, AddTransaction, EditRecord, RecordTarget, SetBudget
from guanjia.agents.language.ledger.restating import restated_in
from guanjia.agents.language.ledger.standing import standing_of
from guanjia.agents.language.ledger.unmeasured import names_a_task
from guanjia.agents.language.requests import Remark, Request, Unsure
from guanjia.agents.language.scene import Scene
from guanjia.core.categories import category_of
from guanjia.core.patterns import regex
from guanjia.core.text import fold

Part = Request | str
Claim = tuple[range, list[Part]]  # some pieces, and what stands in their place

_CONJUNCTION = regex(r"^\s*(?:and then|and also|and|then|but|plus)\b")
_ORDINAL = regex("第[0-9十百]+[章节课题次周]")
_LONGEST_MESSAGE = 2000
_LONGEST_BUDGET = 3
_LONGEST_CORRECTION = 4  # in pieces


def find(text: str, scene: Scene) -> list[Part] | None:
    if len(text) > _LONGEST_MESSAGE or not (scene.records or cue("worth_reading").search(_ORDINAL.sub("", fold(text)))):
        return None
    whole = mark(text, scene)
    pieces = pieces_of(whole)
    if not pieces or _is_a_list_of_things_to_do(pieces):
        return None
    claims = list(_orders(pieces, whole))
    taken = {index for group, _ in claims for index in group}
    if not whole.has("workload", "asks_a_share"):  # a plan's hours are still to be spent, and a share to be worked out
        records = Recorder(pieces, taken).records()
        claims += [_claim(found, pieces, is_alone=len(records) + len(claims) == 1) for found in records]
    claimed = {index for group, _ in claims for index in group}
    claims = [claim for claim in claims if not _corrects_no_record(claim, pieces, claimed)]
    return _in_order(sorted(claims, key=lambda claim: claim[0].start), pieces, whole) if claims else None


def _corrects_no_record(claim: Claim, pieces: Sequence[Stretch], claimed: set[int]) -> bool:
    """In 3做完了，不对，是4 the figure that is taken back was no record."""
    before, edit = claim[0].start - 1, claim[1][0]
    if not isinstance(edit, EditRecord) or not edit.number or edit.target != RecordTarget():
        return False
    return before >= 0 and before not in claimed and _may_be_recorded(pieces[before])


def _may_be_recorded(piece: Stretch) -> bool:
    return bool(piece.figures) and standing_of(piece) in ("done", "plain")


def _is_a_list_of_things_to_do(pieces: Sequence[Stretch]) -> bool:
    """Under a heading such as 明天要做：, every line is still to come. Only talk may stand before it."""
    for piece in pieces:
        heading = piece.part(piece.start, piece.start + max(0, piece.shown.find(":")))
        is_ahead = standing_of(heading) == "coming" or any(day.deadline for day in heading.days)
        if is_ahead or heading.has("heading"):
            return True
        if piece.figures:
            break
    return False


def _orders(pieces: Sequence[Stretch], whole: Stretch) -> Iterator[Claim]:
    """Budgets, corrections and deletions, each over as many pieces as it can explain."""
    if again := budget_again_in(whole) or restated_in(whole):
        yield range(len(pieces)), [again]
        return
    first, follows_a_budget = 0, isinstance(whole.scene.last_request, SetBudget) and not whole.has("pays")
    while first < len(pieces) and not pieces[first].has("supposing"):
        claim = _budget(pieces, whole, first, follows_a_budget) or _correction(pieces, whole, first)
        if claim:
            yield claim
        first, follows_a_budget = (claim[0].stop, isinstance(claim[1][0], SetBudget)) if claim else (first + 1, False)


def _budget(pieces: Sequence[Stretch], whole: Stretch, first: int, follows: bool) -> Claim | None:
    for stop in range(min(first + _LONGEST_BUDGET, len(pieces)), first, -1):
        if budget := budget_in(whole.part(pieces[first].start, pieces[stop - 1].end), after_a_budget=follows):
            is_for_something_else = any(_gives_it_a_purpose(piece) for piece in pieces[stop:])
            return range(first, stop), [
                Remark(topic="unsupported", text=whole.text) if is_for_something_else else budget
            ]
    doubtful = doubtful_budget_in(pieces[first])
    return (range(first, first + 1), [doubtful]) if doubtful else None


def _gives_it_a_purpose(piece: Stretch) -> bool:
    """预算500，想买个键盘; 预算1500，够吗; 预算100，结果花了150."""
    return piece.has("shopping_around", "came_to") or (piece.has("question") and piece.has("opinion"))


def _correction(pieces: Sequence[Stretch], whole: Stretch, first: int) -> Claim | None:
    follows = first > 0 and _may_be_recorded(pieces[first - 1])
    for stop in range(min(first + _LONGEST_CORRECTION, len(pieces)), first, -1):
        said = pieces[first:stop]
        takes_back = follows and any(piece.has("mistake") or "不是" in piece.shown for piece in said)
        if correction := correction_in(said, whole, after_a_record=takes_back):
            return range(first, stop), [correction]
    return None


def _claim(found: Found, pieces: Sequence[Stretch], *, is_alone: bool) -> Claim:
    said = pieces[found.group.start : found.group.stop]
    if is_alone and (share := _share_of_the_last(found.record, said)):
        return found.group, [share]
    if found.trust == "sure":
        return found.group, [*tasks_finished(found.record, said), found.record]
    text = said[0].text[said[0].start : said[-1].end].strip()
    if found.trust == "unsure" or (found.trust == "unlikely" and is_alone):
        return found.group, [Unsure(text=text, readings=[found.record])]
    return found.group, [Remark(topic="unsupported" if found.trust == "favour" else "left_alone", text=text)]


def _share_of_the_last(record: Request, said: Sequence[Stretch]) -> EditRecord | None:
    """和室友平摊的，我只出了15 names nothing new, so it corrects the expense just recorded."""
    last = said[0].scene.last_request
    if not (isinstance(record, AddTransaction) and isinstance(last, AddTransaction) and record.amount):
        return None
    is_a_share = any(piece.has("own_share") for piece in said) and any(piece.has("split") for piece in said)
    names_nothing = not (category_of(record.note) or record.likely or record.when)
    return EditRecord(amount=record.amount) if is_a_share and names_nothing and last.flow == "expense" else None


def _in_order(claims: Sequence[Claim], pieces: Sequence[Stretch], whole: Stretch) -> list[Part]:
    parts: list[Part] = []
    done = 0
    for group, requests in claims:
        parts += _left_over(pieces[done : group.start], whole, follows=done > 0)
        for request in requests:
            if parts and isinstance(request, SetBudget) and isinstance(last := parts[-1], SetBudget):
                request.when = request.when or ("" if request.standing else last.when)
            if parts and isinstance(request, EditRecord) and (amended := _amended(parts[-1], request)):
                parts[-1] = amended
            elif not (parts and isinstance(parts[-1], EditRecord) and request == EditRecord()):  # …，改一下
                parts.append(request)
        done = group.stop
    return [*parts, *_left_over(pieces[done:], whole, follows=True)]


def _amended(record: Part, edit: EditRecord) -> Request | None:
    """午饭25，不对，是28 is one record of 28."""
    target = edit.target
    if target.id or target.place or target.when or target.recent or edit.step or not edit.changes:
        return None
    new: dict[str, object]
    if isinstance(record, AddActivity) and target.words in record.subject and not edit.amount:
        new = {"minutes": edit.minutes or (edit.number and round(Decimal(edit.number))), "subject": edit.note}
    elif isinstance(record, AddTransaction) and target.words in record.note and not edit.minutes:
        new = {"amount": edit.amount or edit.number, "note": edit.note, "category": edit.category, "flow": edit.flow}
    else:
        return None
    return record.model_copy(update={name: value for name, value in (new | {"when": edit.when}).items() if value})


def _left_over(pieces: Sequence[Stretch], whole: Stretch, *, follows: bool) -> list[Part]:
    """A comment on a record (好贵啊) is no bare phrase to offer as a task, so only likely requests are passed on."""
    if not pieces:
        return []
    if follows and is_a_reason(first := pieces[0]) and not names_a_task(first):
        is_ahead = standing_of(first) in ("coming", "undated")  # the reply names what may have been meant as a task
        reason = Remark(topic="left_alone" if is_ahead else "small_talk", text=first.typed.strip())
        return [reason, *_left_over(pieces[1:], whole, follows=True)]
    text = whole.text[pieces[0].start : pieces[-1].end].strip()
    if any(_could_be_a_request(piece, follows) for piece in pieces if not _only_urges(piece)):
        return [_CONJUNCTION.sub("", text).strip()]
    return [Remark(topic="left_alone" if any(piece.figures for piece in pieces) else "small_talk", text=text)]


def _only_urges(piece: Stretch) -> bool:
    return piece.has("command") and not names_something(piece)


def _could_be_a_request(piece: Stretch, follows: bool) -> bool:
    standing = standing_of(piece)
    if piece.has("resolution") and not piece.has("request") and standing != "asked":
        return False
    if piece.has("nothing_at_all") and not piece.has("request"):
        return False
    if standing in ("coming", "asked", "undated") or piece.has("request") or names_a_task(piece):
        return True
    is_dated = bool(piece.times) or piece.has("part_of_day")
    return (standing == "plain" and follows and is_dated) or (piece.has("habit") and standing != "theirs")
