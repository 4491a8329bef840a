"""What must hold after every command of any campaign."""

import random
from dataclasses import replace
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.random_play import SEATS, random_campaign
from thdaw import rules
from thdaw.rules import ABILITIES, GM, SCREEN, Refusal, Seat
from thdaw.rules.values.cards import ALL_CARDS, VALUE, in_order
from thdaw.rules.values.own_rules import Effect
from thdaw.rules.values.state import PILES
from thdaw.words import LANGUAGES, names_in, say, say_refusal, words_for


def campaigns(count):
    seeded = settings(max_examples=count, derandomize=True, deadline=None, database=None)
    return lambda test: seeded(given(seed=st.integers(0, 2**32))(test))


@campaigns(30)
def test_every_card_is_in_exactly_one_place(seed):
    for turn in random_campaign(seed):
        state = turn.after
        cards = [card for place in (*PILES, *state.hands) for card in state.pile(place)]
        assert in_order(cards) == ALL_CARDS
        assert set(state.seen) <= set(state.deck)
        assert state.challenge or not state.table
        assert state.agenda or not state.turned


@campaigns(12)
def test_every_offered_option_is_accepted_once(seed):
    chance = rules.RandomChance(seed)
    for turn in random_campaign(seed, 150):
        for seat in SEATS:
            offered = rules.options(turn.after, seat)
            for option in offered[:6] + offered[6:][-3:]:
                after, _ = rules.play(turn.after, seat, option.command, chance)
                with pytest.raises(Refusal):
                    rules.play(after, seat, option.command, chance)
        for option in rules.view(turn.after, Seat(GM)).others[:4]:
            if not option.needs_text:
                rules.play(turn.after, Seat(GM, option.who), option.command, chance)


@campaigns(30)
def test_replay_equals_the_live_state(seed):
    for turn in random_campaign(seed):
        replayed = rules.replay(turn.events, turn.before)
        assert replace(replayed, past=()) == replace(turn.after, past=())
        assert replayed.past[-1:] == turn.after.past[-1:]
        assert turn.after.version == turn.before.version + 1


@campaigns(20)
def test_play_is_never_stuck(seed):
    """From wherever play stands, first options alone bring the table to rest."""
    chance = rules.RandomChance(seed)
    for count, turn in enumerate(random_campaign(seed)):
        state = turn.after
        assert bool(state.agenda) == bool(state.waiting)
        for _ in range(400 if count % 8 == 0 else 0):
            if not state.agenda:
                break
            seat = Seat(GM, None if state.waiting[0] == GM else state.waiting[0])
            state, _ = rules.play(state, seat, rules.options(state, seat)[0].command, chance)
        assert count % 8 or not state.agenda


@campaigns(20)
def test_undo_restores_everything_but_what_was_seen(seed):
    for turn in random_campaign(seed, 150):
        writes = any(event.type.endswith("_written") for event in turn.events)
        if turn.events[0].undoable and not writes and not turn.after.room.paused:
            undone, _ = rules.play(turn.after, Seat(GM), rules.Undo(False), rules.RandomChance(0))
            kept = ("version", "step", "story", "past", "seen", "chores", "deck", "doubted")
            assert replace(undone, **{n: getattr(turn.before, n) for n in kept}) == turn.before
            order = in_order if undone.real_deck else tuple
            assert order(undone.deck) == order(turn.before.deck)


def with_other_secrets(state, seat, dice):
    """The same table, as far as this seat can know."""
    face = state.character_of(seat.id)
    top = state.known_top(face)
    offered = state.agenda[-1].cards if state.agenda else ()
    places = [f for f in state.hands if f != face and state.hands_are_secret]
    fixed = state.reserved + offered
    pool = [*state.deck[len(top) :], *(c for f in places for c in state.hands[f] if c not in fixed)]
    dice.shuffle(pool)
    hands = {f: tuple(c if c in fixed else pool.pop() for c in state.hands[f]) for f in places}
    campaign = state.campaign
    if seat.id != GM:
        wall = rules.Defence("Another", rules.SUITS)
        running = state.challenge or state.suspended
        campaign = replace(
            campaign,
            gm_notes="other",
            weak_points=tuple(
                p if p.discovered else replace(p, name="other") for p in campaign.weak_points
            ),
            targets=tuple(
                t if running else replace(t, defences=(wall, *t.defences)) for t in campaign.targets
            ),
        )
    deck = top + tuple(pool)
    seen = {deck[state.deck.index(card)]: by for card, by in state.seen.items()}
    return replace(state, deck=deck, seen=seen, hands=state.hands | hands, campaign=campaign)


@campaigns(12)
def test_what_is_hidden_from_a_seat_never_changes_its_view(seed):
    dice = random.Random(seed)
    for turn in random_campaign(seed, 150):
        for seat in (*SEATS[:3], SCREEN):
            state = turn.after
            if state.next_step == "change-of-plan" and state.character_of(seat.id) in state.waiting:
                continue  # He searches the deck, and so learns which aces are in it.
            other = with_other_secrets(state, seat, dice)
            assert rules.view(other, seat) == rules.view(state, seat)


def abilities_at_work(turn):
    """Those that left a trace in this command's events."""
    for event in turn.events:
        if isinstance(event, rules.Told) and event.line.code.startswith("ability."):
            _, ability, key, *_ = event.line.code.split(".")
            yield key if ability == "own" else ability
    for result in set(map(id, turn.after.recent)) - set(map(id, turn.before.recent)):
        challenge = next(each for each in turn.after.recent if id(each) == result).challenge
        misses = [c for c in challenge.played if c[-1] not in ("D", challenge.suit[0].upper())]
        if len(misses) == 5 and challenge.outcome == "failure" and not challenge.from_hand:
            yield from {"many-talents"} & set(turn.after.characters[challenge.who].abilities)
        if any(roll.kept and roll.die > VALUE[roll.card] for roll in challenge.rolls):
            yield "not-today"
    for face, character in turn.after.characters.items():
        if face in turn.before.characters and turn.command.type != "undo":
            yield from character.advances[len(turn.before.characters[face].advances) :]


def test_every_ability_fires_and_everything_said_has_words():
    fired, said, every = set(), set(), {*ABILITIES, *get_args(Effect)}
    for seed in range(70):
        if seed > 10 and fired >= every:
            break
        for turn in random_campaign(seed):
            fired.update(abilities_at_work(turn))
            view = rules.view(turn.after, Seat(GM))
            offered = view.options + view.others
            phrases = [event.line for event in turn.events if isinstance(event, rules.Told)]
            phrases += [each for option in offered for each in (option.label, *option.warnings)]
            phrases += [*view.chores, *filter(None, [view.question])]
            for phrase in phrases:
                if phrase.code not in said:
                    said.add(phrase.code)
                    for language in LANGUAGES:
                        assert "{" not in say(words_for(language), phrase, names_in(view))
    assert every - fired == set()


@campaigns(10)
def test_a_command_from_the_wrong_seat_or_moment_is_refused_in_words(seed):
    turns = list(random_campaign(seed, 150))
    dice = random.Random(seed)
    for turn in turns:
        command = dice.choice(turns).command
        if isinstance(command, rules.Move):
            command = replace(command, step=None)
        for seat in SEATS:
            try:
                rules.play(turn.after, seat, command, rules.RandomChance(0))
            except Refusal as refusal:
                for language in LANGUAGES:
                    assert "{" not in say_refusal(words_for(language), refusal)
