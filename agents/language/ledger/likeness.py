"""How well some words name a stored record."""

from datetime import date

from guanjia.agents.language.scene import Scene
from guanjia.core.categories import category_named, known_word
from guanjia.core.ledger import Activity, Transaction
from guanjia.core.operations import Json
from guanjia.core.patterns import regex
from guanjia.core.text import search_key

_SAME_THING = (
    ("早饭", "早餐", "早点", "breakfast"),
    ("午饭", "午餐", "中饭", "中餐", "lunch"),
    ("晚饭", "晚餐", "dinner", "supper"),
    ("夜宵", "宵夜"),
    ("打车", "打的", "出租车", "滴滴", "网约车", "taxi", "cab"),
    ("地铁", "subway", "metro"),
    ("咖啡", "coffee"),
    ("跑步", "夜跑", "晨跑", "run", "ran", "jog"),
    ("游泳", "swim", "swam"),
)
_KINDS = {"运动": "运动", "锻炼": "运动", "exercise": "运动", "阅读": "阅读", "看书": "阅读", "reading": "阅读"}
_VERB = regex("^[买交充吃喝点看学背做打]了?(?=..)")


def search_words(words: str) -> list[str]:
    """The words themselves first, then other names for the same thing."""
    key = search_key(words)
    others = [name for names in _SAME_THING if any(name in key for name in names) for name in names]
    return list(
        dict.fromkeys(filter(None, [words, _VERB.sub("", key), key.removesuffix("子"), known_word(words), *others]))
    )


def names_a_record(words: str, scene: Scene, *, just_spoken_of: bool = False, day: date | None = None) -> bool:
    """Among the latest ones, which are all that a scene holds."""
    spoken_of = {(ref.kind, ref.id) for ref in scene.records}
    latest: list[tuple[str, Transaction | Activity]] = [("transaction", each) for each in scene.ledger.transactions]
    latest += [("activity", each) for each in scene.ledger.activities]
    return bool(words) and any(
        fits(words, record.model_dump()) > 1
        for kind, record in latest
        if (not just_spoken_of or (kind, record.id) in spoken_of) and day in (None, record.date)
    )


def fits(words: str, record: Json) -> int:
    """3 if the record has the words, 2 if it has another name for them, 1 if they name its category, or else 0."""
    key = search_key(words)
    name = search_key(f"{record.get('note') or record.get('subject') or ''}{record.get('counterparty') or ''}")
    if key in name:
        return 3
    if (len(name) > 1 and name in key) or any(search_key(other) in name for other in search_words(words)):
        return 2
    return int((category_named(words) or _KINDS.get(key, "")) == record.get("category", record["kind"]))
