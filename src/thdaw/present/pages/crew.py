"""The crew's page: every character there has been."""

from typing import NamedTuple

from thdaw.prep.ideas import in_language
from thdaw.rules import Card, View
from thdaw.rules.engine.ability import abilities_of
from thdaw.rules.seat.view import Sheet
from thdaw.words import Words
from thdaw.words.abilities import ability_name

from ..controls import Link, panel
from ..people import is_gm, player_of
from ..table.crew import Flag, Modifier, injuries_of, modifiers_of, ready_link
from ..table.next_steps import may_take_one
from ..wording import player_name


class CrewTile(NamedTuple):
    face: Card
    name: str
    played_by: str
    lost: bool
    concept: str
    modifiers: tuple[Modifier, ...]
    injuries: tuple[Flag, ...]
    abilities: str


class CrewPage(NamedTuple):
    tiles: tuple[CrewTile, ...]
    #: They come before the tiles, and the one that may vanish comes last, so that none moves.
    links: tuple[Link, ...]


def crew_page_of(view: View, words: Words) -> CrewPage:
    return CrewPage(
        tuple(
            _tile(view, words, sheet)
            for sheet in view.sheets.values()
            if not sheet.character.standby
        ),
        _links(view, words),
    )


def _links(view: View, words: Words) -> tuple[Link, ...]:
    ready, links = ready_link(view, words), []
    if is_gm(view) or not view.you.character:
        href = "create" if view.free_faces else ""
        links.append(Link(words("page.nav.create"), href, primary=bool(href)))
    if view.you.role == "player" and not view.you.character and may_take_one(view):
        ready = Link(words("starting.ready.take"), panel("ready"))
    return (*links, ready) if ready else tuple(links)


def _tile(view: View, words: Words, sheet: Sheet) -> CrewTile:
    who = sheet.character
    player, lost = player_of(view, who.face), who.status == "lost"
    if lost or who.face == view.you.character:
        played_by = words("page.crew.lost" if lost else "page.crew.yours")
    else:
        played_by = player_name(words, player) if player else words("page.crew.no_player")
    return CrewTile(
        who.face,
        who.name,
        played_by,
        lost,
        in_language(words.language, "concept", who.concept),
        modifiers_of(who),
        () if lost else tuple(injuries_of(words, who)),
        " · ".join(ability_name(words, each) for each in abilities_of(who, view.campaign)),
    )
