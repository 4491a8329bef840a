"""`/openapi.json`. Routes read their own bodies, so the description is put together here."""

from functools import cache
from inspect import cleandoc
from typing import Any

import msgspec
from fastapi import FastAPI

from thdaw.rules import COMMANDS
from thdaw.rules.engine.fields import Among, Between, Field, Length, fields_of
from thdaw.rules.values.cards import CHARACTER_FACES
from thdaw.store.exports import FORMAT

from ..errors import STATUS
from .replies import Error
from .requests import LONGEST_ID

Schema = dict[str, Any]
#: As a body or an answer: a file's own bytes.
PICTURE = "image/*"
_REFERENCE = "#/components/schemas/{name}"
_TYPES: dict[type, str] = {bool: "boolean", int: "integer"}
_ANSWERS: set[type] = {Error}
_BODIES: set[type] = set()


def _reference(kind: type | str) -> Schema:
    return {"$ref": _REFERENCE.format(name=kind if isinstance(kind, str) else kind.__name__)}


def _content(kind: type | str) -> Schema:
    if kind == PICTURE:
        return {"content": {kind: {"schema": {"type": "string", "format": "binary"}}}}
    return {"content": {"application/json": {"schema": _reference(kind)}}}


def described(
    answer: type | str | None,
    *,
    body: type | str | None = None,
    status: int = 200,
    open_to_all: bool = False,
) -> dict[str, Any]:
    """The arguments of a route that takes `body` and gives `answer`."""
    responses = {code: {"description": kind, **_content(Error)} for kind, code in STATUS.items()}
    responses[status] = _content(answer) if answer else {}
    _ANSWERS.update([answer] if isinstance(answer, type) else [])
    extra: Schema = {} if open_to_all else {"security": [{"token": []}]}
    if body:
        extra["requestBody"] = {"required": True, **_content(body)}
        _BODIES.update([body] if isinstance(body, type) else [])
    return {"status_code": status, "responses": responses, "openapi_extra": extra}


def install(app: FastAPI) -> None:
    generate = app.openapi

    @cache
    def document() -> Schema:
        found = generate()
        found["components"] = {
            "schemas": _schemas(),
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        }
        return found

    app.openapi = document  # type: ignore[method-assign]


def _schemas() -> Schema:
    commands = {name: kind for name, kind in COMMANDS.items() if kind.role != "host"}
    answers = sorted(_ANSWERS, key=lambda kind: kind.__name__)
    schemas: Schema = msgspec.json.schema_components(answers, ref_template=_REFERENCE)[1]
    taken = {kind.__name__: _object(kind) for kind in sorted(_BODIES, key=str)}
    taken |= {kind.__name__: _object(kind, name) for name, kind in commands.items()}
    if shared := schemas.keys() & taken.keys():
        raise TypeError(f"An answer and a request have the same name: {shared}")
    schemas |= taken
    schemas["Command"] = {"oneOf": [_reference(kind) for kind in commands.values()]}
    schemas["Envelope"] = {
        "type": "object",
        "required": ["id", "command"],
        "additionalProperties": False,
        "properties": {
            "id": {"type": "string", "minLength": 1, "maxLength": LONGEST_ID},
            "command": _reference("Command"),
            "as": {"enum": [*CHARACTER_FACES, None], "description": "Whom the GM acts for."},
        },
    }
    schemas["Export"] = {
        "type": "object",
        "required": ["format", "version", "kind"],
        "properties": {
            "format": {"const": FORMAT},
            "version": {"type": "integer"},
            "kind": {"enum": ["exact", "present"]},
        },
    }
    return schemas


def _object(kind: type, command: str | None = None) -> Schema:
    """A request's body, or the command of this name, with the engine's own limits."""
    tag = {"type": {"const": command}} if command else {}
    schema = {
        "title": kind.__name__,
        "type": "object",
        "properties": tag | {field.name: _property(field) for field in fields_of(kind)},
        "required": [*tag, *(field.name for field in fields_of(kind) if field.required)],
        "additionalProperties": False,
    }
    # A dataclass with no docstring is given its signature as one.
    if kind.__doc__ and not kind.__doc__.startswith(f"{kind.__name__}("):
        schema["description"] = cleandoc(kind.__doc__)
    return schema


def _property(field: Field) -> Schema:
    schema: Schema = {"type": _TYPES.get(field.kind, "string")}
    if field.choices:
        schema["enum"] = list(field.choices)
    match field.limit:
        case Length(most):
            schema["maxLength"] = most
        case Between(least, most):
            schema |= {"minimum": least, "maximum": most}
        case Among(cards):
            schema["enum"] = list(cards)
    if field.many:
        schema = {"type": "array", "items": schema}
    if field.nullable:
        schema = {"anyOf": [schema, {"type": "null"}]}
    return schema if field.required else schema | {"default": field.default}
