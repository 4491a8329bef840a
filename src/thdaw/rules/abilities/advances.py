"""The three advances that any rank can take, even again."""

from ..ability import Ability
from ..cards import CLUBS, HEARTS, SPADES
from ..character import BEST_MODIFIER, Character
from ..values import replace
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
