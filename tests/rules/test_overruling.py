"""A correction leaves the table as it would be had play gone that way."""

from dataclasses import replace

import pytest

from tests.support import play
from tests.support.play import cards, jack, king, queen, refused
from thdaw.rules import (
    CLUBS,
    COMMANDS,
    HEARTS,
    SPADES,
    AddNote,
    Answer,
    AwardCard,
    Cancel,
    ClaimWeakPoint,
    DealHarm,
    DoubtTap,
    Draw,
    EditAsset,
    EditCampaign,
    EditChallenge,
    EditTarget,
    EditWeakPoint,
    FaceFate,
    MoveCard,
    Outcome,
    Prepare,
    SetAbility,
    SetModifier,
    SetOutcome,
    StartSession,
    TemptFate,
    Undo,
)
from thdaw.words import LANGUAGES, words_for

CREW = jack("JC"), queen("QH")
SUCCESS, FAILURE, FOLD = map(SetOutcome, (Outcome.SUCCESS, Outcome.FAILURE, Outcome.FOLDED))


def failed(stacked, *crew, dice="", **call):
    table = stacked("JH KH 10S 2S", *(crew or CREW), dice=dice)
    return table.challenge(next(iter(table.characters)), CLUBS, 4, **call).draw(4)


@pytest.mark.parametrize(
    ("die", "discard", "lost"), [(2, "JH KH 10S 2S", ""), (3, "JH KH 10S", "2S")]
)
def test_a_failure_overruled_to_a_fold_discards_the_faces_and_rolls(stacked, die, discard, lost):
    table = failed(stacked, dice=f"{die} {die}").gm(FOLD)
    assert (table.discard, table.lost, table.waiting) == (cards(discard), cards(lost), ())
    assert (table.outcome, table.played, len(table.recent)) == (Outcome.FOLDED, 1, 1)
    assert table.trail[-1].lost == len(table.lost)
    assert table.log()[-1].endswith("not Lost after all: J♥ K♥ 10♠" + (" 2♠." if die == 2 else "."))


def test_a_success_overruled_to_a_fold_can_lose_a_card(stacked):
    table = stacked("2C", *CREW, dice="9").challenge("JC", CLUBS, 1).draw().gm(FOLD)
    assert (table.lost, table.log()[-1]) == (("2C",), "One card is Lost: 2♣.")


def test_dice_that_were_rolled_are_not_rolled_again(stacked):
    table = stacked("2H", *CREW, dice="9 1").challenge("JC", CLUBS, 3).draw().fold().gm(FOLD)
    assert table.lost == ("2H",)


def test_a_card_that_has_moved_on_stays_where_it_is(stacked):
    table = failed(stacked).gm(AwardCard("QH", "2S")).gm(SUCCESS).gm(FAILURE)
    assert (table.hand("QH"), table.lost) == (("2S",), cards("JH KH 10S"))


def test_what_an_ability_took_for_the_old_outcome_is_given_back(stacked):
    table = failed(stacked, king("KS", knows="consolation-prize")).use("consolation-prize", "2S")
    assert (table.gm(SUCCESS).hand("KS"), table.discard) == ((), cards("JH KH 10S 2S"))
    assert "KS gives back 2♠." in table.log()
    assert table.gm(FAILURE).next_step == "consolation-prize"


def test_a_use_spent_on_the_old_outcome_is_given_back(stacked):
    table = failed(stacked, jack("JC", knows="by-a-hair")).use("by-a-hair")
    table.gm(SetOutcome(Outcome.TRIUMPH))
    assert (table.uses_left("JC", "by-a-hair"), table.lost) == (1, ())


def test_what_was_prepared_follows_the_new_outcome(stacked):
    table = stacked("2C", *CREW).challenge("JC", CLUBS, 1).do("QH", Prepare("failure")).draw()
    assert table.gm(FAILURE).next_step == "prepared"
    assert table.gm(SUCCESS).agenda == ()


def test_a_help_whose_challenge_was_cancelled_can_be_overruled(stacked):
    table = stacked("2H", *CREW).challenge("JC", CLUBS, 3).help("QH", HEARTS).draw().gm(Cancel())
    assert (table.gm(FAILURE).lost, table.agenda) == (("2H",), ())


