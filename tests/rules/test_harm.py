"""Harm, Facing Fate and lost characters."""

import pytest

from tests.support.play import cards, jack, queen, refused
from thdaw.rules import (
    CLUBS,
    GM,
    HEARTS,
    SPADES,
    Answer,
    Cancel,
    DealHarm,
    FaceFate,
    MakeCharacter,
    Outcome,
    RecordFate,
    RollDie,
    TurnCard,
)

CREW = jack("JC"), queen("QH")
FAILURE = "2H 3H 4H 5H"


def test_harm_is_the_gm_s_to_deal_and_defaults_to_the_last_challenge(stacked):
    table = stacked(FAILURE, *CREW).challenge("JC", SPADES, 1).draw(4)
    assert table.characters["JC"].damaged == ()
    assert table.gm(DealHarm()).characters["JC"].damaged == (SPADES,)


def test_harm_can_come_at_any_time_and_play_then_goes_on(stacked):
    table = stacked("2H 2C", *CREW).challenge("JC", CLUBS, 1).draw().gm(DealHarm(("QH",), HEARTS))
    assert table.characters["QH"].damaged == (HEARTS,)
    assert table.draw().outcome is Outcome.SUCCESS


@pytest.mark.parametrize(("setting", "difficulty"), [("none", 3), ("plus_one", 4)])
def test_what_a_ticked_box_does(stacked, setting, difficulty):
    table = stacked("", *CREW, harm_effect=setting).gm(DealHarm(("JC",), CLUBS))
    assert table.challenge("JC", CLUBS, 3).difficulty == difficulty
    assert table.gm(Cancel()).challenge("JC", HEARTS, 3).difficulty == 3


def test_harm_to_a_ticked_box_asks_the_gm_for_another_box_or_facing_fate(stacked):
    harm = DealHarm(("JC",), CLUBS)
    table = stacked("", *CREW).gm(harm).gm(harm)
    assert table.offered(GM)[:3] == ["Tick hearts", "Tick spades", "Face Fate"]
    assert table.answer("box", suit=SPADES).characters["JC"].damaged == (CLUBS, SPADES)
    assert table.gm(harm).answer("face_fate").characters["JC"].status == "facing_fate"


def test_the_table_settles_facing_fate_its_own_way(stacked):
    table = stacked("9H 2C", *CREW, dice="7").gm(FaceFate("JC"))
    assert table.gm(RollDie()).omen.die == 7
    assert table.gm(TurnCard()).omen.cards == ("9H",)
    table.challenge("JC", CLUBS, 1, reaction=True).draw()
    assert table.offered(GM) == ["JC survives", "JC is lost"]
    assert table.gm(RecordFate("JC", lost=False)).characters["JC"].status == "active"


@pytest.mark.parametrize(("setting", "place"), [("leave", "out"), ("stay", "deck")])
def test_a_lost_character_s_hand_is_discarded_and_their_face_may_leave(stacked, setting, place):
    table = stacked("", jack("JC", hand="2S 3S"), lost_faces=setting).gm(
        RecordFate("JC", lost=True)
    )
    assert (table.characters["JC"].status, table.discard) == ("lost", cards("2S 3S"))
    assert table.new_mission().place_of("JC") == place
    with refused("character_lost"):
        table.challenge("JC", CLUBS, 1)


def test_a_lost_face_leaves_only_once_no_challenge_is_running(stacked):
    table = stacked("2H JC", *CREW).challenge("QH", CLUBS, 5).draw().gm(RecordFate("JC", lost=True))
    assert table.out == ()
    assert (table.draw().outcome, table.out) == (Outcome.CRITICAL_SUCCESS, ("JC",))


def test_the_player_makes_a_successor_on_an_unused_face(stacked):
    table = stacked("", *CREW).gm(RecordFate("JC", lost=True))
    with refused("face_taken"):
        table.do("JC", MakeCharacter("JC", "Again", "teamwork", HEARTS))
    table.do("JC", MakeCharacter("KS", "Heir", "false-bottom", HEARTS))
    assert table.view("JC").you.character == "KS"


def test_an_answer_that_crosses_with_anothers_pass_stands_and_no_other_late_one(stacked):
    queens = [queen(face, knows="in-your-place") for face in ("QC", "QH", "QS")]
    table = stacked("", jack("JC"), *queens).gm(DealHarm(("JC",), CLUBS))
    assert table.view().question.params["suit"] == CLUBS
    passing, stepping_in = (Answer(it, step=table.step) for it in ("pass", "in-your-place"))
    table.do("QC", passing)
    with refused("stale"):
        table.do("QC", passing)
    table.do("QH", stepping_in)
    # It would now be in another's place.
    with refused("stale"):
        table.do("QS", stepping_in)
    table.answer("pass", by="QC").answer("pass", by="QS")
    assert table.characters["QH"].damaged == (CLUBS,)

    table.gm(DealHarm(("JC",), CLUBS))
    with refused("stale"):
        table.do("QS", stepping_in)
