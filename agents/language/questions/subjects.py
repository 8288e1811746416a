"""Which book a clause is about, and which of its records."""

from guanjia.agents.language.questions.lexicon import kind_of_subject, other_names
from guanjia.agents.language.questions.requests import Book, Side, Subject
from guanjia.agents.language.questions.tagging import Tagged, Word
from guanjia.agents.language.scene import Scene
from guanjia.core.categories import category_named, category_of
from guanjia.core.ledger import ActivityKind
from guanjia.core.text import fold

MONEY = ("spend", "income", "refund", "balance", "accounts", "budget")
KINDS: dict[str, ActivityKind] = {"study": "学习", "reading": "阅读", "exercise": "运动"}

_GOVERNING = ("on", "for", "at", "from", "in", "into", "to", "of", "and", "vs", "than", "what about", "how about")
_CATEGORY_VERBS = {"伙食费": "餐饮", "吃掉": "餐饮", "吃": "餐饮", "饭": "餐饮", "玩": "娱乐", "eat": "餐饮"}


def book_of(clause: Tagged) -> Book | None:
    """花了多少时间 is about time, and 学习花了多少 about money."""
    if clause.has("pursuit"):
        return "time"
    is_active = (
        clause.says("泡", "待")
        or clause.has(*KINDS)
        or any(kind_of_subject(word.text) for word in clause.having("subject"))
    )
    if clause.has("time", "length") and not clause.has("money"):
        reads_a_book = clause.has("looks") and clause.has("book", "subject")
        return "time" if is_active or reads_a_book or clause.has("spend", "length", "does", "breakdown") else None
    is_of_a_category = any(category_named(word.text) for word in clause.having("subject"))
    is_summed = bool(clause.stretches) and clause.says("统计", "汇总", "算算", "算一下", "算下") and not is_active
    if is_of_a_category and (is_summed or clause.has("left", "breakdown", "trend", "average")):
        return "money"
    if clause.has(*MONEY) or (clause.has("money") and _tells_of_money(clause)):
        return "money"
    if clause.says("越花越多", "越花越少", "省了", "省钱了"):
        return "money"
    if is_active or clause.has("streak"):
        return "time"
    if _looks_up_a_cost(clause):
        return "money"
    is_dated_sum = (
        clause.stretches and not clause.has("unknown") and (_asks_for_a_total(clause) or "用了多少" in clause.text)
    )
    is_itemised = clause.says("明细") and not clause.has("unknown")
    return "money" if is_dated_sum or is_itemised or _is_dated_purchase(clause) else None


def ends_in_a_fee(clause: Tagged) -> bool:
    return clause.has("subject") and clause.words[-1].text.endswith(("费", "房租"))


def queries_a_period(clause: Tagged) -> bool:
    """查询上周水果, but not 查询今天的高铁, nor 查询本周的作业."""
    if not (clause.stretches and clause.text.removeprefix("请").startswith("查询")):
        return False
    is_schoolwork = any(kind_of_subject(word.text) == "学习" for word in clause.having("subject"))
    return clause.stretches[0].end > clause.stretches[0].start and not is_schoolwork


def _looks_up_a_cost(clause: Tagged) -> bool:
    """查询上周的打车费. With its day first, or with none, looking up a fee may be an errand: 今天查电费."""
    is_of_a_category = any(category_named(word.text) for word in clause.having("subject"))
    is_a_cost = ends_in_a_fee(clause) or is_of_a_category or clause.says("次数") or queries_a_period(clause)
    if clause.has("unknown") or not is_a_cost:
        return False
    if not clause.stretches:
        return is_of_a_category and clause.says("查询", "查看", "统计")
    start, end = clause.stretches[0].span
    is_asked_first = any(word.end <= start for word in clause.having("looks", "works_out"))
    return clause.has("subject") and (is_asked_first or clause.text.startswith("的", end))


def _asks_for_a_total(clause: Tagged) -> bool:
    """What's my total this week, but not 这周一共几个, which counts tasks."""
    counts = clause.says("几", "个", "项", "条", "how many")
    return (clause.has("breakdown", "sum") and not counts) or (clause.has("left") and clause.says("how much"))


def _tells_of_money(clause: Tagged) -> bool:
    """奶茶多少钱 asks a price, and 昨天的奶茶多少钱 what was paid."""
    is_past = clause.has("past") and clause.has("buy", "uses", "subject", "does")
    return (
        bool(clause.stretches)
        or is_past
        or clause.has("left", "breakdown", "latest", "most", "least", "bound", "average")
    )


