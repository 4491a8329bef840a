"""A seat's view as JSON, made of as little new work as can be.

Values are immutable, so a field is encoded only when it is a new object, and then once for all
the clients of a table who read one language. Nothing is shared on trust: a client gets bytes that
were made for another only where its own view holds the same values.
"""

from operator import attrgetter
from typing import Any

from thdaw.odds import Advice, advise
from thdaw.odds.advice import cards_known
from thdaw.rules import Line, View
from thdaw.tables import SeatSession
from thdaw.words import Words, names_in

from . import wire
from .members import MEMBERS, Names, story_lines

# `online` and `odds` are not the engine's, and each comes last in its part.
_COMMON = wire.Common.__struct_fields__
_OWN = wire.View.__struct_fields__[len(_COMMON) :]
_common_of = attrgetter(*_COMMON[: _COMMON.index("online")])
_own_of = attrgetter(*_OWN[: _OWN.index("odds")])
_UNSET = object()


class _Table:
    """What the clients of one table have been sent in one language."""

    def __init__(self, words: Words) -> None:
        self._words = words
        self._names: Names = ()
        self._values: tuple[Any, ...] = ()
        self._own: dict[str, tuple[Any, Names, bytes]] = {}
        self._since: list[bytes] | None = None
        self._changes: list[bytes] = []
        self._advised: tuple[object, Advice | None] = None, None
        #: The common fields. The list is replaced and never changed, so clients can keep it.
        self.members = [b""] * len(_COMMON)

    def move_to(self, values: tuple[Any, ...], names: Names) -> None:
        if values == self._values and names == self._names:
            return
        same_names = self._values and names == self._names
        before = self._values if same_names else (_UNSET,) * len(values)
        words = self._words
        self.members = [
            member if value is old else MEMBERS[name](value, words, names)
            for name, value, old, member in zip(_COMMON, values, before, self.members, strict=True)
        ]
        self._values, self._names, self._since = values, names, None

    def changes(self, since: list[bytes]) -> list[bytes]:
        if since is not self._since:
            pairs = zip(self.members, since, strict=True)
            self._since, self._changes = since, [new for new, old in pairs if new != old]
        return self._changes

    def advice(self, view: View) -> Advice | None:
        """Once nobody can Help, it is the same for all who know the same of the cards."""
        if not (view.challenge and view.challenge.facts.fixed):
            return advise(view)
        known = view.version, cards_known(view)
        if known != self._advised[0]:
            self._advised = known, advise(view)
        return self._advised[1]

    def own(self, name: str, value: Any, names: Names) -> bytes:
        """A field that may differ from seat to seat, and mostly does not."""
        kept = self._own.get(name)
        if kept is None or kept[0] is not value or kept[1] != names:
            kept = self._own[name] = value, names, MEMBERS[name](value, self._words, names)
        return kept[2]


class ViewWriter:
    """Writes one client's views."""

    def __init__(self, session: SeatSession, words: Words) -> None:
        self._session = session
        self._table: _Table = session.memo.setdefault((_Table, words), _Table(words))
        self._sheets: object = None
        self._names: Names = ()
        self._common = [b""] * len(_COMMON)
        self._values: tuple[Any, ...] = (_UNSET,) * len(_OWN)
        self._own = [b""] * len(_OWN)

    def whole(self, view: View) -> bytes:
        self._update(view)
        return b"{%s}" % b",".join(self._common + self._own)

    def changes(self, view: View) -> bytes:
        """The fields that differ from the last view's: at first, all of them."""
        common = self._common
        own = self._update(view)
        return b"{%s}" % b",".join(self._table.changes(common) + own)

    def _update(self, view: View) -> list[bytes]:
        """Returns those of the seat's own fields that have changed."""
        if view.sheets is not self._sheets:
            self._sheets, names = view.sheets, _names_in(view)
            if names != self._names:
                self._names, self._values = names, (_UNSET,) * len(_OWN)
        table, names, own, before = self._table, self._names, self._own, self._values
        table.move_to((*_common_of(view), self._session.online), names)
        self._common = table.members
        self._values = (*_own_of(view), table.advice(view))
        changed = []
        for index, value in enumerate(self._values):
            if value is not before[index]:
                member = table.own(_OWN[index], value, names)
                if member != own[index]:
                    own[index] = member
                    changed.append(member)
        return changed


def story(lines: list[Line], view: View, words: Words) -> wire.Story:
    return wire.Story(story_lines(lines, words, _names_in(view)))


def _names_in(view: View) -> Names:
    return tuple(names_in(view).items())
