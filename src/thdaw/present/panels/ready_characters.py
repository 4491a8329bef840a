"""The ready characters: a player takes one, and the GM brings in any."""

from typing import NamedTuple

from thdaw.prep.ideas import in_language
from thdaw.rules import BringIn, Card, SendBack, TakeCharacter, View
from thdaw.rules.engine.ability import abilities_of
from thdaw.rules.values.cards import CHARACTER_FACES
from thdaw.words import Words

from ..controls import Button, Link, panel, written
from ..people import is_gm, living, on_standby, player_of
from ..wording import AbilityNote, ability_note, name, player_name


class ReadyCharacter(NamedTuple):
    face: Card
    name: str
    concept: str
    abilities: tuple[AbilityNote, ...]
    in_crew: bool
    button: Button | None


class ReadyPanel(NamedTuple):
    intro: str
    characters: tuple[ReadyCharacter, ...]
    #: It stays open after a tap, since the GM may want several.
    stays: bool
    create: Link | None
    #: Its address with today's rows, so that none comes or goes while it is open.
    follows: str


def ready_panel_of(view: View, words: Words, rows: str = "") -> ReadyPanel:
    """`rows` are the faces that it had when it was opened, with dashes between."""
    gm, offered = is_gm(view), {*on_standby(view), *living(view)}
    faces = [face for face in dict.fromkeys(rows.split("-")) if face in CHARACTER_FACES]
    faces = faces or [face for face in view.sheets if face in offered]
    may_create = gm or (view.you.role == "player" and not view.you.character)
    intro = words("starting.ready.for_gm" if gm else "starting.ready.for_player")
    if not gm and (own := view.you.character):
        intro = words("starting.ready.has_one", name=name(view, words, own))
    return ReadyPanel(
        intro,
        tuple(_character(view, words, it) if it in offered else _gone(words, it) for it in faces),
        gm,
        Link(words("page.nav.create"), "create" if view.free_faces else "") if may_create else None,
        panel("ready", rows="-".join(faces)),
    )


def _gone(words: Words, face: Card) -> ReadyCharacter:
    return ReadyCharacter(face, words("starting.ready.gone"), "", (), False, None)


def _character(view: View, words: Words, face: Card) -> ReadyCharacter:
    who, button = view.sheets[face].character, None
    if player := player_of(view, face):
        button = Button(words("starting.ready.taken"), note=player_name(words, player))
    elif is_gm(view) and who.standby:
        button = Button(words("starting.ready.bring_in"), written(BringIn(face)))
    elif is_gm(view):
        undone = not view.played and not view.prompt
        label = words("starting.ready.send_back" if undone else "starting.ready.in_crew")
        button = Button(label, written(SendBack(face)) if undone else "")
    elif view.you.role == "player" and not view.you.character:
        button = Button(words("starting.ready.play"), written(TakeCharacter(face)))
    abilities = tuple(ability_note(words, each) for each in abilities_of(who, view.campaign))
    in_crew = is_gm(view) and not who.standby
    concept = in_language(words.language, "concept", who.concept)
    return ReadyCharacter(face, who.name, concept, abilities, in_crew, button)
