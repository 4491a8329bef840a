"""JSON from other people: read strictly, within limits, and refused by cause and place."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import field, make_dataclass
from functools import cache
from typing import Any, TypeVar

import msgspec
from pydantic import GetCoreSchemaHandler, TypeAdapter, ValidationError

from thdaw.errors import Invalid, excerpt

from . import json_shape

T = TypeVar("T")
#: In what one `convert` takes. A table with all its Undo has a tenth of this.
MOST_VALUES = 200_000
_MOST_ERRORS = 1000
_LONGEST_NUMBER = 15
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def parse(text: str) -> Any:
    json_shape.check(text)
    try:
        value = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        if error.msg.startswith("Unterminated") or _ends_early(text, error):
            raise Invalid("server.json_cut") from None
        raise Invalid("server.json_syntax", line=error.lineno, column=error.colno) from None
    # Only an escape can hide half of a surrogate pair.
    if "\\ud" in text or "\\uD" in text:
        for each in _everything_in(value):
            if isinstance(each, str) and not each.isascii() and _LONE_SURROGATE.search(each):
                raise Invalid("server.json_text")
    return value


def _ends_early(text: str, error: json.JSONDecodeError) -> bool:
    """Whether all that is left at the error is the start of a word, a number or an escape."""
    rest = text[error.pos : error.pos + 1000].strip()
    return error.msg != "Extra data" and bool(re.fullmatch(r"[\\\w-]{0,6}", rest))


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        seen = set()
        for name, _ in pairs:
            if name in seen:
                raise Invalid("server.json_twice", where=excerpt(name))
            seen.add(name)
    return found


def _whole(text: str) -> int:
    if len(text) > _LONGEST_NUMBER:
        raise Invalid("server.json_number", text=excerpt(text, 20))
    return int(text)


def _decimal(text: str) -> int | float:
    """Some programs write 3 as 3.0, and to JSON they are one number."""
    number = float(text)
    if not abs(number) < 10**_LONGEST_NUMBER:
        raise Invalid("server.json_number", text=excerpt(text, 20))
    return int(number) if number.is_integer() else number


_DECODER = json.JSONDecoder(
    object_pairs_hook=_object, parse_int=_whole, parse_float=_decimal, parse_constant=_decimal
)


def _everything_in(value: Any) -> Iterator[Any]:
    yield value
    if isinstance(value, dict):
        yield from value
        value = value.values()
    elif not isinstance(value, list):
        return
    for item in value:
        yield from _everything_in(item)


def as_written(value: object) -> str:
    """With its quotes, since `"3"` for `3` is the commonest mistake."""
    return excerpt(json.dumps(value, ensure_ascii=False, default=str), 40)


class StrictStruct(msgspec.Struct, forbid_unknown_fields=True):
    """A struct that `convert` can read. It is checked by pydantic, whose errors name the place."""

    @classmethod
    def __get_pydantic_core_schema__(cls, _: type, handler: GetCoreSchemaHandler) -> Any:
        return handler.generate_schema(_as_dataclass(cls))


@cache
def _as_dataclass(kind: type[msgspec.Struct]) -> type:
    fields = [
        (each.encode_name, each.type, field() if each.required else field(default=None))
        for each in msgspec.structs.fields(kind)
    ]
    return make_dataclass(kind.__name__, fields, kw_only=True)


@cache
def adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def convert(value: Any, kind: type[T], place: Sequence[str | int] = ()) -> T:
    """A parsed value as a dataclass or a `StrictStruct`: no unknown key, no `true` for 1.

    pydantic keeps a record of every wrong value, so convert a long list one item at a time.
    """
    encoded = msgspec.json.encode(value)
    if len(encoded) > MOST_VALUES and sum(1 for _ in _everything_in(value)) > MOST_VALUES:
        raise _crowded(place)
    try:
        # Strict validation takes a list for a tuple, and an object for a dataclass, only in JSON.
        converted: T = adapter(kind).validate_json(  # type: ignore[arg-type]
            encoded, strict=True, extra="forbid"
        )
    except ValidationError as error:
        if error.error_count() > _MOST_ERRORS:
            raise _crowded(place) from None
        # A misspelt key is both unknown and missing, and the first says more.
        first = min(error.errors(), key=lambda each: not each["type"].startswith("unexpected"))
        where = excerpt(".".join(map(str, (*place, *first["loc"]))))
        if first["type"].startswith("unexpected"):
            raise Invalid("server.field_unknown", where=where) from None
        if first["type"] == "missing":
            raise Invalid("server.field_missing", where=where) from None
        if not where:
            raise Invalid("server.not_an_object") from None
        shown = as_written(first["input"])
        if expected := first.get("ctx", {}).get("expected"):
            choices = ", ".join(re.findall("'(.*?)'", expected))
            raise Invalid("server.field_choice", where=where, text=shown, choices=choices) from None
        raise Invalid("server.field_wrong", where=where, text=shown) from None
    return msgspec.convert(value, kind) if issubclass(kind, StrictStruct) else converted


def _crowded(place: Sequence[str | int]) -> Invalid:
    if not place:
        return Invalid("server.json_crowded")
    return Invalid("server.field_crowded", where=excerpt(".".join(map(str, place))))