def test_an_outcome_is_not_changed_while_fate_is_being_tempted(stacked):
    with refused("table_busy"):
        failed(stacked).do("QH", TemptFate()).gm(SUCCESS)


def three_diamonds(stacked, *crew):
    return stacked("AD 2D 3D", *(crew or CREW)).challenge("JC", CLUBS, 4).draw(3)


@pytest.mark.parametrize("outcome", Outcome)
def test_compromised_is_lifted_only_by_an_outcome_that_is_no_failure(stacked, outcome):
    table = three_diamonds(stacked).gm(SetOutcome(outcome))
    stays = outcome in ("failure", "critical_failure", "compromised")
    assert table.campaign.compromised is stays
    assert ("The GM rules that the group is not Compromised." in table.log()) is not stays


def test_the_challenge_stays_the_cause_through_another_failure(stacked):
    assert not three_diamonds(stacked).gm(FAILURE).gm(SUCCESS).campaign.compromised


def test_compromised_from_before_the_challenge_is_never_lifted(stacked):
    table = stacked("2H", *CREW, compromised=True).challenge("JC", CLUBS, 3).draw()
    assert table.gm(SetOutcome(Outcome.COMPROMISED)).gm(SUCCESS).campaign.compromised


def test_compromised_that_the_gm_has_since_ruled_on_is_not_lifted(stacked):
    table = three_diamonds(stacked)
    table.gm(EditCampaign(compromised=False)).gm(EditCampaign(compromised=True))
    assert table.gm(SUCCESS).campaign.compromised


@pytest.mark.parametrize("correction", [SUCCESS, Cancel()])
def test_compromised_is_lifted_while_the_ending_still_waits_for_an_answer(stacked, correction):
    table = three_diamonds(stacked, jack("JC", knows="by-a-hair")).gm(correction)
    assert (table.campaign.compromised, table.discard) == (False, cards("AD 2D 3D"))


def test_overruling_to_compromised_says_so(stacked):
    table = failed(stacked).gm(SetOutcome(Outcome.COMPROMISED))
    assert table.log()[-1] == "The GM marks the group as Compromised."


def as_the_first_release_recorded_it(table):
    last = table.recent[-1]
    challenge = replace(last.challenge, compromised=None, felled=False, mission=None)
    table.state = replace(table.state, recent=(replace(last, challenge=challenge),))
    return table


def felled(stacked):
    return stacked("KC", *CREW).challenge("JC", CLUBS, 4, target=1).draw()


def test_a_challenge_from_an_old_log_can_be_overruled(stacked):
    table = as_the_first_release_recorded_it(three_diamonds(stacked))
    assert not table.gm(SUCCESS).campaign.compromised
    table = as_the_first_release_recorded_it(felled(stacked)).gm(FAILURE)
    assert (table.campaign.targets[1].fate, table.mission.status) == (None, "under_way")


def test_a_fallen_target_cannot_be_finished_again(stacked):
    with refused("target_fallen"):
        felled(stacked).challenge("QH", SPADES, 4, target=1)


def test_the_next_in_a_round_of_reactions_does_not_overwrite_the_fate(stacked):
    table = stacked("KC QC", *CREW).challenge("JC", CLUBS, 4, target=1, reaction=True, also=("QH",))
    table.draw().gm(EditTarget(1, fate="converted")).draw()
    assert table.campaign.targets[1].fate == "converted"
    assert table.gm(FAILURE).campaign.targets[1].fate == "converted"


def test_the_mission_gets_its_aim_back_with_the_target_s_fate(stacked):
    table = stacked("KC", *CREW).new_mission(target=0)
    mission = table.mission
    table.challenge("JC", CLUBS, 4, target=1).draw().gm(FAILURE)
    assert (table.mission, table.campaign.targets[1].fate) == (mission, None)
    assert table.log()[-1] == "The Extraction is off, and the mission goes on."


def test_a_mission_at_a_target_who_had_fallen_before_it_is_not_put_into_its_extraction(stacked):
    table = felled(stacked).new_mission(target=1).challenge("JC", CLUBS, 4, target=0)
    assert table.gm(SUCCESS).gm(FAILURE).mission.status == "under_way"


def test_an_overruled_extraction_challenge_counts_once(stacked):
    table = felled(stacked).challenge("QH", HEARTS, 3).gm(SUCCESS).gm(FAILURE)
    assert (table.mission.status, table.mission.extraction_challenges) == ("extraction", 1)


