"""A new note, however it is asked for. What follows the asking words is its body, and is read for nothing else."""

import re
from collections.abc import Iterator
from datetime import timedelta

from guanjia.agents.language.campus import finding as campus
from guanjia.agents.language.choices import clause_of
from guanjia.agents.language.ledger import finding as ledger
from guanjia.agents.language.notes.changes import hashtags_at, read_changes, tags_in
from guanjia.agents.language.notes.lexicon import Text, rule
from guanjia.agents.language.notes.requests import DraftNote, NoteChanges
from guanjia.agents.language.requests import Request
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.times import find_repeats, find_times

Parts = list[Request | str]

_TOPIC = r"(?:(?:关于|有关)?(?P<topic>[^,:;。!?\n]{1,16}?)的?)??"
_ABOUT = r"(?: (?:about|on|for) (?P<about>[^:\n]{1,40})(?=:))?"
_TITLED = r"(?:(?:,? ?(?:名字?|标题)?叫做?| titled | called )(?P<title>[^,:;。\n]{1,40})(?:, ?内容是?)?(?=:))?"
_OUTRIGHT = (
    r"(?:(?:把?<this><leads>)?<into>|<jot><one>(?:这个|今天的?|我的)?(?:学习|读书)?小?<thought>(?=[:, \n]|$)"
    rf"|<jot><one>?新?的?{_TOPIC}(?:笔记(?!本)|比记|note|备忘录?|知识卡片?)(?:一下)?"
    rf"|<english_note>{_ABOUT}|(?:笔记|备忘)(?:记录?)?一下|<thought>记一?下|笔记(?:里?再?[加来记添]?一[则条]|\+1)|新笔记){_TITLED}"
)
_COMPOSING = rf"<compose><one>?{_TOPIC}(?:笔记|备忘录?|知识卡片?|卡片)"
_COLON = r"(?:<soft>|[ ?]|好吗|please)*[:\n]"
_PLAINLY = (
    r"<leads>(?:(?:<jot>|<compose>)<one>小?笔记|[记存]<one>(?:.{0,8}笔记|note|<thought>)|(?<=我)记笔记"
    r"|(?:把?<this><leads>)?<into>|<english_note>)"
)
_FIELD = r"(?:<title>|<tags>|<domain>|<topic>|日期)(?:<becomes>| )|(?:加|打)上?一?个?<tags>"
_CLAUSES_SEARCHED = 12
_LONGEST_LEAD_IN = 200
_LONGEST_ASKING = 60
_SHORTEST_STATEMENT = 6
_SENTENCE_WORDS, _SENTENCE_LETTERS = 4, 8
_HISTORY = timedelta(days=400)


def opening_note(text: Text, scene: Scene) -> Parts | None:
    """记个笔记：…, at the start of the message or of one of its first clauses."""
    for at in _clause_starts(text):
        before, said = text[:at], text[at:]
        if not before.has(r"(?:说|提醒我|如果|假如|要是)\W*$") and (parts := _from_opening(said, scene)):
            return parts if _only_leads_up(before, scene) else [before.typed, *parts]
    return None


def _only_leads_up(words: Text, scene: Scene) -> bool:
    if words.fits("<leads><gap>*"):
        return True
    is_a_request = words.has("[0-9]|<errand>") or _is_coming(words.without("<learned_when>"), scene)
    return bool(words.has("<preamble>")) and not (is_a_request or _is_record(words, scene))


def for_memory(text: Text, scene: Scene) -> Parts | None:
    """记一下：高数就是高等数学 is about the user's own term, whose finder gets it without the asking."""
    found = text.opens("<leads><weak><soft>?(?: ?:|<gap>)+")
    body = text[found.end() :].typed if found and len(text) <= _LONGEST_LEAD_IN else ""
    parts = campus.find(body, scene) if Text(body).has("就是|指的是|简称|means") else None
    return [body] if parts else None


def closing_note(text: Text, scene: Scene) -> Parts | None:
    """…，记到笔记里, or 把…存成笔记."""
    body = _before_asking(text, scene) or _inside_asking(text, scene)
    return [_draft(body, scene)] if body else None


