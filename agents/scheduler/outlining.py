"""A model's outline for a subject that the library lacks. It becomes a pasted outline, and code lays out the days."""

import asyncio
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, Field, ValidationError, model_validator

from guanjia.agents.language.plans import MakePlan
from guanjia.agents.language.plans.requests import CONTENT_SLOT
from guanjia.agents.model import prompts
from guanjia.agents.model.adviser import Adviser
from guanjia.agents.model.arguments import problems_in, schema_of
from guanjia.agents.model.faults import ModelError
from guanjia.agents.model.messages import Answer, json_object, result_of, said_by, tool_listing
from guanjia.agents.scheduler.plans.content import find_content
from guanjia.agents.unsettled import Unsettled
from guanjia.agents.work import Step, Work
from guanjia.core.operations import Json
from guanjia.core.turn import Call, Fault
from guanjia.core.words import Words

_TOOL = "write_outline"
_TRIES = 2
_BY_THE_MODEL = Words(
    "这份大纲是模型写的，请对照教材看一眼。", "The model wrote this outline: check it against your course."
)
_UNUSABLE = Words(
    "模型两次都没写出可用的大纲：请再试一次，或换一个更强的 LLM_MODEL。",
    "The model twice failed to write a usable outline: try again, or set a stronger LLM_MODEL.",
)


def _one_line(text: str) -> str:
    line = " ".join(text.split())
    if not (line.isprintable() and any(character.isalnum() for character in line)):
        raise ValueError("a title must be plain words")
    return line


_Title = Annotated[str, Field(max_length=100), AfterValidator(_one_line)]


class _Point(BaseModel):
    title: _Title
    minutes: int | None = Field(None, ge=5, le=480)

    @model_validator(mode="before")
    @classmethod
    def _from_title(cls, point: Any) -> Any:
        return {"title": point} if isinstance(point, str) else point

    def as_line(self) -> str:
        return f"- {self.title} ({self.minutes} min)" if self.minutes else f"- {self.title}"


class _Chapter(BaseModel):
    title: _Title
    points: list[_Point] = Field(min_length=1, max_length=60)


class _Outline(BaseModel):
    chapters: list[_Chapter] = Field(min_length=1, max_length=40)

    @model_validator(mode="after")
    def _repeats_nothing(self) -> Self:
        points = [(chapter.title, point.title) for chapter in self.chapters for point in chapter.points]
        if len(set(points)) < len(points):
            raise ValueError("a point is listed twice")
        return self

    def as_text(self) -> str:
        return "\n".join(
            line for chapter in self.chapters for line in (f"# {chapter.title}", *map(_Point.as_line, chapter.points))
        )


async def outline_if_missing(step: Step, work: Work, model: Adviser) -> None:
    """If the model fails, the user is told why, and is then asked for an outline as with no model."""
    request, has_failed = step.request, work.dialogue is not None and work.dialogue.handed_back
    if has_failed or not isinstance(request, MakePlan) or not await asyncio.to_thread(_lacks_content, request, work):
        return
    try:
        request.outline = await _write_outline(work, model, request)
    except ModelError as error:
        work.tell(error.words)
    else:
        work.tell(_BY_THE_MODEL)


def _lacks_content(request: MakePlan, work: Work) -> bool:
    try:
        find_content(request, work.recalled.profile)
    except Unsettled as problem:
        return problem.slot == CONTENT_SLOT and bool(request.goal)
    return False


async def _write_outline(work: Work, model: Adviser, request: MakePlan) -> str:
    """Checked against the schema, and sent back once to be repaired. Raises `ModelError`."""
    days = request.wishes.days or request.wishes.calendar_days
    prompt = prompts.outliner_prompt(work.memory.language, days, work.recalled.profile)
    messages = [said_by("system", prompt), said_by("user", f"Goal: {request.goal}\nAs asked: {work.said[:1000]}")]
    tools = [tool_listing(_TOOL, "Hand in the outline.", schema_of(_Outline))]
    for _ in range(_TRIES):
        answer = await model.ask(work, messages, tools)
        try:
            return _outline_in(answer).as_text()
        except ValueError as error:
            fault = Fault(code="bad_arguments", message=str(error))
            work.calls.append(Call(name=_TOOL, args={"goal": request.goal}, error=fault))
            messages += _sent_back(answer, prompts.REPAIR.format(problem=error))
    raise ModelError("bad_arguments", _UNUSABLE)


def _outline_in(answer: Answer) -> _Outline:
    """No provider can be made to call the tool, so JSON in the text counts too."""
    if not answer.is_whole:
        raise ValueError("The outline was cut off. Make it shorter.")
    in_text = answer.text[answer.text.find("{") : answer.text.rfind("}") + 1]
    given = answer.calls[0].parsed() if answer.calls else json_object(in_text)
    if given is None:
        raise ValueError(f"Call {_TOOL} with one JSON object.")
    try:
        return _Outline.model_validate(given)
    except ValidationError as error:
        raise ValueError(problems_in(error)) from None


def _sent_back(answer: Answer, problem: str) -> list[Json]:
    results = [result_of(call.id, problem) for call in answer.calls]
    if results:
        return [answer.as_message(), *results]
    return [said_by("assistant", answer.text or "…"), said_by("user", problem)]
