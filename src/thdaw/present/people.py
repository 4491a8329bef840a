"""Who is at the table, as several screens need to know."""

from thdaw.rules import GM, Card, View
from thdaw.rules.seat.view import Player


def is_gm(view: View) -> bool:
    return view.you.role == "gm"


def living(view: View) -> list[Card]:
    """The crew, with those who are away."""
    crew = (sheet.character for sheet in view.sheets.values())
    return [who.face for who in crew if who.status != "lost" and not who.standby]


def on_standby(view: View) -> list[Card]:
    return [face for face, sheet in view.sheets.items() if sheet.character.standby]


def in_play(view: View) -> list[Card]:
    return [face for face, sheet in view.sheets.items() if sheet.character.present]


def player_of(view: View, face: Card) -> Player | None:
    for player in view.players:
        if player.character == face:
            return player
    return None


def gm_is_online(view: View, online: frozenset[str]) -> bool:
    return any(player.gm and player.seat in online for player in view.players)


def is_awaited(view: View) -> bool:
    """The table waits for this seat."""
    asked = view.you.character in view.waiting or (is_gm(view) and GM in view.waiting)
    return asked and not view.paused
