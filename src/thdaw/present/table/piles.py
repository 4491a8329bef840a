"""The deck, the discard pile and the Lost pile."""

from typing import NamedTuple

from thdaw.rules import Card, View


class Pile(NamedTuple):
    name: str
    size: int
    #: The card that shows, if any does.
    top: Card


class Piles(NamedTuple):
    piles: tuple[Pile, ...]
    compromised: bool
    linked: bool = True


def piles_of(view: View) -> Piles:
    known, discard, lost = view.known_top, view.discard, view.lost
    return Piles(
        (
            Pile("deck", view.deck_size, known[0] if known else ""),
            Pile("discard", len(discard), discard[-1] if discard else ""),
            Pile("lost", len(lost), lost[-1] if lost else ""),
        ),
        view.campaign.compromised,
    )
