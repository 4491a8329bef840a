"""The entrance: what someone is asked on their way to a seat."""

from collections.abc import Iterable
from typing import NamedTuple

from thdaw.rules import Card, Character
from thdaw.words import Words


class EntrancePage(NamedTuple):
    """Its script shows the link's token to the server, which answers with the next step."""


class Watched(NamedTuple):
    table_id: str
    name: str
    #: Someone has it open, which tells a campaign from its restored copy.
    in_play: bool


class TelevisionPage(NamedTuple):
    """A short address and the short code, for a screen that has only a remote control."""

    #: Each table that this browser has been let in to watch.
    tables: tuple[Watched, ...] = ()
    #: It has come from a table that no longer lets it watch.
    turned_away: bool = False


class KnownSeat(NamedTuple):
    seat: str
    player: str
    face: Card
    character: str


class JoiningStep(NamedTuple):
    campaign: str
    token: str
    crew: tuple[KnownSeat, ...]
    #: Every seat's owner is here, so a keyboard would hide no name that the reader is looking for.
    is_newcomer: bool


class WaitingStep(NamedTuple):
    """It names no campaign, since a short code shows nothing before the GM agrees."""

    token: str
    word: str
    #: Whose seat was asked for, if any.
    seat: str


class NamesakePanel(NamedTuple):
    """Someone typed a name that has a seat already, and is most likely its owner."""

    token: str
    name: str
    seat: str


class OldLinkStep(NamedTuple):
    """The link opens nothing, but this browser has a seat at its table."""

    address: str


def joining_step_of(
    words: Words,
    campaign: str,
    token: str,
    crew: Iterable[tuple[str, str, Character | None]],
    online: frozenset[str],
) -> JoiningStep:
    seats = [
        KnownSeat(
            seat,
            player or (who.name if who else words("term.someone")),
            who.face if who else "",
            who.name if who and player not in ("", who.name) else "",
        )
        for seat, player, who in crew
    ]
    return JoiningStep(campaign, token, tuple(seats), all(each.seat in online for each in seats))
