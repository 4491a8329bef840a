"""The deck's page: what is left in it, and where the other cards are."""

from typing import NamedTuple

from thdaw import odds, simulate
from thdaw.rules import Card, View
from thdaw.rules.values.cards import Cards
from thdaw.words import Words

from ..people import is_gm
from ..wording import caption, figure, name


class SuitStock(NamedTuple):
    suit: str
    left: int
    faces_left: int
    #: Each card, and the place that it is in.
    cards: tuple[tuple[Card, str], ...]


class Whereabouts(NamedTuple):
    card: Card
    caption: str
    place: str


class DeckPage(NamedTuple):
    hands_are_hidden: bool
    suits: tuple[SuitStock, ...]
    #: The SVG of the piles over this mission, once there is something to draw.
    chart: str
    tempt_fate: str
    may_forecast: bool
    notable: tuple[Whereabouts, ...]
    piles: tuple[tuple[str, Cards], ...]


def deck_page_of(view: View, words: Words) -> DeckPage:
    health = odds.deck_health(view)
    return DeckPage(
        bool(health.hidden),
        tuple(
            SuitStock(it.suit, it.left, it.faces_left, tuple((c.card, c.place) for c in it.cards))
            for it in health.suits
        ),
        (len(view.trail) > 1 and simulate.trail_chart(words, view)) or "",
        figure(words, odds.tempt_fate(view)),
        is_gm(view),
        tuple(
            Whereabouts(
                each.card,
                caption(view, each.card),
                words("page.deck.held_by", name=name(view, words, each.holder))
                if each.holder
                else words(f"odds.place.{each.place}"),
            )
            for each in (*health.faces, *health.diamonds)
            if each.place != "board"
        ),
        (("discard", view.discard), ("lost", view.lost), ("out", view.out)),
    )
