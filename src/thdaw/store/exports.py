"""A campaign as one JSON file. It has no tokens."""

from collections.abc import Iterable
from typing import Any

import msgspec

from thdaw.rules import Line, State, unordered
from thdaw.rules.values.copying import replace

from . import codec, stored_form
from .damage import events_of
from .salvage import WholeLog, whole_log
from .store import Store

FORMAT = "thdaw-campaign"
#: For each version of the file's format, the version of the events and values in it.
EVENT_VERSIONS = {1: 1}
VERSION = max(EVENT_VERSIONS)
#: These maps are in seat order. A program that saves JSON again may sort an object's keys, so in
#: a file they are lists of pairs.
ORDERED = ("characters", "hands", "players")
_HOLD_ORDERED = ("state", "room", "past")


def exact(store: Store, table_id: str) -> bytes:
    """The host's export: the whole log, with the deck's order and everything that Undo needs."""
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
    return _file(_header("exact", whole.state), "log", rows)


def shareable(state: State, story: list[Line]) -> bytes:
    """The GM's download: the present and the story, with nothing of the deck's order."""
    present = _in_file(codec.recast(replace(unordered(state), story=()), stored_form.State))
    lines = (codec.recast(line, stored_form.Line) for line in story)
    return _file(_header("present", state) | {"state": present}, "story", lines)


def _header(kind: str, state: State) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "kind": kind,
        "name": state.campaign.name,
        "table_version": state.version,
    }


def _file(header: dict[str, Any], name: str, items: Iterable[object]) -> bytes:
    """One item a line: small, and still fit for an editor and for `diff`."""
    opening = msgspec.json.format(msgspec.json.encode(header), indent=1).removesuffix(b"\n}")
    lines = b",\n".join(map(msgspec.json.encode, items))
    return b'%s,\n "%s": [\n%s\n ]\n}\n' % (opening, name.encode(), lines)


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
