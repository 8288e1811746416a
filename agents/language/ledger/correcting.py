"""Corrections and deletions: 刚才那笔其实是35, 午饭不是12，是21, 那个算学习, 删掉昨天的打车."""

import re
from collections.abc import Sequence

from guanjia.agents.language.ledger.cues import blanked, cue
from guanjia.agents.language.ledger.likeness import names_a_record
from guanjia.agents.language.ledger.marking import Stretch
from guanjia.agents.language.ledger.naming import without
from guanjia.agents.language.ledger.pursuits import pursuit_in
from guanjia.agents.language.ledger.referring import naming_words, target_in, values_in
from guanjia.agents.language.ledger.requests import DeleteRecord, EditRecord, RecordTarget, TeachCategory
from guanjia.agents.language.ledger.restating import is_of_another_kind
from guanjia.agents.language.matching import Fit
from guanjia.agents.language.scene import Scene
from guanjia.core.categories import category_named, category_of, known_word
from guanjia.core.patterns import regex

Correction = EditRecord | DeleteRecord | TeachCategory

_OLD_VALUE = regex(
    r"(?:不是(?!吧|我说)|没有?(?=[¤§]+(?:[那这]么.)?[, ])|而不是"
    r"|不[该应能]?算|不应?该[是放]|[别莫甭][算放归记](?!了)[到在成]?"
    r"|\bnot |\bwasn't |\binstead of |\bfrom (?=[¤§]+ to )|从(?=[¤§@]+[改变换])"
    r"|[记写打输]成(?:了|(?=[¤§@]+了)))"
    r"([¤§@]+(?:[的了]|[那这]么.)?|[^,是 ]+?(?=[,是算放 而]|$))而?"
)
_BARE_VALUE = regex(r"[¤§]+(?![¤§]|不对|错了)|@+的? *$|(?<=了)\d+ *$")
_ONLY_PREPOSITIONS = ("to", "as", "under", "into")
_OF_RECORDS = ("add_transaction", "add_activity", "edit_record")


def correction_in(pieces: Sequence[Stretch], whole: Stretch, *, after_a_record: bool) -> Correction | None:
    """Only if these pieces say the correction and nothing else."""
    said = whole.part(pieces[0].start, pieces[-1].end)
    is_worded = said.has("mistake", "becomes", "copula", "erases", "changing", "more", "less", "recent")
    if not (is_worded or "不是" in said.shown) or _is_no_order(said):
        return None
    if said.figures and said.has("addition") and not (said.has("becomes", "erases") or _OLD_VALUE.search(said.shown)):
        return None
    naming = [piece for piece in pieces if not _holds_a_value(piece) and naming_words(piece)]
    if len(naming) > 1 or (len(pieces) > 1 and _is_a_new_record(pieces[0]) and not _asks_for_a_fix(pieces)):
        return None
    if len(pieces) > 1 and any(_changes_a_task(piece) for piece in pieces):
        return None
    if said.has("erases"):
        return _deletion(said) if all(piece.has("erases", "mistake", "pointer") for piece in pieces[1:]) else None
    edit = _adjustment(said) or _edit(said) or _complaint(said)
    if edit and edit.category and edit.target.words and said.has("from_now_on"):
        return TeachCategory(words=edit.target.words, category=edit.category)
    return edit if edit and _is_about_the_ledger(edit, said, after_a_record) else None


def _changes_a_task(piece: Stretch) -> bool:
    """In 昨天跑步跑累了，把周报改到周六 the first clause is only the reason."""
    pivot = cue("becomes").search(piece.shown)
    if not pivot or piece.figures or piece.has("money_noun", "time_noun"):
        return False
    return _fits_a_task(target_in(piece.part(piece.start, piece.start + pivot.start())), piece.scene)


def _asks_for_a_fix(pieces: Sequence[Stretch]) -> bool:
    return pieces[0].has("copula") and pieces[-1].has("fix_it")


def _is_a_new_record(piece: Stretch) -> bool:
    is_a_past_one = piece.has("copula") and _is_past(piece)  # yesterday's run was 45 minutes, not 30
    corrects = (
        is_a_past_one or piece.has("mistake", "becomes", "money_noun", "erases") or _OLD_VALUE.search(piece.shown)
    )
    points = (piece.has("pointer") and not piece.has("pays", "past")) or cue("copula").match(piece.shown.strip())
    is_only_a_figure = not piece.shown.strip("¤§ ")
    return bool(piece.figures) and not (corrects or points or is_only_a_figure)


