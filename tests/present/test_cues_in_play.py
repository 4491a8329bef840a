"""The GM's cues off the prepared path: a raised hand, an Undo, a scene of their own."""

import json
from dataclasses import replace

import pytest

from tests.present.test_prepared_mission import HITS, MISSES, face, onward, prepared, show
from tests.support.play import jack, queen, stacked
from tests.support.screens import ENGLISH, notices, screen, write
from thdaw import rules
from thdaw.errors import Problem
from thdaw.present.panels.missions import end_panel_of
from thdaw.present.story.cues import Cues
from thdaw.present.story.shelf import shelf_panel_of
from thdaw.rules import CLUBS, GM, SUITS, Outcome
from thdaw.story import clocks, dossiers, evening, talk
from thdaw.story.items import KINDS
from thdaw.story.moments import played_hands
from thdaw.story.reading import reading_of


def tap(table, button):
    fields = json.loads(button.command)
    del fields["type"]
    return table.gm(rules.CallChallenge(**fields | {"suit": rules.Suit(fields["suit"])}))


def test_a_hand_offers_the_scenes_approach_and_its_words_stay_under_the_cards():
    table = show(prepared(HITS))
    obstacle = table.writing.dossiers["yard"].obstacles[0]
    way = obstacle.approaches[0]
    write(table, "QH", talk.RaiseHand("act", way.suit, "I walk\nright in"))
    (button,) = screen(table).cues.hands[0].ways
    assert button.note == way.text
    heading = screen(tap(table, button), "JC").felt.heading
    assert (table.state.challenge.obstacle, heading.deed) == (obstacle.id, way.text)
    assert [each.text for each in screen(table, "JC").said.entries] == ["I walk\nright in"]
    assert way.stake and way.stake in heading.stake
    assert (
        screen(table.gm(rules.SetOutcome(Outcome.SUCCESS))).cues.prepared[-1].text
        == obstacle.success
    )
    for suit in SUITS:
        write(table, "QH", talk.RaiseHand("act", suit))
        assert screen(table).cues.hands[0].ways == ()


def test_a_bare_call_leaves_the_players_words_on_the_table_until_they_are_struck():
    table = prepared(HITS)
    hand = write(table, "QH", talk.RaiseHand("act", CLUBS, "I run."))
    tap(table, screen(table).cues.hands[0].buttons[0])
    for seat in GM, "JC":
        assert [each.text for each in screen(table, seat).said.entries] == ["I run."]
    write(table, "QH", talk.StrikeEntry(hand))
    assert "I run." not in repr((screen(table), table.state))


@pytest.mark.parametrize("reaction", [True, False])
def test_a_hand_outlasts_a_round_of_reactions_and_not_a_turn(reaction):
    table = prepared(HITS)
    write(table, "QH", talk.RaiseHand("act", CLUBS, "I run."))
    also = ("JC",) * reaction
    table.gm(rules.CallChallenge("QH", CLUBS, 2, reaction=reaction, also=also))
    while table.state.challenge:
        table.gm(rules.SetOutcome(Outcome.SUCCESS))
    cues = screen(table).cues
    assert [it.text for it in (cues.hands if cues else ())] == ["I run."] * reaction


def played(table, who, **terms):
    table.gm(rules.CallChallenge(who, CLUBS, 2, **terms))
    return table.gm(rules.SetOutcome(Outcome.SUCCESS))


def test_a_hand_is_up_through_any_number_of_other_challenges_and_its_player_sees_it():
    table = prepared(HITS)
    write(table, "QH", talk.RaiseHand("act", CLUBS, "I run."))
    for _ in range(12):
        played(played(table, "QH", reaction=True), "JC")
        assert [it.text for it in screen(table).cues.hands] == ["I run."]
    assert screen(table, "JC").said is None
    for text in "One.", "Two.", "Three.":
        write(table, GM, talk.Say(text))
    assert [it.text for it in screen(table, "QH").said.entries] == ["Three.", "Two.", "I run."]
    played(played(table, "QH"), "QH", reaction=True)
    assert screen(table).cues.hands == () and screen(table, "QH").said is None


