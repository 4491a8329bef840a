"""Written items as rows of `thdaw_writing`, and back."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from thdaw.story.items import ITEMS, NAME_OF, Entry, Gone, Item, Picture
from thdaw.story.searching import folded

from . import capacity

#: The shelf of a row that has been replaced, or that says an item has gone.
SPENT = ""
ENTRIES, WHISPERS, OTHERS = "entries", "whispers", "others"
_encode = msgspec.json.Encoder().encode
_DECODERS = {name: msgspec.json.Decoder(kind).decode for name, kind in ITEMS.items()}


class Row(NamedTuple):
    #: Each change to a table's writing takes the next number.
    rev: int
    shelf: str
    #: The `rev` that the item first had.
    place: int
    #: Its kind, a space, and its id.
    item: str
    #: In Unix time.
    at: int
    #: The bytes of all the table's writing and pictures, once this row is in.
    size: int
    receipt: str | None = None
    fingerprint: str | None = None
    #: A whisper's seats, each between spaces.
    readers: str | None = None
    #: An entry's words, as a search compares them.
    folded: str | None = None
    body: str | None = None


def key_of(item: Item | Gone) -> str:
    return f"{item.kind if isinstance(item, Gone) else NAME_OF[type(item)]} {item.id}"


def row_of(item: Item | Gone, rev: int, place: int, at: int) -> Row:
    """With no `size` yet."""
    row = Row(rev, SPENT, place, key_of(item), at, 0)
    if isinstance(item, Gone):
        return row
    body = _encode(item).decode()
    if not isinstance(item, Entry):
        return row._replace(shelf=OTHERS, body=body)
    return row._replace(
        shelf=WHISPERS if item.to else ENTRIES,
        readers=f" {' '.join(item.readers)} " if item.to else None,
        folded=folded(" ".join(filter(None, (item.text, item.cliffhanger, item.speaker)))),
        body=body,
    )


def item_of(row: Row) -> Item | Gone:
    """One that is damaged reads as gone, so that it keeps nothing else from being read."""
    kind, _, id = row.item.partition(" ")
    try:
        item: Item | Gone = _DECODERS[kind](row.body) if row.body else Gone(kind, id)
    except (msgspec.DecodeError, KeyError, UnicodeError):
        return Gone(kind, id)
    return item


def bytes_of(item: Item | Gone | None, row: Row | None = None) -> int:
    """What replacing it with a spent row would free, a picture's own bytes included."""
    if item is None or isinstance(item, Gone):
        return 0
    row = row or row_of(item, 0, 0, 0)
    own = capacity.row_bytes((row.readers, row.folded, row.body)) - capacity.ROW_BYTES
    return own + (item.size + capacity.ROW_BYTES if isinstance(item, Picture) else 0)


def placed(rows: Sequence[Row]) -> list[tuple[int, Item | Gone]]:
    return [(row.place, item_of(row)) for row in rows]
