"""Ready characters stay out of the way until someone wants them."""

import pytest

from tests.support.play import jack, refused, stacked
from tests.support.random_play import random_campaign
from tests.support.screens import ENGLISH, screen
from thdaw import rules
from thdaw.present.panels.by_name import GM_PANELS, PANELS, Asked
from thdaw.rules import CLUBS, GM, HEARTS, BringIn, MakeCharacter, SendBack, TakeCharacter
from thdaw.rules.values.cards import CHARACTER_FACES

READY = {"QS": "shield", "KH": "well-laid-plans", "JS": "teamwork", "QC": "dependable"}


@pytest.fixture
def table():
    table = stacked("2H 5S 9H 3S", jack("JC"))
    for face, ability in READY.items():
        weak = HEARTS if face[1] != "H" else CLUBS
        table.gm(MakeCharacter(face, f"Ready {face}", ability, weak, standby=True))
    return table.do("late", rules.Join("Ada"))


def test_nobody_on_standby_is_called_helps_is_asked_or_advances(table):
    assert [each.value for each in screen(table).call.crew] == ["JC"]
    assert [each.face for each in screen(table).seats.members if each.face] == ["JC"]
    assert [each.face for each in screen(table, page="crew").paper.tiles] == ["JC"]
    assert [each.value for each in GM_PANELS["harm"](Asked(table.view(), ENGLISH, {})).victims] == [
        "JC"
    ]
    assert [each.value for each in GM_PANELS["cards"](Asked(table.view(), ENGLISH, {})).crew] == [
        "JC"
    ]

    table.challenge("JC", CLUBS, 3)
    assert {each.who for each in table.view().others} == {"JC"}
    with refused("character_on_standby"):
        table.do(rules.Seat(GM, "QC"), rules.OfferHelp(CLUBS))
    table.draw(4).gm(rules.DealHarm())
    assert table.characters["JC"].damaged == (CLUBS,), "In Your Place was not offered"
    table.gm(rules.EndMission(won=True)).gm(rules.StartMission(new_session=True))
    assert {face for face, who in table.characters.items() if who.picks} == {"JC"}
    assert not table.agenda
    assert not any(table.hands.values())
    assert set(READY) <= set(table.deck), "their faces stay in the deck"


def test_the_face_of_one_on_standby_is_drawn_like_any_unused_one(table):
    table.gm(rules.MoveCard("QS", "deck", on_top=True))
    assert not table.view().deck_warnings
    table.challenge("JC", rules.SPADES, 3).draw()
    assert table.outcome is rules.Outcome.CRITICAL_SUCCESS
    assert [slot.caption for slot in screen(table).felt.cards] == [""]


@pytest.mark.parametrize(
    "command",
    [
        rules.DealHarm(("QS",), CLUBS),
        rules.FaceFate("QS"),
        rules.RecordFate("QS", lost=True),
        rules.AwardCard("QS"),
        rules.MoveCard("2H", "QS"),
        rules.SetPicks("QS", 1),
    ],
)
def test_nothing_befalls_someone_on_standby(table, command):
    with refused("character_on_standby"):
        table.gm(command)


def test_a_late_player_takes_one_and_undo_leaves_them_in_the_crew(table):
    table.challenge("JC", CLUBS, 3).draw(4)
    assert screen(table, "late").prompt.next_steps.links[0].href == "panel/ready"
    offered = PANELS["ready"](Asked(table.view("late"), ENGLISH, {})).characters
    assert [each.face for each in offered if each.button.command] == list(READY)
    table.do("late", TakeCharacter("KH"))
    assert table.hand("KH") == (), "the mission's start is long past"
    table.gm(rules.Undo(reshuffle=False))
    assert table.characters["KH"].present


def test_a_call_brings_its_character_in_at_once(table):
    table.challenge("JS", CLUBS, 2, reaction=True, also=("QS",))
    assert table.next_step == "turn"
    assert [face for face, who in table.characters.items() if who.present] == ["JC", "QS", "JS"]


def test_those_who_come_before_the_first_challenge_miss_no_ability(table):
    table.gm(BringIn("JS"))
    assert table.next_step == "change-of-plan"
    table.gm(BringIn("QS")).do("late", TakeCharacter("KH"))
    table.answer("use", "AH", by=rules.Seat(GM, "JS"))
    while table.agenda:
        table.answer("pass", by="late")
    assert table.hand("JS") == ("AH",)
    assert len(table.hand("KH")) == 2
    assert table.known_top() == ("QS",), "Shortcut comes last"


def test_a_new_character_may_take_the_face_of_one_on_standby(table):
    assert "QS" in table.view("late").free_faces
    table.do("late", MakeCharacter("QS", "Mine", "not-today", CLUBS))
    assert table.characters["QS"].name == "Mine"
    assert table.known_top() == ("QS",)
    with refused("face_taken"):
        table.gm(MakeCharacter("QS", "Another", "shield", CLUBS))


def test_one_brought_in_by_mistake_is_sent_back_with_all_that_they_brought(table):
    table.gm(BringIn("KH"))
    while table.agenda:
        table.answer("pass", by=rules.Seat(GM, "KH"))
    assert table.hand("KH")
    table.gm(SendBack("KH"))
    assert (table.hand("KH"), table.campaign.assets, len(table.deck)) == ((), (), 39)
    with refused("character_taken"):
        table.gm(SendBack("JC"))
    table.gm(BringIn("QC")).challenge("JC", CLUBS, 1).gm(rules.SetOutcome(rules.Outcome.SUCCESS))
    with refused("crew_has_played"):
        table.gm(SendBack("QC"))


def test_only_the_gm_makes_one_and_never_for_a_seat(table):
    with refused("gm_only"):
        table.do("late", MakeCharacter("KC", "Mine", "right-touch", HEARTS, standby=True))
    with refused("standby_has_no_seat"):
        table.gm(MakeCharacter("KC", "Mine", "right-touch", HEARTS, seat="late", standby=True))


def _come_and_go(dice, state):
    if dice.random() > 0.2:
        return None
    gm, face = rules.Seat(GM), dice.choice(CHARACTER_FACES)
    ability = dice.choice(rules.learnable(face[0])).id
    made = MakeCharacter(face, face, ability, HEARTS if face[1] != "H" else CLUBS, standby=True)
    return dice.choice(
        [*[(gm, made)] * 3, (gm, BringIn(face)), (gm, SendBack(face)), (gm, rules.Undo(False))]
    )


@pytest.mark.parametrize("seed", (1, 2, 63, 146))
def test_in_random_play_nobody_on_standby_holds_a_card_or_is_waited_for(seed):
    for turn in random_campaign(seed, 150, meddle=_come_and_go):
        state = turn.after
        assert rules.replay(turn.events, turn.before) == state
        for face in (face for face, who in state.characters.items() if who.standby):
            assert not state.pile(face), turn.command
            assert face not in state.waiting, turn.command
            assert not (state.challenge and face in state.challenge.participants), turn.command
