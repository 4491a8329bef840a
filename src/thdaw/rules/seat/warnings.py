"""Traps that are legal, and that a table would want to hear of first."""

from ..engine.ability import Ability
from ..engine.difficulty import contest_of
from ..values.cards import Card, is_diamond
from ..values.endings import Outcome, tally
from ..values.phrases import Phrase, phrase
from ..values.state import State

Warnings = tuple[Phrase, ...]


def buries_shortcut(state: State, turned_by: Card | None = None) -> Warnings:
    """A character's face is known to be on top, and someone else would turn or shuffle it."""
    top = state.known_top()
    if top and top[0] != turned_by and top[0] in state.used_faces:
        return (phrase("warning.buries_shortcut", who=top[0], card=top[0]),)
    return ()


def help_turns_shortcut(state: State, helper: Card) -> Warnings:
    """A Help takes the face from the top even when it is the helper's own."""
    if state.known_top()[:1] == (helper,):
        return (phrase("warning.help_spends_shortcut", who=helper, card=helper),)
    return buries_shortcut(state)


def plays_diamond(state: State, card: Card) -> Warnings:
    if not is_diamond(card):
        return ()
    contest = contest_of(state, state.running)
    if tally((*state.table, card), contest).outcome is Outcome.COMPROMISED:
        return (phrase("warning.third_diamond", card=card),)
    if contest.diamonds != "wild":
        return (phrase(f"warning.diamond_{contest.diamonds}", card=card),)
    return ()


def cannot_fill_hand(abilities: tuple[Ability, ...]) -> Warnings:
    if any(each.fills_hand for each in abilities):
        return ()
    return tuple(
        phrase("warning.no_hand", ability=each.id) for each in abilities if each.needs_hand
    )
