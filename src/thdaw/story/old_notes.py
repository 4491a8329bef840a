"""Notes that are lines of the play's own story, as if they were entries of the journal."""

from thdaw.rules import GM, Line, State, View
from thdaw.rules.engine.events import NOTES

from .items import Entry

_PREFIX = "note-"


def version_in(entry_id: str) -> int | None:
    """`None` unless it names such a note."""
    number = entry_id.removeprefix(_PREFIX)
    named = number != entry_id and number.isascii() and number.isdecimal() and len(number) < 10
    return int(number) if named else None


def as_entry(line: Line, play: State | View, at: int = 0) -> Entry | None:
    """A note names no seat, so its writer is whoever now has the voice that it was written in."""
    if line.code not in NOTES:
        return None
    if isinstance(play, State):
        gm, players = play.room.gm, play.room.players
        seats = {face: each.seat for face, each in play.characters.items()}
    else:
        gm = next((each.seat for each in play.players if each.gm), "")
        players = {each.seat: each.name for each in play.players}
        seats = {face: each.character.seat for face, each in play.sheets.items()}
    who, player = str(line.params.get("who", "")), str(line.params.get("player", ""))
    named = [seat for seat, name in players.items() if player and name == player]
    seat = (
        gm if who == GM or line.proxy else seats.get(who) or (named[0] if len(named) == 1 else "")
    )
    return Entry(
        f"{_PREFIX}{line.version}",
        at,
        line.version,
        0,
        seat,
        str(line.params["text"]),
        face=who if who not in ("", GM) else None,
        speaker="" if who else player or "?",
    )
