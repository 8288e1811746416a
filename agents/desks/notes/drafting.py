"""The first draft of a note or a card."""

from datetime import timedelta

from guanjia.agents.desks.notes.content import changed, days_of, first_draft, subject_of
from guanjia.agents.desks.notes.digest import Digest
from guanjia.agents.desks.notes.telling import period_of
from guanjia.agents.language.lexicon import request_lexicon
from guanjia.agents.language.notes.lexicon import other_names
from guanjia.agents.language.notes.requests import DraftCard, DraftNote
from guanjia.agents.model.adviser import Adviser
from guanjia.agents.model.faults import ModelError
from guanjia.agents.model.from_records import card_prose
from guanjia.agents.replies.tasks import joined, verbatim
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.unsettled import Unsettled
from guanjia.agents.work import Work
from guanjia.core.limits import TITLE_CHARACTERS
from guanjia.core.notes import NoteContent, Source
from guanjia.core.profile import monday_of
from guanjia.core.words import Words

BODY_SLOT = "note_body"

_ASK_BODY = Words("要记什么？把笔记内容发给我就行。", "What should the note say?")
_NO_RECORDS = Words(
    "没有找到可以整理的记录（{scope}），所以没有起草卡片。可以换个时间或主题，或者说「记个笔记：…」。",
    "There are no records to draw on ({scope}), so no card was drafted. Try another period or topic, or “note: …”.",
)
_WIDENED = Words(
    "这段时间没有记录提到「{topic}」，所以卡片用了这段时间的全部任务、时间和笔记。",
    "No record of that period mentions “{topic}”, so the card draws on all its tasks, time and notes.",
)
_BY_THE_MODEL = Words("卡片开头的文字是模型写的，请看一眼。", "The model wrote the card's opening: please check it.")
_WORDED_BY_THE_MODEL = Words("正文是模型写的，请看一眼。", "The model wrote the body: please check it.")
_CARD = Words("知识卡片", "card")
_THIS_WEEK = Words("本周", "this week")
_SUMMARY = Words("{period}小结", "Summary of {period}")
_PERIOD = Words("时间：{days}", "Period: {days}")
_VAGUE_TOPICS = ("项目", "工作", "课程", "project", "projects")


def draft_note(work: Work, request: DraftNote) -> NoteContent:
    if not request.body.strip():
        raise Unsettled("needs_input", _ASK_BODY, BODY_SLOT)
    note = first_draft(request.body, work.today, work.memory.language, request.given.topic)
    note.sources = [_message(work)]
    if work.is_led_by_model and request.body not in work.said:
        work.tell(_WORDED_BY_THE_MODEL)
    return changed(note, request.given, work.caller.now)


async def draft_card(tools: Tools, request: DraftCard, model: Adviser | None) -> NoteContent:
    work, language = tools.work, tools.work.memory.language
    digest = await _digest(tools, request)
    period = [_PERIOD.format(days=period_of(*digest.days, work.today))] if digest.days else []
    if not digest.sections:
        scope = joined([*period, *([verbatim(request.topic)] if request.topic else [])], "，", ", ")
        raise Unsettled("needs_input", _NO_RECORDS.format(scope=scope))
    title, body = _title(request)[language], joined([*period, *digest.sections], "\n\n")[language]
    return NoteContent(
        title=title[:TITLE_CHARACTERS],
        body=await _with_prose(work, model, title, body) if model else body,
        date=work.today,
        domain=subject_of(request.topic, language)[0],
        topic=request.topic or None,
        tags=[_CARD[language]],
        sources=[_message(work), *digest.sources],
    )


def _title(request: DraftCard) -> Words:
    if request.title in ("", request.period):
        return _SUMMARY.format(period=request.period or _THIS_WEEK)
    return verbatim(request.title)


async def _digest(tools: Tools, request: DraftCard) -> Digest:
    """With neither a period nor a topic, it is of this week."""
    work, monday = tools.work, monday_of(tools.work.today)
    this_week = None if request.topic else (monday, monday + timedelta(days=6))
    days = days_of(request.period, work.caller.now) if request.period else this_week
    digest = Digest(tools, days, _names(work, request.topic))
    await digest.gather(request.about)
    if not digest.sections and days and request.topic.lower() in _VAGUE_TOPICS:
        digest = Digest(tools, days, [])
        await digest.gather("study")
        if digest.sections:
            work.tell(_WIDENED.format(topic=request.topic))
    return digest


def _names(work: Work, topic: str) -> list[str]:
    names = [
        name for part in topic.replace("和", " ").split() or [topic] for name in work.recalled.profile.variants(part)
    ]
    synonyms = [request_lexicon().senses_of(name).get("synonym", "") for name in names]
    return [name for name in dict.fromkeys([*names, *synonyms, *other_names(names)]) if name][:8]


async def _with_prose(work: Work, model: Adviser, title: str, digest: str) -> str:
    """The facts stay under the prose, so that it can be checked against them."""
    if work.dialogue and work.dialogue.handed_back:
        return digest
    try:
        prose = await card_prose(work, model, title, digest)
    except ModelError as error:
        work.tell(error.words)
        return digest
    work.tell(_BY_THE_MODEL)
    return f"{prose}\n\n{digest}"


def _message(work: Work) -> Source:
    caller, text = work.caller, " ".join(work.said.split())[:TITLE_CHARACTERS]
    return Source(kind="message", conversation=caller.conversation, turn=caller.request_id, text=text)