def test_a_turn_that_is_overruled_and_then_cancelled_costs_no_later_hand():
    table = stacked("2C 3C", jack("JC", knows="by-a-hair")).challenge("JC", CLUBS, 4).draw(2)
    table.gm(rules.SetOutcome(Outcome.SUCCESS)).gm(rules.SetOutcome(Outcome.FAILURE))
    write(table.gm(rules.Cancel()), "JC", talk.RaiseHand("act", CLUBS, "I run."))
    assert [it.text for it in screen(table).cues.hands] == ["I run."]


def test_under_the_cards_a_whisper_names_its_readers_only_to_tell_them_something():
    table = prepared(HITS)
    write(table, "QH", talk.Say("Psst.", to=("JC",)))
    assert screen(table, "JC").said.entries[0].aside == "whispers"
    assert screen(table, "QH").said.entries[0].aside.startswith("whispers · for ")


@pytest.mark.parametrize("since", [0, 3])
@pytest.mark.parametrize(("words", "told"), [("I run.", "I run."), ("", "A raised hand")])
def test_a_hand_that_is_put_down_says_so_to_its_player(since, words, told):
    table = prepared(HITS)
    hand = write(table, "QH", talk.RaiseHand("act", CLUBS, words))
    for _ in range(since):
        played(table, "JC")
    write(table, GM, talk.LowerHand(hand))
    (line,) = screen(table, "QH").said.entries
    assert (line.look, line.text, line.aside) == ("speech", told, "(hand down)")
    assert screen(played(table, "JC"), "QH").said is None


def test_a_hand_that_a_new_scene_puts_down_says_so_once_and_to_its_player_alone():
    table = show(prepared(HITS))
    write(table, "QH", talk.RaiseHand("act", CLUBS, "I run."))
    write(played(table, "JC"), GM, dossiers.ShowDossier("roof"))
    (line,) = screen(table, "QH").said.entries
    assert (line.look, line.speaker, line.text) == ("speech", "Hand lowered", "I run.")
    assert screen(table, "JC").said is None
    assert screen(played(table, "JC"), "QH").said is None
    write(table, GM, dossiers.ShowDossier("yard"))
    assert screen(table, "QH").said is None


def test_a_new_scene_says_nothing_of_a_hand_that_had_its_turn():
    table = show(prepared(HITS))
    write(table, "QH", talk.RaiseHand("act", CLUBS, "I run."))
    write(played(table, "QH"), GM, dossiers.ShowDossier("roof"))
    assert screen(table, "QH").said is None


@pytest.mark.parametrize("since", ["scene", "mission"])
def test_a_hand_that_has_lapsed_is_not_what_a_later_challenge_is_called_for(since):
    table = show(prepared(HITS))
    write(table, "QH", talk.RaiseHand("act", CLUBS, "I run."))
    if since == "scene":
        write(table, GM, dossiers.ShowDossier("roof"))
    else:
        assert "I run." not in str(screen(table.gm(rules.EndMission(won=False)), "QH").said)
        table.gm(rules.StartMission())
    table.challenge("QH", CLUBS, 3)
    assert [screen(table, seat).said for seat in (GM, "QH", "JC")] == [None] * 3


def test_a_hand_that_is_raised_again_takes_the_place_of_the_one_put_down():
    table = prepared(HITS)
    write(table, GM, talk.LowerHand(write(table, "QH", talk.RaiseHand("act", CLUBS, "First."))))
    write(table, "QH", talk.RaiseHand("act", CLUBS, "Second."))
    assert screen(table).said is None
    assert [it.text for it in screen(table, "JC").said.entries] == ["Second."]


def test_a_player_sees_their_hand_up_under_anothers_cards_until_someone_speaks():
    table = prepared(HITS)
    write(table, "QH", talk.RaiseHand("act", CLUBS, "I run."))
    table.challenge("JC", CLUBS, 3)
    assert [(it.look, it.text) for it in screen(table, "QH").said.entries] == [("raised", "I run.")]
    assert screen(table, "JC").said is None
    write(table, GM, talk.Say("Careful."))
    assert [it.text for it in screen(table, "QH").said.entries] == ["Careful."]


