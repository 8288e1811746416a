"""Small JSON schemas. Models pay for each token of them, and the SDK's client re-checks one on every call."""

from pydantic import BaseModel

from guanjia.core.operations import Json

_NULL = {"type": "null"}


def input_schema(model: type[BaseModel]) -> Json:
    schema = model.model_json_schema()
    return _compact(schema, schema.get("$defs", {}), keep_null=False)


def output_schema(model: type[BaseModel], *, outline: bool) -> Json:
    """An outline gives only the types of the top fields, which spares the client a walk over a whole plan."""
    schema = model.model_json_schema(mode="serialization")
    compact = _compact(schema, schema.get("$defs", {}), keep_null=True)
    if not outline:
        return compact
    return {
        "type": "object",
        "properties": {name: {"type": part["type"]} for name, part in compact["properties"].items()},
    }


def _compact(schema: Json, definitions: Json, keep_null: bool) -> Json:
    """Inline references, drop titles, and fold "X or null" into X."""
    own = {
        key: value
        for key, value in schema.items()
        if key not in ("title", "$defs", "$ref", "anyOf") and value is not None
    }
    if "$ref" in schema:
        return _compact(definitions[schema["$ref"].rpartition("/")[2]], definitions, keep_null) | own
    if "anyOf" in schema:
        first, *others = (_compact(option, definitions, keep_null) for option in schema["anyOf"] if option != _NULL)
        if others:
            return {"anyOf": [first, *others, *([_NULL] if keep_null and _NULL in schema["anyOf"] else [])]} | own
        return (_or_null(first) if keep_null else first) | own
    if "const" in own:
        own["enum"] = [own.pop("const")]
    if "prefixItems" in own:
        own["items"] = own.pop("prefixItems")[0]  # our tuples are of one type, and few clients know this keyword
    for key in ("items", "additionalProperties"):
        if isinstance(own.get(key), dict):
            own[key] = _compact(own[key], definitions, keep_null)
    if "properties" in own:
        own["properties"] = {name: _compact(part, definitions, keep_null) for name, part in own["properties"].items()}
    return own


def _or_null(schema: Json) -> Json:
    return schema | {"type": [schema["type"], "null"]} | ({"enum": [*schema["enum"], None]} if "enum" in schema else {})
