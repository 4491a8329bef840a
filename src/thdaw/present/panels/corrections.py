"""The GM's last word: undo, harm, overruling, and moving cards."""

from typing import NamedTuple

from thdaw.rules import SUITS, Outcome, Suit, View
from thdaw.rules.values.cards import ALL_CARDS, is_face, pretty
from thdaw.words import Words, card_name

from ..controls import Choice, characters
from ..people import living
from ..wording import all_said, name, said


class UndoPanel(NamedTuple):
    #: The version to take back, or `None` if there is nothing.
    version: int | None = None
    lines: tuple[str, ...] = ()
    showed_something: bool = False
    depth: int = 0


class HarmPanel(NamedTuple):
    victims: tuple[Choice, ...]
    suit: Suit | None
    causes: tuple[Choice, ...]
    facing_fate: tuple[Choice, ...]


class ChallengeTerms(NamedTuple):
    suit: Suit
    base: int
    stake: str
    against_target: bool
    #: `None` unless it is a Reaction.
    allow_assist: bool | None


class OverrulePanel(NamedTuple):
    step: int
    heading: str
    outcomes: tuple[Choice, ...]
    terms: ChallengeTerms | None
    cancel: str


class CardsPanel(NamedTuple):
    warnings: tuple[str, ...]
    crew: tuple[Choice, ...]
    awardable: tuple[Choice, ...]
    may_award_a_face: bool
    cards: tuple[Choice, ...]
    places: tuple[Choice, ...]


def undo_panel_of(view: View, words: Words) -> UndoPanel:
    if view.undo is None:
        return UndoPanel()
    version = view.undo.version
    lines = tuple(said(view, words, line) for line in view.story if line.version == version)
    return UndoPanel(version, lines, view.undo.showed_something, view.undo.depth)


def harm_panel_of(view: View, words: Words) -> HarmPanel:
    causes = [Choice("last", words("page.harm.last"))] if view.recent else []
    causes.append(Choice("none", words("page.harm.none")))
    for suit in SUITS:
        causes.append(
            Choice(suit, words("page.harm.challenge_in", suit=words(f"term.suit.{suit}")))
        )
    return HarmPanel(
        characters(view, words, living(view), view.exposed),
        view.recent[-1].challenge.suit if view.recent else None,
        tuple(causes),
        characters(view, words, living(view), view.exposed[:1]),
    )


def overrule_panel_of(view: View, words: Words) -> OverrulePanel:
    running, terms, cancel = view.challenge, None, ""
    if running:
        facts = running.facts
        assist = facts.assistable if facts.kind == "reaction" else None
        terms = ChallengeTerms(facts.suit, facts.base, facts.stake, facts.against_target, assist)
    if view.prompt:
        cancel = words("page.adjust.cancel" if running else "page.adjust.cancel_step")
    outcomes = [Choice(each, words(f"term.outcome.{each}")) for each in Outcome]
    return OverrulePanel(
        view.step,
        words("page.adjust.outcome" if running else "page.adjust.last_outcome"),
        tuple(outcomes) if running or view.recent else (),
        terms,
        cancel,
    )


def cards_panel_of(view: View, words: Words) -> CardsPanel:
    crew = living(view)
    piles = ("discard", "lost", "deck", *(("table",) if view.challenge else ()), "board", "out")
    hands = [Choice(it, words("page.cards.to_hand", name=name(view, words, it))) for it in crew]
    return CardsPanel(
        all_said(view, words, view.deck_warnings),
        characters(view, words, crew, view.exposed[:1] or crew[:1]),
        (
            Choice("", words("page.cards.top"), True),
            *(Choice(c, pretty(c)) for c in view.awardable),
        ),
        any(map(is_face, (*view.awardable, *view.known_top[:1]))),
        tuple(Choice(card, card_name(words, card)) for card in ALL_CARDS),
        (*(Choice(pile, words(f"term.to.{pile}")) for pile in piles), *hands),
    )
