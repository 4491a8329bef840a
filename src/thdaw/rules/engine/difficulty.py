"""The sum behind a difficulty, and what the cards will be judged by."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from ..values.campaign import Campaign, Defence
from ..values.cards import Suit
from ..values.challenge import Challenge, Difficulty, Term
from ..values.character import Character
from ..values.copying import replace
from ..values.endings import Contest, Diamonds
from ..values.settings import Settings
from ..values.state import State
from .ability import ABILITIES, traits

TARGET_FLOOR = 4

# The same few are asked for at every card, and finding one is quicker than building it.
_contest = lru_cache(maxsize=1024)(Contest)


def difficulty_for(
    challenge: Challenge,
    character: Character,
    campaign: Campaign,
    settings: Settings,
    extra: Sequence[Term] = (),
) -> Difficulty:
    """Works on a view's parts as well as a state's. The terms always add up to the value."""
    suit, terms = challenge.suit, challenge.terms
    if terms:
        terms = tuple(_as_they_stand(terms, character, suit))
    return _added_up(
        challenge.base,
        None if challenge.target is None else campaign.targets[challenge.target].in_the_way(suit),
        character.modifiers[suit],
        settings.harm_effect == "plus_one" and suit in character.damaged,
        *terms,
        *extra,
    )


def _as_they_stand(terms: Sequence[Term], character: Character, suit: Suit) -> Iterator[Term]:
    """An ability's change to a modifier follows the sheet, and goes if the ability does."""
    for term in terms:
        if not term.personal:
            yield term
            continue
        for id in character.abilities:
            amount = id in ABILITIES and ABILITIES[id].modifier_change(character, suit)
            if amount and term.code == f"ability.{id}.name":
                yield replace(term, amount=amount)


@lru_cache(maxsize=1024)
def _added_up(
    base: int, defences: tuple[Defence, ...] | None, modifier: int, damaged: bool, *others: Term
) -> Difficulty:
    """`defences` is `None` unless this is the finishing Challenge against a Target."""
    terms = [Term("term.sum.base", base)]
    terms += [Term("term.sum.defence", 1, defence.name) for defence in defences or ()]
    if modifier:
        terms.append(Term("term.sum.modifier", modifier, personal=True))
    if damaged:
        terms.append(Term("term.sum.damaged", 1))
    terms += others

    total = sum([term.amount for term in terms])
    floor, reason = 1, "term.sum.at_least_one"
    if defences is not None:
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


def fold_bonus_of(state: State, challenge: Challenge) -> int:
    bonus = traits(state.characters[challenge.who], state.campaign).fold_bonus
    return bonus + challenge.boost("fold_bonus") if challenge.boosts else bonus


def contest_of(state: State, challenge: Challenge) -> Contest:
    misses = traits(state.characters[challenge.who], state.campaign).miss_limit
    return _contest(
        challenge.suit,
        (challenge.fixed or difficulty_of(state, challenge)).value,
        challenge.who,
        misses + challenge.boost("extra_miss") if challenge.boosts else misses,
        diamonds_are(state.campaign, state.settings),
    )
