"""Making a character, in steps. Each is there for every face, and shows for the one picked."""

from typing import NamedTuple

from thdaw.rules import SUITS, Card, Suit, View, learnable
from thdaw.rules.moves.creation import suit_ability
from thdaw.rules.seat.warnings import cannot_fill_hand
from thdaw.rules.values.cards import CHARACTER_FACES, SUIT_OF, Cards, pretty, rank_of
from thdaw.words import Words
from thdaw.words.abilities import ability_name

from ..people import is_gm, living, player_of
from ..rulings import Ruling, ruling_of
from ..wording import AbilityNote, ability_note


class Face(NamedTuple):
    card: Card
    free: bool
    #: Whose it is, or which ready character has it.
    note: str = ""
    #: A ready character would make way for the new one.
    spare: bool = False
    #: For someone who had picked it when another took it.
    beaten: str = ""


class FaceStep(NamedTuple):
    face: Card
    ability: AbilityNote
    warnings: tuple[str, ...]


class RankStep(NamedTuple):
    faces: Cards
    abilities: tuple[AbilityNote, ...]
    #: For each of them, the faces that it is not dealt to: they would have no cards to use.
    unfit: tuple[Cards, ...]


class SuitStep(NamedTuple):
    faces: Cards
    best: Suit
    others: tuple[Suit, ...]


class CreatePage(NamedTuple):
    faces: tuple[Face, ...]
    free: Cards
    #: What the crew has written already, so that it is not suggested again.
    taken: tuple[str, ...]
    comes_with: tuple[FaceStep, ...]
    ranks: tuple[RankStep, ...]
    #: Those of all the ranks, each once.
    abilities: tuple[AbilityNote, ...]
    suits: tuple[SuitStep, ...]
    #: On a new character, once one has been lost.
    ruling: Ruling | None
    #: The GM may make one after another, and stop whenever there is a crew.
    several: bool
    has_crew: bool


def create_page_of(view: View, words: Words) -> CreatePage:
    crew = [sheet.character for sheet in view.sheets.values()]
    bereaved = any(who.status == "lost" for who in crew)
    ranks = tuple(_rank_step(view, words, rank) for rank in "JQK")
    return CreatePage(
        tuple(_face(view, words, face) for face in CHARACTER_FACES),
        view.free_faces,
        tuple(text for who in crew for text in (who.name, who.concept, who.weapon, who.tool)),
        tuple(_comes_with(view, words, face) for face in view.free_faces),
        ranks,
        tuple({each.id: each for step in ranks for each in step.abilities}.values()),
        tuple(
            SuitStep(
                tuple(face for face in CHARACTER_FACES if SUIT_OF[face] == best),
                best,
                tuple(suit for suit in SUITS if suit != best),
            )
            for best in SUITS
        ),
        ruling_of(view, words, "new_character") if bereaved else None,
        is_gm(view),
        bool(living(view)),
    )


def _rank_step(view: View, words: Words, rank: str) -> RankStep:
    faces = tuple(face for face in CHARACTER_FACES if rank_of(face) == rank)
    choices = learnable(rank, view.campaign)
    unfit = (
        tuple(it for it in faces if cannot_fill_hand((suit_ability(it), each))) for each in choices
    )
    return RankStep(faces, tuple(ability_note(words, each) for each in choices), tuple(unfit))


def _face(view: View, words: Words, face: Card) -> Face:
    if face not in view.sheets:
        return Face(face, free=True)
    who, player = view.sheets[face].character, player_of(view, face)
    if who.standby:
        return Face(face, True, words("starting.create.ready", name=who.name), spare=True)
    if who.status == "lost":
        return Face(face, False, words("starting.create.lost", name=who.name))
    own = player.seat == view.you.seat if player else is_gm(view)
    beaten = "" if own else words("starting.create.beaten", name=who.name, card=pretty(face))
    return Face(face, False, words("starting.create.taken", name=who.name), beaten=beaten)


def _comes_with(view: View, words: Words, face: Card) -> FaceStep:
    own, warnings = suit_ability(face), []
    if face in view.sheets:
        warnings.append(words("starting.create.replaces", name=view.sheets[face].character.name))
    if own.needs_hand:
        choices = learnable(rank_of(face), view.campaign)
        fillers = [ability_name(words, it) for it in choices if it.fills_hand]
        warnings.append(words("page.create.needs_hand", name=words.listed(fillers)))
    return FaceStep(face, ability_note(words, own), tuple(warnings))
