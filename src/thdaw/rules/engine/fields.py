"""What a command's fields may hold."""

import re
from collections.abc import Callable
from dataclasses import dataclass, fields
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from ..values.cards import CHARACTER_FACES, SUIT_OF, WEAK_POINT_CARDS, Card
from ..values.refusal import Malformed

_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_LINE_BREAK = re.compile("[\n\r\u2028\u2029]")


@dataclass(frozen=True)
class Length:
    """A text of at most this many characters, on one line unless `lines`."""

    most: int
    lines: bool = False

    def check(self, name: str, text: str) -> None:
        if len(text) > self.most:
            raise Malformed("text_too_long", field=name, most=self.most)
        if _UNPRINTABLE.search(text) or (not self.lines and _LINE_BREAK.search(text)):
            raise Malformed("text_unprintable", field=name)


@dataclass(frozen=True)
class Between:
    least: int
    most: int

    def check(self, name: str, number: int) -> None:
        if not self.least <= number <= self.most:
            raise Malformed("out_of_range", field=name, least=self.least, most=self.most)


@dataclass(frozen=True)
class Among:
    """One of these cards; `code` is the refusal for any other."""

    cards: tuple[Card, ...]
    code: str

    def check(self, name: str, card: Card) -> None:
        if card not in self.cards:
            raise Malformed(self.code, text=ascii(card[:20])[1:-1])


NAME_LENGTH, SENTENCE_LENGTH, NOTES_LENGTH = 120, 500, 10_000

Name = Annotated[str, Length(NAME_LENGTH)]
Sentence = Annotated[str, Length(SENTENCE_LENGTH)]
Notes = Annotated[str, Length(NOTES_LENGTH, lines=True)]
AnyCard = Annotated[Card, Among(tuple(SUIT_OF), "unknown_card")]
Face = Annotated[Card, Among(CHARACTER_FACES, "not_a_face")]
WeakPointCard = Annotated[Card, Among(WEAK_POINT_CARDS, "not_a_weak_point")]
Base = Annotated[int, Between(1, 20)]
Amount = Annotated[int, Between(-20, 20)]
Modifier = Annotated[int, Between(-2, 2)]
Count = Annotated[int, Between(0, 99)]
TargetIndex = Annotated[int, Between(0, 2)]


def validate(command: Any) -> None:
    """Refuse a dataclass whose values do not fit their annotations."""
    kind: type = type(command)
    for name, check in _checks(kind):
        check(name, getattr(command, name))


_Check = Callable[[str, Any], None]


@cache
def _checks(kind: type) -> list[tuple[str, _Check]]:
    hints = get_type_hints(kind, include_extras=True)
    return [(field.name, _check_of(hints[field.name])) for field in fields(kind)]


def _check_of(hint: Any) -> _Check:
    origin, args = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        (inner,) = (_check_of(arg) for arg in args if arg is not NoneType)
        return lambda name, value: None if value is None else inner(name, value)
    if origin is Annotated:
        plain = _check_of(args[0])

        def bounded(name: str, value: Any) -> None:
            plain(name, value)
            args[1].check(name, value)

        return bounded
    if origin is tuple:
        whole, item = _check_of(tuple), _check_of(args[0])

        def each(name: str, values: Any) -> None:
            whole(name, values)
            for value in values:
                item(name, value)

        return each
    allowed = args if origin is Literal else tuple(hint) if issubclass(hint, Enum) else None

    def fits(name: str, value: Any) -> None:
        if allowed is not None:
            if value not in allowed:
                raise Malformed("not_one_of", field=name, text=", ".join(allowed))
        elif not isinstance(value, hint) or (hint is int and isinstance(value, bool)):
            raise Malformed("wrong_type", field=name)

    return fits
