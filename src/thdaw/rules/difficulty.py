"""The sum behind a difficulty, and what the cards will be judged by."""

from collections.abc import Sequence

from .ability import traits
from .campaign import Campaign
from .challenge import Challenge, Difficulty, Term
from .character import Character
from .endings import Contest, Diamonds
from .settings import Settings
from .state import State

TARGET_FLOOR = 4


def difficulty_for(
    challenge: Challenge,
    character: Character,
    campaign: Campaign,
    settings: Settings,
    extra: Sequence[Term] = (),
) -> Difficulty:
    """Works on a view's parts as well as a state's. The terms always add up to the value."""
    suit = challenge.suit
    terms = [Term("term.sum.base", challenge.base)]
    if challenge.target is not None:
        defences = campaign.targets[challenge.target].in_the_way(suit)
        terms += [Term("term.sum.defence", 1, defence.name) for defence in defences]
    if modifier := character.modifiers[suit]:
        terms.append(Term("term.sum.modifier", modifier, personal=True))
    if settings.harm_effect == "plus_one" and suit in character.damaged:
        terms.append(Term("term.sum.damaged", 1))
    terms += (*challenge.terms, *extra)

    total = sum([term.amount for term in terms])
    floor, reason = 1, "term.sum.at_least_one"
    if challenge.target is not None:
        personal = sum([term.amount for term in terms if term.personal])
        floor, reason = max(1, TARGET_FLOOR + min(personal, 0)), "term.sum.target_floor"
    if total < floor:
        terms.append(Term(reason, floor - total))
    return Difficulty(max(total, floor), tuple(terms))


def difficulty_of(state: State, challenge: Challenge, *extra: Term) -> Difficulty:
    character = state.characters[challenge.who]
    return challenge.fixed or difficulty_for(
        challenge, character, state.campaign, state.settings, extra
    )


def would_lower(state: State, challenge: Challenge, term: Term) -> bool:
    return difficulty_of(state, challenge, term).value < difficulty_of(state, challenge).value


def diamonds_are(campaign: Campaign, settings: Settings) -> Diamonds:
    return settings.compromised_diamonds if campaign.compromised else "wild"


def contest_of(state: State, challenge: Challenge) -> Contest:
    return Contest(
        challenge.suit,
        difficulty_of(state, challenge).value,
        challenge.who,
        traits(state.characters[challenge.who].abilities).miss_limit,
        diamonds_are(state.campaign, state.settings),
    )
