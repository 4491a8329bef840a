"""Who is at the table, as several screens need to know."""

from collections.abc import Container, Iterable
from itertools import takewhile
from typing import cast

from thdaw.rules import ABILITIES, GM, Card, Challenge, Character, Line, View
from thdaw.rules.moves.undo import undone_versions
from thdaw.rules.seat.view import Player
from thdaw.rules.values.cards import Cards
from thdaw.rules.values.endings import FAILURES
from thdaw.story.telling import ENDED


def is_gm(view: View) -> bool:
    return view.you.role == "gm"


def living(view: View) -> list[Card]:
    """The crew, with those who are away."""
    crew = view.characters.values()
    return [who.face for who in crew if who.status != "lost" and not who.standby]


def choice_owed(view: View, who: Character) -> str:
    """The ability that has left this character something to choose, if any has."""
    return next((id for id in who.owed if ABILITIES[id].left_to_choose(who, view.campaign)), "")


def on_standby(view: View) -> list[Card]:
    return [face for face, who in view.characters.items() if who.standby]


def in_play(view: View) -> list[Card]:
    return [face for face, who in view.characters.items() if who.present]


def player_of(view: View, face: Card) -> Player | None:
    for player in view.players:
        if player.character == face:
            return player
    return None


def gm_is_online(view: View, online: frozenset[str]) -> bool:
    for player in view.players:
        if player.gm:
            return player.seat in online
    return False


def is_awaited(view: View) -> bool:
    """The table waits for this seat."""
    asked = view.you.character in view.awaited or (is_gm(view) and GM in view.awaited)
    return asked and not view.paused


def just_failed(view: View) -> list[Challenge]:
    """After a round of Reactions, or a prepared action, the table shows only the last."""
    ended = [result.challenge for result in view.recent]
    return [it for it in ended if it.outcome in FAILURES and (it.kind != "help" or it is ended[-1])]


def not_yet_harmed(view: View, faces: Iterable[Card]) -> list[Card]:
    """Since the first of `just_failed` or, with none, since the last Challenge ended."""
    first = next((each.who for each in just_failed(view)), None)

    def is_its_end(line: Line) -> bool:
        return line.code.startswith(ENDED) and first in (None, line.params["who"])

    since = takewhile(lambda line: not is_its_end(line), reversed(view.story))
    dealt = [line for line in since if line.code == "story.harm_dealt"]
    undone = undone_versions(view.story) if dealt else ()
    harmed = [cast("Cards", line.params["whom"]) for line in dealt if line.version not in undone]
    return [face for face in faces if not any(face in each for each in harmed)]


def reacted(view: View, outcomes: Container[object]) -> list[Card]:
    ended = (result.challenge for result in view.recent)
    return [it.who for it in ended if it.kind == "reaction" and it.outcome in outcomes]


def advanced_by_the_gm(view: View) -> list[Card]:
    """Those who have an advance to pick, and no player to pick it."""
    return [
        face
        for face in in_play(view)
        if view.sheets[face].character.picks and ((it := player_of(view, face)) is None or it.gm)
    ]
