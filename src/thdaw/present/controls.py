"""What can be tapped or chosen."""

import json
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlencode

from thdaw.rules import GM, Card, Command, Option, View
from thdaw.words import Words

from .wording import name, said


class Button(NamedTuple):
    """Sends a command. With none it is disabled, and keeps its place."""

    label: str
    command: str = ""
    #: The character that the GM acts for with it.
    acting_as: Card = ""
    #: Its one figure.
    chance: str = ""
    note: str = ""
    primary: bool = False
    #: Its keyboard shortcut.
    key: str = ""
    #: A question to ask before it is sent.
    confirm: str = ""


class Link(NamedTuple):
    """Leads to an address at this table. With none it is disabled, and keeps its place."""

    label: str
    href: str = ""
    note: str = ""
    primary: bool = False
    key: str = ""
    #: There is nothing to do behind it for now, but something to read.
    dimmed: bool = False


class Choice(NamedTuple):
    """One line of a list, or one box of several."""

    value: str
    label: str
    chosen: bool = False


class ChoiceGroup(NamedTuple):
    label: str
    choices: tuple[Choice, ...]


@lru_cache(maxsize=1024)
def panel(kind: str, /, **query: object) -> str:
    return f"panel/{kind}?{urlencode(query)}" if query else f"panel/{kind}"


@lru_cache(maxsize=1024)
def written(command: Command) -> str:
    """A command as a button carries it. The page adds the step, so that buttons repeat."""
    fields = command.as_json()
    fields.pop("step", None)
    return json.dumps(fields, separators=(",", ":"))


def options_of(view: View) -> tuple[Option, ...]:
    """The seat's own come first. For the GM, everyone else's follow."""
    return (*view.options, *view.forms, *view.others)


def acting_as(view: View, who: str) -> Card:
    return "" if who in (GM, view.you.character) else who


def button_for(view: View, words: Words, option: Option, chance: str = "") -> Button:
    label = said(view, words, option.label)
    return Button(label, written(option.command), acting_as(view, option.who), chance)


def characters(
    view: View, words: Words, faces: Iterable[Card], chosen: Iterable[Card] = ()
) -> tuple[Choice, ...]:
    ticked = set(chosen)
    return tuple([Choice(face, name(view, words, face), face in ticked) for face in faces])
