"""The bottom of the table screen: the hand, the abilities, and the two main buttons.

While a Challenge runs, none of these comes, goes or changes place. One that cannot be used is
disabled.
"""

from functools import lru_cache
from typing import NamedTuple

from thdaw import odds
from thdaw.rules import Answer, Card, Cheat, Draw, Option, View, Wait, WithdrawHelp
from thdaw.rules.engine.ability import traits
from thdaw.rules.values.cards import in_order
from thdaw.words import Words

from ..controls import Button, Link, acting_as, button_for, panel, written
from ..people import is_gm
from ..wording import all_said, figure, said
from .offers import (
    DECLINE,
    FOLD,
    HELP,
    PREPARE,
    ability_links,
    decline_label,
    offer_address,
    topic_of,
)
from .picker import Picker, picker_of


class HandCard(NamedTuple):
    card: Card
    cheat: Button | None = None
    reserved: bool = False
    #: It was played in this Challenge, and leaves a gap so that the next does not slide over.
    gone: bool = False


class Hand(NamedTuple):
    cards: tuple[HandCard, ...]
    label: str


class Tray(NamedTuple):
    """Whose buttons these are, how they are hurt, and their abilities."""

    face: Card
    name: str
    damaged: tuple[str, ...]
    links: tuple[Link, ...]
    wait: Button | None


class Turn(NamedTuple):
    """The way out on the left. On the right, one of the others."""

    side: Link | Button
    draw: Button | None = None
    picker: Picker | None = None
    other: Link | None = None
    text: str = ""
    #: The text asks what has just happened.
    invites: bool = False
    #: The way out is a move, in the place where Help was.
    withdraws: bool = False


def hand_of(
    view: View, words: Words, who: Card, options: list[Option], advice: odds.Advice | None
) -> Hand | None:
    sheet, facts = view.sheets[who], view.challenge and view.challenge.facts
    held = sheet.hand or ()
    played = facts.from_hand if facts and facts.who == who and sheet.hand is not None else ()
    # A hand that appeared after the first stolen card would push the second one's button away.
    steals = facts and facts.outcome and any(_names_a_card(option) for option in options)
    if not (held or played or steals):
        return None
    cheats = {each.command.card: each for each in options if isinstance(each.command, Cheat)}
    cards = []
    for card in in_order({*held, *played}):
        cheat = None
        if option := cheats.get(card):
            prospect = advice and advice.cards.get(card)
            cheat = button_for(
                view, words, option, figure(words, prospect.win if prospect else None)
            )
            if option.warnings:
                cheat = cheat._replace(confirm=" ".join(all_said(view, words, option.warnings)))
        cards.append(HandCard(card, cheat, card in sheet.reserved, card not in held))
    label = "page.choices.your_hand" if who == view.you.character else "page.sheet.hand"
    return Hand(tuple(cards), words("page.choices.tap_to_cheat" if cheats else label))


def _names_a_card(option: Option) -> bool:
    return (
        isinstance(option.command, Answer)
        and option.command.choice == "use"
        and bool(option.command.cards)
    )


def wait_in(options: list[Option]) -> Option | None:
    return next((option for option in options if type(option.command) is Wait), None)


def tray_of(
    view: View,
    words: Words,
    who: Card,
    topics: set[str | None],
    assisting: set[str | None] | None,
    waiting: Option | None,
) -> Tray:
    """`assisting` is for the GM in a Challenge: the ways in which any other character can."""
    character = view.sheets[who].character
    links, wait = ability_links(view, words, who, topics), None
    if assisting is not None:
        links = [*_assisting(words, HELP in assisting, PREPARE in assisting), *links]
    elif traits(character, view.campaign).interrupts:
        wait = button_for(view, words, waiting) if waiting else Button(words("option.wait"))
    return Tray(who, character.name, character.damaged, tuple(links), wait)


@lru_cache(maxsize=64)
def _assisting(words: Words, may_help: bool, may_prepare: bool) -> tuple[Link, Link]:
    return (
        Link(words("page.help.open"), offer_address(HELP) if may_help else ""),
        Link(words("page.prepare.title"), offer_address(PREPARE) if may_prepare else ""),
    )


def turn_of(
    view: View,
    words: Words,
    who: Card,
    options: list[Option],
    topics: set[str | None],
    advice: odds.Advice | None,
    online: frozenset[str],
) -> Turn | None:
    running = view.challenge
    if running is None:
        if is_gm(view):
            return None
        may_tempt = not view.prompt and not view.paused
        tempt = Link(words("page.omen.tempt_fate"), panel("tempt") if may_tempt else "", key="t")
        if view.sheets[who].character.status == "facing_fate":
            return Turn(tempt, text=words("page.dock.facing_fate"))
        return Turn(tempt, text=words("page.dock.idle") if may_tempt and view.mission else "")
    if who != running.facts.who and not (view.suspended and who == view.suspended.facts.who):
        help, prepare = _assisting(words, HELP in topics, PREPARE in topics)
        for option in options if view.prompt == "help_offer" else ():
            if type(option.command) is WithdrawHelp:
                return Turn(button_for(view, words, option), other=prepare, withdraws=True)
        return Turn(help, other=prepare)

    doubted = view.tap and view.tap.doubted
    own = set() if doubted else {topic_of(option) for option in options}
    if DECLINE in own:
        side = Link(decline_label(view, words, who), offer_address(DECLINE, who))
    elif view.prompt == "help_offer" and running.facts.kind == "action":
        side = Link(decline_label(view, words, who), "")
    else:
        side = Link(words("option.fold"), offer_address(FOLD, who) if FOLD in own else "", key="f")
    draw = next((option for option in options if isinstance(option.command, Draw)), None)
    if draw is None:
        return Turn(side, Button(words("option.draw")))
    if view.must_name_card:
        cards = () if doubted else view.unseen
        return Turn(side, picker=picker_of({c: Draw(c) for c in cards}, acting_as(view, who)))
    acting = acting_as(view, who)
    button = Button(
        said(view, words, draw.label),
        written(draw.command),
        acting,
        figure(words, advice.draw.win if advice else None),
        primary=not acting or view.sheets[who].character.seat not in online,
        key="d",
    )
    return Turn(side, button)
