"""Requests about stored notes: list, search, ask, show, change, delete and export."""

import re

from guanjia.agents.language.matching import Fit
from guanjia.agents.language.notes.cards import past_period
from guanjia.agents.language.notes.changes import read_changes
from guanjia.agents.language.notes.lexicon import Text
from guanjia.agents.language.notes.requests import (
    AskNotes,
    DeleteNote,
    EditNote,
    ExportNotes,
    FindNotes,
    NoteChoice,
    Requests,
    ShowNote,
)
from guanjia.agents.language.numerals import NUMBER, ORDINALS, read_number
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.times import find_times

_PLACE = (
    rf"(?P<back>倒数)?第 ?(?P<place>{NUMBER}) ?[条篇个张]|(?P<last>最后一?[条篇个]|(?:the )?last one)"
    rf"|(?:the )?(?P<ordinal>{'|'.join(ORDINALS)})(?: one)?"
)
_ID = rf"<note> ?(?:#|编号)?(?P<id>{NUMBER})号?|#?(?P<before>[0-9]{{1,9}})号? ?<note>"
_TAG = (
    r"(?:标签(?:是|为|叫|:)? ?|tagged (?:with |as )?|with (?:the )?tag |#)(?P<tag>[^ 的]+)"
    r"|(?:带有?|打了|有)?(?P<other>[^ 的]+?)标签下?"
)
_DOMAIN = r"(?:领域|分类)(?:是|为|:) ?(?P<tag>[^ 的]+)|(?P<other>[^ 的]+?)(?:领域|分类)下?"
_NAME = r"(?P<name>[^,;。\n]{1,80}?)"
_AS_FILE = r"(?: ?(?:成|为|到|as|to|in) ?)?(?:一?[个份]|an? )?(?P<format><format>)? ?(?:格式|文件|文档|file)*"
_NOTES_LAST = "[, ]*(?:<within>是?怎么[说写记讲]的|according to my notes|<search><mine>?<note>)<tails>[?]?$"
_SHORT_REFERENCE = rf"(?:{_PLACE}|<it>)(?:<note>)?"


def read_stored(text: Text, scene: Scene) -> Requests | None:
    readers = (_exporting, _searching_within, _asking, _deleting, _showing, _listing)
    return next(filter(None, (reader(text, scene) for reader in readers)), None)


def speaks_of_notes(scene: Scene) -> bool:
    return bool(scene.records) and all(record.kind == "note" for record in scene.records)


def read_choice(name: Text, scene: Scene) -> NoteChoice | None:
    """The notes that a name such as 笔记3, 第二条 or 上周关于死锁的笔记 means. None if it is no name for notes."""
    name = name.trimmed(r"\s|把|将|(?:the|my) (?=note)", r"\s|给|帮我")
    if found := name.fits(f"<mine>?(?:{_ID})"):
        return NoteChoice(id=read_number(found["id"] or found["before"]) or 0)
    if (found := name.fits(rf"(?:{_PLACE}) ?(?:<note>)?")) and (speaks_of_notes(scene) or name.has("<note>")):
        return NoteChoice(place=place_of(found))
    if name.fits("<it> ?(?:<note>|卡片)?") and speaks_of_notes(scene):
        shown = scene.last_request
        return NoteChoice(id=shown.choice.id) if isinstance(shown, ShowNote) else NoteChoice()
    if found := name.fits('(?P<before>.*?)<note>(?P<after>| (?:<about>|tagged|from|i ).*|[: ]*[“「《"].*|:.*)'):
        choice = _described(Text(f"{name.part(found, 'before').typed} {name.part(found, 'after').typed}"), scene)
        return None if choice is None or names_a_task(name, choice, scene) else choice
    if speaks_of_notes(scene) and (found := name.fits("(?P<before>.+?)那一?[条篇]")) and not scene.matches(name.typed):
        return _described(name.part(found, "before"), scene)
    return None


def place_of(found: re.Match[str]) -> int:
    if found["ordinal"]:
        return ORDINALS.index(found["ordinal"]) + 1
    return -1 if found["last"] else (read_number(found["place"]) or 0) * (-1 if found["back"] else 1)


def _described(words: Text, scene: Scene) -> NoteChoice | None:
    choice = NoteChoice()
    if quoted := words.has('[“「《"](?P<words>.+)[”」》"]'):
        return NoteChoice(words=words.part(quoted, "words").typed)
    if words.has("<errand_inside>") and not words.has("<about>|:"):
        return None
    choice.period, words = past_period(words, scene)
    if find_times(words.typed, scene.now):
        return None
    for name, pattern in (("tag", _TAG), ("domain", _DOMAIN)):
        if found := words.has(pattern):
            label = words.part(found, "tag") or words.part(found, "other")
            setattr(choice, name, label.trimmed("<padding>|<every>", "$").typed)
            words = words.cut(*found.span())
    choice.every = bool(words.has("^(?:<padding>)*<every>|<every>(?:<padding>)*$"))
    choice.latest = bool(words.opens("(?:<mine>|my |the | )*<latest>"))
    outer = "<latest>|<every>|<padding>"
    choice.words = words.trimmed(f"{outer}|<about>", f"<related>|{outer}").typed.strip()
    choice.latest |= not choice.is_filter and bool(words.has("[这那]一?[条篇个张]|th(?:is|at)"))
    return choice


