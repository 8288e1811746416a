"""Whether a record is someone else's, though no known word for a person opens it: 赵磊跑了一小时."""

import re
from collections.abc import Sequence
from functools import cache

from guanjia.agents.language.ledger.cues import blanked, cue
from guanjia.agents.language.ledger.marking import Stretch
from guanjia.agents.language.ledger.requests import AddActivity, AddTransaction
from guanjia.core.categories import category_of, without_known_words
from guanjia.core.patterns import regex

_KNOWN = (
    "one_more",
    "command",
    "idiom",
    "in_a_name",
    "says_what",
    "ground",
    "schoolwork",
    "studying",
    "exercise",
    "reading",
    "own_share",
    "total",
    "split",
)
FIGURE = regex("[¤§]+")
_ME = regex(r"我(?![们妈爸哥姐弟妹室同朋对的])|自己|\bi\b")
_PHRASE = regex(r"\b(?:after|before|at|in|on|for|with|from|during) (?:the |my |a )?\w+")
_LATIN_NAME = regex(r"\s*[A-Z][a-z]{2,}\s*")
_NAME = regex(r"[\u3400-\u9fff]{2,6}")


def unknown_words(piece: Stretch) -> str:
    """The words that are no item and no pursuit, each where it stood."""
    known = without_known_words(piece.shown)
    left = blanked(piece.shown, *_KNOWN)
    return "".join(
        "·" if " " in (one, other) and was != " " else was
        for was, one, other in zip(piece.shown, known, left, strict=True)
    )


def has_another_doer(record: AddTransaction | AddActivity, said: Sequence[Stretch], before: Sequence[Stretch]) -> bool:
    if isinstance(record, AddTransaction) and (record.flow != "expense" or any(each.has("charges") for each in said)):
        return record.flow == "income" and any(
            piece.has("own_gain") and _names_a_doer(piece) and not piece.has("to_me") for piece in said
        )
    for piece in reversed([*before, *said]):
        if piece.has("for_them"):  # 下铺生日，给他买了蛋糕
            return _names_a_doer(piece)
        if _names_a_doer(piece):
            return True
        if _ME.search(piece.shown):
            return False
    return False


def _names_a_doer(piece: Stretch) -> bool:
    lead = FIGURE.split(unknown_words(piece))[0]
    if piece.has("whose") or _opens_with_a_name(piece) or _opens_with_a_stranger(piece):
        return True
    if verb := cue("human_verb").search(piece.shown):
        subject = _PHRASE.sub("", piece.shown[: verb.start()])
        is_mine = _ME.search(subject) or (subject.strip() and not re.search("[a-z]", lead[: verb.start()]))
        return not is_mine and bool(re.search("[a-z]", blanked(subject, "opener")))
    lead = piece.shown[: len(lead)]
    person = cue("somebody").search(lead)
    if not person or cue("beside").search(lead[: person.start()]) or cue("joint").search(piece.shown[person.end() :]):
        return False
    return "·" not in unknown_words(piece)[slice(*person.span())] and not re.search("[了买]", lead[: person.start()])


def _opens_with_a_name(piece: Stretch) -> bool:
    """子涵, 阿杰, 王总: words that are nothing known, and are made as names are."""
    if _ME.search(piece.shown) or piece.has("leaves_me_in", "joint"):
        return False
    start = len(piece.shown) - len(blanked(piece.shown, "opening_word").lstrip(" @"))
    name, words = _personal_name().match(piece.shown, start), unknown_words(piece)
    if not name or category_of(name[0]) or words.count("·", *name.span()) > 1 or words[name.end() - 1] == "·":
        return False
    return words.startswith("·", name.end()) or bool(cue("after_a_name").match(piece.shown, name.end()))


@cache
def _personal_name() -> re.Pattern[str]:
    surname, given, nickname = (cue(name).pattern for name in ("surname", "given_name", "nickname"))
    return re.compile(
        f"{surname}{given}{{1,2}}|{given}{{2}}|[小老阿大](?:{surname}|{given})|{surname}[总哥姐导]|{nickname}"
    )


def _opens_with_a_stranger(piece: Stretch) -> bool:
    """Unknown words before a verb may be a place or an occasion, so it takes one more sign to make them a person."""
    verb = cue("act").search(piece.shown)
    if not verb or _ME.search(piece.shown) or piece.has("leaves_me_in"):
        return False
    lead = piece.shown[: verb.start()]
    name = blanked(lead, "filler", "adverb").replace("@", " ").strip()
    if cue("somebody").fullmatch(name):
        return True
    if not name or name not in unknown_words(piece) or cue("circumstance").search(name) or category_of(name):
        return False
    is_dated_after = re.search(f"{re.escape(name)}(?:@|[早晚]上|[上中下]午)", lead) and verb[0][0] != "花"
    is_named = cue("name_shape").fullmatch(name) or _LATIN_NAME.fullmatch(piece.typed[: len(lead.rstrip("@"))])
    return bool(is_named or (_NAME.fullmatch(name) and (is_dated_after or _is_set_against_me(piece))))


def _is_set_against_me(piece: Stretch) -> bool:
    """A clause that has a figure and says 我 outright implies that its neighbour is about someone else."""
    return bool(cue("for_my_part").search(f"{piece.masked[: piece.start]},{piece.masked[piece.end :]}"))
