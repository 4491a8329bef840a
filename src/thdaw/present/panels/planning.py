"""Odds to plan with: Tempting Fate, the approaches to a Target, and what a Weak Point changes."""

from collections.abc import Mapping
from typing import NamedTuple

from thdaw import odds
from thdaw.rules import Card, View
from thdaw.rules.values.cards import STARTING_DECK, WEAK_POINT_CARDS, numbers, without
from thdaw.words import Words, card_name
from thdaw.words.prose import upper_first

from ..controls import Choice
from ..pages.diamonds import claim_label
from ..people import in_play, is_gm
from ..table.chances import FigureTable
from ..wording import all_said, figure, name
from .oracle import OraclePanel, oracle_panel_of


class TemptPanel(NamedTuple):
    chance: str
    warnings: tuple[str, ...]
    button: str
    gm: bool
    #: Someone who plays alone asks it far more often, so it comes first.
    oracle: OraclePanel | None = None


class ApproachCell(NamedTuple):
    chance: str
    difficulty: int
    compromised: str


class ApproachesPanel(NamedTuple):
    target: str
    #: Each suit, and how many defences bear on it.
    approaches: tuple[tuple[str, int], ...]
    rows: tuple[tuple[str, tuple[ApproachCell, ...]], ...]


class ClaimEffect(NamedTuple):
    table: FigureTable | None = None
    assumes: str = ""


class ClaimPanel(NamedTuple):
    card: Card
    name: str
    compromised: bool
    swaps: tuple[Choice, ...]
    effect: ClaimEffect
    #: The button, which only the GM has.
    claim: str


def tempt_panel_of(view: View, words: Words) -> TemptPanel:
    return TemptPanel(
        figure(words, odds.tempt_fate(view)),
        all_said(view, words, view.deck_warnings),
        words("page.tempt.turn" if is_gm(view) else "page.tempt.ask"),
        is_gm(view),
        oracle_panel_of(words) if is_gm(view) and view.campaign.solo else None,
    )


def approaches_panel_of(view: View, words: Words, target: str) -> ApproachesPanel:
    index = {"1": 1, "2": 2}.get(target, 0)
    approaches = odds.approaches(view, index) or ()

    def cell(it: odds.Cell) -> ApproachCell:
        risk = it.prospect.compromised
        compromised = "" if risk.band == "none" else figure(words, risk)
        return ApproachCell(figure(words, it.prospect.win), it.difficulty, compromised)

    return ApproachesPanel(
        view.campaign.target_name(index),
        tuple((each.suit, len(each.defences)) for each in approaches),
        tuple(
            (name(view, words, face), tuple(cell(each.cells[row]) for each in approaches))
            for row, face in enumerate(in_play(view))
        ),
    )


def claim_panel_of(view: View, words: Words, card: str) -> ClaimPanel:
    point = view.campaign.weak_point(card if card in WEAK_POINT_CARDS else WEAK_POINT_CARDS[0])
    swaps = []
    if view.settings.weak_points == "swap":
        cards = view.swappable or without(numbers(STARTING_DECK), view.out)
        swaps = [Choice("", words("page.claim.later"))]
        swaps += [Choice(each, card_name(words, each)) for each in cards]
    effect = claim_effect_of(view, words, {"card": point.card})
    compromised, claim = view.campaign.compromised, claim_label(words, point) if is_gm(view) else ""
    return ClaimPanel(point.card, point.name, compromised, tuple(swaps), effect, claim)


def claim_effect_of(view: View, words: Words, chosen: Mapping[str, str]) -> ClaimEffect:
    card, swap = chosen.get("card", ""), chosen.get("swap")
    if card not in WEAK_POINT_CARDS:
        return ClaimEffect()
    swap = swap if swap in numbers(STARTING_DECK) else None
    effect = odds.weak_point_effect(view, card, swap, now=chosen.get("now") == "1")
    if effect is None:
        return ClaimEffect()
    columns = ("win", "critical_failure" if view.campaign.compromised else "compromised")
    rows = tuple(
        (
            f"{upper_first(words(f'term.suit.{each.suit}'))} {each.difficulty}",
            *(
                " → ".join(figure(words, getattr(it, column)) for it in (each.before, each.after))
                for column in columns
            ),
        )
        for each in effect.changes
    )
    assumes = [words(f"odds.assumes.{code}") for code in effect.assumes]
    if effect.swap:
        assumes.insert(0, words("page.claim.assumes_swap", name=card_name(words, effect.swap)))
    headings = tuple(words(f"odds.label.{column}") for column in columns)
    return ClaimEffect(FigureTable(headings, rows), " ".join(assumes))