def _is_dated_purchase(clause: Tagged) -> bool:
    """本月餐饮多少, 这周买了什么, 这周喝了几杯奶茶."""
    is_shopping = clause.has("buy") and clause.has("past") and clause.has("which")
    is_counted = clause.has("subject") and clause.has("amount", "latest", "list") and not clause.has("unknown")
    return (is_shopping or is_counted) and bool(clause.stretches or clause.has("latest", "list") or is_shopping)


def side_of(clause: Tagged) -> Side | None:
    earns = clause.has("income") or (
        not clause.has("spend", "buy", "left") and any(map(_is_income, clause.having("subject")))
    )
    if _is_given_by_family(clause):
        return "income"
    if clause.has("refund") and not (clause.has("except") and clause.has("spend")):  # spending is net of refunds
        return "refund"
    if clause.has("balance") or (earns and clause.has("spend")):
        return "balance"
    if earns:
        return "income"
    if clause.has("spend", "buy", "subject"):
        return "expense"
    return "balance" if clause.has("accounts") else None


def _is_given_by_family(clause: Tagged) -> bool:
    """爸妈给了多少, and not 给爸妈花了多少."""
    givers, verbs = clause.having("family"), clause.having("gives")
    return bool(givers and verbs) and givers[0].start < verbs[0].start and not clause.has("spend")


def _is_income(word: Word) -> bool:
    return category_of(word.text, "income") is not None and category_of(word.text) is None


def subjects_of(clause: Tagged, book: Book, side: Side, scene: Scene) -> list[Subject]:
    """Known words outweigh unknown ones, which beside them are most likely just talk."""
    named = (
        clause.having("subject")
        or _likeliest_unknown(clause)
        or clause.having("family") * _is_spent_on_them(clause, side)
    )
    if clause.has("except") and len(named) > 1:  # 除了房租，其他花了多少
        named = [word for word in named if word.text not in ("其他", "其它")]
    found = _of_time(clause, named) if book == "time" else _of_money(clause, named, side, scene)
    keys = [(each.category, each.activity, other_names(each.words, book)[0]) for each in found]
    return [found[keys.index(key)] for key in dict.fromkeys(keys)]


def _is_spent_on_them(clause: Tagged, side: Side) -> bool:
    return side == "expense" and not clause.has("chatter")  # 我妈问我花了多少


def _likeliest_unknown(clause: Tagged) -> list[Word]:
    unknown = [word for word in clause.having("unknown") if len(word.text) > 1 or _is_a_thing(clause, word)]
    unknown = [word for word in unknown if not clause.text.isascii() or _is_an_object(clause, word)]
    return unknown if clause.has("than") else unknown[-1:]


def _is_an_object(clause: Tagged, word: Word) -> bool:
    """English names its subject after a preposition or a verb, or before a noun: on yarn, study Latin, yarn costs."""
    place = clause.words.index(word)
    before, after = clause.words[max(0, place - 2) : place], clause.words[place + 1 : place + 2]
    is_governed = any(each.text in _GOVERNING or each.senses & {*KINDS, "does", "buy", "uses"} for each in before)
    return is_governed or any(each.senses & {"spend", "time", "length", "streak", "budget", "income"} for each in after)


def _is_a_thing(clause: Tagged, word: Word) -> bool:
    """Of a single character: 买花, 练琴, 药费."""
    follows_a_verb = any(verb.end == word.start for verb in clause.having("buy", "uses", "does"))
    return follows_a_verb or clause.text.startswith("身上", word.end) or category_of(word.text) is not None


def _of_time(clause: Tagged, named: list[Word]) -> list[Subject]:
    kinds = [kind for word in clause.words for sense, kind in KINDS.items() if sense in word.senses]
    if topics := [word.text for word in named if "book" not in word.senses]:
        return [Subject(words=topic, activity=kind_of_subject(topic) or next(iter(kinds), None)) for topic in topics]
    return [Subject(activity=kind) for kind in kinds or [KINDS["reading"]] * clause.has("book")]


def _of_money(clause: Tagged, named: list[Word], side: Side, scene: Scene) -> list[Subject]:
    ledger = scene.ledger
    in_use = [*ledger.learned.values(), *(each.category for each in ledger.transactions)]
    in_use += [budget.category for budget in ledger.budgets if budget.category]
    own = {fold(category): category for category in in_use}
    texts = [word.text for word in sorted([*named, *clause.having(*KINDS)], key=lambda word: word.start)]
    if side != "income":  # 生活费花了多少 asks about all spending
        texts = [text for text in texts if category_named(text) != "生活费"]
    verbs = [_CATEGORY_VERBS[word.text] for word in clause.words if word.text in _CATEGORY_VERBS]
    categories = [
        (text, category_named(text, "income" if side == "income" else None) or own.get(text)) for text in texts
    ]
    found = [Subject(category=category) if category else Subject(words=text) for text, category in categories]
    return found or [Subject(category=category) for category in verbs]
