import msgspec
import pytest

from tests.support.random_play import random_campaign
from thdaw.rules import (
    CLUBS,
    EVENTS,
    GM,
    HEARTS,
    BringIn,
    CallOffMission,
    MakeCharacter,
    RemoveCharacter,
    Seat,
    StartMission,
)
from thdaw.rules.engine.agenda import STEPS
from thdaw.store import codec

# Equal dicts may differ in order, and the order of seats is part of the game.
exactly = msgspec.json.encode


@pytest.fixture(scope="module")
def turns():
    games = [random_campaign(seed) for seed in range(12)]
    games += [random_campaign(0, 20, meddle=each) for each in (regret, late_arrival)]
    return [turn for game in games for turn in game]


def late_arrival(_dice, state):
    kings = [face for face in ("KC", "KH", "KS") if face not in state.used_faces]
    if state.agenda or not state.mission:
        return None if state.agenda else (Seat(GM), StartMission())
    if kings and kings[0] in state.characters:
        return Seat(GM), BringIn(kings[0])
    weak = HEARTS if kings[:1] == ["KC"] else CLUBS
    return kings and (Seat(GM), MakeCharacter(kings[0], "K", "well-laid-plans", weak, standby=True))


def regret(_dice, state):
    """These can be done only before any play, which chance seldom waits for."""
    if state.mission:
        return Seat(GM), CallOffMission()
    return (Seat(GM), RemoveCharacter(min(state.characters))) if state.characters else None


def test_every_event_comes_back_as_it_was(turns):
    for turn in turns:
        assert tuple(codec.load_events(codec.dump_events(turn.events))) == turn.events
    seen = {event.type for turn in turns for event in turn.events}
    assert len(seen) > 0.8 * len(EVENTS)


def test_a_snapshot_at_any_prompt_comes_back_with_all_its_past(turns):
    at_prompts = {turn.after.next_step: turn.after for turn in turns}
    assert len(at_prompts) > 10
    assert at_prompts.keys() <= {"", *STEPS}
    for state in [*at_prompts.values(), *(turn.after for turn in turns[::100])]:
        loaded = codec.load_state(codec.dump_state(state))
        assert loaded == state
        assert exactly(loaded) == exactly(state)


def test_the_past_is_stored_as_differences(turns):
    state = next(turn.after for turn in turns[100:] if len(turn.after.past) == 20)
    assert len(codec.dump_state(state)) < len(exactly(state)) / 2
