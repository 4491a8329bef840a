"""The crew's page: every character there has been."""

from typing import NamedTuple

from thdaw.rules import Card, View
from thdaw.rules.engine.ability import abilities_of
from thdaw.rules.seat.view import Sheet
from thdaw.words import Words
from thdaw.words.abilities import ability_name

from ..controls import Button, Link
from ..people import is_gm, player_of
from ..table.crew import Flag, Modifier, injuries_of, modifiers_of, ready_link
from ..table.next_steps import take_button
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
    take: Button | None


class CrewPage(NamedTuple):
    tiles: tuple[CrewTile, ...]
    may_create: bool
    ready: Link | None


def crew_page_of(view: View, words: Words) -> CrewPage:
    return CrewPage(
        tuple(
            _tile(view, words, sheet)
            for sheet in view.sheets.values()
            if not sheet.character.standby
        ),
        bool(view.free_faces) and (is_gm(view) or not view.you.character),
        ready_link(view, words),
    )


def _tile(view: View, words: Words, sheet: Sheet) -> CrewTile:
    who = sheet.character
    player, lost = player_of(view, who.face), who.status == "lost"
    if lost or who.face == view.you.character:
        played_by = words("page.crew.lost" if lost else "page.crew.yours")
    else:
        played_by = player_name(words, player) if player else words("page.crew.no_player")
    free = not (view.you.character or is_gm(view) or lost or player)
    return CrewTile(
        who.face,
        who.name,
        played_by,
        lost,
        who.concept,
        modifiers_of(who),
        () if lost else tuple(injuries_of(words, who)),
        " · ".join(ability_name(words, each) for each in abilities_of(who, view.campaign)),
        take_button(view, words, who.face) if free else None,
    )
