"""Changes to a note, clause by clause: 标题改成死锁, 加个标签考研, 再补充一句…."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime

from guanjia.agents.language.answers import read_answer
from guanjia.agents.language.notes.lexicon import Text, rule
from guanjia.agents.language.notes.requests import NoteChanges
from guanjia.agents.language.times import Span, find_times
from guanjia.core.operations import Json
from guanjia.core.patterns import regex

_END = r"(?=<enough>?<tails>(?:$|<break>|<saving>|<holding>|<next_change>))"
_VALUE = rf"(?P<value>[“「《\"][^”」》\"\n]{{1,200}}[”」》\"]|[^,;。!?\n]{{1,300}}?){_END}"
_REST = (
    r"(?P<value>.+?)(?=<pause>{1,3}(?:<saving>|存<tails>$|先[别不]保?存)"
    r"|<break> ?(?:<tags>|<title>|<domain>|<topic>)<becomes>|\s{0,3}$)"
)
_ADD = r"(?:添加|增加|加|打|贴)"
_NAMED = r"(?P<value>[^,;。!?\n]{1,60}?)"
_SOME = r"(?:上|一?[个下些]|[两三几]个)*"
_COMPLAINT = r"[不太有起写][^,;。 ]{1,6}"
_INSTEAD = r"<leads>(?:[改换写][成为]|叫做?|用)[: ]*"
_OLD = r"(?:<body>(?:里面?|中)?的?)?(?P<old>[^,;。\n]{1,100}?)"
_BETWEEN_TAGS = regex(r"[、,，/]|(?<![a-z])[# ]| and | (?![a-z])|(?<=\w\w)(?:和|跟|还有)(?=\w\w)", re.I)
_HASHTAGS = r"(?:(?<![a-z&/#])#[^\s#,;。0-9][^\s#,;。]{0,19} *)+$"
_LONGEST_HASHTAGS = 200
_LONGEST_TAG = 8
_MOST_CLAUSES = 24

# The first rule that fits a clause says what it changes.
_RULES = (
    ("tags", rf"(?:(?:清空|去掉|删掉|删除|不要|不用)(?:所有|全部)?的?<tags>了?){_END}"),
    ("tags", rf"<tags>就?(?:都|全部?)?(?:清空|不要了?|<delete>){_END}"),
    ("tags", rf"(?:no|clear(?: the| all)?|remove(?: the| all)?) tags{_END}"),
    ("remove_tags", rf"(?:<delete>|不要|drop) ?(?:the )?<tags>[: ]*{_VALUE}"),
    ("remove_tags", rf"<tags>(?:里的?)?(?:<delete>|不要)[: ]*{_VALUE}"),
    ("remove_tags", rf"(?:<delete>|不要|drop) ?(?:the )?{_NAMED}(?:[这那]个|的)? ?<tags>了?{_END}"),
    ("remove_tags", rf"<tags>(?:里的)?{_NAMED}(?:<delete>|不要了){_END}"),
    ("remove_tags", rf"{_NAMED}(?:[这那]个)?<tags>(?:<delete>|不要了){_END}"),
    ("add_tags", rf"(?:(?:添加|增加|加|打|贴|补){_SOME}|add (?:a |the )?)<tags>(?:叫|为|是)?[:, ]*{_VALUE}"),
    ("add_tags", rf"(?:<tags>里?再?(?:添加|增加|加|打){_SOME}|tag(?: it| this)?(?: +(?:with|as))? )[: ]*{_VALUE}"),
    ("add_tags", rf"(?:{_ADD}{_SOME}|add (?:an? |the )?){_NAMED}(?:的|这?[两三几]?个| as a)? ?<tags>{_END}"),
    ("add_tags", rf"(?P<value>(?:#[^\s#,;。]{{1,20}} ?)+){_END}"),
    ("domain", rf"(?:<delete>|不要)(?: the )?<domain>{_END}|<domain>(?:<delete>|不要了?|留空){_END}"),
    ("topic", rf"(?:<delete>|不要)(?: the )?<topic>{_END}|<topic>(?:<delete>|不要了?|留空){_END}"),
    ("append", rf"<append>[:, \n]*(?!<tails>$|<tags>){_REST}"),
    ("body", rf"<set>?<body> *<becomes>{_REST}"),
    *((name, rf"<set>?<{name}>,? *<becomes>{_VALUE}") for name in ("title", "date", "domain", "topic", "tags")),
    *((name, rf"(?:<set><{name}>吧?|<{name}>{_COMPLAINT})[,: ]+{_INSTEAD}{_VALUE}") for name in ("title", "topic")),
    ("title", rf"<set><title>吧?[,: ]+{_VALUE}"),
    ("add_tags", rf"with (?:the |a )?tags?:? {_VALUE}"),
    ("title", rf"(?:(?<=存)[成为]|(?:(?<=save )|(?<=save it ))as )(?=[“「《\"]){_VALUE}"),
    ("title", rf"(?:with|under) (?:the )?title:? {_VALUE}"),
    ("title", rf"(?:(?:改名|重命名|命名|取名|起名)字?(?:为|成|叫做?|:)|就叫)[: ]*{_VALUE}"),
    ("title", rf"(?:(?:rename|retitle)(?: it)? +(?:to|as) |(?:call|name|title) it )[: ]*{_VALUE}"),
    ("domain", rf"(?:归类?|分类?)[到为入进]{_NAMED}(?:<domain>|类)?(?:下面?|里)?{_END}"),
    *((name, rf"<{name}> +{_VALUE}") for name in ("title", "domain", "topic", "tags")),
    ("tags", rf"标签(?![不别有没怎呢吗就挺很也还可太]){_VALUE}"),
    ("date", rf"(?:改成|改到|改为|记到|记在|记成|算|这?是){_VALUE}"),
    ("replace", rf"(?:不是|replace |change ){_OLD}(?:,? ?(?:而|应该)?是| with | to ){_VALUE}"),
    ("replace", rf"{_OLD}(?:(?:写错了|错了),?)?(?:应该)?(?:改成|改为|换成|替换[成为]|应该是){_VALUE}"),
    ("replace", rf"<delete> ?{_OLD}(?:[这那]一?[句段行]话?)?{_END}"),
    ("replace", rf"{_OLD}(?:[这那]一?[句段行]话?)?<delete>{_END}"),
)  # fmt: skip


@dataclass
class Reading:
    text: Text
    now: datetime
    holds: Callable[[str], bool]  # whether the note has these words, without which 把A改成B is about something else
    fields: Json = field(default_factory=dict)
    spans: list[Span] = field(default_factory=list)

    @property
    def changes(self) -> NoteChanges:
        return NoteChanges(**self.fields)

    @property
    def rest(self) -> Text:
        kept = list(self.text.typed)
        for start, end in self.spans:
            kept[start:end] = " " * (end - start)
        return Text("".join(kept)).trimmed("<tail>|<break>", "<tail>|<break>")

    def take(self, at: int) -> int | None:
        """Where the change that starts here ends. A yes before it is left for whoever reads consent."""
        at = agreed.end() if (agreed := self.text.opens("<agreeing>", at)) else at
        for name, pattern in _RULES:
            found = self.text.opens(rf"(?:不过|但是?|but )?<leads><own>(?:{pattern})<enough>?<tails>", at)
            if found and self._keep(name, found):
                end = self._more_tags(name, found.end()) if name.endswith("tags") else found.end()
                self.spans.append((at, end))
                return end
        return None

    def _keep(self, name: str, found: re.Match[str]) -> bool:
        value = self.text.part(found, "value")
        if name not in ("append", "body") and value.has("^(?:什么|啥|哪|多少|怎么|what)|[吗么]$"):
            return False
        if name == "title" and value.fits("[中英]文的?|.?[短长]一?[点些]的?|[个点].*的|shorter|longer"):
            return False  # says what kind of title, not which
        if name == "date" and not is_a_day(value.typed, self.now):
            return False
        if name == "replace":
            old = self.text.part(found, "old").unquoted
            return self.holds(old) and self._add(name, [(old, value.unquoted)])
        if name.endswith("tags"):
            return self._add(name, tags_in(value))
        self.fields[name] = value.unquoted
        return True

    def _add(self, name: str, items: list[str] | list[tuple[str, str]]) -> bool:
        self.fields[name] = [*self.fields.get(name, []), *items]
        return True

    def _more_tags(self, name: str, at: int) -> int:
        """In 标签改成算法，排序 the comma ends nothing."""
        while self.text.folded[:at].rstrip().endswith(",") and self.fields[name]:
            found = self.text.opens(rf"(?P<value>[a-z]+|[^,;。!?\n ]{{1,{_LONGEST_TAG}}})(?:, *|[。.]?$)", at)
            tag = self.text.part(found, "value") if found else Text("")
            if not found or tag.has(
                "<errand>|<saving>|<title>|<tags>|<date>|<domain>|<topic>|<append>|<becomes>|[0-9]|谢"
            ):
                break
            if read_answer(tag.typed, "note").verdict != "none" or find_times(tag.typed, self.now):
                break
            self._add(name, tags_in(tag))
            at = found.end()
        return at


def read_changes(text: Text, now: datetime, holds: Callable[[str], bool]) -> Reading:
    reading, at = Reading(text, now, holds), 0
    for _ in range(_MOST_CLAUSES):
        end = reading.take(at)
        pause = (
            None
            if end
            else rule(r"<break>|(?<![a-z]) |(?<=save)(?: it)? | (?=but )|存(?=[成为])").search(text.folded, at)
        )
        at = end or (pause.end() if pause else len(text))
    return reading


def tags_in(value: Text) -> list[str]:
    """English tags may hold a space, and Chinese ones may not."""
    pieces = _BETWEEN_TAGS.split(value.typed)
    return [tag for piece in pieces if (tag := Text(piece).unquoted)]


def hashtags_at(body: Text) -> int:
    """Where the #tags that close it begin, or else its end."""
    found = rule(_HASHTAGS).search(body.folded, max(0, len(body) - _LONGEST_HASHTAGS))
    return found.start() if found else len(body)


def is_a_day(phrase: str, now: datetime) -> bool:
    found = find_times(phrase, now, "past", certain=True)
    return len(found) == 1 and len(phrase) - (found[0].span[1] - found[0].span[0]) <= 1
