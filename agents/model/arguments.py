"""A call's arguments: near misses mended from a table, the rest checked strictly."""

from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from guanjia.core.operations import Json

# Each name that models reach for, and the arguments that it may mean. The first that the tool has is taken.
NEAR_MISSES: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("id", "taskid", "task_number"), ("task_id",)),
    **dict.fromkeys(("name", "task_name", "task_title", "title", "task"), ("task", "title", "goal")),
    **dict.fromkeys(("due", "due_date", "date", "day", "deadline", "new_date", "when"), ("when", "due")),
    **dict.fromkeys(("due_time", "time", "datetime"), ("when",)),
    **dict.fromkeys(("minutes", "duration"), ("effort_minutes", "daily_minutes", "duration")),
    **dict.fromkeys(("q", "query", "keyword", "keywords", "search"), ("query", "keyword")),
    **dict.fromkeys(("expr", "formula", "input"), ("expression",)),
    **dict.fromkeys(("location", "place", "city_name"), ("city",)),
    **dict.fromkeys(("subject", "topic"), ("goal", "subject", "topic", "keyword")),
    **dict.fromkeys(("price", "cost", "money"), ("amount",)),
    **dict.fromkeys(("description", "item"), ("note",)),
    "content": ("body", "task", "title", "goal"),
    "period": ("when",),
    "category": ("keyword",),
    "recurrence": ("repeat",),
    "start_date": ("start",),
    "end_date": ("deadline",),
}
_PROBLEMS_NAMED = 4

A = TypeVar("A", bound=BaseModel)


class Arguments(BaseModel):
    """An unknown argument is refused, so no call can slip in a user, a path or an approval."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, str_strip_whitespace=True)


def read_arguments(kind: type[A], given: Json) -> A:
    """Raises `ValueError` with what a model needs to mend the call."""
    try:
        return kind.model_validate(_renamed(kind, given))
    except ValidationError as error:
        raise ValueError(problems_in(error)) from None


def problems_in(error: ValidationError) -> str:
    found = error.errors()[:_PROBLEMS_NAMED]
    return "; ".join(f"{'.'.join(map(str, fault['loc']))[:60] or 'arguments'}: {fault['msg']}" for fault in found) + "."


def schema_of(kind: type[BaseModel]) -> Json:
    """The plain JSON Schema that every provider takes: no references, unions, titles or defaults."""
    schema = kind.model_json_schema()
    return _plain(schema, schema.get("$defs", {}))


def _renamed(kind: type[BaseModel], given: Json) -> Json:
    args: Json = {}
    for name, value in given.items():
        if value is None or value == "":
            continue
        meant = _meant(kind, name)
        if meant == "when" and meant in args:  # a date and a time, given apart
            value = f"{args[meant]} {value}"
        elif args.get(meant, value) != value:
            raise ValueError(f"{meant} was given twice.")
        args[meant] = value
    return args


def _meant(kind: type[BaseModel], name: str) -> str:
    spellings = (name, name.lower(), *NEAR_MISSES.get(name.lower(), ()))
    return next((spelling for spelling in spellings if spelling in kind.model_fields), name)


def _plain(schema: Json, definitions: Json) -> Json:
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]]
    schema = schema | schema.get("anyOf", [{}])[0]  # the other choice is null
    plain: dict[str, Any] = {key: schema[key] for key in ("type", "description", "enum", "required") if key in schema}
    if "items" in schema:
        plain["items"] = _plain(schema["items"], definitions)
    if "properties" in schema:
        plain["properties"] = {name: _plain(part, definitions) for name, part in schema["properties"].items()}
    return plain
