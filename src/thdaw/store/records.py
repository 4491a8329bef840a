"""What goes into the store and comes out of it."""

from dataclasses import dataclass
from typing import Any, Literal

KeyKind = Literal["seat", "invitation", "screen", "request", "code"]
#: A campaign's rows beside its log, by the name of their SQL table, without their `table_id`.
Content = dict[str, list[dict[str, Any]]]


@dataclass(frozen=True, slots=True)
class Entry:
    """One accepted command: its events, as JSON, and what it takes to recognise a retry.

    `seq` is the table's version after it.
    """

    seq: int
    at: int
    events: str
    receipt: str | None = None
    fingerprint: str | None = None


@dataclass(frozen=True, slots=True)
class Snapshot:
    """The state after entry `seq`. It is ignored unless `shape` is that of today's state."""

    seq: int
    shape: str
    state: str


@dataclass(frozen=True, slots=True)
class Key:
    """What a token opens. A seat's token is never stored.

    A key is dropped with the kind of its `parent`. `epoch` holds what its own kind needs: a shared
    link's secret, when a seat's further device was added, a request's id, or a code and its expiry.
    """

    digest: str
    kind: KeyKind
    seat: str | None = None
    parent: str | None = None
    epoch: str | None = None


@dataclass(frozen=True, slots=True)
class KeyChange:
    """Keys to drop, by seat, kind or digest, then keys to add in place of any with their digest."""

    drop_seats: tuple[str, ...] = ()
    drop_kind: KeyKind | None = None
    add: tuple[Key, ...] = ()
    drop: tuple[str, ...] = ()

    def applied_to(self, keys: dict[str, Key]) -> dict[str, Key]:
        """What the store does with this change, for a copy in memory."""
        of_kind = {key.digest for key in keys.values() if key.kind == self.drop_kind}
        kept = [
            key
            for key in keys.values()
            if key.seat not in self.drop_seats
            and key.digest not in self.drop
            and not of_kind & {key.digest, key.parent}
        ]
        return {key.digest: key for key in (*kept, *self.add)}


@dataclass(frozen=True, slots=True)
class Write:
    """All that one command changes. It is stored whole or not at all."""

    table_id: str
    entry: Entry
    keys: KeyChange | None = None
    snapshot: Snapshot | None = None
    name: str | None = None
    #: New events for earlier entries, whose note has been mended or struck.
    rewritten: tuple[Entry, ...] = ()

    @property
    def only_adds_rows(self) -> bool:
        return not (self.keys or self.snapshot or self.rewritten) and self.name is None


@dataclass(frozen=True, slots=True)
class Reading:
    """A table as it stood at one moment: a snapshot, the entries after it, and the keys."""

    snapshot: Snapshot | None
    entries: list[Entry]
    keys: list[Key]


@dataclass(frozen=True, slots=True)
class Listing:
    id: str
    name: str
    created_at: int
    played_at: int
    commands: int
    #: The number of the last change to its writing.
    written: int
