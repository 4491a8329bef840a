"""Cards and suits in a command may be written as people write them: `q♠`, `Cuori`."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

from thdaw.rules import Refusal, Suit, parse_card, parse_suit
from thdaw.rules.engine.fields import fields_of

Reader = Callable[[str], str]


def respelled(fields: dict[str, Any], kind: type) -> dict[str, Any]:
    """Whatever cannot be read stays as it is, for the usual checks to refuse by name."""
    readers = _readers(kind)
    return {k: _read(v, readers[k]) if k in readers else v for k, v in fields.items()}


def _read(value: Any, reader: Reader) -> Any:
    if isinstance(value, list):
        return [_read(item, reader) for item in value]
    with suppress(Refusal):
        return reader(value) if isinstance(value, str) else value
    return value


@cache
def _readers(kind: type) -> dict[str, Reader]:
    return {
        field.name: parse_card if field.is_card else parse_suit
        for field in fields_of(kind)
        if field.is_card or field.kind is Suit
    }
