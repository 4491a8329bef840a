"""After any corrections, the board, the piles and the story agree."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import cache

import pytest

from tests.support.random_play import PLAYERS, random_campaign
from thdaw import rules as r
from thdaw.rules import GM, Outcome, Seat
from thdaw.rules.moves.undo import last_tap, undone_versions
from thdaw.rules.values.cards import (
    ALL_CARDS,
    CHARACTER_FACES,
    STARTING_DECK,
    SUIT_OF,
    WEAK_POINT_CARDS,
    in_order,
    numbers,
)
from thdaw.rules.values.endings import FAILURES
from thdaw.rules.values.state import PILES
from thdaw.store import codec
from thdaw.store.consistency import check_playable
from thdaw.words import LANGUAGES, say, words_for

SEEDS = range(16)


def meddle(dice, state):
    """A GM who corrects far more than any would, and players who keep writing."""
    pick, gm, player = dice.choice, Seat(GM), Seat(dice.choice(PLAYERS))
    ended = state.challenge.outcome if state.challenge else state.recent
    if dice.random() < (0.3 if ended else 0.06):
        return gm, r.SetOutcome(pick(list(Outcome)))
    if (tap := last_tap(state)) and dice.random() < 0.15:
        asker = Seat(GM, None if tap.who == GM else tap.who)
        return (gm, r.Undo(wrong_tap=True)) if dice.random() < 0.5 else (asker, r.DoubtTap())
    if dice.random() > 0.3:
        return None
    point = pick(state.campaign.weak_points[:4])
    diamond, number, target = point.card, pick(numbers(STARTING_DECK)), dice.randrange(3)
    face = pick([*state.characters])
    return pick(
        [
            *[(gm, r.CallChallenge(face, pick(r.SUITS), 4, target=target))] * 4,
            *[(gm, r.ClaimWeakPoint(diamond, pick([None, number]), now=True))] * 2,
            *[(gm, r.EditWeakPoint(diamond, swapped_with=number))] * 2,
            (gm, r.EditWeakPoint(diamond, unclaim=True)),
            (
                gm,
                r.MoveCard(pick([diamond, point.swapped_with or number]), pick(["board", "lost"])),
            ),
            (gm, r.EditTarget(target, fate=pick(["none", "none", "converted"]))),
            (gm, r.Undo(dice.random() < 0.5)),
            (gm, r.Cancel()),
            (player, r.EditCampaign(notes=str(dice.random()))),
        ]
    )


@cache
def campaign(seed):
    return list(random_campaign(seed, 300, meddle=meddle))


def lines_of(turn):
    return [event.line for event in turn.events if isinstance(event, r.Told)]


def as_the_story_has_it(lines):
    """Compromised, the fallen Targets, the Extraction, and each claimed diamond's state."""
    compromised, fates, extraction, points = False, {}, False, {}
    undone = undone_versions(lines)
    for line in lines:
        params = line.params
        match "" if line.version in undone else line.code.removeprefix("story."):
            case "ended.compromised" | "set_compromised":
                compromised = True
            case "cleared_compromised":
                compromised = False
            case "target_fell" | "fate_set":
                fates[params["target"]] = params["fate_key"].removeprefix("term.fate.")
            case "extraction":
                extraction = True
            case "no_extraction" | "mission_won" | "mission_lost":
                extraction = False
            case "weak_point_claimed":
                points[params["point"][0]] = "claimed"
            case "weak_point_unclaimed":
                del points[params["point"][0]]
            case "swapped_in" | "swap_corrected":
                points[params["card"]] = params["cards"][0]
            case "added_in" | "swap_wiped":
                points[params["card"]] = None
    return (
        compromised,
        {it: fate for it, fate in fates.items() if fate != "none"},
        extraction,
        points,
    )


def as_the_board_has_it(state):
    board = state.campaign
    return (
        board.compromised,
        {index: target.fate for index, target in enumerate(board.targets) if target.fate},
        bool(state.mission and state.mission.status == "extraction"),
        {
            point.card: point.swapped_with if point.status == "in_play" else "claimed"
            for point in board.weak_points
            if point.status != "open"
        },
    )


def with_targets_numbered(turn):
    """Lines name a Target, and here two may have the same name."""
    before, after = turn.before.campaign.targets, turn.after.campaign.targets
    changed = [index for index in range(3) if before[index].fate != after[index].fate]
    for line in lines_of(turn):
        if line.code in ("story.target_fell", "story.fate_set"):
            (index,) = changed
            line = replace(line, params=line.params | {"target": index})
        yield line


