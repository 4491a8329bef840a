"""Joining or leaving the crew is not play, and leaves Undo its reach."""

import pytest

from tests.support.play import cards, jack, king, queen, refused, stacked
from tests.support.screens import ENGLISH
from thdaw import rules
from thdaw.present.panels.corrections import undo_panel_of
from thdaw.rules import CLUBS, GM, BringIn, MakeCharacter, RemoveCharacter, Seat, Undo
from thdaw.story.telling import stands_among

KEEP = Undo(reshuffle=False)


def moves(table):
    return [each.command for each in table.past]


def standing(table):
    return [line.code for line in filter(stands_among(table.story), table.story)]


def test_a_draw_is_undone_after_a_deletion_and_the_character_stays_deleted():
    table = stacked("5H 2C", jack("JC"), queen("QH", hand="2S"))
    table.challenge("JC", CLUBS, difficulty=1).draw(2).gm(RemoveCharacter("QH"))
    order = table.deck
    assert undo_panel_of(table.view(), ENGLISH).lines[0] == "JC draws 2♣: a hit."
    table.gm(KEEP)
    assert (table.table, table.deck, table.known_top()) == (("5H",), ("2C", *order), ("2C",))
    assert list(table.characters) == ["JC"] and "2S" in table.deck
    assert [each.face for each in table.former] == ["QH"]


def test_a_wrong_card_is_named_again_after_a_deletion_and_a_new_character_on_that_face():
    table = stacked("", jack("JC"), queen("QH", hand="2S"), real=True)
    table.challenge("JC", CLUBS, difficulty=1).do("JC", rules.Draw("2C"))
    table.do("JC", rules.DoubtTap()).gm(RemoveCharacter("QH"))
    table.do("QH", MakeCharacter("QH", "Nina", "shield", CLUBS))
    assert table.view().tap.doubted
    table.gm(Undo(wrong_tap=True))
    assert [each.code for each in table.chores] == ["chore.same_card"]
    assert (table.characters["QH"].name, table.hand("QH")) == ("Nina", ())
    assert table.do("JC", rules.Draw("2H")).table == ("2H",)


def test_moves_that_concerned_only_a_deleted_character_are_passed_over():
    table = stacked("", jack("JC"), queen("QH")).gm(rules.SetPicks("JC", 1))
    before = moves(table)
    table.gm(rules.SetPicks("QH", 1)).gm(rules.AwardCard("QH", confirm=True))
    table.gm(RemoveCharacter("QH"))
    assert moves(table) == before
    assert [line.params["who"] for line in table.view().undo.lines] == ["JC"]
    assert table.gm(Undo()).characters["JC"].picks == 0


def test_undo_stops_where_a_deleted_character_was_asked_and_then_goes_further():
    table = stacked("", queen("QH"), jack("JC", knows="in-your-place"))
    table.gm(rules.DealHarm(("QH",), CLUBS)).answer("pass").gm(RemoveCharacter("JC")).gm(Undo())
    assert (table.offered(GM), table.characters["QH"].damaged) == (["Go on"], ())
    assert table.answer("go_on").characters["QH"].damaged == (CLUBS,)
    table.gm(Undo()).gm(Undo())
    assert not table.agenda and "story.damaged" not in standing(table)


def test_undo_does_not_bring_back_the_cancelled_challenge_of_a_deleted_character():
    table = stacked("", jack("JC"), queen("QH")).challenge("QH", CLUBS, difficulty=1)
    table.gm(rules.Cancel()).gm(rules.SetPicks("JC", 1)).gm(RemoveCharacter("QH")).gm(Undo())
    with refused("nothing_to_undo"):
        table.gm(KEEP)


@pytest.mark.parametrize("arrival", [MakeCharacter("QH", "Nina", "shield", CLUBS), BringIn("QH")])
def test_undo_passes_over_a_sending_back_once_that_face_is_in_the_crew_again(arrival):
    table = stacked("", king("KS"), queen("QH")).gm(rules.AssignCharacter("QH"))
    table.gm(rules.SetPicks("KS", 1)).gm(rules.SendBack("QH")).gm(arrival).gm(Undo())
    assert table.characters["KS"].picks == 0 and table.characters["QH"].present
    assert "story.sent_back" in standing(table)


def awaiting_teasel(**more):
    table = stacked("", queen("QH"), **more).do("late", rules.Join("Ada"))
    table.gm(MakeCharacter("KS", "Teasel", "well-laid-plans", CLUBS, standby=True))
    return table.new_mission()


def test_a_newcomers_steal_is_a_move_of_its_own_and_is_offered_again():
    table = awaiting_teasel().gm(rules.SetPicks("QH", 1)).do("late", rules.TakeCharacter("KS"))
    stolen, panel = table.hand("KS"), undo_panel_of(table.view(), ENGLISH)
    assert panel.what == "This takes back what a newcomer’s abilities did."
    assert any("Steals" in line for line in panel.lines)
    assert not any("joins" in line or "now plays" in line for line in panel.lines)
    table.gm(KEEP)
    assert (table.hand("KS"), table.character_of("late")) == ((), "KS")
    retold = [line.code for line in table.story if line.version == table.version]
    assert retold[:2] == ["story.character_made", "story.character_taken"]
    assert table.gm(Undo()).characters["QH"].picks == 0
    assert table.answer("go_on", by="late").hand("KS") == stolen


def test_so_is_a_newcomers_ability_that_moves_no_card():
    table = stacked("", queen("QH")).gm(
        MakeCharacter("KH", "Ines", "right-touch", CLUBS, standby=True)
    )
    assert table.new_mission().gm(BringIn("KH")).campaign.assets
    assert moves(table)[-1] == "catch_up"
    assert not table.gm(Undo()).campaign.assets
    assert len(table.answer("go_on", by=Seat(GM, "KH")).campaign.assets) == 1


def test_undoing_the_missions_start_leaves_a_newcomer_owed_nothing():
    table = awaiting_teasel().gm(BringIn("KS")).gm(KEEP).gm(KEEP)
    assert (table.mission, table.agenda) == (None, ())
    assert len(table.gm(rules.StartMission()).hand("KS")) == 2


def test_a_wrong_card_is_named_again_after_a_newcomer_has_come():
    table = awaiting_teasel(real=True).do("QH", rules.TemptFate("Is it open?"))
    table.gm(table.view().options[0].command)
    for card in cards("2H 3H 4H"):
        table.answer("card", card)
    table.do("QH", rules.DoubtTap()).gm(BringIn("KS")).gm(Undo(wrong_tap=True))
    table.answer("card", "4S").answer("go_on", by=Seat(GM, "KS"))
    for card in cards("5C 6C"):
        table.answer("card", card, by=Seat(GM, "KS"))
    assert (table.discard, table.hand("KS")) == (cards("2H 3H 4S"), cards("5C 6C"))


def test_a_ready_character_taken_by_mistake_leaves_the_history_as_it_was():
    table = awaiting_teasel().gm(rules.SetPicks("QH", 1))
    before = moves(table)
    table.do("late", rules.TakeCharacter("KS")).gm(RemoveCharacter("KS"))
    assert moves(table) == before
    table.gm(Undo())
    assert table.characters["KS"].standby and not table.agenda