def test_a_hand_for_help_lapses_at_the_first_card_and_the_earlier_hand_is_back():
    table = prepared(HITS)
    write(table, "QH", talk.RaiseHand("act", CLUBS, "I run."))
    write(table.challenge("JC", CLUBS, 4), "QH", talk.RaiseHand("help", CLUBS, "I push."))
    assert [it.text for it in screen(table).cues.hands] == ["I push."]
    assert screen(table.draw(), "JC").said is None
    table.gm(rules.SetOutcome(Outcome.SUCCESS))
    assert [it.text for it in screen(table).cues.hands] == ["I run."]
    assert [it.text for it in screen(table, "QH").said.entries] == ["I run."]
    played(table, "JC").challenge("QH", CLUBS, 4)
    assert [it.text for it in screen(table, "JC").said.entries] == ["I run."]
    table.gm(rules.SetOutcome(Outcome.SUCCESS))
    entries = reading_of(table.writing, GM, True).entries
    assert [it.text for it in played_hands(table.view().story, entries, ()).values()] == ["I run."]


@pytest.mark.parametrize("helps", [True, False])
def test_a_hand_for_help_leaves_the_earlier_one_up_however_it_is_answered(helps):
    table = prepared(HITS)
    write(table, "QH", talk.RaiseHand("act", CLUBS, "I run."))
    hand = write(table.challenge("JC", CLUBS, 4), "QH", talk.RaiseHand("help", CLUBS, "I push."))
    if helps:
        table.do("QH", rules.OfferHelp(CLUBS)).answer("accept_help")
        assert table.state.challenge.kind == "help"
        table.gm(rules.SetOutcome(Outcome.SUCCESS))
    else:
        write(table, GM, talk.LowerHand(hand))
        assert [(it.text, bool(it.lowers)) for it in screen(table, "QH").said.entries] == [
            ("I run.", True)
        ]
    table.gm(rules.SetOutcome(Outcome.SUCCESS))
    assert [it.text for it in screen(table).cues.hands] == ["I run."]
    entries = reading_of(played(table, "QH").writing, GM, True).entries
    told = [it.text for it in played_hands(table.view().story, entries, ()).values()]
    assert told == ["I push."] * helps + ["I run."]


def test_a_hand_that_has_been_answered_is_not_put_down():
    def too_late(hand):
        with pytest.raises(Problem, match="hand_answered"):
            write(table, "QH", talk.LowerHand(hand))

    table = prepared(HITS)
    hand = write(table, "QH", talk.RaiseHand("act", CLUBS, "I run."))
    table.challenge("QH", CLUBS, 2)
    too_late(hand)
    write(table, "QH", talk.LowerHand(write(table, "QH", talk.RaiseHand("act", CLUBS, "Next."))))
    table.gm(rules.SetOutcome(Outcome.SUCCESS)).challenge("JC", CLUBS, 4)
    too_late(hand)
    hand = write(table, "QH", talk.RaiseHand("help", CLUBS, "I push."))
    table.do("QH", rules.OfferHelp(CLUBS))
    too_late(hand)


def test_only_your_own_hands_line_puts_it_down():
    table = prepared(HITS)
    hand = write(table, "QH", talk.RaiseHand("act", CLUBS, "I run."))
    write(table, "JC", talk.RaiseHand("act", CLUBS, "I hide."))
    write(table, GM, talk.Say("Wait."))
    lines = screen(table, "QH").said.entries
    assert {it.text: it.lowers for it in lines} == {"Wait.": "", "I hide.": "", "I run.": hand}


def test_a_hand_for_help_goes_with_a_challenge_that_is_called_off():
    table = prepared(HITS).challenge("JC", CLUBS, 4)
    write(table, "QH", talk.RaiseHand("help", CLUBS, "I push."))
    assert screen(table.gm(rules.Cancel()).challenge("JC", CLUBS, 3)).cues is None


def test_ending_a_mission_warns_of_a_fate_to_face_and_of_hands_that_would_go_down():
    table = prepared(HITS).gm(rules.FaceFate("JC"))
    write(table, "QH", talk.RaiseHand("act", CLUBS))
    panel = end_panel_of(table.view(), ENGLISH, reading_of(table.writing, GM, True))
    assert panel.warnings[-2:] == (
        "JC must Face Fate.",
        "Still with a hand up: QH. Hands go down when the mission ends.",
    )


def test_two_fates_share_a_notice_and_a_loss_takes_the_table_from_the_oracle():
    table = prepared(HITS).gm(rules.AskOracle("Is it locked?"))
    table.gm(rules.FaceFate("JC")).gm(rules.FaceFate("QH"))
    first = screen(table, "QH").notices.notices[0]
    assert (first.text, first.yours) == ("JC and QH must Face Fate.", True)
    table.gm(rules.RecordFate("JC", lost=True))
    assert screen(table, "QH").felt.verdict.title == "JC is lost"
    assert screen(table.gm(rules.AskOracle("And now?")), "QH").felt.verdict.title != "JC is lost"


