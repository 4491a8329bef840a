"""Events and states as JSON, for data that we wrote ourselves. `imports` reads everyone else's."""

import hashlib
from collections.abc import Iterable
from functools import cache
from typing import Any, get_type_hints

import msgspec

from thdaw.rules import EVENTS, Event, State
from thdaw.rules.values.copying import replace
from thdaw.rules.values.state import Checkpoint

_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder().decode


def dump_events(events: Iterable[Event]) -> str:
    return _encode([{"type": event.type, **vars(event)} for event in events]).decode()


def load_events(text: str, only: type[Event] | None = None) -> list[Any]:
    return [
        msgspec.convert(item, EVENTS[item["type"]])
        for item in _decode(text)
        if only is None or item["type"] == only.type
    ]


def dump_state(state: State) -> str:
    """Each state that Undo can go back to is stored as its differences from the one after it."""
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
    """Changes whenever `State` does, so that an upgrade replays the log past any old snapshot."""
    return hashlib.sha256(_encode(msgspec.json.schema(State))).hexdigest()[:16]
