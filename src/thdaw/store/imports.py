"""Reading an exported campaign, and refusing it whole if anything is wrong."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from thdaw import slow
from thdaw.errors import Invalid, excerpt
from thdaw.prep import decode_text
from thdaw.rules import EVENTS, Chance, Event, Line, State, StateLoaded, Told, reshuffled
from thdaw.rules.engine.events import STORY_TAIL
from thdaw.rules.values.copying import replace

from . import (
    archives,
    capacity,
    codec,
    consistency,
    stored_form,
    strict_json,
    upgrades,
    writing_file,
)
from .exports import EVENT_VERSIONS, FORMAT, VERSION, WRITING_SINCE, without_pairs
from .records import Content, Entry
from .strict_json import as_written

_DIGEST = re.compile("[0-9a-f]{32}")
_OPENING = re.compile(rf'\{{\s*"format":\s*"{FORMAT}"')
_Place = tuple[str | int, ...]


@dataclass(frozen=True, slots=True)
class ImportedLog:
    """A log that is ready to be stored, and the state that it leads to."""

    state: State
    entries: list[Entry]
    content: Content = field(default_factory=dict)

    @property
    def size(self) -> int:
        return capacity.log_bytes(self.entries) + archives.bytes_in(self.content)


@dataclass(frozen=True)
class _Header:
    format: str
    version: int
    kind: Literal["exact", "present"]
    name: str
    table_version: int


@dataclass(frozen=True)
class _Row:
    version: int
    at: int
    events: list[dict[str, Any]]
    receipt: str | None = None
    fingerprint: str | None = None


def read(data: bytes, chance: Chance, now: int) -> ImportedLog:
    document = _document(data)
    body = {name: document.pop(name, None) for name in ("log", "state", "story", "writing")}
    header = strict_json.convert(document, _Header)
    wanted: tuple[str, ...] = ("log",) if header.kind == "exact" else ("state", "story")
    wanted += ("writing",) if header.version >= WRITING_SINCE else ()
    for name, value in body.items():
        if (value is None) == (name in wanted):
            code = "server.field_missing" if value is None else "server.field_unknown"
            raise Invalid(code, where=name)
    written = EVENT_VERSIONS[header.version]
    if header.kind == "exact":
        campaign = _exact(_listed(body, "log"), written)
    else:
        campaign = _present(body["state"], _listed(body, "story"), written, chance, now)
    if campaign.state.version != header.table_version:
        found = campaign.state.version
        raise Invalid("server.file.version_differs", said=header.table_version, found=found)
    if campaign.state.campaign.name != header.name:
        found_name = excerpt(campaign.state.campaign.name)
        raise Invalid("server.file.name_differs", said=excerpt(header.name), found=found_name)
    consistency.check_playable(campaign.state)
    if header.version < WRITING_SINCE:
        return campaign
    archive = writing_file.read(_listed(body, "writing"), header.table_version)
    return ImportedLog(campaign.state, campaign.entries, archives.content_of(archive))


def _document(data: bytes) -> dict[str, Any]:
    if data.startswith(b"SQLite format"):
        raise Invalid("server.file.backup")
    text = decode_text(data).lstrip()
    if not text:
        raise Invalid("server.file.empty")
    if not text.startswith("{") and (inside := _OPENING.search(text, 0, 1000)):
        raise Invalid("server.file.wrapped", text=excerpt(text[: inside.start()].strip(), 40))
    document = strict_json.parse(text) if text.startswith("{") else None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Invalid("server.file.foreign")
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise Invalid("server.field_wrong", where="version", text=as_written(version))
    if version > VERSION:
        raise Invalid("server.file.newer", found=version, known=VERSION)
    return document


def _listed(body: dict[str, Any], name: str) -> list[Any]:
    items = body[name]
    if not isinstance(items, list):
        raise Invalid("server.field_wrong", where=name, text=as_written(items))
    return items


def _exact(log: list[Any], written: int) -> ImportedLog:
    state, loaded = State(), False
    entries: list[Entry] = []
    for index, item in enumerate(slow.counted(log)):
        row = strict_json.convert(item, _Row, ("log", index))
        events = list(_events(row.events, written, ("log", index, "events")))
        state = consistency.applied(state, events, row.version)
        loaded = loaded or any(isinstance(event, StateLoaded) for event in events)
        # Before the table is loaded there is only the story of an earlier import.
        in_step = state.version == row.version if loaded else _only_told(events)
        if not in_step or row.version <= (entries[-1].seq if entries else -1):
            raise Invalid("server.file.out_of_order", version=row.version)
        consistency.check_story(each.line for each in events if isinstance(each, Told))
        for name, digest in (("receipt", row.receipt), ("fingerprint", row.fingerprint)):
            if digest is not None and not _DIGEST.fullmatch(digest):
                where = f"log.{index}.{name}"
                raise Invalid("server.field_wrong", where=where, text=as_written(digest))
        if not 0 <= row.at < consistency.LAST_SECOND:
            raise Invalid("server.field_wrong", where=f"log.{index}.at", text=row.at)
        text = codec.dump_events(events)
        entries.append(Entry(row.version, row.at, text, row.receipt, row.fingerprint))
    receipts = [entry.receipt for entry in entries if entry.receipt]
    if not loaded or len(set(receipts)) < len(receipts):
        raise Invalid("server.file.out_of_order", version=state.version)
    return ImportedLog(state, entries)


def _only_told(events: Iterable[Event]) -> bool:
    return all(isinstance(event, Told) for event in events)


def _upgraded(event: upgrades.Json, written: int, place: _Place) -> upgrades.Json:
    try:
        return upgrades.upgraded(event, written)
    except (LookupError, TypeError, ValueError, AttributeError):
        # Only today's form can be checked, so a step may be given anything.
        where = ".".join(map(str, place))
        raise Invalid("server.file.contradiction", where=where) from None


def _events(items: list[dict[str, Any]], written: int, place: _Place) -> Iterator[Event]:
    for index, item in enumerate(items):
        event = _upgraded(without_pairs(item), written, (*place, index))
        name = event.pop("type", None)
        if not isinstance(name, str) or name not in stored_form.EVENTS:
            raise Invalid("server.file.unknown_event", text=excerpt(name))
        stored = strict_json.convert(event, stored_form.EVENTS[name], (*place, index))
        yield codec.recast(stored, EVENTS[name])


def _state(value: Any, written: int) -> State:
    place = ("state",)
    event = _upgraded({"type": StateLoaded.type, "state": without_pairs(value)}, written, place)
    return codec.recast(strict_json.convert(event["state"], stored_form.State, place), State)


def _line(value: Any, written: int, place: _Place) -> Line:
    event = _upgraded({"type": Told.type, "line": value}, written, place)
    return codec.recast(strict_json.convert(event["line"], stored_form.Line, place), Line)


def _present(present: Any, story: list[Any], written: int, chance: Chance, now: int) -> ImportedLog:
    state = _state(present, written)
    lines = [
        _line(line, written, ("story", index)) for index, line in enumerate(slow.counted(story))
    ]
    consistency.check_cards(state, state.version)
    consistency.check_story(lines)
    state = replace(reshuffled(state, chance), story=tuple(lines[-STORY_TAIL:]))
    by_version: dict[int, list[Event]] = {}
    last = 0
    for line in lines:
        if not last <= line.version <= state.version:
            raise Invalid("server.file.out_of_order", version=line.version)
        last = line.version
        by_version.setdefault(line.version, []).append(Told(line))
    by_version.setdefault(state.version, []).append(StateLoaded(state))
    entries = [Entry(seq, now, codec.dump_events(events)) for seq, events in by_version.items()]
    return ImportedLog(state, entries)
