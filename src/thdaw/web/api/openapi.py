"""`/openapi.json`. Routes read their own bodies, so the description is put together here."""

from dataclasses import fields
from functools import cache
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

from fastapi import FastAPI
from pydantic import TypeAdapter

from thdaw.rules import COMMANDS
from thdaw.rules.engine.fields import Among, Between, Length
from thdaw.rules.values.cards import CHARACTER_FACES
from thdaw.store.exports import FORMAT

from ..errors import STATUS
from .replies import Error
from .requests import LONGEST_ID

Schema = dict[str, Any]
_REFERENCE = "#/components/schemas/{model}"
_KINDS: set[type] = set()
_BODIES: set[type] = set()


def _content(kind: type | str) -> Schema:
    if not isinstance(kind, str):
        _KINDS.add(kind)
    name = kind if isinstance(kind, str) else kind.__name__
    return {"content": {"application/json": {"schema": {"$ref": _REFERENCE.format(model=name)}}}}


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
    kinds = sorted({*_KINDS, *commands.values()}, key=lambda kind: kind.__name__)
    references, found = TypeAdapter.json_schemas(
        [(kind, "validation", TypeAdapter(kind)) for kind in kinds], ref_template=_REFERENCE
    )
    schemas: Schema = found["$defs"]

    def schema_of(kind: type) -> Schema:
        schema: Schema = schemas[references[kind, "validation"]["$ref"].rpartition("/")[2]]
        return schema

    for kind in (*_BODIES, *commands.values()):
        schema, hints = schema_of(kind), get_type_hints(kind, include_extras=True)
        schema["additionalProperties"] = False
        for field in fields(kind):
            _add_bounds(schema["properties"][field.name], hints[field.name])
    for name, kind in commands.items():
        schema = schema_of(kind)
        schema["properties"] = {"type": {"const": name}, **schema["properties"]}
        schema["required"] = ["type", *schema.get("required", ())]
    schemas["Command"] = {"oneOf": [references[kind, "validation"] for kind in commands.values()]}
    schemas["Envelope"] = {
        "type": "object",
        "required": ["id", "command"],
        "additionalProperties": False,
        "properties": {
            "id": {"type": "string", "minLength": 1, "maxLength": LONGEST_ID},
            "command": {"$ref": _REFERENCE.format(model="Command")},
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


def _add_bounds(schema: Schema, hint: Any) -> None:
    """The engine's own limits, which pydantic does not know."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        _add_bounds(schema["anyOf"][0], arguments[0])
    elif origin is tuple:
        _add_bounds(schema["items"], arguments[0])
    elif origin is Annotated:
        match arguments[1]:
            case Length(most):
                schema["maxLength"] = most
            case Between(least, most):
                schema |= {"minimum": least, "maximum": most}
            case Among(cards):
                schema["enum"] = list(cards)
