"""A new table: blank, from a set-up or from a file, with a token for each of its seats."""

import re
import time
from dataclasses import dataclass, replace
from typing import Any, Literal

from thdaw import prep
from thdaw.errors import Invalid
from thdaw.prep.setup import aim_of
from thdaw.prep.setup_files.zipping import is_zip
from thdaw.rules import (
    AssignCharacter,
    Card,
    Event,
    Join,
    PastSealed,
    RandomChance,
    Seat,
    State,
    open_table,
    play,
    replay,
)
from thdaw.store import Entry, Store, archives, capacity, codec, history, imports
from thdaw.store.imports import ImportedLog
from thdaw.store.parts import Between
from thdaw.words import DEFAULT_LANGUAGE

from . import tokens

# Even with its first lines wrong, so that the refusal can say what a set-up file needs.
_SET_UP = re.compile(
    r"thdaw\W?setup|^(?:\[end\]|(?:format|version|name) *=)", re.IGNORECASE | re.MULTILINE
)


@dataclass(frozen=True)
class NewSeat:
    role: Literal["gm", "player"]
    token: str
    seat: str
    name: str
    character: Card | None


@dataclass(frozen=True)
class NewTable:
    """The only time that its tokens are known. The GM's seat is the first."""

    id: str
    name: str
    seats: tuple[NewSeat, ...]

    def as_json(self) -> dict[str, Any]:
        return {"id": self.id, "name": self.name, "seats": [vars(seat) for seat in self.seats]}


def fresh(name: str, setup: prep.Setup | None, with_seats: bool) -> ImportedLog:
    chance, gm = RandomChance(), Seat(tokens.new_id())
    if setup and not name.strip():
        name = setup.campaign.name
    events = list(open_table(name, gm.id, chance))
    state = replay(events)
    if setup:
        first = setup.first_mission and aim_of(setup.first_mission)
        if any(it.kind == "scene" and first in (None, it.mission) for it in setup.dossiers):
            # An origin would bring scripted scenes, to compete with its own.
            setup = replace(setup, campaign=replace(setup.campaign, origin=""))
        state, more = prep.set_up(state, gm, setup, chance, name=name)
        events += more
    for face, character in state.characters.items() if with_seats else ():
        player = Seat(tokens.new_id())
        for seat, command in (player, Join(character.name)), (gm, AssignCharacter(face, player.id)):
            state, more = play(state, seat, command, chance)
            events += more
    log = _logged([*events, PastSealed()] if state.past else events)
    archive = setup and prep.laid_out(setup, gm.id, int(time.time()), tokens.new_id)
    return replace(log, content=archives.content_of(archive)) if archive and archive.items else log


def from_file(data: bytes, language: str = DEFAULT_LANGUAGE) -> ImportedLog:
    """An export of either kind, or a set-up file, which is read in `language`."""
    try:
        if not is_zip(data):
            return imports.read(data, RandomChance(), int(time.time()))
    except Invalid as refusal:
        if refusal.code != "server.file.foreign" or not _SET_UP.search(prep.decode_text(data)):
            raise
    return fresh("", prep.read_setup(data, language), with_seats=False)


def save(store: Store, campaign: ImportedLog, between: Between | None = None) -> NewTable:
    state, table_id = campaign.state, tokens.new_id()
    room = state.room
    issued = {seat: tokens.for_seat(seat) for seat in (room.gm, *room.players)}
    keys = [key for _, key in issued.values()]
    name, entries = state.campaign.name, campaign.entries
    snapshot = history.snapshot(state, capacity.log_bytes(entries))
    now = int(time.time())
    store.create(table_id, name, entries, keys, snapshot, now, campaign.content, between)
    seats = (
        NewSeat(
            "gm" if seat == room.gm else "player",
            token,
            seat,
            room.players[seat] or _character_name(state, seat),
            state.character_of(seat),
        )
        for seat, (token, _) in issued.items()
    )
    return NewTable(table_id, name, tuple(seats))


def _character_name(state: State, seat: str) -> str:
    face = state.character_of(seat)
    return state.characters[face].name if face else ""


def _logged(events: list[Event]) -> ImportedLog:
    """One entry for each version, as if the commands had come one by one."""
    state, now = State(), int(time.time())
    by_version: dict[int, list[Event]] = {}
    for event in events:
        state = event.apply(state)
        by_version.setdefault(state.version, []).append(event)
    entries = [Entry(seq, now, codec.dump_events(some)) for seq, some in by_version.items()]
    return ImportedLog(state, entries)
