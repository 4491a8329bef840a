"""A campaign as one JSON file. It has no tokens.

It begins with `format`, the format's `version`, `kind`, the campaign's `name` and `table_version`,
the number of its last move. `characters`, `hands` and `players` are lists of pairs, because their
order is the order of the seats.

`writing`, which format 1 lacks, has one item a line: its `type`, and the fields of its class in
`story/items.py`. Entries are in the journal's order. Pictures come last, with their files in base64
as `small` and `whole`.
"""

from collections.abc import Iterable
from io import BytesIO
from typing import Any

import msgspec

from thdaw.rules import Line, State, unordered
from thdaw.rules.values.copying import replace
from thdaw.story.archive import Archive

from . import codec, stored_form, writing_file
from .damage import events_of
from .salvage import WholeLog, whole_log
from .store import Store

FORMAT = "thdaw-campaign"
#: For each version of the file's format, the version of the events and values in it.
EVENT_VERSIONS = {1: 1, 2: 1}
WRITING_SINCE = 2
VERSION = max(EVENT_VERSIONS)
#: These maps are in seat order. A program that saves JSON again may sort an object's keys, so in
#: a file they are lists of pairs.
ORDERED = ("characters", "hands", "players")
_HOLD_ORDERED = ("state", "room", "past")


def exact(store: Store, table_id: str) -> bytes:
    """The host's export: the whole log, with the deck's order and Undo, and all the writing."""
    return exact_from(whole_log(store, table_id))


def exact_from(whole: WholeLog) -> bytes:
    rows = (
        {
            "version": entry.seq,
            "at": entry.at,
            "receipt": entry.receipt,
            "fingerprint": entry.fingerprint,
            "events": [_in_file(codec.written(each)) for each in events_of(entry)],
        }
        for entry in whole.entries
    )
    return _file(_header("exact", whole.state), "log", rows, whole.writing)


def shareable(state: State, story: list[Line], writing: Archive | None = None) -> bytes:
    """The GM's download: the present, the story and what they may read, but no deck's order."""
    theirs = (writing or Archive()).read_by_gm(state.room.gm)
    present = _in_file(codec.recast(replace(unordered(state), story=()), stored_form.State))
    lines = (codec.recast(line, stored_form.Line) for line in story)
    return _file(_header("present", state) | {"state": present}, "story", lines, theirs)


def _header(kind: str, state: State) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "kind": kind,
        "name": state.campaign.name,
        "table_version": state.version,
    }


def _file(header: dict[str, Any], name: str, items: Iterable[object], writing: Archive) -> bytes:
    """One item a line: small, and still fit for an editor and for `diff`."""
    file = BytesIO()
    file.write(msgspec.json.format(msgspec.json.encode(header), indent=1).removesuffix(b"\n}"))
    written = writing_file.lines(writing.up_to(header["table_version"]))
    for title, lines in ((name, items), (writing_file.NAME, written)):
        file.write(b',\n "%s": [' % title.encode())
        for number, line in enumerate(lines):
            file.writelines((b",\n" if number else b"\n", msgspec.json.encode(line)))
        file.write(b"\n ]")
    file.write(b"\n}\n")
    return file.getvalue()


def _in_file(value: msgspec.Struct) -> Any:
    return _with_pairs(msgspec.json.decode(msgspec.json.encode(value)))


def _with_pairs(value: Any) -> Any:
    if isinstance(value, list):
        return [_with_pairs(item) for item in value]
    for name, inner in value.items():
        if name in ORDERED:
            value[name] = list(inner.items())
        elif name in _HOLD_ORDERED:
            value[name] = _with_pairs(inner)
    return value


def without_pairs(value: Any) -> Any:
    """Undoes `_with_pairs`. Whatever has another shape is left for the type check to name."""
    if isinstance(value, list):
        return [without_pairs(item) for item in value]
    if isinstance(value, dict):
        for name, inner in value.items():
            if name in ORDERED and _is_pairs(inner):
                value[name] = dict(inner)
            elif name in _HOLD_ORDERED:
                value[name] = without_pairs(inner)
    return value


def _is_pairs(value: Any) -> bool:
    return (
        isinstance(value, list)
        and all(isinstance(p, list) and len(p) == 2 and isinstance(p[0], str) for p in value)
        and len({name for name, _ in value}) == len(value)
    )