def _holds_a_value(piece: Stretch) -> bool:
    return not piece.figures and (piece.has("becomes", "copula") or bool(_OLD_VALUE.match(piece.shown.strip())))


def _is_no_order(said: Stretch) -> bool:
    is_polite = cue("polite").match(said.shown.strip())
    why = ["never_was"] * said.has("erases")
    shown = blanked(
        _OLD_VALUE.sub("", said.shown), "mistake", "erases", "idiom", *why, *["polite"] * bool(is_polite)
    ).strip()
    return any(cue(name).search(shown) for name in ("question", "denial", "daydream", "not_the_ledger"))


def _deletion(said: Stretch) -> DeleteRecord | None:
    target, scene = target_in(said), said.scene
    if said.has("task_field") or (_fits_a_task(target, scene) and not said.has("money_noun", "time_noun")):
        return None
    if target.of and (not said.has("cancels") or said.has("money_noun", "time_noun")):
        return DeleteRecord(target=target)
    if names_a_record(target.words, scene) or (not target.words and target.when and "记录" in said.shown):
        return DeleteRecord(target=target)
    if not target.words:
        return DeleteRecord(target=target) if _is_in_focus(scene) and not (target.id and scene.tasks) else None
    word = known_word(target.words) or known_word(target.words, "income")
    is_just_an_item = (
        known_word(target.words) == target.words and not category_named(target.words) and not said.has("cancels")
    )
    is_a_record = _is_in_focus(scene) or said.has("record_noun") or _is_past(said) or is_just_an_item
    return DeleteRecord(target=target) if (word or pursuit_in(said)) and is_a_record else None


def _adjustment(said: Stretch) -> EditRecord | None:
    """少记了5块."""
    found = cue("more").search(said.shown) or cue("less").search(said.shown)
    fee = cue("fee").search(said.shown)  # 再加2块打包费
    end = said.start + fee.start() if fee else said.end
    edit = values_in(said.part(said.start + found.end(), end)) if found else None
    if not (found and edit):
        return None
    edit.target, edit.step = target_in(said.part(said.start, said.start + found.start())), 1 if said.has("more") else -1
    return edit


def _complaint(said: Stretch) -> EditRecord | None:
    """刚才那笔记错了, with no new value, which is then asked for."""
    is_whole = (
        said.has("misrecorded") and not said.has("copula") and (not said.figures or _OLD_VALUE.search(said.shown))
    )
    return EditRecord(target=target_in(said)) if is_whole else None


def _edit(said: Stretch) -> EditRecord | None:
    old = _OLD_VALUE.search(said.shown)
    if (pivot := _pivot(said, old is not None)) is None:
        return None
    if why := cue("why_it_differs").search(said.shown, 0, pivot[0]):
        return _without_its_reason(said, why, pivot)
    old_comes_last = old is not None and old.start() >= pivot[1]
    left = said.part(said.start, said.start + pivot[0])
    edit = values_in(
        said.part(said.start + pivot[1], said.start + old.start() if old and old_comes_last else said.end), left
    )
    if edit is None:
        return None
    edit.target = target_in(left)
    if old:
        _use_old_value(edit, said, old)
    if edit.flow:
        edit.target.flow = None
    return edit


def _without_its_reason(said: Stretch, why: re.Match[str], pivot: tuple[int, int]) -> EditRecord | None:
    """The reason names no record: 不对，加了个蛋，是8块5 and 那笔是昨天的，日期改成昨天."""
    edit = values_in(said.part(said.start + pivot[1], said.end), said.part(said.start, said.start + pivot[0]))
    if edit:
        edit.target = target_in(said.part(said.start, said.start + why.start()))
    return edit


def _pivot(said: Stretch, denies: bool) -> tuple[int, int] | None:
    """Where the reference ends, and where the new values begin."""
    shown = without(said.shown, _OLD_VALUE)
    if pivots := list(cue("becomes").finditer(shown)) or list(cue("copula").finditer(shown)):
        return pivots[0].span()
    value = _BARE_VALUE.search(shown) if denies or said.has("mistake", "opens_a_change", "just_that") else None
    return (value.start(), value.start()) if value else None


def _use_old_value(edit: EditRecord, said: Stretch, old: re.Match[str]) -> None:
    """An old figure or name tells which record it is. An old day or category is only what was wrong."""
    if edit.category or edit.flow or edit.when:
        before = min(old.start(), (_pivot(said, denies=True) or old.span())[0])
        edit.target = target_in(said.part(said.start, said.start + before))
    else:
        was = target_in(said.part(said.start + old.start(1), said.start + old.end(1)))
        edit.target.amount, edit.target.minutes = was.amount, was.minutes


