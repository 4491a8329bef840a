"""A seat's view as JSON: the engine's own fields, with words for what the engine gives as codes."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from thdaw.odds import advise
from thdaw.rules import Card, Line, Option, Phrase, View
from thdaw.rules.values.refusal import Param
from thdaw.tables import SeatSession
from thdaw.words import Words, names_in, say

from .replies import encode

# A view goes out after every move. Whoever wants more of the story asks for it.
STORY_LINES = 5

_Names = tuple[tuple[Card, str], ...]
_UNSET = object()


class ViewWriter:
    """Writes one client's views. Values are immutable, so a field is encoded only when it is a
    new object, and then once for all the table's clients who see that same object.
    """

    def __init__(self, session: SeatSession, words: Words) -> None:
        self._session = session
        self._words = words
        self._names: _Names = ()
        self._values: dict[str, Any] = {}
        self._members: dict[str, bytes] = {}
        self._shared: dict[str, tuple[Any, _Names, bytes]] = session.memo.setdefault(words, {})

    def whole(self, view: View) -> bytes:
        self._update(view)
        return b"{%s}" % b",".join(self._members.values())

    def changes(self, view: View) -> bytes:
        """The fields that differ from the last view's: at first, all of them."""
        return b"{%s}" % b",".join(self._update(view))

    def _update(self, view: View) -> list[bytes]:
        if view.sheets is not self._values.get("sheets"):
            names = tuple(names_in(view).items())
            if names != self._names:
                self._names, self._values = names, {}
        before, members, names = self._values.get, self._members, self._names
        values = vars(view) | {"online": self._session.online, "odds": advise(view)}
        # The pages' shortcut. Here the GM asks for another seat's options with `?as=`.
        del values["others"]
        changed = []
        for name, value in values.items():
            if value is not before(name, _UNSET):
                shared = self._shared.get(name)
                if shared is None or shared[0] is not value or shared[1] != names:
                    shared = self._shared[name] = value, names, self._member(name, value)
                if shared[2] != members.get(name):
                    members[name] = shared[2]
                    changed.append(shared[2])
        self._values = values
        return changed

    def _member(self, name: str, value: Any) -> bytes:
        if value is not None and name in _WORDED:
            value = _WORDED[name](value, self._words, self._names)
        return b'"%s":%s' % (name.encode(), encode(value))


def story(lines: list[Line], view: View, words: Words) -> dict[str, Any]:
    return {"lines": _lines(lines, words, tuple(names_in(view).items()))}


def _options(options: Iterable[Option], words: Words, names: _Names) -> list[dict[str, Any]]:
    return [
        {
            "who": option.who,
            "label": _text(option.label, words, names),
            "command": option.command.as_json(),
            "warnings": _texts(option.warnings, words, names) if option.warnings else (),
        }
        for option in options
    ]


def _lines(lines: Iterable[Line], words: Words, names: _Names) -> list[dict[str, Any]]:
    return [
        vars(line) | {"text": _said(words, line.code, (*line.params.items(),), line.proxy, names)}
        for line in lines
    ]


def _texts(phrases: Iterable[Phrase], words: Words, names: _Names) -> list[str]:
    return [_text(phrase, words, names) for phrase in phrases]


def _text(phrase: Phrase, words: Words, names: _Names) -> str:
    return _said(words, phrase.code, (*phrase.params.items(),), None, names)


@lru_cache(maxsize=2048)
def _said(
    words: Words,
    code: str,
    params: tuple[tuple[str, Param], ...],
    proxy: Card | None,
    names: _Names,
) -> str:
    return say(words, Line(0, code, dict(params), proxy), dict(names))


_WORDED: dict[str, Callable[[Any, Words, _Names], Any]] = {
    "options": _options,
    "forms": _options,
    "question": _text,
    "chores": _texts,
    "deck_warnings": _texts,
    "story": lambda lines, words, names: _lines(lines[-STORY_LINES:], words, names),
    "online": lambda seats, _words, _names: sorted(seats),
}