def test_the_evenings_end_puts_the_hands_down():
    table = prepared(HITS)
    write(table, "QH", talk.RaiseHand("act", CLUBS, "I run."))
    write(table, GM, evening.EndEvening())
    assert screen(table).cues.hands == () and screen(table, "QH").said is None


def test_the_evenings_end_leaves_the_gm_the_next_steps_and_the_scene_waits_for_the_next():
    table = face(show(prepared(HITS))).gm(rules.DealHarm(("JC",), CLUBS))
    before = screen(table)
    assert before.cues.prepared and before.aim and before.notices
    write(table, GM, evening.EndEvening())
    closed = screen(table)
    assert (closed.prompt, closed.aim, closed.notices) == (None, None, None)
    assert closed.call and closed.cues == Cues(next_steps=closed.cues.next_steps)
    assert [it.label for it in closed.cues.next_steps.buttons] == ["Start game session 2"]
    write(table, "QH", talk.RaiseHand("act", CLUBS, "One more thing."))
    assert [it.text for it in screen(table).cues.hands] == ["One more thing."]
    assert screen(table.gm(rules.StartSession(2))).cues.prepared == before.cues.prepared


def test_the_next_evening_offers_the_scene_that_the_last_one_stopped_in():
    table = show(prepared(HITS))
    assert screen(table).cues.onward is None
    write(table, GM, evening.EndEvening())
    back = screen(table.gm(rules.StartSession(2))).cues.onward
    assert (back.title, back.scene) == ("Back to:", "yard")
    assert screen(show(table), "JC").stage.id == "yard" and screen(table).cues.onward is None


def test_an_offer_of_help_has_its_helpers_words_under_it_and_not_a_later_hands():
    table = stacked(HITS, jack("JC"), queen("QH"), queen("QS")).challenge("JC", CLUBS, 4)
    for face_card, text in ("QH", "I push."), ("QS", "I pull."):
        write(table, face_card, talk.RaiseHand("help", CLUBS, text))
    assert [it.text for it in screen(table, "JC").said.entries] == ["I pull."]
    assert [it.text for it in screen(table, "QH").said.entries] == ["I push."]
    table.do("QH", rules.OfferHelp(CLUBS))
    assert [it.text for it in screen(table, "JC").said.entries] == ["I push."]


def test_an_outcome_left_untold_names_its_obstacle_once_another_challenge_has_been_played():
    table = face(show(prepared(HITS)))
    (fresh,) = screen(table).cues.prepared
    (later,) = screen(played(table, "QH")).cues.prepared
    assert later.title == f"The bouncers · {fresh.title}"


def test_whoever_hid_the_secrets_is_reminded_when_a_player_joins_and_as_a_mission_begins():
    def is_reminded():
        cues = screen(table).cues
        return bool(cues and cues.no_longer_alone)

    table = prepared(HITS)
    assert not is_reminded()
    table.gm(rules.EditCampaign(solo=True))
    assert is_reminded()
    played(table, "JC")
    assert not is_reminded()
    table.do("late", rules.Join("Ada"))
    assert is_reminded()
    table.gm(rules.EditCampaign(solo=False))
    assert not is_reminded()


def test_a_hand_is_offered_an_approach_to_an_obstacle_that_was_failed():
    table = show(prepared(HITS))
    obstacle = table.writing.dossiers["yard"].obstacles[0]
    table.writing.dossiers["yard"] = replace(
        table.writing.dossiers["yard"], obstacles=(replace(obstacle, after_failure=""),)
    )
    way = obstacle.approaches[0]
    table.gm(rules.CallChallenge("JC", way.suit, 2, obstacle=obstacle.id))
    write(table.gm(rules.SetOutcome(Outcome.FAILURE)), "QH", talk.RaiseHand("act", way.suit))
    assert [it.note for it in screen(table).cues.hands[0].ways] == [way.text]


def test_after_a_failure_the_stake_has_the_line():
    table = face(show(prepared(MISSES)), 4, deed="Pay them", stake="The money")
    heading = screen(table).felt.heading
    assert (heading.deed, heading.stake) == ("", "At stake: The money")