def _before_asking(text: Text, scene: Scene) -> Text | None:
    asking = r"(?:<into>|(?:<jot>|做|写)<one>(?:笔记|备忘)|(?P<bare>[记存]笔记)|<english_note>|(?P<weak><weak>))"
    pattern = rule(rf"<pause>+<leads>(?:把?<this>)?<leads>{asking}<tails>$")
    tail = pattern.search(text.folded, max(0, len(text) - _LONGEST_ASKING))
    if tail is None or (body := text[: tail.start()]).opens("<leads>(?:<sum_up>|<delete>)"):
        return None
    if tail["bare"]:
        is_handed_over = body.has("<fact>") or text[tail.start() :].has("<this>|[帮给]我")
        return body if is_handed_over and not _is_coming(body, scene) else None
    if tail["weak"]:
        return body if body.has("<fact>") and _is_a_statement(body, scene) else None
    return None if _is_coming(body.without("^<learned_when>"), scene) and not body.has("<fact>") else body


def _inside_asking(text: Text, scene: Scene) -> Text | None:
    """把第三章整理成笔记 is work to do, but 把…记到笔记里 hands over the words."""
    found = text.fits(
        r"<leads>(?:把|将)(?P<body>.+?)(?:[这那]一?[句段个条]话?)?<leads>(?P<verb><into>)<tails>"
        r"|<leads>(?:save|add|put) (?P<other>.+) (?:as a note|(?:to|in) my notes)<tails>"
    )
    body = found and (text.part(found, "body") or text.part(found, "other"))
    if not found or not body or body.fits("<this>"):
        return None
    hands_over = text.part(found, "verb").opens("记|存|保存") and not _is_coming(body, scene)
    return Text(body.unquoted) if hands_over or body.has("<fact>") or body.unquoted != body.typed else None


def _clause_starts(text: Text) -> Iterator[int]:
    yield 0
    breaks = rule(
        r"<break> *|(?<=[一-鿿]) +(?=[一-鿿])|(?<=重要|不错|有用)(?=[帮给]我)|(?<=[讲说]的)(?=[存记][个条一])"
    ).finditer(text.folded, 0, _LONGEST_LEAD_IN)
    yield from [found.end() for found in breaks if ":" not in text.folded[: found.end()]][:_CLAUSES_SEARCHED]


def _from_opening(text: Text, scene: Scene) -> Parts | None:
    for reader in (_outright, _introduced, _labelled, _learned, _jotted):
        if found := reader(text, scene):
            body, later = _without_later_requests(text[found.end() :].trimmed(r"[:\s]", r"\s"), scene)
            draft = _draft(body, scene)
            draft.refers_back = not draft.body and bool(text.has("<this>"))
            topic = text.part(found, "topic") or text.part(found, "about")
            if topic and not topic.fits("学习|课堂|今[天日]|新|小|重要|一?[个条点]|study|class|lecture|quick|my|later"):
                draft.given.topic = draft.given.topic or topic.unquoted
            draft.given.title = draft.given.title or text.part(found, "title").unquoted or None
            draft.given.date = draft.given.date or text.part(found, "day").typed or None
            return [draft, *later]
    return None


def _outright(text: Text, scene: Scene) -> re.Match[str] | None:
    for asking in (_OUTRIGHT, _COMPOSING):
        if (found := text.opens(f"<leads>{asking}{_COLON}")) and _is_a_topic(text.part(found, "topic"), scene):
            return found
    found = text.opens(
        rf"<leads>(?:{_OUTRIGHT}|[写做来整弄留]<one>小?笔记)"
        r"(?:<tails>$|<soft>?(?P<gap>(?:<gap>|[?] ?)+)(?:that )?"
        r"|<soft>?(?:就是(?:那个|说)?|说(?![明话课服文]))?(?=[\w“「\"]))"
    )
    if found is None or not _is_a_topic(topic := text.part(found, "topic"), scene):
        return None
    body = text[found.end() :]
    if not body:
        return None if topic or text.has("^记笔记|<thought>") else found
    is_plain = bool((found["gap"] or "就是" in found[0]) and text.opens(_PLAINLY))
    if topic or text.opens("<leads><compose>"):  # 写个读书笔记，周五交
        is_plain = is_plain and not (body.has("<errand>") or (_is_coming(body, scene) and not body.has(r"了\w")))
    only_asks = body.has("<question>") and not body.has(_FIELD) and not (is_plain and body.has(r"[?,]\s*\w{3}"))
    if only_asks or body.opens("的|了|[很太真好]|(?:to|for) "):
        return None
    is_statement = body.has(f"<fact>|{_FIELD}") or (len(body) >= _SHORTEST_STATEMENT and not _is_errand(body, scene))
    return found if is_plain or (is_statement and not text.opens("记笔记[^ ,]")) else None


