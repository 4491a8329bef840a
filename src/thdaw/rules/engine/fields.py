"""What a command's fields may hold.

`fields_of` is the only reader of a command's annotations. Validation, forms and the API's
description all work from what it gives.
"""

import re
from dataclasses import MISSING, dataclass, fields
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
class Identifier(Length):
    """A text that names something, so that a blank one means "none" and not an empty text."""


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
PARAGRAPH_LENGTH = 1000

Name = Annotated[str, Length(NAME_LENGTH)]
Sentence = Annotated[str, Length(SENTENCE_LENGTH)]
Paragraph = Annotated[str, Length(PARAGRAPH_LENGTH, lines=True)]
Notes = Annotated[str, Length(NOTES_LENGTH, lines=True)]
SeatId = Annotated[str, Identifier(NAME_LENGTH)]
AnyCard = Annotated[Card, Among(tuple(SUIT_OF), "unknown_card")]
Face = Annotated[Card, Among(CHARACTER_FACES, "not_a_face")]
WeakPointCard = Annotated[Card, Among(WEAK_POINT_CARDS, "not_a_weak_point")]
Base = Annotated[int, Between(1, 20)]
Amount = Annotated[int, Between(-20, 20)]
Modifier = Annotated[int, Between(-2, 2)]
Count = Annotated[int, Between(0, 99)]
TargetIndex = Annotated[int, Between(0, 2)]


@dataclass(frozen=True)
class Field:
    name: str
    #: The class of a value, or of each item where there are `many`.
    kind: type
    #: All that it may be, if it is an enum or a literal.
    choices: tuple[str, ...]
    limit: Length | Between | Among | None
    #: It holds a tuple.
    many: bool
    #: It may be `None`.
    nullable: bool
    default: Any

    @property
    def required(self) -> bool:
        return self.default is MISSING

    @property
    def is_card(self) -> bool:
        return isinstance(self.limit, Among)

    @property
    def is_writing(self) -> bool:
        """People write it, and may leave it blank."""
        return isinstance(self.limit, Length) and not isinstance(self.limit, Identifier)

    def check(self, value: Any) -> None:
        if value is None and self.nullable:
            return
        if self.many and not isinstance(value, tuple):
            raise Malformed("wrong_type", field=self.name)
        for item in value if self.many else (value,):
            if self.choices:
                if item not in self.choices:
                    raise Malformed("not_one_of", field=self.name, text=", ".join(self.choices))
            elif not isinstance(item, self.kind) or (self.kind is int and isinstance(item, bool)):
                raise Malformed("wrong_type", field=self.name)
            if self.limit:
                self.limit.check(self.name, item)


@cache
def fields_of(kind: type) -> tuple[Field, ...]:
    """The fields of a command, or of any dataclass that is annotated like one."""
    hints = get_type_hints(kind, include_extras=True)
    return tuple(_described(each.name, hints[each.name], each.default) for each in fields(kind))


def _described(name: str, hint: Any, default: Any) -> Field:
    if nullable := get_origin(hint) in (Union, UnionType):
        (hint,) = (arg for arg in get_args(hint) if arg is not NoneType)
    if many := get_origin(hint) is tuple:
        hint = get_args(hint)[0]
    hint, limit = get_args(hint) if get_origin(hint) is Annotated else (hint, None)
    if get_origin(hint) is Literal:
        return Field(name, str, get_args(hint), limit, many, nullable, default)
    if not isinstance(hint, type):
        raise TypeError(f"No form or JSON could fill the field {name!r}, which holds {hint}.")
    choices = tuple(each.value for each in hint) if issubclass(hint, Enum) else ()
    return Field(name, hint, choices, limit, many, nullable, default)


def validate(command: Any) -> None:
    """Refuse a dataclass whose values do not fit their annotations."""
    kind: type = type(command)
    for field in fields_of(kind):
        field.check(getattr(command, field.name))
