"""What the campaign sheet says of a Target or a Weak Point, as the GM changes it."""

from typing import NamedTuple

from thdaw.rules import Card, Defence, View, WeakPoint
from thdaw.rules.values.cards import in_order
from thdaw.words import Words, card_name

from ..controls import Choice, Link, panel

_FATES = ("none", "captured", "converted", "eliminated")


class Defences(NamedTuple):
    target: int
    defences: tuple[Defence, ...]
    may_edit: bool


class NewDefence(NamedTuple):
    target: int


class TargetForms(NamedTuple):
    number: int
    name: str
    fates: tuple[Choice, ...]


class WeakPointForms(NamedTuple):
    card: Card
    name: str
    discovered: bool
    claim: Link | None
    may_unclaim: bool
    swaps: tuple[Choice, ...]


def target_forms_of(view: View, words: Words, index: int) -> TargetForms:
    return TargetForms(index, view.campaign.targets[index].name, fates_of(view, words, index))


def fates_of(view: View, words: Words, target: int) -> tuple[Choice, ...]:
    now = view.campaign.targets[target].fate or "none"
    return tuple(Choice(fate, words(f"term.fate.{fate}"), fate == now) for fate in _FATES)


def claim_label(words: Words, point: WeakPoint) -> str:
    return words("page.campaign.claim" if point.status == "open" else "page.campaign.change_claim")


def weak_point_forms_of(view: View, words: Words, point: WeakPoint) -> WeakPointForms:
    claim = Link(claim_label(words, point), panel("claim", card=point.card))
    in_play = point.status == "in_play"
    return WeakPointForms(
        point.card,
        point.name,
        point.discovered,
        None if in_play else claim,
        point.status != "open",
        _swaps(view, words, point) if in_play else (),
    )


def _swaps(view: View, words: Words, point: WeakPoint) -> tuple[Choice, ...]:
    """The card that it was swapped with, and those that could leave the game in its place."""
    now = point.swapped_with
    if not now and view.settings.weak_points == "add":
        return ()
    cards = in_order({*view.swappable, now} if now else view.swappable)
    choices = tuple(Choice(card, card_name(words, card), card == now) for card in cards)
    return choices if now else (Choice("", "—"), *choices)