def _introduced(text: Text, scene: Scene) -> re.Match[str] | None:
    """学长的经验记到笔记里：…, where the words before the asking only say what is coming."""
    found = text.opens(rf"(?P<what>[^,:;。!?\n]{{2,20}}?)(?:(?=[记存写放])<into>|[记存]<one>笔记){_COLON}")
    what = text.part(found, "what").without("<learned_when>") if found else Text("")
    is_other = what.has("<errand>|<delete>|<search>|[别不没]|如果|要是") or _is_coming(what, scene)
    return None if is_other else found


def _labelled(text: Text, scene: Scene) -> re.Match[str] | None:
    """笔记：…, 高数笔记：…, 【备忘】…."""
    day = "(?P<day>今天|今日|昨天|前天)?的?"
    found = text.opens(rf"<leads>[\[【#]?{day}{_TOPIC}(?P<label><label>){_ABOUT}(?: ?:|[】\]]:?|\n| -+ )")
    if found is None:
        found = text.opens(
            "(?:(?:课堂|学习|读书)?笔记|备忘|随手记|(?:今[天日]的?)?(?:心得|收获|感悟|知识点)|note)"
            "(?![,。]| this| that)<gap>+"
        )
        if found is None or text.has("<question>|^note [0-9]") or (body := text[found.end() :]).opens("<search>"):
            return None
        is_wordy = len(body) >= _SHORTEST_STATEMENT and not body.has("<errand>|<delete>|<as_a_file>|<show>|<search>")
        stands_out = text.has(r"^(?:..)?笔记(?:[^\w ]| .{9})") or not (
            text.opens("note") or _is_coming(body, scene) or _is_record(body, scene)
        )
        return found if body.has("<fact>") or (is_wordy and stands_out) else None
    topic, body = text.part(found, "topic"), text[found.end() :]
    if not _is_a_topic(topic, scene) or (topic and topic.folded[-1].isalpha() and found["label"] in ("til", "idea")):
        return None
    is_plainly_a_note = found["label"] in ("笔记", "note", "notes") or text.part(found, "label").fits("<musing>")
    return found if (is_plainly_a_note and not topic) or body.has("<fact>") or not _is_coming(body, scene) else None


def _learned(text: Text, scene: Scene) -> re.Match[str] | None:
    found = text.opens(
        "<leads>我?(?:(?P<day>昨天|前天)|<learned_when>){0,2}我?<learned_where>?<learned>(?P<gap>[:, ]*)"
    )
    body = text[found.end() :] if found else Text("")
    if not found or not body:
        return None
    if ":" in found["gap"]:
        return found
    if body.opens("<how_far>") or body.has("<question>|<errand>") or _is_coming(body, scene):
        return None
    return found if body.has("<fact>") or (len(body) >= _SHORTEST_STATEMENT and not _is_record(text, scene)) else None


def _jotted(text: Text, scene: Scene) -> re.Match[str] | None:
    """记一下… is a note only if it states something, and is no errand, expense or fact about the user's own week."""
    found = text.opens("<leads><weak><soft>?(?:(?P<colon> ?:| -+ )|<gap>*)(?:that )?")
    body = text[found.end() :].trimmed(r"\s", r"\s") if found else Text("")
    body = body.trimmed("(?:今天|昨天|刚才).{0,4}?(?:[讲学]的|[讲学]到)", "$")  # when it was learned is no due date
    if not found or not body or body.has("<errand>|<question>") or _is_coming(body, scene):
        return None
    states_something = body.has("<fact>") or (found["colon"] and len(body) >= _SHORTEST_STATEMENT)
    is_a_note = _has_a_subject(body, scene) or (states_something and not _is_errand(body, scene))
    return found if is_a_note and not _is_record(text, scene) else None


def _has_a_subject(words: Text, scene: Scene) -> bool:
    """TCP用滑动窗口做流量控制 has verbs, but an errand would open with one, or say that it must be done."""
    tokens = clause_of(words.typed[:_LONGEST_LEAD_IN], scene).tokens
    opening = tokens.opening()
    leads = opening.has("preposition", "object_marker", "at", "me", "someone", "authority") or (
        opening.has("verb") and not words.has("<consequence>")
    )
    is_to_do = tokens.has("going_verb", "finish", "priority", "unfinished", "le") or words.has("<chore>")
    is_long = len(words.typed.split()) >= _SENTENCE_WORDS if words.typed.isascii() else len(words) >= _SENTENCE_LETTERS
    return is_long and not leads and (bool(words.has("<consequence>")) or not is_to_do)