def names_a_task(name: Text, choice: NoteChoice, scene: Scene) -> bool:
    """With 写读书笔记 on the list, 删掉读书笔记 is about that task."""
    if name.has("关于|有关|相关|标签|about|tagged|[条篇]笔记|:") or choice.every or speaks_of_notes(scene):
        return False
    if not choice.words and (choice.period or name.has("<mine>|my ")):
        return False
    return any(match.fit > Fit.NEAR and Text(match.task.title).has("<note>") for match in scene.matches(name.typed))


def _named(text: Text, scene: Scene, *shapes: str) -> tuple[NoteChoice, re.Match[str]] | None:
    for shape in shapes:
        found = text.fits(f"<leads>(?:{shape})<tails>[吗么]?[?]?")
        if found and (choice := read_choice(text.part(found, "name"), scene)):
            return choice, found
    return None


def _exporting(text: Text, scene: Scene) -> Requests | None:
    shapes = (rf"<export> ?{_NAME},?{_AS_FILE}", rf"{_NAME}(?:都|全部)?<leads><export>{_AS_FILE}")
    if not (named := _named(text, scene, *shapes)):
        return None
    said = named[1]["format"] or ""
    return ExportNotes(choice=named[0], format="" if said in ("markdown", "md") else said)


def _searching_within(text: Text, scene: Scene) -> Requests | None:
    """The words come after the notes: 搜索笔记：死锁, 笔记里有没有提到TCP."""
    for shape in (
        r"<search> ?(?:my |the )?<mine>?<note>(?:里面?|中)?的?"
        r"(?:[:, ]+(?:for |about |on )?|(?=关于|有关)|(?<=[里中面的])|(?<=记)(?![0-9]))(?P<words>.+?)",
        r"(?:<within>|笔记)<leads>(?:<search>|有没有|有无|有(?=.*[吗么]))[: ]*(?P<words>.+?)",
        r"(?:哪|有没有)一?[条篇个些]?<note>里?(?:<about>|有|[说讲记写][了过到]?)(?P<words>.+?)",
        r"我?(?:之前|以前)?(?:有没有|是不是)记过(?P<words>.+?)|我(?:之前|以前)?记过(?P<other>.+?)(?=[吗么没])",
        r"<search> (?P<words>.+?) in (?:my |the )?notes",
        r"(?:which|what) notes? (?:mentions?|talks? about|contains?) (?P<words>.+?)",
    ):
        if found := text.fits(f"<leads>(?:{shape})(?:<tail>|[吗么没?]){{0,8}}"):
            words = text.part(found, "words") or text.part(found, "other")
            words = words.trimmed("关于|有关|提到[了过]?|[记写]过|关键[词字]:?", "<related>|的|<note>")
            if words.has(r"\w") and not words.opens("<tail>|tagged|from |本|了|[0-9]+$") and not words.has("任务|待办"):
                return FindNotes(choice=NoteChoice(words=words.unquoted))
    return None


def _asking(text: Text, scene: Scene) -> Requests | None:
    found = text.opens("<leads><by_notes>[:, ]*")
    if found is None or not text.has("<question>|回答|解释|说说|讲讲|告诉我|explain|tell me"):
        found = text.opens("<leads><within>[:, ]*") if text.has("<question>|多少|几") else None
    rest = text[found.end() :] if found else Text("")
    if found is None and (found := text.has(_NOTES_LAST)):
        rest = text[: found.start()] if text.has("<question>") and not text.opens("怎么|如何|how") else rest
    words = rest.without("<asking>").typed
    return AskNotes(question=text.typed, words=words) if words else None


def _deleting(text: Text, scene: Scene) -> Requests | None:
    if text.has("别|不要删|不用|不想|[吗么?]$|怎么|如何|如果|要是|已经|don't") and not text.opens("能|可以|can|could"):
        return None
    shapes = (
        rf"(?:确[认定])?<delete> ?{_NAME}",
        rf"{_NAME}(?:没用了|不要了)?,?(?P<every>全部?都?|都)?<leads>(?:<delete>|不要了)",
    )
    if not (named := _named(text, scene, *shapes)):
        return None
    choice, found = named
    choice.every |= bool(found.groupdict().get("every") or text.has(r"清空|\bnotes\b")) and not (
        choice.id or choice.place
    )
    return DeleteNote(choice=choice)


def read_deletions(text: Text, scene: Scene) -> list[DeleteNote]:
    """删除笔记1和3, 把第一条和第三条删掉."""
    found = text.fits(r"<leads>(?:<delete> ?(?P<names>.+?)|把?(?P<other>.+?)都?<delete>)<tails>")
    names = (text.part(found, "names") or text.part(found, "other")).folded if found else ""
    parts = [part.strip() for part in re.split("[和跟、,]|还有| and ", names)]
    if len(parts) < 2 or not (Text(parts[0]).has("<note>") or speaks_of_notes(scene)):
        return []
    choices = [read_choice(Text(f"笔记{part}" if part.isdecimal() else part), scene) for part in dict.fromkeys(parts)]
    named = [choice for choice in choices if choice and (choice.id or choice.place)]
    return [DeleteNote(choice=choice) for choice in named] if len(named) == len(choices) else []