def moves(table):
    cues = screen(table).cues
    return [each.text for each in cues.prepared if each.clock] if cues else []


def with_a_full_clock(**terms):
    table = show(prepared(MISSES))
    table.writing = table.writing.after(
        enumerate(map(clocks.Gone.of, table.writing.clocks.values()))
    )
    clock = write(table, GM, clocks.AddClock("Alarm", 2, move="Dogs.", cards_a_tick=1))
    write(face(table, 4, **terms), GM, clocks.FollowLostCards())
    return table, clock


@pytest.mark.parametrize("struck", [False, True])
def test_a_clock_that_fills_again_after_a_correction_tells_its_move_once(struck):
    table, clock = with_a_full_clock(stake="A shin")
    write(table, GM, clocks.MakeMove(clock))
    write(table.gm(rules.SetOutcome(Outcome.SUCCESS)), GM, clocks.FollowLostCards())
    (untrue,) = screen(table).cues.untrue
    if struck:
        write(table, GM, talk.StrikeEntry(untrue.entry))
    write(table.gm(rules.Undo(reshuffle=False)), GM, clocks.FollowLostCards())
    assert moves(table) == ["Dogs."] * struck


def test_a_clock_that_is_used_again_has_its_move_again():
    table, clock = with_a_full_clock(stake="A shin")
    write(table, GM, clocks.MakeMove(clock))
    for filled in 0, 2:
        write(table, GM, clocks.EditClock(clock, filled=filled))
    assert moves(table) == ["Dogs."]


def test_a_clocks_move_follows_the_outcome_and_outlasts_the_scene():
    table, _ = with_a_full_clock()
    cues = [(each.title, each.urged) for each in screen(table).cues.prepared]
    assert cues == [("On a failure", True), ("Clock full: Alarm", False)]
    assert moves(show(table)) == ["Dogs."]


def detour(table, mission):
    scene = write(table, GM, dossiers.AddDossier("scene", "Mine", mission=mission, show=True))
    write(table, GM, dossiers.AddObstacle(scene, "A wall"))
    assert onward(table) is None
    return onward(face(table))


@pytest.mark.parametrize("mission", [None, "JD"])
def test_the_gms_own_scene_leads_back_into_the_mission(mission):
    table = prepared(f"2C 3C 4C {MISSES} 5C 6C 7C 8C 9C")
    assert detour(table, mission).name == "The yard"
    show(table)
    for _ in range(2):
        assert detour(table, mission)[:3] == ("Back to:", "yard", "The yard")
    face(show(table), 4)
    assert detour(table, mission).scene == "office"
    face(show(face(show(table))))
    assert detour(table, mission).title == "That was the last scene."


def test_a_notice_gives_way_to_the_next_words_but_not_to_a_whisper():
    table = prepared(HITS)
    table.gm(rules.SetAbility("QH", "well-laid-plans")).new_mission()
    while table.waiting:
        table.answer("pass")
    write(table, GM, talk.Say("Psst.", to=("JC",)))
    assert "Well-Laid Plans" in str(notices(table, "JC"))
    write(table, GM, talk.Say("Night falls."))
    assert "Well-Laid Plans" not in str(notices(table, "JC"))


def test_an_undo_is_one_entry():
    table = prepared(HITS).challenge("JC", CLUBS, 3).draw().gm(rules.Undo(reshuffle=True))
    undo, challenge, *_ = screen(table).log.entries
    assert undo.text.startswith("Taken back: the drawing of a card. The deck is reshuffled")
    assert challenge.cards == ()


def test_a_cue_says_whether_its_words_tell_the_outcome():
    table = face(show(prepared(HITS)))
    assert [each.tells for each in screen(table).cues.prepared] == ["outcome"]
    face(table, stake="Something else")
    assert [each.tells for each in screen(table).cues.prepared] == ["story"]


def test_a_targets_fall_ends_the_wait_for_an_older_outcome():
    table = face(show(prepared(MISSES)), 4).gm(rules.SetOutcome(Outcome.FOLDED))
    table.gm(rules.CallChallenge("JC", CLUBS, 4, target=0)).gm(rules.SetOutcome(Outcome.SUCCESS))
    cues = [(each.text, each.urged) for each in screen(table).cues.prepared]
    assert cues == [("He asks for a receipt.", True)]
    write(table, GM, talk.Say(cues[0][0]))
    table.gm(rules.CallChallenge("JC", CLUBS, 4)).gm(rules.SetOutcome(Outcome.SUCCESS))
    assert screen(table).cues.prepared == ()


