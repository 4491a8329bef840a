"""The three advances that any rank can take, even again."""

from ..engine.ability import Ability
from ..values.cards import CLUBS, HEARTS, SPADES
from ..values.character import BEST_MODIFIER, Character
from ..values.copying import replace
from .common import shifted


class BetterModifier(Ability):
    lowers_modifier = True

    def can_be_taken(self, owner: Character) -> bool:
        return self.suit is not None and owner.modifiers[self.suit] > BEST_MODIFIER

    def taken_by(self, owner: Character) -> Character:
        assert self.suit
        return replace(shifted(owner, self.suit, -1), advances=(*owner.advances, self.id))


class MoreMuscle(BetterModifier):
    id, suit = "more-muscle", CLUBS


class MoreBrains(BetterModifier):
    id, suit = "more-brains", HEARTS


class MoreBalance(BetterModifier):
    id, suit = "more-balance", SPADES
