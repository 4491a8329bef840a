"""The three clocks, Targets and Weak Points."""

import pytest

from tests.support.play import cards, character, jack, king, queen, refused
from thdaw.rules import (
    CLUBS,
    HEARTS,
    SPADES,
    ClaimWeakPoint,
    DealHarm,
    EditDefence,
    EndCampaign,
    EndMission,
    MoveCard,
    Outcome,
    RecordFate,
    StartMission,
    StartSession,
)

CREW = jack("JC"), queen("QH"), king("KS")


@pytest.mark.parametrize(
    "command", [StartSession(), StartMission(), EndMission(True), EndCampaign()]
)
def test_only_the_gm_advances_the_clocks(stacked, command):
    with refused("gm_only"):
        stacked("", *CREW).do("JC", command)


def test_a_game_session_in_mid_mission_resets_nothing(stacked):
    crew = jack("JS", knows="change-of-plan imposing", hand="9H"), queen("QS", knows="shortcut")
    table = stacked("2H 3H 4H 5H", *crew).challenge("JS", CLUBS, 1).draw(4).gm(DealHarm())
    table.use("imposing").gm(StartSession()).use("change-of-plan", "AH")
    assert (table.session, table.mission.number, table.lost) == (2, 1, cards("2H 3H 4H 5H"))
    assert (table.hand("JS"), table.uses_left("JS", "imposing")) == (cards("9H AH"), 0)
    assert table.characters["JS"].damaged == (CLUBS,)
    assert table.view().known_top == ()


def test_a_mission_aims_at_a_target_or_a_weak_point(stacked):
    table = stacked("", *CREW)
    assert table.new_mission(target=1).mission.target == 1
    assert table.new_mission(weak_point="3D").mission.weak_point == "3D"
    with refused("one_aim"):
        table.new_mission(target=1, weak_point="3D")


@pytest.mark.parametrize(
    ("setting", "lost", "hand"),
    [
        ("all_return", "", ""),
        ("lost_stays", "2H 3H 4H 5H", ""),
        ("hands_kept", "", "9S"),
        ("both", "2H 3H 4H 5H", "9S"),
    ],
)
def test_what_returns_to_the_deck_between_missions(stacked, setting, lost, hand):
    table = stacked("2H 3H 4H 5H", jack("JC", hand="9S"), discard="7C", between_missions=setting)
    table.challenge("JC", CLUBS, 1).draw(4).new_mission()
    assert (table.discard, table.lost, table.hand("JC")) == ((), cards(lost), cards(hand))
    assert len(table.deck) == 39 - len(cards(f"{lost} {hand}"))


@pytest.mark.parametrize(("setting", "left"), [("between_missions", ()), ("by_hand", (HEARTS,))])
def test_whether_harm_heals_between_missions(stacked, setting, left):
    table = stacked("", *CREW, healing=setting).gm(DealHarm(("JC",), HEARTS)).new_mission()
    assert table.characters["JC"].damaged == left


def test_a_mission_starts_in_order_with_shortcut_last(stacked):
    crew = (
        queen("QS", knows="shortcut"),
        king("KH", knows="insider"),
        king("KC", knows="well-laid-plans"),
        jack("JS", knows="change-of-plan"),
    )
    table = stacked("AD QS AH 2C", *crew).gm(MoveCard("AD", "board")).gm(ClaimWeakPoint("AD", "9H"))
    table.new_mission(new_session=True).use("change-of-plan", "AD")
    assert table.log()[-5:] == [
        "A♦ joins the deck, and 9♥ leaves the game.",
        "Change of Plan: JS Steals A♦, and the deck is shuffled.",
        "Well-Laid Plans: KC Steals A♥ 2♣.",
        "KH has an Insider on this mission.",
        "QS knows a Shortcut: Q♠ is on top of the deck.",
    ]
    assert (table.view("KC").known_top, table.waiting) == (("QS",), ())


def defended(table, count, suit=CLUBS):
    for _ in range(count):
        table.gm(EditDefence(0, name="Guards", blocks=(suit,)))
    return table


@pytest.mark.parametrize(
    ("defences", "modifier", "helps", "difficulty"),
    [(0, 0, 1, 4), (0, -1, 1, 3), (1, -1, 1, 3), (0, 1, 1, 4), (2, 0, 0, 6), (2, -2, 2, 2)],
)
def test_the_difficulty_against_a_target(stacked, defences, modifier, helps, difficulty):
    table = stacked("2H 3H", jack("JC", clubs=modifier), *CREW[1:], help_attempts="per_player")
    defended(table, defences).challenge("JC", CLUBS, 4, target=0)
    for helper in ("QH", "KS")[:helps]:
        table.help(helper, HEARTS).draw()
    assert table.difficulty == difficulty


@pytest.mark.parametrize(("defences", "wasted"), [(0, True), (1, False)])
def test_help_at_a_target_s_floor_is_warned_of(stacked, defences, wasted):
    table = defended(stacked("", *CREW), defences).challenge("JC", CLUBS, 4, target=0)
    assert ("warning.wasted_help" in table.warnings("QH")) == wasted