@pytest.mark.parametrize("seed", SEEDS)
def test_the_story_tells_what_the_board_shows(seed):
    lines = []
    for turn in campaign(seed):
        lines += with_targets_numbered(turn)
        assert as_the_story_has_it(lines) == as_the_board_has_it(turn.after), turn.command


@pytest.mark.parametrize("seed", SEEDS)
def test_the_cards_lie_where_the_board_says(seed):
    by_hand = set()
    for turn in campaign(seed):
        state = turn.after
        cards = [card for place in (*PILES, *state.hands) for card in state.pile(place)]
        assert in_order(cards) == ALL_CARDS
        assert bool(state.agenda) == bool(state.waiting)
        if isinstance(turn.command, r.MoveCard):
            by_hand.add(turn.command.card)
        in_play = [point for point in state.campaign.weak_points if point.status == "in_play"]
        swapped = [point.swapped_with for point in in_play if point.swapped_with]
        assert len(set(swapped)) == len(swapped)
        assert set(swapped) <= set(numbers(state.out)) <= {*swapped, *by_hand}
        off_the_board = set(WEAK_POINT_CARDS) - set(state.board)
        diamonds = {point.card for point in in_play}
        assert diamonds <= off_the_board <= diamonds | by_hand


@pytest.mark.parametrize("seed", SEEDS)
def test_a_challenge_s_cards_lie_where_its_outcome_sends_them(seed):
    for turn in campaign(seed):
        if not any(event.type == "challenge_closed" for event in turn.events):
            continue
        result = turn.after.recent[-1] if turn.after.recent else None
        if result is None or any(event.type == "deck_shuffled" for event in turn.events):
            continue
        facts = result.challenge
        unlucky = {roll.card for roll in facts.rolls if not roll.kept}
        assert set(result.discarded) <= set(turn.after.discard + turn.after.out)
        assert set(result.lost) <= set(turn.after.lost + turn.after.out)
        if facts.outcome is Outcome.FOLDED:
            assert set(numbers(result.discarded + result.lost)) & set(facts.played) <= {
                roll.card for roll in facts.rolls
            }
        if facts.outcome not in FAILURES and not facts.uses:
            assert set(result.lost) <= unlucky


def ended_as(state, outcome, eager):
    """With every die a 6, and each ability that is offered used or else passed over."""
    chance = r.StackedChance((), [6] * 99)
    state, _ = r.play(state, Seat(GM), r.SetOutcome(outcome), chance)
    while state.challenge and state.challenge.outcome:
        seat = Seat(GM, state.waiting[0])
        answers = [it.command for it in r.options(state, seat) if isinstance(it.command, r.Answer)]
        six = [answer for answer in answers if answer.number == 6]
        state, _ = r.play(state, seat, (six or answers)[0 if eager else -1], chance)
    return state


def what_matters(state):
    piles = {place: in_order(state.pile(place)) for place in (*PILES, *state.characters)}
    uses = {face: +Counter(who.spent) for face, who in state.characters.items()}
    tallies = state.played, state.trail, len(state.recent), set(state.reserved)
    return piles, uses, tallies, state.campaign, state.mission, state.agenda