def test_a_targets_ending_outlasts_another_challenge_in_the_same_scene():
    table = show(prepared(HITS))
    for terms in {"target": 0}, {}:
        table.gm(rules.CallChallenge("JC", CLUBS, 4, **terms)).gm(rules.SetOutcome(Outcome.SUCCESS))
        assert [it.text for it in screen(table).cues.prepared] == ["He asks for a receipt."]


def test_a_fall_ends_its_scenes_other_obstacles_and_the_way_out_comes_before_the_end():
    table = prepared(HITS)
    scene = write(table, GM, dossiers.AddDossier("scene", "The office", mission="JD", show=True))
    for name in "Soften him", "Take him":
        write(table, GM, dossiers.AddObstacle(scene, name))
        obstacle = table.writing.dossiers[scene].obstacles[-1].id
        write(table, GM, dossiers.EditApproach(scene, obstacle, 0, "Gently"))
    write(table, GM, dossiers.EditObstacle(scene, obstacle, finishing=True))
    assert [it.name for it in screen(table).call.ways] == ["Soften him", "Take him"]
    table.challenge("JC", CLUBS, 4, target=0, obstacle=obstacle)
    table.gm(rules.SetOutcome(Outcome.SUCCESS))
    assert [it.name for it in screen(table).call.ways] == ["Take him"]
    cues = screen(played(table, "QH")).cues
    assert (cues.onward.title, cues.next_steps) == ("The way out:", None)
    assert screen(show(table)).cues.next_steps is None
    assert screen(played(table, "QH")).cues.next_steps.links[0].label == "End the mission"


def test_whoever_has_had_a_turn_raises_their_next_hand_behind_those_who_wait():
    table = prepared(HITS)
    for who in "JC", "QH":
        write(table, who, talk.RaiseHand("act", CLUBS, who))
    write(played(table, "JC"), "JC", talk.RaiseHand("act", CLUBS, "Again."))
    assert [it.text for it in screen(table).cues.hands] == ["QH", "Again."]


def test_the_first_hand_alone_counts_those_behind_it():
    table = prepared(HITS)
    write(table, "JC", talk.RaiseHand("act", CLUBS))
    assert [it.behind for it in screen(table).cues.hands] == [0]
    write(table, "QH", talk.RaiseHand("act", CLUBS))
    assert [it.behind for it in screen(table).cues.hands] == [1, 0]
    assert [it.behind for it in screen(played(table, "JC")).cues.hands] == [0]


def test_each_characters_fate_has_a_row_of_the_cues_and_its_ruling_is_there_too():
    table = prepared(HITS).gm(rules.EditRulings(facing_fate="Ours."))
    gms = screen(table.gm(rules.FaceFate("JC")).gm(rules.FaceFate("QH")))
    rows = [[json.loads(it.command)["character"] for it in row] for row in gms.cues.fates]
    assert rows == [["JC", "JC"], ["QH", "QH"]]
    assert ([it.text for it in gms.cues.rulings], gms.prompt) == (["Ours."], None)
    assert screen(table, "JC").cues is None


def test_a_players_own_hand_comes_before_later_ones_but_not_before_talk():
    table = prepared(HITS)
    for who in "JC", "QH":
        write(table, who, talk.RaiseHand("act", CLUBS, who))
    assert [it.text for it in screen(table, "JC").said.entries] == ["JC", "QH"]
    write(table, GM, talk.Say("Wait."))
    assert screen(table, "JC").said.entries[0].text == "Wait."


def between_missions(kind, **more):
    table = prepared(HITS).gm(rules.EndMission(won=False))
    write(table, GM, dossiers.AddDossier(kind, "Meanwhile", show=True, **more))
    assert screen(table, "JC").stage.name == "Meanwhile"
    return table


@pytest.mark.parametrize("target", [None, 0])
@pytest.mark.parametrize("kind", KINDS)
def test_what_was_shown_between_missions_gives_way_to_the_next_ones_title(kind, target):
    table = between_missions(kind).gm(rules.StartMission("April", target=target))
    assert "April" in screen(table, "JC").felt.still
    assert screen(table.gm(rules.Undo(reshuffle=False)), "JC").stage.name == "Meanwhile"


