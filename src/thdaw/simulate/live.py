"""Starting from a live table. Only a view goes in, so a forecast can betray no secret."""

from dataclasses import replace
from typing import Any

from thdaw.rules import GM, Chance, Character, State, View
from thdaw.rules.moves.calling import CLOSE, TURN
from thdaw.rules.values.cards import in_order, without
from thdaw.rules.values.copying import replace as quickly_replace
from thdaw.rules.values.state import EVERYONE, Seating, Task

from .scenario import Scenario


def crew_of(view: View) -> list[Character]:
    """Those who are present or, while nobody is, the ready characters."""
    every = [sheet.character for sheet in view.sheets.values()]
    return [each for each in every if each.present] or [each for each in every if each.standby]


def scenario_from(view: View, **choices: Any) -> Scenario:
    """The table as it stands. `choices` are any other fields of `Scenario`.

    A running Challenge is played out first. Any other open question is dropped.
    """
    hidden = tuple(face for face, sheet in view.sheets.items() if sheet.hand is None)
    # Cards that are turned and still without effect go back on top, to be turned again.
    top = view.turned + view.known_top
    unseen = iter(without(view.unseen, top))
    hands = {
        face: tuple(next(unseen) for _ in range(sheet.hand_size))
        if sheet.hand is None
        else sheet.hand
        for face, sheet in view.sheets.items()
    }
    characters = {face: replace(s.character, seat=None) for face, s in view.sheets.items()}
    for each in crew_of(view):
        characters[each.face] = replace(characters[each.face], standby=False)
    state = State(
        deck=(*top, *unseen),
        discard=view.discard,
        lost=view.lost,
        board=view.board,
        out=view.out,
        hands=hands,
        reserved=tuple(card for sheet in view.sheets.values() for card in sheet.reserved),
        seen=dict.fromkeys(top, (EVERYONE,)),
        characters=characters,
        campaign=view.campaign,
        settings=view.settings,
        session=view.session,
        mission=view.mission,
        missions=view.missions,
        room=Seating(GM, {GM: ""}),
    )
    return Scenario(_with_challenge(state, view), hidden, **choices)


def _with_challenge(state: State, view: View) -> State:
    if view.challenge is None:
        return state
    facts, played = view.challenge.facts, view.challenge.played
    running = replace(
        facts,
        helps=tuple(each for each in facts.helps if each.status != "offered"),
        held_by=None,
        fixed=facts.fixed if played or facts.outcome else None,
    )
    suspended = replace(view.suspended.facts, held_by=None) if view.suspended else None
    agenda: tuple[Task, ...] = (CLOSE,) if facts.outcome else (CLOSE, TURN)
    if suspended:
        agenda = (CLOSE, TURN, *agenda)
    return replace(state, table=played, challenge=running, suspended=suspended, agenda=agenda)


def dealt(scenario: Scenario, chance: Chance) -> State:
    """The start of one run: every card that nobody could see is shuffled and dealt again."""
    state = scenario.start
    if not state.mission and not state.agenda and not scenario.hidden_hands:
        return state  # Starting the mission shuffles it.
    top = state.known_top()
    held = tuple(card for face in scenario.hidden_hands for card in state.hands[face])
    unseen = chance.shuffled(in_order(state.deck[len(top) :] + held))
    hands = dict(state.hands)
    for face in scenario.hidden_hands:
        size = len(hands[face])
        hands[face], unseen = unseen[:size], unseen[size:]
    return quickly_replace(state, deck=top + unseen, hands=hands)