def test_the_mission_s_phase_follows_a_fate_set_by_hand(stacked):
    table = felled(stacked).gm(EditTarget(1, fate="none"))
    assert table.mission.status == "under_way"
    assert table.gm(EditTarget(1, fate="eliminated")).mission.status == "extraction"


def swapped(stacked):
    return stacked("", *CREW).gm(ClaimWeakPoint("5D", "2C", now=True))


WIPE = EditWeakPoint("5D", unclaim=True)


@pytest.mark.parametrize("wipe", [WIPE, MoveCard("5D", "board")])
def test_wiping_a_claim_takes_the_diamond_out_and_brings_its_card_back(stacked, wipe):
    table = swapped(stacked).gm(wipe)
    assert (table.place_of("5D"), table.place_of("2C")) == ("board", "deck")
    assert table.campaign.weak_point("5D").status == "open"
    assert "The GM moves 2♣ into the deck." in table.log()
    assert table.gm(ClaimWeakPoint("5D", "3C", now=True)).out == ("3C",)


@pytest.mark.parametrize(
    ("place", "back"), [("lost", "lost"), ("discard", "discard"), ("QH", "deck")]
)
def test_the_card_that_comes_back_takes_the_diamond_s_place_in_a_pile(stacked, place, back):
    table = swapped(stacked).gm(MoveCard("5D", place)).gm(WIPE)
    assert (table.place_of("5D"), table.place_of("2C")) == ("board", back)


def test_another_card_swapped_for_it_changes_places_with_the_first(stacked):
    table = swapped(stacked).gm(MoveCard("QS", "deck", on_top=True))
    table.gm(EditWeakPoint("5D", swapped_with="9H"))
    assert (table.out, table.place_of("2C"), table.view().known_top) == (("9H",), "deck", ("QS",))


@pytest.mark.parametrize("card", ["KS", "6D", "3C"])
def test_only_a_number_card_that_is_still_in_the_game_can_be_swapped_for_it(stacked, card):
    table = swapped(stacked).gm(ClaimWeakPoint("6D", "3C", now=True))
    with refused("cannot_swap"):
        table.gm(EditWeakPoint("5D", swapped_with=card))


def test_a_swapped_card_brought_back_by_hand_leaves_the_board(stacked):
    table = swapped(stacked).gm(MoveCard("2C", "discard"))
    assert table.campaign.weak_point("5D").swapped_with is None


def test_a_claim_is_not_wiped_from_under_a_challenge(stacked):
    table = swapped(stacked).challenge("JC", CLUBS, 3).gm(MoveCard("5D", "table"))
    with refused("card_on_table"):
        table.gm(WIPE)


def test_a_claim_wiped_while_its_card_is_being_picked_swaps_nothing(stacked):
    table = stacked("", *CREW).gm(ClaimWeakPoint("5D", now=True)).gm(WIPE)
    assert (table.agenda, table.out, table.place_of("5D")) == ((), (), "board")


def test_harm_for_nobody_harms_nobody(stacked):
    with refused("harm_needs_character"):
        failed(stacked).gm(DealHarm((), CLUBS, only_named=True))


def test_likeable_is_no_help_after_a_challenge_that_he_had_no_part_in(stacked):
    table = stacked("2H", queen("QC"), jack("JH", knows="likeable"))
    table.challenge("QC", HEARTS, 1).draw().gm(DealHarm(("JH",), cause="hearts"))
    assert "the cause is a Challenge in hearts" in table.log()[-1]
    jh = table.gm(DealHarm(("JH",))).gm(FaceFate("JH")).characters["JH"]
    assert (jh.damaged, jh.status) == ((HEARTS,), "facing_fate")


@pytest.mark.parametrize(
    ("change", "difficulty"),
    [
        (SetModifier("KS", CLUBS, 1), 4),
        (SetModifier("KS", CLUBS, 0), 3),
        (SetModifier("KS", CLUBS, -1), 3),
        (SetAbility("KS", "more-muscle"), 4),
        (SetAbility("KS", "right-touch", known=False), 6),
    ],
)
def test_right_touch_is_worked_out_again_when_the_sheet_changes(stacked, change, difficulty):
    table = stacked("2H", king("KS", knows="right-touch", clubs=2)).challenge("KS", CLUBS, 4)
    assert table.use("right-touch").gm(change).difficulty == difficulty
    assert table.draw().gm(EditChallenge(adjustment=1)).difficulty == difficulty + 1