def test_a_missions_scene_that_was_shown_just_before_it_began_stays():
    table = between_missions("scene", mission="JD").gm(rules.StartMission(target=0))
    assert screen(table, "JC").stage.name == "Meanwhile"


def test_the_clocks_of_other_missions_do_not_stand_before_the_dossiers():
    table = prepared(HITS)
    later = write(table, GM, clocks.AddClock("Later", 4, mission="QD"))
    now = write(table, GM, clocks.AddClock("Now", 4))
    shelf = shelf_panel_of(table.view(GM), ENGLISH, reading_of(table.writing, GM, True))
    assert now in [each.id for each in shelf.clocks]
    assert [each.id for each in shelf.waiting] == [later]
    assert not {*shelf.clocks} & {*shelf.waiting}


@pytest.mark.parametrize(("wish", "aside"), [("act", "♣"), ("help", "Help ♣")])
def test_a_hands_label_leaves_the_line_under_the_cards_to_its_words(wish, aside):
    table = prepared(HITS).challenge("JC", CLUBS, 3)
    write(table, "QH", talk.RaiseHand(wish, CLUBS, "I hold the door."))
    (line,) = screen(table, "JC").said.entries
    assert (line.aside, line.text) == (aside, "I hold the door.")


def test_the_end_of_the_mission_waits_among_the_cues_until_a_clocks_move_is_told():
    table, clock = with_a_full_clock()
    mission = replace(table.state.mission, extraction_challenges=1)
    table.state = replace(table.state, mission=mission)
    assert (screen(table).prompt, screen(table).cues.next_steps) == (None, None)
    write(table, GM, clocks.MakeMove(clock))
    assert [it.label for it in screen(table).cues.next_steps.links] == ["End the mission"]


@pytest.mark.parametrize(
    ("first", "last", "aside"),
    [
        (Outcome.FAILURE, Outcome.SUCCESS, "But JC failed the Reaction."),
        (Outcome.SUCCESS, Outcome.FAILURE, "But JC came through."),
    ],
)
def test_after_a_round_of_reactions_the_note_names_those_who_fared_otherwise(first, last, aside):
    table = show(prepared(HITS))
    obstacle = table.writing.dossiers["yard"].obstacles[0].id
    table.gm(rules.CallChallenge("JC", CLUBS, 2, reaction=True, also=("QH",), obstacle=obstacle))
    table.gm(rules.SetOutcome(first)).gm(rules.SetOutcome(last))
    assert screen(table).cues.prepared[0].aside == aside


def test_an_outcomes_words_name_their_obstacle_under_a_prepared_actions_verdict():
    table = show(prepared(HITS))
    obstacle = table.writing.dossiers["yard"].obstacles[0]
    table.gm(rules.CallChallenge("JC", CLUBS, 2, obstacle=obstacle.id))
    table.do("QH", rules.Prepare("success")).gm(rules.SetOutcome(Outcome.SUCCESS))
    table.challenge("QH", CLUBS, 2).gm(rules.SetOutcome(Outcome.FAILURE))
    assert screen(table).cues.prepared[0].title == f"{obstacle.name} · On a success"


def test_the_one_line_of_talk_in_a_challenge_leads_to_the_rest_and_to_ones_own_hand():
    table = prepared(HITS)
    write(table, "QH", talk.RaiseHand("act", CLUBS, "I run."))
    table.challenge("JC", CLUBS, 2)
    write(table, "JC", talk.Say("Watch this."))
    assert (screen(table, "QH").said.more, screen(table, "JC").said.more) == (True, False)
    write(table, "JC", talk.Say("And this."))
    assert screen(table, "JC").said.more


def test_a_mission_of_one_scene_can_be_ended_from_it_once_its_target_has_fallen():
    table = stacked("", jack("JC")).gm(rules.EndMission(won=False)).gm(rules.StartMission(target=0))
    write(table, GM, dossiers.AddDossier("scene", "Mine", mission="JD", show=True))
    assert onward(table) is None
    table.challenge("JC", CLUBS, 4, target=0).gm(rules.SetOutcome(rules.Outcome.SUCCESS))
    assert onward(table).title == "That was the last scene."