@pytest.mark.parametrize("seed", SEEDS)
def test_an_overruled_challenge_leaves_the_table_as_if_it_had_ended_that_way(seed):
    outcomes, compared = list(Outcome), 0
    for count, turn in enumerate(campaign(seed)):
        state = turn.after
        alone = [task.name for task in state.agenda] == ["close", "turn"]
        if not (alone and state.table) or state.room.paused:
            continue
        first, second = outcomes[count % 7], outcomes[count // 7 % 7]
        wrong = ended_as(state, first, eager=True)
        stays_compromised = first is Outcome.COMPROMISED and second in FAILURES
        if wrong.challenge is None and not stays_compromised:
            amended, right = (ended_as(each, second, eager=False) for each in (wrong, state))
            assert what_matters(amended) == what_matters(right), (first, second)
            compared += 1
    assert compared


@pytest.mark.parametrize("seed", SEEDS)
def test_undo_never_changes_what_was_written(seed):
    def written(state):
        board = state.campaign
        names = [each.name for each in (*board.targets, *board.weak_points)]
        return board.notes, board.gm_notes, board.epilogue, names, list(state.characters)

    for turn in campaign(seed):
        if isinstance(turn.command, r.Undo):
            assert written(turn.after) == written(turn.before)


def test_these_campaigns_make_every_kind_of_correction_and_each_has_words():
    turns = [turn for seed in SEEDS for turn in campaign(seed)]
    lines = {line.code: line for turn in turns for line in lines_of(turn)}
    wanted = (
        "cards_saved card_given_back use_given_back cleared_compromised set_compromised fate_set "
        "no_extraction weak_point_unclaimed swap_corrected swap_wiped swap_promised "
        "undone.what_rolled undone.wrong_card tap.wrong_card"
    )
    assert {f"story.{code}" for code in wanted.split()} - lines.keys() == set()
    for language in LANGUAGES:
        assert [it for it in lines.values() if "{" in say(words_for(language), it)] == []


def arrivals(dice, state):
    """A crew that is still being chosen, between moves that can be undone."""
    if state.agenda and dice.random() < 0.6:
        return None
    gm, face = Seat(GM), dice.choice([*CHARACTER_FACES, *("KC", "KH", "KS") * 2])
    weak = dice.choice([suit for suit in r.SUITS if suit != SUIT_OF[face]])
    ability = "well-laid-plans" if face[0] == "K" else r.learnable(face[0])[0].id
    moves = [
        r.MakeCharacter(face, face, ability, weak, standby=dice.random() < 0.7),
        *(r.BringIn(face), r.BringIn(face), r.SendBack(face), r.RemoveCharacter(face)),
        r.BringIn(
            dice.choice([it for it, who in state.characters.items() if who.standby] or [face])
        ),
        *(r.SetPicks(face, 1), r.StartMission(), r.Cancel(), r.Undo(False)),
    ]
    return gm, dice.choice(moves)


def test_undo_takes_back_the_cards_of_the_move_that_it_names_and_no_others():
    late = 0
    for seed in SEEDS:
        after = {}
        for turn in random_campaign(seed, 80, meddle=arrivals):
            for gone in (it.face for it in turn.events if it.type == "character_forgotten"):
                after = {version: hands | {gone: ()} for version, hands in after.items()}
            after[turn.after.version] = turn.after.hands
            late += isinstance(turn.command, r.BringIn) and turn.after.hands != turn.before.hands
            if turn.after.past:
                named = after.get(turn.after.past[-1].state.version + 1, turn.after.hands)
                for face in CHARACTER_FACES:
                    assert turn.after.pile(face) == named.get(face, ())
    assert late


def one_hero(dice, state):
    """The others can still be deleted, whatever they were asked, given or dealt."""
    if state.agenda or dice.random() < 0.6:
        return None
    return Seat(GM), r.CallChallenge(next(iter(state.characters)), dice.choice(r.SUITS), 3)


def with_someone_deleted(seed):
    for count, turn in enumerate(random_campaign(seed, 90, meddle=one_hero)):
        for face in turn.after.characters if count % 15 == 14 else ():
            with suppress(r.Refusal):
                yield (
                    turn.after,
                    *r.play(turn.after, Seat(GM), r.RemoveCharacter(face), r.RandomChance(0)),
                )


def with_someone_arrived(seed):
    for turn in random_campaign(seed, 80, meddle=arrivals):
        if any(event.type in ("character_forgotten", "catch_up_owed") for event in turn.events):
            yield turn.before, turn.after, turn.events


@pytest.mark.parametrize("changes", [with_someone_deleted, with_someone_arrived])
def test_whoever_comes_or_goes_undo_leads_only_to_tables_that_can_be_played(changes):
    undone = 0
    for before, state, events in (each for seed in SEEDS[:3] for each in changes(seed)):
        assert r.replay(codec.load_events(codec.dump_events(events)), before) == state
        check_playable(state)
        crew = {face: who.name for face, who in state.characters.items()}
        while state.past and not state.room.paused:
            last = state.past[-1].state
            assert {line.version for line in state.last_move} <= {last.version + 1}
            state, _ = r.play(state, Seat(GM), r.Undo(False), r.RandomChance(0))
            assert {face: who.name for face, who in state.characters.items()} == crew
            assert (state.hands, state.table) == (last.hands, last.table), "Undo plays nothing"
            cards = [card for place in (*PILES, *state.hands) for card in state.pile(place)]
            assert in_order(cards) == ALL_CARDS
            undone += 1
    assert undone
