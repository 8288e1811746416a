"""Whether a piece tells of something that the user did. Anything else must not be written."""

from datetime import timedelta
from typing import Literal

from guanjia.agents.language.ledger.cues import TIME, blanked, cue
from guanjia.agents.language.ledger.marking import Stretch
from guanjia.agents.language.times import Mention
from guanjia.core.text import fold

# "plain" has no sign either way (晚饭 22), and "undated" has a day that could be past or coming (周五跑步30分钟).
Standing = Literal["done", "plain", "undated", "coming", "asked", "unreal", "theirs"]
UNWRITTEN: tuple[Standing, ...] = ("coming", "asked", "unreal", "theirs")

_RECURRING = ("weekday", "day", "month_day", "named")
_EVENING = 17
_JUST_GONE = timedelta(30)
_REACH = 16  # characters back to the verb of 买了年卡，一年365
# Further back than this, the same day of the next month or year is the nearer one.
_HALF_CYCLE = {"day": timedelta(15), "month_day": timedelta(182), "named": timedelta(182)}


def standing_of(piece: Stretch) -> Standing:
    is_counted = bool(piece.figures or cue("command").search(piece.masked))
    shown = blanked(piece.shown, "idiom", "ground", *["polite"] * _asks_nicely(piece), *["a_few"] * is_counted)
    is_past = piece.has("past")
    if cue("question").search(shown):
        return "asked"
    shown = shown if piece.has("only_if") else blanked(shown, "its_object")
    if cue("daydream").search(shown) or cue("denial").search(shown):
        return "unreal"
    if _is_meant_for_later(piece, is_past):
        return "coming"
    is_a_habit = piece.has("habit") and cue("habit").search(blanked(piece.shown, "its_object"))
    if is_a_habit and not cue("paid_for_a_term").search(piece.masked, max(0, piece.start - _REACH), piece.end):
        return "unreal"
    if _is_someone_elses(piece):
        return "theirs"
    return "done" if is_past else _by_its_day(piece)


def _asks_nicely(piece: Stretch) -> bool:
    """能帮我记一下吗 asks for a record, and 记上了吗 asks about one."""
    return piece.has("command") and piece.has("please")


def day_of(piece: Stretch) -> Mention | None:
    """The day on which it happened: the later said in 昨天买的耳机今天退了 and in 今天才想起来昨天打车30."""
    days = [mention for mention in piece.days if not piece.is_an_attribute(mention)]
    if len(days) > 1 and cue("logged_then").match(piece.masked, days[1].span[1]):
        return days[0]
    if len(days) > 1 and cue("other_occasion").match(piece.masked, days[0].span[1], days[1].span[0]):
        return days[1]
    return days[0] if days else None


def is_a_heading(piece: Stretch) -> bool:
    """The 周二的晚餐 of 周二的晚餐，米线14，奶茶8 dates what follows, and is nothing to do."""
    return cue("occasion").fullmatch(piece.shown.strip()) is not None


def _is_someone_elses(piece: Stretch) -> bool:
    """Someone else's payment to the user is the user's income."""
    shown = blanked(piece.shown, "filler").replace(TIME, " ")
    person = cue("person", before="^ *(?:我?的|我|一?[个位])?").match(shown)
    if not person or piece.has("with_me") or (piece.sums and piece.has("charges")):
        return False
    if piece.has("spends") or not piece.sums:
        return True
    family_gives = cue("provider").search(person[0]) and cue("gives").match(shown[person.end() :].lstrip())
    return not (piece.has("to_me") or family_gives)


def _is_meant_for_later(piece: Stretch, is_past: bool) -> bool:
    day = day_of(piece)
    if (day and day.start > piece.scene.today and not day.problem) or (piece.has("order") and not is_past):
        return True
    if day and day.deadline and piece.has("to_get_done"):
        return True
    intent, past = cue("intent").search(blanked(piece.shown, "no_intent", "ground")), cue("past").search(piece.shown)
    # 要交班费了 is still to come, but 买了考试要用的笔 is done.
    return intent is not None and not (past and past.start() < intent.start())


def _by_its_day(piece: Stretch) -> Standing:
    now, day = piece.scene.now, day_of(piece)
    said = fold(piece.quote(day)) if day else ""
    if day and (day.deadline or now.date() - day.start > _HALF_CYCLE.get(day.form, timedelta.max)):
        return "coming"
    if day and cue("end_of_a_period").fullmatch(said) and not piece.has("earns"):
        return "coming"
    if day and day.form == "month_day" and timedelta(0) < now.date() - day.start <= _JUST_GONE:
        return "coming" if piece.has("errand") else "done"
    if day and (day.form in _RECURRING or cue("this_week").fullmatch(said)) and not cue("last_one").search(said):
        return "coming" if piece.has("errand") else "undated"
    if day and day.end < now.date():
        return "done"
    is_tonight = "tonight" in said or ("今晚" in said and now.hour < _EVENING)
    is_ahead = any(clock > now.time() for each in piece.times if (clock := each.end_time or each.time))
    return "coming" if is_tonight or is_ahead or (day and day.form == "period" and piece.has("errand")) else "plain"
