"""A mission that is tried again: its clocks start afresh, and its scenes can be taken back."""

import pytest

from tests.present.test_prepared_mission import HITS, MISSES, face, onward, prepared, show
from tests.support.screens import ENGLISH, screen, write
from thdaw import rules
from thdaw.present.panels.corrections import undo_panel_of
from thdaw.rules import GM
from thdaw.story import clocks, dossiers
from thdaw.story.following import acts_after
from thdaw.story.reading import reading_of

LOSE, START, UNDO = rules.EndMission(won=False), rules.StartMission(target=0), rules.Undo(False)
MOVE = "A porter swings.\nGM: A Reaction in spades, difficulty 2."


def play(table, *commands):
    for command in commands:
        before = table.state
        for act in acts_after(before, table.gm(command).state, lambda: table.writing):
            write(table, GM, act)
    return table


def with_a_full_clock(by_hand, mission="JD"):
    table = show(prepared(f"{MISSES} {HITS}"))
    clock = write(table, GM, clocks.AddClock("Porters", 2, False, MOVE, 2, mission))
    if by_hand:
        write(table, GM, clocks.EditClock(clock, filled=2))
    else:
        write(face(table, 4), GM, clocks.FollowLostCards())
    assert filled(table, clock) == 2
    return table, clock


def filled(table, clock):
    return table.writing.clocks[clock].filled(table.state)


def told(table, kind):
    return [each.text for _, each in table.writing.entries if each.kind == kind]


@pytest.mark.parametrize("narrated", [False, True])
@pytest.mark.parametrize("by_hand", [False, True])
def test_its_clock_starts_empty_and_can_fill_again(by_hand, narrated):
    table, clock = with_a_full_clock(by_hand)
    if narrated:
        write(table, GM, clocks.MakeMove(clock))
    play(table, LOSE, rules.StartMission(target=1), LOSE, START)
    now = screen(table)
    assert (filled(table, clock), now.cues.prepared, now.cues.untrue) == (0, (), ())
    assert (now.call.ways, told(table, "clock")) == ((), ["Porters"])
    play(table, *(rules.MoveCard(card, "lost") for card in ("2S", "3S", "4S", "5S")))
    assert told(table, "clock") == ["Porters"] * 2
    assert [each.text for each in screen(table).cues.prepared] == ["A porter swings."]


@pytest.mark.parametrize("by_hand", [False, True])
def test_undoing_its_start_gives_each_earlier_try_its_clock_back(by_hand):
    table, clock = with_a_full_clock(by_hand)
    write(table, GM, clocks.MakeMove(clock))
    first = table.writing.clocks[clock]
    write(play(table, LOSE, START), GM, clocks.EditClock(clock, filled=1))
    write(play(table, LOSE, START), GM, clocks.EditClock(clock, filled=2))
    assert filled(play(table, UNDO, UNDO), clock) == 1
    assert play(table, UNDO, UNDO).writing.clocks[clock] == first
    assert told(table, "clock") == ["Porters"]


def test_the_campaigns_clock_and_one_set_before_a_first_try_keep_their_count():
    table, clock = with_a_full_clock(True, mission=None)
    other = write(table, GM, clocks.AddClock("Later", mission="QD"))
    write(table, GM, clocks.EditClock(other, filled=3))
    play(table, LOSE, START, LOSE, rules.StartMission(target=1))
    assert (filled(table, clock), filled(table, other)) == (2, 3)


def take_back(table):
    shown = undo_panel_of(table.view(), ENGLISH, reading_of(table.writing, GM, True)).shown
    assert shown
    write(table, GM, dossiers.TakeBackShowing(shown[0]))


@pytest.mark.parametrize("taps", [1, 2])
def test_undo_takes_back_its_first_scene_and_leaves_the_first_trys(taps):
    table = play(show(prepared(HITS)), LOSE, START)
    for _ in range(taps):
        write(table, GM, dossiers.ShowDossier("yard"))
    take_back(table)
    assert (screen(table).stage, onward(table).scene) == (None, "yard")
    assert (told(table, "shown"), table.writing.dossiers["yard"].shown) == (["The yard"], True)
    assert play(table, UNDO, UNDO).writing.stage.dossier == "yard"


def test_showings_are_taken_back_one_by_one_and_only_the_first_hides():
    table = face(show(prepared(HITS)))
    before = screen(table)
    for id in "roof", "yard", "roof", "roof":
        write(table, GM, dossiers.ShowDossier(id))
    for left, known in (3, True), (2, True), (1, False):
        take_back(table)
        assert (len(told(table, "shown")), table.writing.dossiers["roof"].shown) == (left, known)
    assert (screen(table).stage, screen(table).cues) == (before.stage, before.cues)
