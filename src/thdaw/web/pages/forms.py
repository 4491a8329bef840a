"""A form's fields as a command. The engine then checks the values."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeVar
from urllib.parse import parse_qsl

from starlette.datastructures import FormData

from thdaw.errors import Invalid, excerpt
from thdaw.rules import COMMANDS, Command, Malformed, Suit, parse_suit
from thdaw.rules.engine.fields import Field, fields_of
from thdaw.rules.values.copying import replace
from thdaw.story import ACTS, Act

from ..api.requests import envelope, parse_json

T = TypeVar("T")
MOST_FIELDS = 1000
#: A control with such a name sets several fields at once, as in `suit=clubs&target=1`.
_SEVERAL = "with-"
#: Among those, one with such a name gives way to a text that was typed.
_UNLESS_TYPED = "or-"
_LONGEST_BUTTON = 400


def text_of(form: FormData, name: str) -> str:
    """The last value, since a tick box follows a hidden field that says "no"."""
    value = form.get(name, "")
    return value.replace("\r\n", "\n").strip() if isinstance(value, str) else ""


def expanded(fields: Iterable[tuple[str, T]]) -> list[tuple[str, T | str]]:
    """Each control that sets several fields is replaced by them, and they overrule their names."""
    plain: list[tuple[str, T | str]] = []
    several: list[tuple[str, T | str]] = []
    for name, value in fields:
        if name.startswith(_SEVERAL) and isinstance(value, str):
            several += parse_qsl(value)[:MOST_FIELDS]
        else:
            plain.append((name, value))
    typed = {f"{_UNLESS_TYPED}{name}" for name, value in plain if str(value).strip()}
    several = [(name.removeprefix(_UNLESS_TYPED), it) for name, it in several if name not in typed]
    overruled = {name for name, _ in several}
    return [each for each in plain if each[0] not in overruled] + several


def began_of(form: FormData) -> dict[str, str]:
    """What each field said before it was typed in, which comes as `was-NAME`."""
    return {name[4:]: text_of(form, name) for name in form if name.startswith("was-")}


def command_of(form: FormData) -> Command | Act:
    """A button's whole `command` as JSON, or else a `type`. The other fields add to either."""
    if any(name.startswith(_SEVERAL) for name in form):
        form = FormData(expanded(form.multi_items()))
    whole = text_of(form, "command")
    read_whole = _known_button if len(whole) < _LONGEST_BUTTON else _button
    pressed = read_whole(whole) if whole else None
    name = text_of(form, "type")
    kind: type | None = type(pressed) if pressed else COMMANDS.get(name) or ACTS.get(name)
    if kind is None:
        raise Invalid("server.command_unknown", text=excerpt(name, 40))
    values = {}
    for field in fields_of(kind):
        read = _read(form, field) if field.name in form else None
        if read is not None:
            values[field.name] = read
        elif field.required and not pressed:
            raise Malformed("text_needed", field=field.name)
    return replace(pressed, **values) if pressed else kind(**values)


def _button(text: str) -> Command:
    return envelope({"id": "form", "command": parse_json(text)}).command


_known_button = lru_cache(maxsize=512)(_button)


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
