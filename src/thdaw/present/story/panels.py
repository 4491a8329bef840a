"""One dossier, one clock or one entry, in a panel over the table."""

from typing import NamedTuple

from thdaw.rules import View
from thdaw.story import Reading
from thdaw.story.dossiers import name_of
from thdaw.story.items import DIAMONDS, OUTCOMES, Clock, Entry, Obstacle
from thdaw.story.talk import may_mend
from thdaw.story.writing import blank_dossier
from thdaw.words import Words

from ..controls import Choice
from ..panels.dealing import DealButton, deal_button_of
from ..people import is_gm
from .spoilers import whole, with_spoilers
from .stage import ClockFace, clock_face
from .ways import as_called

_SIZES = (2, 3, 4, 6, 8, 10, 12)
_CARDS_A_TICK = (1, 2, 3, 4, 5)


class GonePanel(NamedTuple):
    text: str
    #: Where the reader's own notes about it are now.
    notes: str = ""


class DossierPanel(NamedTuple):
    id: str
    name: str
    picture: str
    text: str
    gm: bool
    shown: bool
    secret: str
    obstacles: tuple[Obstacle, ...]
    #: A player's own. The shared screen and the GM have none.
    notes: str | None
    solo: bool
    #: The name of each scene that an outcome leads to, by its id.
    leads: tuple[tuple[str, str], ...]
    deal: DealButton | None
    #: The table has the players' part of a scene once it is shown.
    secrets_first: bool


class ClockPanel(NamedTuple):
    """With no `face`, it makes a new one."""

    face: ClockFace | None
    move: str
    sizes: tuple[Choice, ...]
    rates: tuple[Choice, ...]
    solo: bool


class EntryPanel(NamedTuple):
    id: str
    text: str
    cliffhanger: str | None


Panel = tuple[object, ...]


def dossier_panel_of(view: View, words: Words, reading: Reading, id: str) -> Panel:
    gm, (view, reading) = is_gm(view), with_spoilers(view, reading)
    it = reading.dossiers.get(id) or (blank_dossier(id) if gm and id in DIAMONDS else None)
    if it is None:
        kept = words("writing.dossier.notes_kept") if reading.notes.get(id) else ""
        return GonePanel(words("writing.no_dossier"), kept)
    notes = reading.notes.get(id, "")
    leads = [reading.dossiers.get(each.lead_after(on)) for each in it.obstacles for on in OUTCOMES]
    return DossierPanel(
        id,
        name_of(it, view.campaign),
        it.picture,
        it.text,
        gm,
        it.shown,
        it.secret,
        tuple(as_called(it, each) for each in it.obstacles),
        notes if view.you.role == "player" else None,
        gm and view.campaign.solo,
        tuple((each.id, each.name) for each in leads if each),
        deal_button_of(view, reading, id),
        gm and it.kind == "scene" and it.shown and not view.campaign.solo,
    )


def clock_panel_of(view: View, words: Words, reading: Reading, id: str) -> Panel:
    found = next((each for each in whole(reading).clocks if each.id == id), None)
    if not is_gm(view) or (id and not found):
        return GonePanel(words("writing.no_clock"))
    clock = found or Clock("", "")
    rates = [
        Choice(str(n), words("writing.clock.every", count=n), n == clock.cards_a_tick)
        for n in sorted({*_CARDS_A_TICK, clock.cards_a_tick} - {0})
    ]
    return ClockPanel(
        clock_face(view, found) if found else None,
        clock.move,
        tuple(Choice(str(n), str(n), n == clock.size) for n in sorted({*_SIZES, clock.size})),
        (Choice("0", words("writing.clock.by_hand")), *rates),
        view.campaign.solo,
    )


def entry_panel_of(view: View, words: Words, entry: Entry) -> Panel:
    if not may_mend(entry, view.you.seat, is_gm(view)):
        return GonePanel(words("writing.not_yours"))
    return EntryPanel(entry.id, entry.text, entry.cliffhanger if entry.kind == "ending" else None)
