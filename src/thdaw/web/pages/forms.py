"""A form's fields as a command. The engine then checks the values."""

import re
from typing import Any

from starlette.datastructures import FormData

from thdaw.errors import Invalid, excerpt
from thdaw.rules import COMMANDS, Command, Malformed, Suit, parse_suit
from thdaw.rules.engine.fields import Field, fields_of

from ..api.requests import envelope, parse_json

#: One control whose value names the field too, as in `target=1`: for a choice between fields.
_EITHER = "either"


def text_of(form: FormData, name: str) -> str:
    """The last value, since a tick box follows a hidden field that says "no"."""
    value = form.get(name, "")
    return value.replace("\r\n", "\n").strip() if isinstance(value, str) else ""


def command_of(form: FormData) -> Command:
    """Either an option's whole `command` as JSON, or a `type` and its fields."""
    if whole := text_of(form, "command"):
        return envelope({"id": "form", "command": parse_json(whole)}).command
    kind: type | None = COMMANDS.get(text_of(form, "type"))
    if kind is None:
        raise Invalid("server.command_unknown", text=excerpt(text_of(form, "type"), 40))
    name, _, value = text_of(form, _EITHER).partition("=")
    form = FormData([*form.multi_items(), (name, value)])
    values = {}
    for field in fields_of(kind):
        read = _read(form, field) if field.name in form else None
        if read is not None:
            values[field.name] = read
        elif field.required:
            raise Malformed("text_needed", field=field.name)
    command: Command = kind(**values)
    return command


def _read(form: FormData, field: Field) -> Any:
    if field.many:
        texts = [text for text in form.getlist(field.name) if isinstance(text, str) and text]
        return tuple(_convert(text, field) for text in texts)
    text = text_of(form, field.name)
    return _convert(text, field) if text or field.is_writing else None


def _convert(text: str, field: Field) -> Any:
    if field.kind is bool:
        return text == "1"
    if field.kind is int:
        if not re.fullmatch("[-+−]?[0-9]{1,12}", text):
            raise Malformed("page.error.number", field=field.name)
        return int(text.replace("−", "-"))
    return parse_suit(text[:20]) if field.kind is Suit else text
