"""What was released stays: names, arguments, flags, settings, routes and tool schemas.

`interface.txt` has one subject to a line, with what it allows. Additions pass. To pin them for a release, run
`python tests/released/test_public_interface.py`, which adds to the file and never removes from it.
"""

import dataclasses
import inspect
from collections import defaultdict
from pathlib import Path

from fastapi.openapi.utils import get_openapi
from typer.main import get_group

import guanjia
from guanjia.cli.app import app
from guanjia.cli.reference import commands
from guanjia.settings import Settings
from guanjia.tools_server import resources
from guanjia.tools_server.server import TOOLS
from guanjia.web.app import ROUTERS

PINNED = Path(__file__).with_name("interface.txt")


def schema_facts(subject, schema, root, *, is_input, seen=()):
    if ref := schema.get("$ref"):
        target = root
        for step in ref.split("/")[1:]:
            target = target[step]
        if ref not in seen:
            yield from schema_facts(subject, target, root, is_input=is_input, seen=(*seen, ref))
        return
    for choice in schema.get("anyOf", []) + schema.get("oneOf", []):
        yield from schema_facts(subject, choice, root, is_input=is_input, seen=seen)
    kinds = schema.get("enum") or schema.get("type") or []
    yield from ((subject, str(kind)) for kind in ([kinds] if isinstance(kinds, str) else kinds))
    if is_input and schema.get("default") is not None:
        yield subject, f"default {schema['default']!r}"
    if is_input and "properties" in schema:
        yield subject, f"needs {sorted(schema.get('required', []))}"
    if isinstance(schema.get("items"), dict):
        yield from schema_facts(f"{subject}[]", schema["items"], root, is_input=is_input, seen=seen)
    for name, field in schema.get("properties", {}).items():
        yield f"{subject}.{name}", ""
        yield from schema_facts(f"{subject}.{name}", field, root, is_input=is_input, seen=seen)


def signature_facts(subject, function):
    parameters = inspect.signature(function).parameters.values()
    yield subject, f"needs {[each.name for each in parameters if each.default is each.empty]}"
    for place, each in enumerate(parameters):
        yield f"{subject}({each.name})", each.kind.name.lower()
        if each.kind is not each.KEYWORD_ONLY:
            yield f"{subject}({each.name})", f"place {place}"
        if each.default is not each.empty:
            yield f"{subject}({each.name})", f"default {each.default!r}"


def python_facts():
    yield from (("python guanjia", name) for name in guanjia.__all__)
    yield from signature_facts("python parse_time", guanjia.parse_time)
    for name, method in inspect.getmembers(guanjia.Steward, callable):
        if not name.startswith("_"):
            yield from signature_facts(f"python Steward.{name}", method)
    yield from (("python TimeMatch", field.name) for field in dataclasses.fields(guanjia.TimeMatch))
    turn = guanjia.Turn.model_json_schema()
    yield from schema_facts("python Turn", turn, turn, is_input=False)


def command_facts():
    for name, command in commands("guanjia", get_group(app)):
        yield f"command {name}", f"needs {[flag.name for flag in command.params if flag.required]}"
        yield from ((f"command {name}", spelling) for flag in command.params for spelling in flag.opts)
    for name, field in Settings.model_fields.items():
        yield "settings", (field.validation_alias or f"guanjia_{name}").upper()


def tool_facts():
    for listing in (tool.listing for tool in TOOLS if not tool.internal):
        takes, gives = listing.inputSchema, listing.outputSchema
        yield f"tool {listing.name}", "reads" if listing.annotations.readOnlyHint else "writes"
        yield from schema_facts(f"tool {listing.name} in", takes, takes, is_input=True)
        yield from schema_facts(f"tool {listing.name} out", gives, gives, is_input=False)
    yield from (("resources", str(each.uri)) for each in resources.fixed())
    yield from (("resources", each.uriTemplate) for each in resources.templates())


def route_facts():
    api = get_openapi(title="guanjia", version="0", routes=[route for router in ROUTERS for route in router.routes])
    for path, methods in api["paths"].items():
        for method, operation in methods.items():
            subject, parameters = f"route {method.upper()} {path}", operation.get("parameters", [])
            yield subject, f"needs {[each['name'] for each in parameters if each.get('required')]}"
            yield from ((subject, f"{each['in']} {each['name']}") for each in parameters)
            if path.startswith("/tools/"):
                continue  # its body and its answer are the tool's
            for body in operation.get("requestBody", {}).get("content", {}).values():
                yield from schema_facts(f"{subject} in", body["schema"], api, is_input=True)
            for status, response in operation["responses"].items():
                if status.startswith("2"):
                    # By name alone: its fields are those of a tool's result, or of a turn.
                    shapes = (body.get("schema", {}).get("$ref", "") for body in response.get("content", {}).values())
                    yield subject, " ".join(["gives", status, *(ref.rpartition("/")[2] for ref in shapes)]).strip()
    for name, schema in api["components"]["schemas"].items():
        yield from ((f"shape {name}", field) for field in schema.get("properties", {}))


def current():
    return {fact for facts in (python_facts, command_facts, tool_facts, route_facts) for fact in facts()}


def pinned():
    lines = (line.partition(" = ") for line in PINNED.read_text("utf-8").splitlines())
    return {(subject, each) for subject, _, allowed in lines for each in allowed.split(" | ")}


def test_nothing_that_was_released_is_gone_or_changed():
    released = pinned()
    assert {subject.split()[0] for subject, _ in released} >= {"python", "command", "settings", "tool", "route"}
    assert sorted(released - current()) == []


if __name__ == "__main__":
    by_subject = defaultdict(list)
    for subject, allowed in sorted(pinned() | current()):
        by_subject[subject] += [allowed] if allowed else []
    lines = (" = ".join(filter(None, [subject, " | ".join(allowed)])) for subject, allowed in by_subject.items())
    PINNED.write_text("".join(f"{line}\n" for line in lines), "utf-8", newline="\n")
