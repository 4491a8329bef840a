"""Making a character. The later steps are all there, and show for the face that is picked."""

from typing import NamedTuple

from thdaw.rules import SUITS, Card, Suit, View, learnable
from thdaw.rules.moves.creation import suit_ability
from thdaw.rules.values.cards import CHARACTER_FACES, SUIT_OF, Cards, rank_of
from thdaw.words import Words

from ..rulings import Ruling, ruling_of
from ..wording import AbilityNote, ability_note


class FaceStep(NamedTuple):
    face: Card
    ability: AbilityNote
    warning: str


class RankStep(NamedTuple):
    faces: Cards
    abilities: tuple[AbilityNote, ...]


class SuitStep(NamedTuple):
    faces: Cards
    best: Suit
    others: tuple[Suit, ...]


class CreatePage(NamedTuple):
    faces: Cards
    free: Cards
    #: What the crew has written already, so that it is not suggested again.
    taken: tuple[str, ...]
    comes_with: tuple[FaceStep, ...]
    ranks: tuple[RankStep, ...]
    suits: tuple[SuitStep, ...]
    #: On a new character, once one has been lost.
    ruling: Ruling | None


def create_page_of(view: View, words: Words) -> CreatePage:
    crew = [sheet.character for sheet in view.sheets.values()]
    bereaved = any(who.status == "lost" for who in crew)
    return CreatePage(
        CHARACTER_FACES,
        view.free_faces,
        tuple(text for who in crew for text in (who.name, who.concept, who.weapon, who.tool)),
        tuple(_comes_with(words, face) for face in view.free_faces),
        tuple(
            RankStep(
                tuple(face for face in CHARACTER_FACES if rank_of(face) == rank),
                tuple(ability_note(words, each) for each in learnable(rank, view.campaign)),
            )
            for rank in "JQK"
        ),
        tuple(
            SuitStep(
                tuple(face for face in CHARACTER_FACES if SUIT_OF[face] == best),
                best,
                tuple(suit for suit in SUITS if suit != best),
            )
            for best in SUITS
        ),
        ruling_of(view, words, "new_character") if bereaved else None,
    )


def _comes_with(words: Words, face: Card) -> FaceStep:
    own, warning = suit_ability(face), ""
    if own.needs_hand:
        fillers = [
            words(f"ability.{it.id}.name") for it in learnable(rank_of(face)) if it.fills_hand
        ]
        warning = words("page.create.needs_hand", name=words.listed(fillers))
    return FaceStep(face, ability_note(words, own), warning)