def _showing(text: Text, scene: Scene) -> Requests | None:
    shapes = (
        rf"(?:<show>|看|read |what does |what's in ) ?{_NAME} ?<says>?",
        rf"{_NAME}(?:<says>|<leads><show>)",
        _NAME,
    )
    choice, found = _named(text, scene, *shapes) or (None, None)
    if choice is None or found is None:
        return None
    is_bare = len(text.trimmed("<lead>", "<tail>")) <= len(found["name"])
    if not choice.is_filter and (choice.id is not None or choice.place is not None or choice.latest):
        return ShowNote(choice=choice)
    if is_bare:
        return None
    if Text(found["name"]).fits("<it> ?(?:<note>|卡片)?") or (
        choice.words and text.has("打开|展开|open|<says>|那[条篇]")
    ):
        return ShowNote(choice=choice)
    return None


def _listing(text: Text, scene: Scene) -> Requests | None:
    shapes = (
        rf"(?:<search>|<show>) ?{_NAME}(?:<exist>)?",
        rf"{_NAME} ?(?:都|全部)?<leads>(?:<exist>|<search>|<show>)",
        r"(?P<name>(?:<mine>|<every>|的|my |all )+<note>|notes|笔记|(?:关于|有关|包含).{1,30}的笔记|最近.{0,4}笔记"
        r"|(?:my )?notes (?:about|on|tagged) .{1,40}?)",
        r"我记得.{0,4}[记写]过(?P<name>[^,]+),<leads><search>",
        r"看(?P<name>(?:<mine>|<every>|的)+<note>)",
    )
    if named := _named(text, scene, *shapes):
        return FindNotes(choice=named[0])
    if (have := text.has("<have> ?|^我?有(?=.*[吗么])")) and not text.has(
        "办法|方法|软件|建议|推荐|技巧|好用|要[写交整]|app"
    ):
        rest = text.cut(*have.span()).without("(?:do i have|did i (?:take|write|save|make))")
        named = _named(rest, scene, _NAME) if rest.has("<note>") else None
        return FindNotes(choice=named[0]) if named else None
    return None


def read_edit(text: Text, scene: Scene) -> list[Requests | str] | None:
    """The note's name is cut out, and what is left must read as changes."""
    for choice, rest, is_named in _edited(text, scene):
        reading = read_changes(rest, scene.now, _may_be_in_the_body if is_named else lambda _: False)
        if reading.fields and rest[: reading.spans[0][0]].fits("<agreeing>?"):
            return [EditNote(choice=choice, changes=[reading.changes]), reading.rest.typed]
    named = _named(text, scene, rf"<edit> ?{_NAME}", rf"{_NAME}<edit>")
    is_one = named and (not named[0].is_filter or text.has("关于|[条篇]笔记|about")) and text.has("<note>")
    return [EditNote(choice=named[0])] if named and is_one else None


def _may_be_in_the_body(words: str) -> bool:
    return not Text(words).has("^(?:里面?|的)?$|截止|优先级|任务|<title>|<tags>|<date>")


def _edited(text: Text, scene: Scene) -> list[tuple[NoteChoice, Text, bool]]:
    """Each way to take the message as a note's name and other words, and whether it says which part is wrong."""
    name = (
        rf"(?P<name>[^,;。:\n]{{0,60}}?<note>"
        rf"(?: ?#?{NUMBER}(?![句段行点下个])号?|[“「《\"][^”」》\"]+[”」》\"])?|{_SHORT_REFERENCE})"
    )
    english = (
        rf"(?P<name>(?:my |the )?(?:[a-z]+ )??note(?: #?[0-9]+| (?:about|on) [^:]+?(?=:| to | with |$))?"
        rf"|{_SHORT_REFERENCE})"
    )
    readings = []
    for shape in (
        rf"<leads>(?:把|将|给|在|往|<edit>)?{name}(?P<inside>里面?|中|上)?的?[,: ]*(?P<after>.+)",
        rf"<leads>(?P<before>补充|追加)(?:一[句条点])?[到进]?{name}里?(?P<after>[:,].+)",
        rf"<leads>(?P<before>.+?)(?: (?:to|of|from|on|(?P<inside>in)))? {english}(?P<after>[: ].*|)",
    ):
        found = text.fits(shape)
        if found and (choice := read_choice(text.part(found, "name"), scene)):
            rest = Text(f"{text.part(found, 'before').typed} {text.part(found, 'after').typed}".strip())
            readings.append((choice, rest, bool(found.groupdict().get("inside") or choice.id)))
    if speaks_of_notes(scene) and (it := read_choice(Text("它"), scene)):
        readings.append((it, text, False))
    return readings