def _is_a_statement(words: Text, scene: Scene) -> bool:
    return not (words.has("<question>") or _is_errand(words, scene) or _is_record(words, scene))


def _is_a_topic(words: Text, scene: Scene) -> bool:
    return not words or not (
        words.has(
            "^<doing>(?!作|书|译|展)|任务|待办|提醒|<search>|<show>|<delete>|<edit>|<append>|^<it>|^[给把在往记]|到"
        )
        or find_times(words.typed, scene.now)
    )


def _is_coming(words: Text, scene: Scene) -> bool:
    """It names a time of the user's own, which a year in history is not."""
    start = words.typed[:_LONGEST_LEAD_IN]
    mentions = find_times(start, scene.now)
    return any(scene.today - found.end < _HISTORY for found in mentions) or bool(find_repeats(start))


def _is_errand(words: Text, scene: Scene) -> bool:
    if words.has("<errand>") or _is_coming(words, scene):
        return True
    clause = clause_of(words.typed, scene)
    if words.has("<fact>"):
        return clause.tokens.head.has("verb") and not words.has("(?<![,;。 ])是(?!这[样么])|=|等于| is | are ")
    return clause.tokens.has("verb", "le", "finish", "priority")


def _is_record(text: Text, scene: Scene) -> bool:
    return any(area.find(text.typed[:_LONGEST_LEAD_IN], scene) is not None for area in (campus, ledger))


def _without_later_requests(body: Text, scene: Scene) -> tuple[Text, list[str]]:
    """Only a clear change of subject ends a note: …。另外提醒我明天交作业."""
    for found in _near_the_end(body, r"<break> *(?=<aside>|<order>)"):
        later = body[found.end() :]
        turns_aside = later.opens("另外|对了|顺便|by the way|btw") and not later.has("<fact>")
        if later.opens("(?:<aside>[, ]*)?<order>") or (
            turns_aside and (_is_coming(later, scene) or _is_record(later, scene))
        ):
            return body[: found.start()], [later.typed]
    return body, []


def _draft(said: Text, scene: Scene) -> DraftNote:
    """Fields may be named before the body (标题X，内容是Y) or after it (Y，标签X)."""
    if said.opens(f"{_FIELD}|<title>|标签|<body><becomes>"):
        marker = said[:_LONGEST_LEAD_IN].has(r"(?:^|<break>|\s) *(?:(?:正文|内容|body|content)(?:<becomes>| ))|\n")
        head = read_changes(_with_colon(said[: marker.start()]), scene.now, _never) if marker else None
        if marker and head and not head.rest:
            draft = _draft(said[marker.end() :], scene)
            draft.given = draft.given.model_copy(update=head.fields)
            return draft
    for found in _near_the_end(said, rf"<pause>+(?={_FIELD}|标签)"):
        tail = read_changes(said[found.end() :], scene.now, _never)
        if tail.fields and not tail.rest and found.start() and _are_labels(tail.changes):
            return DraftNote(body=said.typed[: found.start()], given=tail.changes)
    if named := said.fits("(?:called|titled) (?P<title>.{1,40}?),? (?:with the (?:text|body)|saying) (?P<body>.+)"):
        return DraftNote(
            body=said.part(named, "body").typed, given=NoteChanges(title=said.part(named, "title").unquoted)
        )
    tags = tags_in(said[hashtags_at(said) :])
    return DraftNote(body=said.typed if said.has(r"\w") else "", given=NoteChanges(add_tags=tags))


def _near_the_end(text: Text, pattern: str) -> list[re.Match[str]]:
    return list(rule(pattern).finditer(text.folded, max(0, len(text) - _LONGEST_LEAD_IN)))[-_CLAUSES_SEARCHED:]


def _with_colon(head: Text) -> Text:
    return Text(f"标题:{head.typed[2:]}") if head.opens("标题(?!<becomes>| )") else head


def _are_labels(changes: NoteChanges) -> bool:
    """In …，主题是全文的中心思想所在 the note goes on."""
    labels = [*(changes.tags or []), *changes.add_tags, changes.topic or "", changes.domain or ""]
    return not (changes.body or changes.append) and all("的" not in label and len(label) <= 20 for label in labels)


def _never(_: str) -> bool:
    return False
