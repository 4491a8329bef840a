"""What a Help adds, and what it risks."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from thdaw.rules import Campaign, Character, OfferHelp, Option, UseAbility, View
from thdaw.rules.engine.ability import traits
from thdaw.rules.values.cards import Card, Suit
from thdaw.rules.values.copying import quickly_made
from thdaw.rules.values.endings import Contest, Diamonds, tally
from thdaw.rules.values.settings import Settings

from .compute import DeckKnowledge, compute
from .figures import Figure, Prospect, figure, prospect
from .weights import Weights


class Offer(NamedTuple):
    """A Help that has been offered or could be. Dependable needs no Challenge."""

    who: Card
    contest: Contest | None = None
    two_first: bool = False


@quickly_made
@dataclass(frozen=True)
class HelpAdvice:
    who: Card
    suit: Suit | None
    #: The helper's own Challenge: its chance, and what it risks for the group.
    attempt: Prospect
    #: The main Challenge's difficulty and chance if the Help works.
    difficulty: int
    win_if_helped: Figure
    #: Its chance with this Help tried, and how much more that is than without.
    win: Figure
    adds: Figure


def offers_in(view: View, options: tuple[Option, ...]) -> tuple[Offer, ...]:
    """The Help that waits for an answer, or else each that these options offer."""
    assert view.challenge
    facts, diamonds = view.challenge.facts, view.challenge.contest.diamonds
    found = [(each.who, each.suit) for each in facts.helps if each.status == "offered"]
    for option in options:
        command = option.command
        if isinstance(command, OfferHelp):
            found.append((option.who, command.suit))
        elif isinstance(command, UseAbility) and command.ability == "dependable":
            found.append((option.who, None))
    return tuple(
        [
            offer_of(view.sheets[who].character, suit, view.campaign, view.settings, diamonds)
            for who, suit in found
        ]
    )


def offer_of(
    helper: Character, suit: Suit | None, campaign: Campaign, settings: Settings, diamonds: Diamonds
) -> Offer:
    if suit is None:
        return Offer(helper.face)
    # The engine's own sum builds a labelled term for each part, which is too slow for every Help
    # of every move. A test keeps the two in step.
    damaged = settings.harm_effect == "plus_one" and suit in helper.damaged
    difficulty = max(1 + helper.modifiers[suit] + damaged, 1)
    passive = traits(helper, campaign)
    # With no face of their own, helpers share their sums: a Triumph helps no more than a success.
    contest = Contest(suit, difficulty, None, passive.miss_limit, diamonds)
    return Offer(helper.face, contest, passive.first_draw is not None)


@lru_cache(maxsize=256)
def advise_help(
    offer: Offer, main: Contest, lowered: int, deck: DeckKnowledge, two_first: bool, exact: bool
) -> HelpAdvice:
    attempt = _attempt(offer.contest, deck, offer.two_first)
    alone, unhelped, helped = _main_odds(main, lowered, deck, _after(offer, deck), two_first)
    whole = attempt.total * helped.total * unhelped.total
    won = attempt.won * helped.won * unhelped.total + attempt.failed * unhelped.won * helped.total
    return HelpAdvice(
        offer.who,
        Suit(offer.contest.suit) if offer.contest else None,
        prospect(attempt, exact),
        lowered,
        figure("chance", helped.won, helped.total, exact),
        figure("chance", won, whole, exact),
        figure("gain", won * alone.total - alone.won * whole, whole * alone.total, exact),
    )


@lru_cache(maxsize=64)
def _attempt(contest: Contest | None, deck: DeckKnowledge, two_first: bool) -> Weights:
    return compute(contest, (), deck, two_first) if contest else Weights(1, success=1)


@lru_cache(maxsize=64)
def _main_odds(
    main: Contest, lowered: int, before: DeckKnowledge, after: DeckKnowledge, two_first: bool
) -> tuple[Weights, Weights, Weights]:
    return (
        compute(main, (), before, two_first),
        compute(main, (), after, two_first),
        compute(main._replace(difficulty=lowered), (), after, two_first, main.difficulty),
    )


def _after(offer: Offer, deck: DeckKnowledge) -> DeckKnowledge:
    """The deck without the known top cards that the Help will turn."""
    if not deck.top or not offer.contest:
        return deck
    turned = 1 + offer.two_first
    while turned < len(deck.top) and not tally(deck.top[:turned], offer.contest).outcome:
        turned += 1
    return deck._replace(top=deck.top[turned:])