def _is_about_the_ledger(edit: EditRecord, said: Stretch, after_a_record: bool) -> bool:
    target, scene = edit.target, said.scene
    if cue("agreeing").match(said.masked) and not _is_an_order(said):
        return False  # 没错，就是20
    if scene.focus and edit.when and _is_to_come(said, target) and not said.has("money_noun"):
        return False  # only a task can be moved to a coming day
    only_a_record_takes_it = bool(edit.amount or edit.number or edit.category or edit.flow)
    in_focus = after_a_record or _is_in_focus(scene, whatever_came_last=only_a_record_takes_it)
    if _restates_a_record(edit, said):
        return True
    if not (_is_an_order(said) or (in_focus and _only_points(edit, said)) or said.has("that_payment")):
        return False  # 午饭是20 is a new record
    if said.has("money_noun", "time_noun"):
        return in_focus or not (edit.when and scene.tasks) or bool(scene.ledger.transactions or scene.ledger.activities)
    if not target.words and not (after_a_record or edit.note) and is_of_another_kind(said):
        return False
    if not target.words:
        return in_focus or (bool(edit.amount) and not scene.focus and not edit.step)
    if _fits_a_task(target, scene) and not (edit.amount or (in_focus and not edit.when)):
        return False
    is_known = bool(category_of(target.words) or category_of(target.words, "income") or pursuit_in(said))
    is_a_figure = bool(edit.amount or edit.number or edit.minutes)
    if in_focus:
        return is_known or is_a_figure or only_a_record_takes_it
    return bool(edit.amount) or (is_known and (is_a_figure or only_a_record_takes_it or _is_past(said)))


def _is_to_come(said: Stretch, target: RecordTarget) -> bool:
    """On a Wednesday a bare 改成周六 looks ahead, though a record's 周六 would be the last one."""
    day, today = said.days[-1], said.scene.today
    is_later_this_week = day.form == "weekday" and day.start.weekday() > today.weekday()
    return day.start > today or (is_later_this_week and not target.words)


def _restates_a_record(edit: EditRecord, said: Stretch) -> bool:
    """Of a stored record, and of no task: 字帖改到周日, 地铁那6块是今天的, or 早饭是6块 right after 早饭5."""
    target, scene = edit.target, said.scene
    if _fits_a_task(target, scene) or edit.note or not names_a_record(target.words, scene):
        return False
    if edit.when and said.days[-1].start > scene.today:
        return False
    is_just_said = not (target.when or edit.when) and names_a_record(target.words, scene, just_spoken_of=True)
    is_that_day_s = (
        bool(target.when) and "@的" in said.shown and names_a_record(target.words, scene, day=said.days[0].start)
    )
    is_restated = (is_just_said or is_that_day_s) and not said.has("addition")
    return _is_an_order(said) or bool(target.amount or target.minutes) or is_restated


def _only_points(edit: EditRecord, said: Stretch) -> bool:
    """那个是昨天的 and 打车是昨天的, but not 今天是周三."""
    target = edit.target
    if edit.changes.keys() == {"when"} and _is_past(said) and not target.when:
        return True
    return not target.when and (not target.words or target.recent or bool(cue("pointer").match(said.shown.strip())))


def _is_an_order(said: Stretch) -> bool:
    """English "to" and "as" change nothing on their own: taxi to school 20."""
    pivot = cue("becomes").search(said.shown)
    has_a_verb = pivot is not None and pivot[0] not in _ONLY_PREPOSITIONS
    return (
        has_a_verb
        or said.has("mistake", "opens_a_change", "more", "less", "just_that")
        or bool(_OLD_VALUE.search(said.shown))
    )


def _is_past(said: Stretch) -> bool:
    return any(
        day.end < said.scene.today and day.form in ("relative", "offset", "week_and_weekday") for day in said.days
    )


def _is_in_focus(scene: Scene, *, whatever_came_last: bool = False) -> bool:
    """After a message with tasks and records, 那个 is whichever came last."""
    if not any(record.kind in ("transaction", "activity") for record in scene.records):
        return False
    return (
        whatever_came_last
        or not scene.focus
        or (scene.last_request is not None and scene.last_request.kind in _OF_RECORDS)
    )


def _fits_a_task(target: RecordTarget, scene: Scene) -> bool:
    return bool(target.words) and scene.fit(target.words) > Fit.NEAR
