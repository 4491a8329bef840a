"""The cards of a Challenge, each with what it counted for and what becomes of it."""

from enum import StrEnum
from typing import NamedTuple

from thdaw.rules import Card, Challenge, Result, View
from thdaw.rules.engine.difficulty import diamonds_are
from thdaw.rules.seat.view import ChallengeView
from thdaw.rules.values.cards import Cards, without
from thdaw.rules.values.endings import Contest, is_hit

from ..wording import caption


class Mark(StrEnum):
    HIT = "hit"
    MISS = "miss"
    #: Turned, and still to be chosen between.
    UNDECIDED = "undecided"
    #: The price of an ability.
    PAID = "paid"
    #: Outside a Challenge.
    NONE = "none"


class Fate(StrEnum):
    NONE = ""
    SAFE = "safe"
    #: Bound for the Lost pile, while an ability may still save it.
    DOOMED = "doomed"
    LOST = "lost"
    TAKEN = "taken"


class CardSlot(NamedTuple):
    card: Card
    mark: Mark
    caption: str = ""
    fate: Fate = Fate.NONE
    die: int = 0


def running_slots(view: View, running: ChallengeView) -> tuple[CardSlot, ...]:
    facts = running.facts
    played = facts.played or running.played
    fates: dict[Card, Fate] = {}
    if facts.outcome:
        fates |= dict.fromkeys(facts.doomed, Fate.DOOMED)
        fates |= dict.fromkeys(without(played, running.cards), Fate.TAKEN)
    turned = [CardSlot(card, Mark.UNDECIDED, caption(view, card)) for card in running.turned]
    return (*_slots(view, facts, played, fates), *turned)


def finished_slots(view: View, result: Result) -> tuple[CardSlot, ...]:
    played = result.challenge.played
    fates = dict.fromkeys(without(played, result.discarded), Fate.TAKEN)
    return _slots(view, result.challenge, played, fates | dict.fromkeys(result.lost, Fate.LOST))


def loose_slots(view: View, cards: Cards) -> tuple[CardSlot, ...]:
    return tuple([CardSlot(card, Mark.NONE, caption(view, card)) for card in cards])


def _slots(
    view: View, facts: Challenge, played: Cards, fates: dict[Card, Fate]
) -> tuple[CardSlot, ...]:
    diamonds = (facts.outcome and facts.diamonds) or diamonds_are(view.campaign, view.settings)
    contest = Contest(facts.suit, facts.base, diamonds=diamonds)
    dice = {roll.card: roll.die for roll in facts.rolls}
    slots = []
    for card in played:
        mark = Mark.PAID if card in facts.paid else Mark.HIT if is_hit(card, contest) else Mark.MISS
        fate = fates.get(card, Fate.SAFE if card in dice else Fate.NONE)
        slots.append(CardSlot(card, mark, caption(view, card), fate, dice.get(card, 0)))
    # A price that was never on the table went straight to the Lost pile.
    for card in facts.paid and without(facts.paid, played):
        slots.append(CardSlot(card, Mark.PAID, caption(view, card), Fate.LOST))
    return tuple(slots)
