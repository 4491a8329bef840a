"""One field of a view as JSON, with words for what the engine gives as codes."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, get_args

import msgspec

from thdaw.rules import Card, Line, Option, Phrase
from thdaw.rules.values.refusal import Param
from thdaw.words import Words, names_when, say

from . import wire
from .replies import encode

# A view goes out after every move. Whoever wants more of the story asks for it.
STORY_LINES = 5

#: The items of `names_in`, which has the former characters first.
Names = tuple[tuple[Card, str], ...]
#: Gives `"name":value`.
Member = Callable[[Any, Words, Names], bytes]


def story_lines(lines: Iterable[Line], words: Words, names: Names) -> tuple[wire.StoryLine, ...]:
    has_former = bool(names) and " " in names[0][0]
    return tuple(
        [
            wire.StoryLine(
                line.version,
                line.code,
                line.params,
                line.proxy,
                _said(
                    words,
                    line.code,
                    (*line.params.items(),),
                    line.proxy,
                    _names_when(names, line.version) if has_former else names,
                ),
            )
            for line in lines
        ]
    )


def _names_when(names: Names, version: int) -> Names:
    return tuple(names_when(dict(names), version).items())


def _options(options: Iterable[Option], words: Words, names: Names) -> list[wire.Option]:
    return [
        wire.Option(
            option.who,
            _text(option.label, words, names),
            option.command.as_json(),
            _texts(option.warnings, words, names) if option.warnings else (),
        )
        for option in options
    ]


def _texts(phrases: Iterable[Phrase], words: Words, names: Names) -> tuple[str, ...]:
    return tuple([_text(phrase, words, names) for phrase in phrases])


def _text(phrase: Phrase, words: Words, names: Names) -> str:
    return _said(words, phrase.code, (*phrase.params.items(),), None, names)


@lru_cache(maxsize=2048)
def _said(
    words: Words,
    code: str,
    params: tuple[tuple[str, Param], ...],
    proxy: Card | None,
    names: Names,
) -> str:
    return say(words, Line(0, code, dict(params), proxy), dict(names))


_WORDED: dict[str, Callable[[Any, Words, Names], Any]] = {
    "options": _options,
    "forms": _options,
    "question": lambda phrase, words, names: phrase and _text(phrase, words, names),
    "chores": _texts,
    "deck_warnings": _texts,
    "story": lambda lines, words, names: story_lines(lines[-STORY_LINES:], words, names),
    "online": lambda seats, _words, _names: sorted(seats),
}


def _holds_struct(hint: Any) -> bool:
    is_struct = isinstance(hint, type) and issubclass(hint, msgspec.Struct)
    return is_struct or any(map(_holds_struct, get_args(hint)))


def _member(field: msgspec.structs.FieldInfo) -> Member:
    opening = b'"%s":' % field.encode_name.encode()
    if worded := _WORDED.get(field.name):
        return lambda value, words, names: opening + encode(worded(value, words, names))
    if not _holds_struct(field.type):
        return lambda value, _words, _names: opening + encode(value)
    # msgspec reads a struct's annotations once, but a bare `tuple[...]` on every call.
    box: Any = msgspec.defstruct("Box", [("value", field.type)], array_like=True)
    return lambda value, _words, _names: (
        opening + encode(msgspec.convert((value,), box, from_attributes=True).value)
    )


MEMBERS = {field.name: _member(field) for field in msgspec.structs.fields(wire.View)}