def test_false_bottoms_never_push_anything_off_the_board(stacked):
    table = stacked("", king("KH", knows="insider"), king("KS", knows="false-bottom"))
    table.new_mission().use("insider", text="The porter")
    with refused("board_full"):
        for number in range(60):
            table.use("false-bottom", text=f"Saw {number}")
    assert [each.text for each in table.campaign.assets[:2]] == ["The porter", "Saw 0"]
    assert table.gm(EditAsset(1, remove=True)).use("false-bottom", text="A file")


def test_a_favour_with_no_room_on_the_board_says_so(stacked):
    table = stacked("", king("KH", knows="insider"))
    for number in range(20):
        table.new_mission().use("insider", text=f"Porter {number}")
    assert "no room" in table.new_mission().log()[-1]
    assert table.campaign.assets[0].text == "Porter 0"


def test_a_favour_that_the_gm_named_outlasts_the_mission(stacked):
    table = stacked("", king("KH", knows="insider")).new_mission().gm(EditAsset(0, "The porter"))
    assert table.new_mission().campaign.assets[0].text == "The porter"


def test_a_game_session_that_is_named_begins_once(stacked):
    table = stacked("", *CREW).gm(StartSession(2))
    with refused("not_next_session"):
        table.gm(StartSession(2))
    assert table.session == 2


def test_undo_names_what_it_takes_back_and_says_that_dice_are_rolled_again():
    table = play.stacked("2H", *CREW, dice="9").challenge("JC", CLUBS, 3).draw().fold()
    for _ in range(50):
        table.do("QH", AddNote("It rains."))
    undo = table.view().undo
    assert (undo.command, undo.dice, undo.lines[0].code) == ("fold", 1, "story.ended.folded")
    told = table.gm(Undo(reshuffle=False)).log()[-2]
    assert told == "Taken back: a Fold. Its dice no longer count, and will be rolled again."
    assert table.gm(Undo(reshuffle=False)).log()[-2] == "Taken back: the drawing of a card."


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_move_that_can_be_undone_has_a_name(language):
    undoable = [name for name, command in COMMANDS.items() if command.undoable]
    assert [it for it in undoable if not words_for(language).has(f"correction.move.{it}")] == []


def tapped(card="9H"):
    return play.stacked("", *CREW, real=True).challenge("JC", CLUBS, 1).do("JC", Draw(card))


def test_a_wrong_card_is_named_again_with_nothing_to_put_back():
    table = tapped("9C").do("JC", DoubtTap())
    assert table.view().tap.doubted
    table.gm(Undo(wrong_tap=True))
    assert [chore.code for chore in table.chores] == ["chore.same_card"]
    assert (table.view().tap, table.view().must_name_card) == (None, True)
    assert table.do("JC", Draw("9H")).table == ("9H",)


def test_a_wrong_die_is_named_again():
    table = tapped().fold().do("JC", Answer("die", number=10)).do("JC", DoubtTap())
    assert table.view().tap.kind == "die"
    assert table.gm(Undo(wrong_tap=True)).do("JC", Answer("die", number=1)).discard == ("9H",)


def test_only_whoever_tapped_can_ask_and_only_the_gm_can_agree():
    with refused("not_your_tap"):
        tapped().do("QH", DoubtTap())
    with refused("gm_only"):
        tapped().do("JC", Undo(wrong_tap=True))


def test_the_request_ends_when_it_is_refused_or_play_goes_on():
    assert not tapped().do("JC", DoubtTap()).gm(DoubtTap(doubted=False)).view().tap.doubted
    table = tapped().do("JC", DoubtTap())
    version = table.view().tap.version
    assert not table.do("JC", Draw("8H")).view().tap.doubted
    with refused("stale"):
        table.gm(Undo(version=version, wrong_tap=True))


def test_only_a_tap_can_be_the_wrong_one():
    for table in play.stacked("2H", *CREW).challenge("JC", CLUBS, 3).draw(), tapped().fold():
        with refused("nothing_tapped"):
            table.gm(Undo(wrong_tap=True))
    with refused("wrong_tap_reshuffled"):
        tapped().gm(Undo(reshuffle=True, wrong_tap=True))
