"""Signs that a message was meant for a plan or a series, though no finder could read it.

Its dated clauses and listed lines would otherwise be stored as tasks.
"""

import re

from guanjia.agents.language.scene import Scene
from guanjia.core.patterns import regex
from guanjia.core.text import fold

_FEW = r"[\d一两二三四五六七八九十几]+"
_ITEM = regex(r"^ *(?:[-*•·#]|\d+[.、)]|第.{1,3}[章节讲]).*$", re.M)
_SPREADS = regex(
    rf"[分排用花]成?个?{_FEW}(?:天|周)|{_FEW}(?:天|周)内?(?:[学看过背刷]完|搞定)|[一每]天{_FEW}[个节章]|隔一?天"
    r"|(?<![安彩])排(?![练队球序版列查])|[摊分]到"
    r"|\b(?:spread|lay \w+ out|space \w+ out|split|(?:over|across) \w+ (?:days|weeks)|(?:a|per|each|other) day)\b"
)
_REPAIRS = regex(
    r"计划(?:给我|帮我|先|也|往|咋|怎么|就|得|要)*(?:咋|怎么|[停顺调挪让避推]|改|重)|(?:调整?|挪|顺|暂停|恢复)一?下?计划"
    r"|重新?排(?![练队球序版])|顺延|往后[顺排]|剩下的.{0,8}排|没跟上|落下|[学排]不[了动]|没法学|没空学|(?:别|不要|不)排"
    r"|\b(?:replan|(?:adjust|fix|shift|redo|pause|resume) (?:my|the) (?:study )?plan|can't study|fell behind)\b"
)


def is_misplaced(message: str, scene: Scene) -> bool:
    folded = fold(message)
    heading, items = _ITEM.subn("", folded)
    return bool((items > 1 and _SPREADS.search(heading)) or (scene.plans and _REPAIRS.search(heading)))