def test_a_target_s_base_is_at_least_four_and_no_adjustment_gets_under_it(stacked):
    table = stacked("", *CREW)
    with refused("target_base"):
        table.challenge("JC", CLUBS, 3, target=0)
    assert table.challenge("JC", CLUBS, 5, target=0, adjustment=-3).difficulty == 4


def test_only_standing_defences_against_that_approach_count(stacked):
    table = defended(defended(stacked("", *CREW), 2), 1, HEARTS).gm(
        EditDefence(0, 0, standing=False)
    )
    assert table.challenge("JC", CLUBS, 4, target=0).difficulty == 5


@pytest.mark.parametrize(
    ("suit", "face", "fate"),
    [(CLUBS, "KC", "captured"), (HEARTS, "KH", "converted"), (SPADES, "QS", "eliminated")],
)
def test_the_approach_becomes_the_fate_and_the_extraction_begins(stacked, suit, face, fate):
    table = stacked(f"{face} 2C", *CREW).challenge("JC", suit, 4, target=2).draw()
    assert (table.campaign.targets[2].fate, table.mission.status) == (fate, "extraction")
    assert table.challenge("QH", CLUBS, 1).draw().mission.extraction_challenges == 1
    assert table.gm(EndMission(won=True)).missions[-1].status == "won"


def test_a_failure_or_a_fold_leaves_the_target_at_large(stacked):
    table = stacked("2H 3H 4H 5H KH", *CREW).challenge("JC", CLUBS, 4, target=0).draw(4)
    table.challenge("JC", CLUBS, 4, target=0).draw().fold()
    assert (table.campaign.targets[0].fate, table.mission.status) == (None, "under_way")


def test_the_gm_may_lose_the_mission_and_correct_the_fate(stacked):
    table = stacked("KC", *CREW).challenge("JC", CLUBS, 4, target=0).draw()
    table.gm(EndMission(won=False, fate="none"))
    assert (table.missions[-1].status, table.campaign.targets[0].fate) == ("lost", None)
    assert table.characters["JC"].picks == 0


def test_a_challenge_marked_against_a_target_has_no_floor_and_settles_nothing(stacked):
    table = stacked("2C", *CREW).challenge("JC", CLUBS, 1, against_target=True).draw()
    assert (table.outcome, table.mission.status) == (Outcome.SUCCESS, "under_way")


def test_a_won_weak_point_is_swapped_in_at_the_next_mission(stacked):
    table = stacked("", *CREW).new_mission(weak_point="4D").gm(EndMission(won=True))
    assert "4D" in table.board
    table.gm(StartMission())
    with refused("not_a_choice"):
        table.answer("card", "KH")
    table.answer("card", "2S")
    assert ("4D" in table.deck, table.out, len(table.deck)) == (True, ("2S",), 39)
    assert table.campaign.weak_point("4D").swapped_with == "2S"
    assert table.new_mission().out == ("2S",)


def test_a_lost_mission_claims_nothing(stacked):
    assert "4D" in stacked("", *CREW).new_mission(weak_point="4D").new_mission().board


def test_the_gm_may_put_a_diamond_in_at_once(stacked):
    table = stacked("", *CREW, discard="2S").gm(ClaimWeakPoint("4D", "2S", now=True))
    assert ("4D" in table.deck, table.out, table.discard) == (True, ("2S",), ())


@pytest.mark.parametrize("card", ["KH", "4D", "2S"])
def test_the_swap_is_a_number_card_still_in_the_game_and_no_diamond(stacked, card):
    table = stacked("", *CREW).gm(ClaimWeakPoint("4D", "2S", now=True))
    with refused("cannot_swap"):
        table.gm(ClaimWeakPoint("5D", card))


def test_by_a_setting_the_diamond_is_only_added(stacked):
    table = stacked("", *CREW, weak_points="add").gm(ClaimWeakPoint("4D")).new_mission()
    assert (len(table.deck), table.out, table.waiting) == (40, (), ())


def test_a_won_mission_earns_a_pick_unless_the_gm_says_otherwise(stacked):
    table = stacked("", *CREW).gm(EndMission(won=True)).gm(StartMission())
    assert table.gm(EndMission(won=True, advance=False)).characters["JC"].picks == 1


def test_the_epilogue_is_offered_after_the_third_target(stacked):
    table = stacked("KC", *CREW)
    for target in range(3):
        assert not table.view().epilogue_due
        table.challenge("JC", CLUBS, 4, target=target).draw().gm(EndMission(won=True))
        if target < 2:
            table.gm(StartMission())
    assert table.view().epilogue_due
    assert table.gm(EndCampaign("They never met again.")).campaign.ended
    assert table.log()[-1] == "They never met again."


def test_the_epilogue_is_offered_when_no_face_is_left(stacked):
    faces = cards("JC QC KC JH QH KH JS QS KS")
    table = stacked("", *map(character, faces)).gm(EndMission(won=False))
    for face in faces:
        assert not table.view().epilogue_due
        table.gm(RecordFate(face, lost=True))
    assert table.view().epilogue_due
