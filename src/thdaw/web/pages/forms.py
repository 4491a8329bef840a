"""A form's fields as a command. The engine then checks the values."""

import re
from dataclasses import MISSING, fields
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

from starlette.datastructures import FormData

from thdaw.errors import Invalid, excerpt
from thdaw.rules import COMMANDS, Command, Malformed, Suit, parse_suit
from thdaw.rules.engine.fields import Length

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
    hints = _hints(kind)
    values = {}
    for each in fields(kind):
        read = _read(form, each.name, hints[each.name]) if each.name in form else None
        if read is not None:
            values[each.name] = read
        elif each.default is MISSING:
            raise Malformed("text_needed", field=each.name)
    command: Command = kind(**values)
    return command


@cache
def _hints(kind: type) -> dict[str, Any]:
    return get_type_hints(kind, include_extras=True)


def _read(form: FormData, name: str, hint: Any) -> Any:
    if get_origin(hint) in (Union, UnionType):
        (hint,) = (arg for arg in get_args(hint) if arg is not NoneType)
    if get_origin(hint) is tuple:
        texts = [text for text in form.getlist(name) if isinstance(text, str) and text]
        return tuple(_convert(name, text, get_args(hint)[0]) for text in texts)
    text = text_of(form, name)
    may_be_blank = name != "seat" and any(isinstance(mark, Length) for mark in get_args(hint))
    return _convert(name, text, hint) if text or may_be_blank else None


def _convert(name: str, text: str, hint: Any) -> Any:
    plain = get_args(hint)[0] if get_origin(hint) is Annotated else hint
    if plain is bool:
        return text == "1"
    if plain is int:
        if not re.fullmatch("[-+−]?[0-9]{1,12}", text):
            raise Malformed("page.error.number", field=name)
        return int(text.replace("−", "-"))
    return parse_suit(text[:20]) if plain is Suit else text
