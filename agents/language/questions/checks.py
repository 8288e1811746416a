"""Whether something is on record: 昨天的外卖58记上了吗. The answer is the records that it could be."""

import re

from guanjia.agents.language.matching import Fit
from guanjia.agents.language.questions.lexicon import kind_of_subject
from guanjia.agents.language.questions.requests import AskLedger, Book
from guanjia.agents.language.questions.subjects import KINDS, MONEY, side_of, subjects_of
from guanjia.agents.language.questions.tagging import tag
from guanjia.agents.language.scene import Scene
from guanjia.core.patterns import regex
from guanjia.core.text import fold

CUE = regex(
    r"(?:记录?|录入?|入账)(?:[上下过进好到]|进去|下来|账)?(?:了|过)?(?:吗|么|没有?|吧\?)(?:来着|[啊呀呢])?\W*$"
    r"|(?:有没有|是不是|是否)(?:已经|[帮给]我|忘了?)*记(?![得住])[过了上录]*|记没记|记了(?:哪几|哪些|几|多少)笔"
    r"|\b(?:did|have) (?:i|you|u) (?:already )?(?:log|record)(?:ged|ed)?\b|\b(?:logged|recorded)(?: yet| already)?\?"
)
_SIZE = regex(
    r"(?<![0-9.])¥?[0-9]+(?:\.[0-9]+)?(?![0-9.]|[号日月点:/-]) ?(?:块钱?|元|yuan|(?P<time>分钟|个?小时|min\w*))?"
)
_POINTING = regex("刚才|刚刚|刚|[这那]一?(?=[笔杯顿次个])")


def read_check(typed: str, scene: Scene) -> AskLedger | None:
    text = fold(typed)
    if not (cue := CUE.search(text)) or re.search("能|可以|要不要|需要|用不用|(?<![这那一])笔记", text):
        return None
    size = _SIZE.search(text := _POINTING.sub("", text.replace(cue[0], " ")))
    clause = tag(_SIZE.sub(" ", text), scene)
    named = clause.having("subject", *KINDS)
    is_of_money = clause.has(*MONEY, "money") or "笔" in cue[0] or "账" in cue[0]
    if not (named or size or is_of_money) or any(stretch.start > scene.today for stretch in clause.stretches):
        return None
    if not (size or is_of_money) and any(scene.fit(word.text) > Fit.NONE for word in named):
        return None
    is_active = clause.has(*KINDS) or any(kind_of_subject(word.text) for word in named)
    book: Book = "time" if (size["time"] if size else is_active and not is_of_money) else "money"
    side = side_of(clause) or "balance"
    subjects = subjects_of(clause, book, side, scene)[:1] if named else []
    periods = [clause.quote(stretch) for stretch in clause.stretches[:1]]
    return AskLedger(book=book, measure="list", side=side, subjects=subjects, periods=periods)
