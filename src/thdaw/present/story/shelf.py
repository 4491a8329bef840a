"""The dossiers beside the table, and what a search finds among them and in the story."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from thdaw.rules import Line, View
from thdaw.rules.values.cards import TARGET_CARDS
from thdaw.story import Reading
from thdaw.story.dossiers import name_of
from thdaw.story.items import Dossier, Entry
from thdaw.story.searching import folded, matches
from thdaw.story.writing import blank_dossier
from thdaw.words import Words

from ..controls import panel
from ..people import is_gm
from ..table.log import Log, LogLine
from ..wording import said
from .lines import with_talk
from .spoilers import clocks_in_sight
from .stage import ClockFace, clock_face, is_on_table

MOST_LISTED, MOST_FOUND = 40, 50


class Spine(NamedTuple):
    """A dossier in a list."""

    id: str
    name: str
    kind: str
    picture: str
    href: str
    hidden: bool
    may_show: bool


class Shelf(NamedTuple):
    spines: tuple[Spine, ...]
    #: How many more a search or the board would find.
    more: int
    empty: str = ""


class ShelfPanel(NamedTuple):
    gm: bool
    shelf: Shelf
    clocks: tuple[ClockFace, ...]
    #: Something is on the screens.
    may_clear: bool
    #: The clocks that are not on the table, such as other missions'. They follow the dossiers.
    waiting: tuple[ClockFace, ...]
    #: The campaign has notes for the GM. Whoever plays alone is given none.
    has_notes: bool


class GmNotesPanel(NamedTuple):
    text: str


class Found(NamedTuple):
    shelf: Shelf | None
    log: Log | None = None
    note: str = ""


def shelf_of(view: View, words: Words, reading: Reading) -> Shelf:
    """The GM's has each mission's in their order, this one's first. A player's, the newest."""
    dossiers, aim = _all(view, reading), view.mission and view.mission.aim
    if is_gm(view):
        own = [each for each in dossiers if each.mission == aim]
        loose = [each for each in dossiers[::-1] if aim and not each.mission]
        others = [each for each in dossiers if each.mission not in (aim, None)]
        missions = [*dict.fromkeys(each.mission for each in others)]
        played = {each.aim for each in view.missions}
        others.sort(key=lambda each: (each.mission in played, missions.index(each.mission)))
        dossiers = sorted(own + loose + others, key=lambda each: each.kind == "diamond")
    else:
        dossiers.reverse()
    empty = "writing.shelf.empty_for_gm" if is_gm(view) else "writing.shelf.empty"
    return _listed(view, words, dossiers, "" if dossiers else words(empty))


def _all(view: View, reading: Reading, *, blank: bool = False) -> list[Dossier]:
    """The GM can show a named Target, or this mission's aim, with nothing written for them."""
    aim = [view.mission.aim] if view.mission and view.mission.aim else []
    points = [each.card for each in view.campaign.weak_points]
    named = [it for it, who in zip(TARGET_CARDS, view.campaign.targets, strict=True) if who.name]
    cards = ((*TARGET_CARDS, *points) if blank else (*named, *aim)) if is_gm(view) else ()
    written = reading.dossiers
    unwritten = [blank_dossier(it) for it in dict.fromkeys(cards) if it not in written]
    return [*written.values(), *unwritten]


def _listed(view: View, words: Words, dossiers: Sequence[Dossier], empty: str = "") -> Shelf:
    spines = [
        Spine(
            each.id,
            name_of(each, view.campaign),
            kind_name(words, each),
            each.picture,
            panel("dossier", id=each.id),
            not each.shown,
            is_gm(view),
        )
        for each in dossiers[:MOST_LISTED]
    ]
    return Shelf(tuple(spines), len(dossiers) - len(spines), empty)


def kind_name(words: Words, dossier: Dossier) -> str:
    if dossier.kind != "diamond":
        return words(f"writing.kind.{dossier.kind}")
    return words("writing.kind.target" if dossier.id in TARGET_CARDS else "writing.kind.weak_point")


def shelf_panel_of(view: View, words: Words, reading: Reading) -> ShelfPanel:
    gm = is_gm(view)
    clocks = [*clocks_in_sight(view, reading)] if gm else []
    return ShelfPanel(
        gm,
        shelf_of(view, words, reading),
        tuple(clock_face(view, each) for each in clocks if is_on_table(view, each)),
        gm and reading.stage is not None and reading.stage.is_up(view),
        tuple(clock_face(view, each) for each in clocks if not is_on_table(view, each)),
        gm and bool(view.campaign.gm_notes),
    )


@lru_cache(maxsize=8192)
def _folded(*texts: str) -> str:
    """Kept by its parts, whose hashes are known already, so a later search joins nothing."""
    return folded("\n".join(texts))


def _texts(view: View, reading: Reading, dossier: Dossier) -> Iterable[str]:
    yield from (name_of(dossier, view.campaign), dossier.text, dossier.secret)
    yield reading.notes.get(dossier.id, "")
    for each in dossier.obstacles:
        yield from (each.name, each.success, each.fold, each.failure)
        yield from (text for it in each.approaches for text in (it.text, it.stake))


def found_of(
    view: View,
    words: Words,
    reading: Reading,
    sought: Sequence[str],
    entries: Sequence[Entry],
    lines: Sequence[Line],
) -> Found:
    """`entries` and `lines` have the words already, and are oldest first."""
    dossiers = [
        each
        for each in _all(view, reading, blank=True)
        if matches(_folded(*_texts(view, reading, each)), sought)
    ]
    dossiers.sort(key=lambda each: not matches(folded(name_of(each, view.campaign)), sought))
    newest = lines[: -MOST_FOUND - 2 : -1]
    played = tuple(LogLine(said(view, words, each), "found", False) for each in newest)
    log = Log(played, True, tuple(each.version for each in newest))
    log = with_talk(log, view, words, [each for each in entries if each.kind != "shown"])
    note = "" if dossiers or log.entries else words("writing.search.nothing")
    if len(log.entries) > MOST_FOUND:
        note = words("writing.search.latest", number=MOST_FOUND)
    listed = _listed(view, words, dossiers) if dossiers else None
    return Found(listed, Log(log.entries[:MOST_FOUND]) if log.entries else None, note)
