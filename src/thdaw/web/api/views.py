"""A seat's view as JSON: the engine's own fields, with words for what the engine gives as codes."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from thdaw.odds import advise
from thdaw.rules import Card, Line, Option, Phrase, View
from thdaw.rules.refusal import Param
from thdaw.words import Words, say

# A view goes out after every move. Whoever wants more of the story asks for it.
STORY_LINES = 5

_Names = tuple[tuple[Card, str], ...]


@dataclass(frozen=True)
class OptionOutline:
    who: str
    label: str
    command: dict[str, Any]
    warnings: list[str]


@dataclass(frozen=True)
class ChallengeOutline:
    cards: list[Card]


@dataclass(frozen=True)
class StoryLine:
    version: int
    code: str
    params: dict[str, Param]
    proxy: Card | None
    text: str


@dataclass(frozen=True)
class Story:
    lines: list[StoryLine]


@dataclass(frozen=True)
class Outline:
    """What every view has. Its other fields are those of `thdaw.rules.View`."""

    name: str
    version: int
    deck_size: int
    discard: list[Card]
    lost: list[Card]
    challenge: ChallengeOutline | None
    options: list[OptionOutline]
    question: str | None
    story: list[StoryLine]
    online: list[str]
    odds: dict[str, Any] | None


def as_json(view: View, words: Words, online: frozenset[str]) -> dict[str, Any]:
    names = _names(view)
    return vars(view) | {
        "options": [_option(each, words, names) for each in view.options],
        "forms": [_option(each, words, names) for each in view.forms],
        "others": [_option(each, words, names) for each in view.others],
        "question": view.question and _text(view.question, words, names),
        "chores": [_text(each, words, names) for each in view.chores],
        "deck_warnings": [_text(each, words, names) for each in view.deck_warnings],
        "story": [_line(each, words, names) for each in view.story[-STORY_LINES:]],
        "online": [player.seat for player in view.players if player.seat in online],
        "odds": advise(view),
    }


def story(lines: list[Line], view: View, words: Words) -> dict[str, Any]:
    names = _names(view)
    return {"lines": [_line(line, words, names) for line in lines]}


def _names(view: View) -> _Names:
    return tuple([(face, sheet.character.name) for face, sheet in view.sheets.items()])


def _option(option: Option, words: Words, names: _Names) -> dict[str, Any]:
    return {
        "who": option.who,
        "label": _text(option.label, words, names),
        "command": option.command.as_json(),
        "warnings": [_text(each, words, names) for each in option.warnings],
    }


def _line(line: Line, words: Words, names: _Names) -> dict[str, Any]:
    text = _said(words, line.code, tuple(line.params.items()), line.proxy, names)
    return vars(line) | {"text": text}


def _text(phrase: Phrase, words: Words, names: _Names) -> str:
    return _said(words, phrase.code, tuple(phrase.params.items()), None, names)


@lru_cache(maxsize=8192)
def _said(
    words: Words,
    code: str,
    params: tuple[tuple[str, Param], ...],
    proxy: Card | None,
    names: _Names,
) -> str:
    return say(words, Line(0, code, dict(params), proxy), dict(names))
