"""Cards and suits in a command may be written as people write them: `q♠`, `Cuori`."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from typing import Any, get_args, get_type_hints

from thdaw.rules import Refusal, Suit, parse_card, parse_suit
from thdaw.rules.engine.fields import Among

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
    hints = get_type_hints(kind, include_extras=True)
    return {name: reader for name, hint in hints.items() for reader in _readers_in(hint)}


def _readers_in(hint: Any) -> Iterator[Reader]:
    if hint is Suit:
        yield parse_suit
    elif isinstance(hint, Among):
        yield parse_card
    for inner in get_args(hint):
        yield from _readers_in(inner)
