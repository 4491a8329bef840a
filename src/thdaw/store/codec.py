"""Events and states as JSON, for data that we wrote ourselves. `imports` reads everyone else's."""

import hashlib
from collections.abc import Iterable
from functools import cache
from typing import Any, TypeVar, get_type_hints

import msgspec

from thdaw.errors import Unavailable
from thdaw.rules import EVENTS, Event, State
from thdaw.rules.values.copying import replace
from thdaw.rules.values.state import Checkpoint

from . import stored_form, upgrades

T = TypeVar("T")
_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder().decode
_decode_row = msgspec.json.Decoder(list[dict[str, Any]]).decode


def recast(value: object, kind: type[T]) -> T:
    """A value of the rules in its stored form, or the other way round."""
    return msgspec.convert(value, kind, from_attributes=True)


def written(event: Event) -> msgspec.Struct:
    return recast(event, stored_form.EVENTS[event.type])


def dump_events(events: Iterable[Event]) -> str:
    """Each event begins with its version, `v`."""
    opening = b'{"v":%d,' % upgrades.newest()
    return (b"[%s]" % b",".join([opening + _encode(written(each))[1:] for each in events])).decode()


def load_events(text: str, only: type[Event] | None = None) -> list[Any]:
    events = []
    for item in _decode_row(text):
        # The first release wrote no version.
        version = item.pop("v", 1)
        if type(version) is not int or version < 1:
            raise msgspec.ValidationError(f"Not a version: {version!r}")
        if version > upgrades.newest():
            raise Unavailable("server.log_newer", found=version, known=upgrades.newest())
        item = upgrades.upgraded(item, version)
        name = item["type"]
        form = stored_form.EVENTS[name]
        if only is None or name == only.type:
            events.append(recast(msgspec.convert(item, form), EVENTS[name]))
    return events


def dump_state(state: State) -> str:
    """A snapshot, which follows the classes and not the stored form: see `shape`.

    Each state that Undo can go back to is stored as its differences from the one after it.
    """
    past = []
    after = present = replace(state, past=())
    for checkpoint in reversed(state.past):
        later = vars(after)
        after = checkpoint.state
        changes = {name: value for name, value in vars(after).items() if value is not later[name]}
        past.append((checkpoint.command, changes))
    return _encode({"present": present, "past": past}).decode()


def load_state(text: str) -> State:
    stored = _decode(text)
    after = present = msgspec.convert(stored["present"], State)
    hints = _hints()
    past = []
    for command, changes in stored["past"]:
        values = {name: msgspec.convert(value, hints[name]) for name, value in changes.items()}
        after = replace(after, **values)
        past.append(Checkpoint(command, after))
    return replace(present, past=tuple(reversed(past)))


@cache
def _hints() -> dict[str, Any]:
    return get_type_hints(State)


@cache
def shape() -> str:
    """Changes with `State` and with the events' version, so that an old snapshot is passed over."""
    described = upgrades.newest(), msgspec.json.schema(State)
    return hashlib.sha256(_encode(described)).hexdigest()[:16]
