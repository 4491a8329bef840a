"""The odds beside each choice in the running Challenge, from one seat's view."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from thdaw.rules import Answer, Cheat, Draw, Fold, OfferHelp, Option, UseAbility, View
from thdaw.rules.abilities.own import ExtraMiss, FoldBonus, LowerDifficulty, Own
from thdaw.rules.engine.ability import abilities_of, traits
from thdaw.rules.engine.difficulty import difficulty_for
from thdaw.rules.moves.assisting import HELP
from thdaw.rules.values.cards import Card, Cards, without
from thdaw.rules.values.copying import quickly_made, replace
from thdaw.rules.values.endings import Contest

from .compute import DeckKnowledge, better_card, compute, knowledge_of, losing_rolls
from .figures import Figure, Prospect, figure, fold_prospect, prospect
from .helping import HelpAdvice, advise_help, offers_in
from .pools import BIT
from .weights import Weights

_OUTCOMES = Weights._fields[1:-1]


@quickly_made
@dataclass(frozen=True)
class Advice:
    #: The chance of each of the six endings when drawing to the end, and what that comes to.
    outcomes: dict[str, Figure]
    draw: Prospect
    #: `None` where Folding is not allowed.
    fold: Prospect | None
    #: Playing this card, then drawing to the end: for each that the seat can see in the acting
    #: character's hand or In Reserve, or for Just In Case's two, of which one is the `better`.
    cards: dict[Card, Prospect]
    better: Card | None
    #: What the figures take for granted. Each has its text under `odds.assumes.<code>`.
    assumes: tuple[str, ...]
    helps: tuple[HelpAdvice, ...] = ()
    #: By id, for each of the campaign's own abilities that could be spent: drawing to the end
    #: with it or, for a bonus on the Fold, Folding.
    abilities: dict[str, Prospect] = field(default_factory=dict)

    def prospect_for(self, option: Option) -> Prospect | None:
        """The figures to show beside a Draw, a Fold, or an option that plays a card."""
        match option.command:
            case Draw():
                return self.draw
            case Fold():
                return self.fold
            case (
                Cheat(card=card)
                | Answer(choice="use" | "accept_card", cards=(card,))
                | UseAbility(choice="offer", cards=(card,))
            ):
                return self.cards.get(card)
            case UseAbility(ability=id):
                return self.abilities.get(id)
        return None

    def help_for(self, option: Option) -> HelpAdvice | None:
        """The figures to show beside an option that offers or accepts a Help."""
        match option.command:
            case Answer(choice="accept_help"):
                return self.helps[0] if self.helps else None
            case OfferHelp(suit=suit):
                wanted: tuple[str, str | None] = (option.who, suit)
            case UseAbility(ability="dependable"):
                wanted = (option.who, None)
            case _:
                return None
        return next((each for each in self.helps if (each.who, each.suit) == wanted), None)


class _Known(NamedTuple):
    """All that the advice rests on. Seats for which this is equal share one computation."""

    contest: Contest
    played: Cards
    turned: Cards
    #: The arguments of `knowledge_of`.
    piles: tuple[Cards, int, Cards, Cards]
    hand: Cards
    reserved: Cards
    #: With Stakes, the cards already played from hand.
    wagered: Cards | None
    fold_bonus: int | None
    two_first: bool
    exact: bool


def advise(view: View) -> Advice | None:
    """`None` when the `odds` setting is off, or no Challenge is between cards."""
    return advise_on(view, (*view.options, *view.others)) if view.challenge else None


def cards_known(view: View) -> tuple[Cards, Cards]:
    """Seats for which this is equal have the same odds, apart from the Helps that each is shown."""
    return view.unseen, view.known_top


def advise_on(view: View, options: tuple[Option, ...]) -> Advice | None:
    """`advise`, pricing only those Helps that these options offer, and one that waits."""
    challenge = view.challenge
    if challenge is None or challenge.facts.outcome or view.settings.odds == "off":
        return None
    facts = challenge.facts
    sheet = view.sheets[facts.who]
    reserved: Cards = ()
    for other in view.sheets.values():
        if other.reserved and other is not sheet:
            reserved += other.reserved
    if view.prompt == "reserve_offer" and view.question:
        offered = view.question.params["cards"]
        assert isinstance(offered, tuple)
        reserved += without(offered, reserved)
    hand = sheet.hand or ()
    known = _Known(
        challenge.contest,
        challenge.played,
        challenge.turned,
        (view.unseen, view.deck_size, view.known_top, view.discard),
        without(hand, sheet.reserved) if sheet.reserved else hand,
        reserved,
        facts.from_hand if traits(sheet.character, view.campaign).wager else None,
        challenge.fold_bonus if challenge.played and facts.kind != "reaction" else None,
        challenge.first_draw is not None,
        view.settings.odds == "exact",
    )
    advice, deck = _advise(known)
    if view.campaign.abilities and (abilities := dict(_with_own_abilities(view, known))):
        advice = replace(advice, abilities=abilities)
    if facts.fixed or not (offers := offers_in(view, options)):
        return advice
    lowered = difficulty_for(facts, sheet.character, view.campaign, view.settings, (HELP,)).value
    helps = [
        advise_help(offer, known.contest, lowered, deck, known.two_first, known.exact)
        for offer in offers
    ]
    return replace(advice, helps=tuple(helps), assumes=(*advice.assumes, "help"))


def fold_prospects(view: View, amount: int) -> tuple[Prospect, Prospect] | None:
    """Before the dice of a Fold: with this much more of a bonus, and without it."""
    if view.challenge is None or view.settings.odds == "off":
        return None
    played, bonus = view.challenge.played, view.challenge.fold_bonus
    exact = view.settings.odds == "exact"
    return (
        fold_prospect(losing_rolls(played, bonus + amount), exact),
        fold_prospect(losing_rolls(played, bonus), exact),
    )


def _with_own_abilities(view: View, known: _Known) -> Iterator[tuple[str, Prospect]]:
    assert view.challenge
    facts, contest = view.challenge.facts, known.contest
    owner = view.sheets[facts.who].character

    def drawing(changed: Contest) -> Prospect:
        return _advise(known._replace(contest=changed))[0].draw

    for each in abilities_of(owner, view.campaign):
        if not isinstance(each, Own) or not each.may_boost(owner, facts):
            continue
        if isinstance(each, LowerDifficulty) and not facts.fixed:
            lower = difficulty_for(facts, owner, view.campaign, view.settings, (each.term,)).value
            if lower < contest.difficulty:
                yield each.id, drawing(contest._replace(difficulty=lower))
        elif isinstance(each, ExtraMiss) and each.uses:
            yield each.id, drawing(contest._replace(miss_limit=contest.miss_limit + 1))
        elif isinstance(each, FoldBonus) and each.uses and known.fold_bonus is not None:
            losing = losing_rolls(known.played, known.fold_bonus + each.own.amount)
            yield each.id, fold_prospect(losing, known.exact)


@lru_cache(maxsize=256)
def _advise(known: _Known) -> tuple[Advice, DeckKnowledge]:
    contest, played, turned, piles, hand, reserved, wagered, fold_bonus, two_first, exact = known
    deck = knowledge_of(*piles)
    staked = tuple([card for card in wagered if card in played]) if wagered else ()
    # Just In Case's cards are still to be chosen between, as if they lay on top and were known.
    pair = turned if two_first else ()
    odds = compute(contest, played, deck._replace(top=pair + deck.top) if pair else deck, two_first)

    def playing(card: Card, rest: DeckKnowledge, from_hand: bool = False) -> Prospect:
        at_stake = (*staked, card) if from_hand and wagered is not None else staked
        after = compute(contest, (*played, card), rest)
        return prospect(after, exact, len(played) + 1, at_stake)

    better = None
    if len(pair) == 2:
        cards = {card: playing(card, deck.discarding(other)) for card, other in (pair, pair[::-1])}
        better = better_card(contest, pair, deck)
    else:
        cards = {card: playing(card, deck, from_hand=True) for card in hand}
        for card in reserved:
            # One that is offered from a hidden hand is now known not to be in the deck.
            cards[card] = playing(card, deck._replace(unseen=deck.unseen & ~BIT[card]))

    advice = Advice(
        {
            name: figure("chance", weight, odds.total, exact)
            for name, weight in zip(_OUTCOMES, odds[1:-1], strict=True)
        },
        prospect(odds, exact, len(played), staked),
        None if fold_bonus is None else fold_prospect(losing_rolls(played, fold_bonus), exact),
        cards,
        better,
        _assumptions(known, deck),
    )
    return advice, deck


def _assumptions(known: _Known, deck: DeckKnowledge) -> tuple[str, ...]:
    contest = known.contest
    longest = contest.difficulty + contest.miss_limit - 1 + known.two_first - len(known.played)
    applies = {
        "draws_to_the_end": True,
        "known_top": bool(deck.top),
        "hidden_hands": deck.unseen.bit_count() > deck.depth,
        "reshuffle": deck.depth + len(deck.top) < longest,
        "just_in_case": known.two_first,
        "stakes": known.wagered is not None,
    }
    return tuple([code for code in applies if applies[code]])
