"""The writing in an export: each item as one line, and reading those lines back with suspicion."""

import base64
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import is_dataclass
from typing import Any

import msgspec

from thdaw import slow
from thdaw.errors import Invalid, excerpt
from thdaw.rules import SUITS, Malformed
from thdaw.rules.engine.fields import fields_of
from thdaw.rules.moves.seating import MOST_SEATS
from thdaw.rules.values.copying import replace
from thdaw.story import old_notes, pictures
from thdaw.story.archive import Archive, PictureFiles
from thdaw.story.clocks import MOST_CLOCKS
from thdaw.story.dossiers import MOST_DOSSIERS, MOST_OBSTACLES
from thdaw.story.drawings import drawing_in
from thdaw.story.items import (
    DIAMONDS,
    ITEMS,
    NAME_OF,
    Clock,
    Dossier,
    Entry,
    Item,
    Picture,
    PrivateNotes,
)

from . import strict_json
from .consistency import LAST_SECOND, LAST_VERSION, SEAT_ID
from .strict_json import as_written
from .writing_rows import key_of

NAME = "writing"
#: Ids go into addresses and style sheets.
_ID = SEAT_ID
_NOTES_ID = re.compile(rf"{_ID.pattern} ({_ID.pattern})?")
_RANGES = {
    "at": range(LAST_SECOND),
    "omen": range(2**32),
    "beat": range(-1, LAST_VERSION),
    "ticks": range(-LAST_VERSION, LAST_VERSION),
    "lost_from": range(-LAST_VERSION, LAST_VERSION),
}


def lines(archive: Archive) -> Iterator[dict[str, Any]]:
    """Pictures come last, so that an editor shows all that was written before their bytes."""
    for item in slow.counted(sorted(archive.items, key=lambda each: isinstance(each, Picture))):
        files = archive.files[item.id]._asdict() if isinstance(item, Picture) else {}
        # msgspec writes bytes in base64.
        yield {"type": NAME_OF[type(item)], **msgspec.to_builtins(item), **files}


def read(listed: list[Any], version: int) -> Archive:
    """`version` is that of the file's last move."""
    items: dict[str, Item] = {}
    files = {}
    for index, value in enumerate(slow.counted(listed)):
        where = f"{NAME}.{index}"
        kind = _kind(value, where)
        encoded = {name: value.pop(name, None) for name in PictureFiles._fields if kind is Picture}
        item = strict_json.convert(value, kind, (NAME, index))
        _check_limits(item, where)
        for name in _contradictions(item, version):
            raise Invalid("server.file.contradiction", where=f"{where}.{name}")
        if items.setdefault(key_of(item), item) is not item:
            raise Invalid("server.file.id_twice", where=where, text=excerpt(item.id))
        if isinstance(item, Picture):
            files[item.id] = _files(item, encoded, where)
    archive = Archive(tuple(items.values()), files)
    for index, name in archive.loose_ends():
        raise Invalid("server.file.names_nothing", where=f"{NAME}.{index}.{name}")
    counts = Counter(type(each) for each in archive.items if each.id not in DIAMONDS)
    if counts[Dossier] > MOST_DOSSIERS:
        raise Invalid("writing.too_many_dossiers", most=MOST_DOSSIERS)
    if sum(isinstance(each, Clock) for each in archive.items) > MOST_CLOCKS:
        raise Invalid("writing.too_many_clocks", most=MOST_CLOCKS)
    return archive


def _kind(value: Any, where: str) -> type[Item]:
    if not isinstance(value, dict):
        raise Invalid("server.field_wrong", where=where, text=as_written(value))
    if "type" not in value:
        raise Invalid("server.field_missing", where=f"{where}.type")
    name = value.pop("type")
    if not isinstance(name, str) or name not in ITEMS:
        shown, choices = as_written(name), ", ".join(ITEMS)
        raise Invalid("server.field_choice", where=f"{where}.type", text=shown, choices=choices)
    return ITEMS[name]


def _check_limits(item: Any, place: str) -> None:
    kind: type = type(item)
    for field in fields_of(kind):
        value, where = getattr(item, field.name), f"{place}.{field.name}"
        try:
            replace(field, name=where).check(value)
        except Malformed as refusal:
            if "field" in refusal.params:
                raise
            raise Invalid("server.field_wrong", where=where, text=as_written(value)) from None
        if is_dataclass(field.kind):
            for index, each in enumerate(value if field.many else filter(None, [value])):
                _check_limits(each, f"{where}.{index}")
        if type(value) is int and not field.limit:
            if value not in _RANGES.get(field.name, range(LAST_VERSION)):
                raise Invalid("server.field_wrong", where=where, text=value)
        elif field.name in ("id", "seat", "to") or (field.name == "dossier" and value):
            pattern = _NOTES_ID if kind is PrivateNotes else _ID
            if not all(map(pattern.fullmatch, value if field.many else [value])):
                raise Invalid("server.field_wrong", where=where, text=as_written(value))


def _contradictions(item: Item, version: int) -> list[str]:
    """The fields that no command could have left so."""
    holds = {}
    if isinstance(item, Entry):
        hand = item.kind == "hand"
        holds = {
            "id": old_notes.version_in(item.id) is None,
            "version": item.version <= version,
            "to": len(item.to) <= MOST_SEATS and (item.kind in ("talk", "clock") or not item.to),
            "face": bool(item.face) or not hand,
            "suit": bool(item.suit) or not hand,
            "wish": hand or not item.wish,
            "lowered": not item.lowered or (hand and not item.wish),
            "dossier": bool(item.dossier) or item.kind != "shown",
        }
    elif isinstance(item, Dossier):
        obstacles = item.obstacles
        holds = {
            "kind": (item.kind == "diamond") == (item.id in DIAMONDS),
            "mission": item.kind != "diamond" or item.mission == item.id,
            "obstacles": len({each.id for each in obstacles}) == len(obstacles) <= MOST_OBSTACLES
            and all(len(each.approaches) <= len(SUITS) for each in obstacles),
        }
    return [name for name, it in holds.items() if not it]


def _files(picture: Picture, encoded: dict[str, Any], where: str) -> PictureFiles:
    decoded = []
    for name, text in encoded.items():
        if text is None:
            raise Invalid("server.field_missing", where=f"{where}.{name}")
        try:
            decoded.append(base64.b64decode(text, validate=True))
        except (ValueError, TypeError):
            raise Invalid("server.file.bad_picture", where=f"{where}.{name}") from None
    files = PictureFiles(*decoded)
    if (
        drawing_in(files.whole)
        and files.small == files.whole
        and picture.size == 2 * len(files.whole)
    ):
        return files
    small, whole = map(pictures.size_if_ours, files)
    if not whole or not small or max(small) > pictures.LONGEST_SMALL_SIDE:
        raise Invalid("server.file.bad_picture", where=f"{where}.{'small' if whole else 'whole'}")
    if (*whole, sum(map(len, files))) != (picture.width, picture.height, picture.size):
        raise Invalid("server.file.contradiction", where=f"{where}.size")
    return files
