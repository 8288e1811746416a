"""What one tagged clause asks."""

from guanjia.agents.language.questions.following import followed, follows_on
from guanjia.agents.language.questions.measures import UNITS, dated, measured
from guanjia.agents.language.questions.mood import could_be_a_task, is_asked, is_asked_in_other_words, is_foreign
from guanjia.agents.language.questions.requests import AskLedger, Book, ExportLedger, Requests, Review, Unit
from guanjia.agents.language.questions.subjects import KINDS, MONEY, book_of, side_of, subjects_of
from guanjia.agents.language.questions.tagging import IDLE, Tagged
from guanjia.agents.language.scene import Scene

_THIS: dict[Unit | None, str] = {"day": "今天", "week": "本周", "month": "本月", "year": "今年"}


def read(clause: Tagged, scene: Scene, before: object) -> Requests | None:
    """`before` is the request before it, in this message or the last."""
    if is_foreign(clause, scene) or (
        clause.has("chatter") and not clause.has("amount", "asks", "which", "how", "looks", "export")
    ):
        return None
    if clause.has("export") or _wants_a_file(clause):
        return _export(clause, scene, before)
    book = book_of(clause)
    if isinstance(before, AskLedger) and follows_on(clause, book, scene):
        return followed(clause, scene, before, book or before.book)
    if review := _review(clause, before):
        return review
    if book and is_asked(clause, book, scene):
        if is_asked_in_other_words(clause, scene):
            clause.words = [word for word in clause.words if "unknown" not in word.senses]
        return _question(clause, scene, book, before)
    return None


def _wants_a_file(clause: Tagged) -> bool:
    """给我一份消费记录的表格, my expenses as csv."""
    return clause.says("csv", "excel", "xlsx", "表格", "spreadsheet") and clause.has("looks", "works_out", "does")


def _question(clause: Tagged, scene: Scene, book: Book, before: object) -> AskLedger:
    side = side_of(clause) or "expense"
    asked = AskLedger(book=book, side=side, subjects=subjects_of(clause, book, side, scene))
    asked = measured(clause, dated(clause, asked))
    if not asked.periods and _keeps_the_period(clause, asked):
        asked.periods = _period_of(before)
    return asked


def _period_of(before: object) -> list[str]:
    if isinstance(before, Review):
        return [before.period or _THIS["week"]]
    return before.periods if isinstance(before, AskLedger) and len(before.periods) == 1 else []


def _keeps_the_period(clause: Tagged, asked: AskLedger) -> bool:
    return asked.measure not in ("budget", "streak") and asked.per in (None, "day") and not clause.has("latest")


def _review(clause: Tagged, before: object) -> Review | None:
    """这周怎么样, 总结一下上个月, 周报."""
    period = clause.quote(clause.stretches[0]) if clause.stretches else ""
    if isinstance(before, Review) and period and clause.only(*IDLE, "how"):
        return Review(period=period)
    if period and _spans_both_books(clause):
        return Review(period=period)
    fitting = (*IDLE, *UNITS, "how", "looks", "works_out", "review", "fares", "summary")
    fitting += ("study", "does") * (clause.says("生活") and clause.has("review"))  # 学习与生活
    if period and _asks_how_it_went(clause):
        return Review(period=period)
    if clause.has(*MONEY, "compare") or len(clause.stretches) > 1 or not (clause.words and clause.only(*fitting)):
        return None
    unit = next((unit for unit in UNITS if clause.has(unit)), None)
    if period:
        is_wanted = clause.has("how", "review", "summary") or (clause.has("fares") and clause.has("looks", "asks"))
        is_wanted = is_wanted and not could_be_a_task(clause)
    else:
        is_wanted = clause.has("review") and (unit is not None or len(clause.words) > 1)
    return Review(period=period or _THIS.get(unit, "")) if is_wanted else None


def _asks_how_it_went(clause: Tagged) -> bool:
    """这礼拜我混得咋样, with a verb that the lexicon lacks."""
    unknown = clause.having("unknown")
    is_a_verb = len(unknown) == 1 and len(unknown[0].text) <= 2 and clause.text.startswith("得", unknown[0].end)
    return is_a_verb and clause.has("how") and clause.only(*IDLE, "unknown", "how")


def _spans_both_books(clause: Tagged) -> bool:
    """这周的学习和花销情况."""
    names_both = (
        clause.has(*KINDS) and clause.has("spend", "balance") and clause.says("和", "跟", "与", "and", "都", "、")
    )
    return (
        names_both
        and clause.has("review", "summary", "how")
        and not (clause.has("subject", "unknown") or could_be_a_task(clause))
    )


def _export(clause: Tagged, scene: Scene, before: object) -> ExportLedger | None:
    is_unexplained = clause.has("unknown") and not clause.has("accounts", "balance", "list", "spend", "length")
    if is_unexplained or clause.has("how", "which") or (clause.stretches and could_be_a_task(clause)):
        return None
    named: dict[Book, bool] = {"money": clause.has(*MONEY), "time": clause.has("time", "length", *KINDS)}
    named["time"] &= not named["money"] or clause.has("length", "than")
    books = [book for book, is_named in named.items() if is_named]
    export = ExportLedger(books=books, other_format=next((word.text for word in clause.having("other_format")), ""))
    if len(books) == 1:
        export.side = (side_of(clause) if clause.has("income", "refund", "spend") else None) or "balance"
        clause.words = [word for word in clause.words if "unknown" not in word.senses]
        subjects = subjects_of(clause, books[0], export.side, scene)
        export.subject = subjects[0] if len(subjects) == 1 else None
    elif not (books or export.other_format) and isinstance(before, AskLedger):
        export.books, export.period = [before.book], next(iter(before.periods), "")
        export.side, export.subject = before.side, before.subjects[0] if len(before.subjects) == 1 else None
    export.period = clause.quote(clause.stretches[0]) if clause.stretches else export.period
    return export if export.books else None
