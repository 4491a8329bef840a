"""A new table for bots to play on."""

import re
from collections.abc import Iterable

from thdaw.odds.claiming import cheapest_swap
from thdaw.odds.request import read_character
from thdaw.rules import GM, SUITS, Campaign, Character, Defence, State, Target, ability_named
from thdaw.rules.moves.creation import suit_ability
from thdaw.rules.values.cards import SUIT_OF, WEAK_POINT_CARDS, Card
from thdaw.rules.values.character import starting_modifiers
from thdaw.rules.values.copying import replace
from thdaw.rules.values.notation import refuse_repeats
from thdaw.rules.values.refusal import Refusal
from thdaw.rules.values.state import Seating

from .limits import check_limit

USUAL_CREW = "JC:many-talents QH:not-today KS:well-laid-plans"

# A won mission for a Weak Point takes one of these down.
_DEFENDED = Target(defences=(Defence("1", SUITS, known=True), Defence("2", SUITS, known=True)))


def new_table(crew: str = USUAL_CREW, diamonds: int = 0, compromised: bool = False) -> State:
    """`crew` is faces, each with any abilities beside its suit's: `JC:teamwork+by-a-hair QH`.

    `diamonds` Weak Points have been claimed, and join the deck as the first mission starts.
    """
    check_limit("diamonds", diamonds)
    members = [member.partition(":") for member in re.findall(r"[^\s,;]+", crew)]
    characters = [
        new_character(read_character(face), filter(None, abilities.lower().split("+")))
        for face, _, abilities in members
    ]
    refuse_repeats(each.face for each in characters)
    campaign = Campaign("thdaw", compromised=compromised, targets=(_DEFENDED,) * 3)
    gone: list[Card] = []
    for diamond in WEAK_POINT_CARDS[:diamonds]:
        gone.append(cheapest_swap(gone) or "")
        point = replace(campaign.weak_point(diamond), status="claimed", swapped_with=gone[-1])
        campaign = campaign.with_weak_point(point)
    by_face = {each.face: each for each in characters}
    return State(characters=by_face, campaign=campaign, room=Seating(GM, {GM: ""}))


def new_character(face: Card, abilities: Iterable[str]) -> Character:
    """Their weak suit is the one after their own."""
    weak_suit = SUITS[(SUITS.index(SUIT_OF[face]) + 1) % len(SUITS)]
    character = suit_ability(face).taken_by(
        Character(face, face, starting_modifiers(face, weak_suit))
    )
    for id in abilities:
        character = with_ability(character, id)
    return character


def with_ability(character: Character, id: str, campaign: Campaign | None = None) -> Character:
    ability = ability_named(id, campaign)
    if not ability.can_be_taken(character):
        raise Refusal("cannot_take", who=character.face, **ability.named)
    return ability.taken_by(character)
