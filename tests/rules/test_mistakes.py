"""Taking back a character or a mission, and overruling a Help, as play would have gone."""

from dataclasses import replace

import pytest

from tests.support import play
from tests.support.play import cards, jack, king, queen, refused
from thdaw import rules
from thdaw.rules import CLUBS, HEARTS, Outcome, SetOutcome
from thdaw.story.telling import stands_among


def told(table):
    """The codes of the lines that the Chronicle and the recap are made from."""
    return [line.code for line in filter(stands_among(table.story), table.story)]


def helped(stacked, top, knows="", **more):
    table = stacked(top, queen("QH"), jack("JC", knows=knows), king("KS"), **more)
    return table.challenge("QH", CLUBS, difficulty=4).help("JC", HEARTS)


def test_a_failed_help_overruled_to_a_success_lowers_the_difficulty(stacked):
    table = helped(stacked, "2S 3S 4S 5S").draw(4)
    table.gm(SetOutcome(Outcome.SUCCESS, help=True))
    assert (table.running.who, table.difficulty, table.waiting) == ("QH", 3, ("QH",))
    assert (table.discard, table.lost) == (cards("2S 3S 4S 5S"), ())
    assert [each.status for each in table.running.helps] == ["succeeded"]
    assert table.played == 1


def test_a_help_overruled_to_a_failure_gives_teamwork_back(stacked):
    table = helped(stacked, "2H", "teamwork").draw().use("teamwork")
    assert table.difficulty == 2
    table.gm(SetOutcome(Outcome.FAILURE, help=True))
    assert (table.difficulty, table.lost, table.uses_left("JC", "teamwork")) == (4, ("2H",), 3)
    codes = [line.code for line in table.story]
    assert codes.index("story.outcome_amended") < codes.index("story.help_withdrawn")
    assert "JC’s Help no longer counts for QH." in table.log()


def test_teamwork_is_no_longer_asked_about_once_the_help_is_overruled(stacked):
    table = helped(stacked, "2H", "teamwork", dice="9").draw()
    table.gm(SetOutcome(Outcome.FOLDED, help=True))
    assert (table.next_step, table.difficulty, table.lost) == ("turn", 4, ("2H",))


def test_only_the_latest_of_two_helps_is_overruled(stacked):
    table = helped(stacked, "2H 3H", "teamwork", help_attempts="per_player").draw().use("teamwork")
    table.help("KS", HEARTS).draw().gm(SetOutcome(Outcome.FAILURE, help=True))
    assert (table.difficulty, table.uses_left("JC", "teamwork")) == (2, 2)


def test_a_help_that_compromised_the_group_lifts_it_as_a_success(stacked):
    table = helped(stacked, "2H").gm(SetOutcome(Outcome.COMPROMISED))
    assert table.campaign.compromised
    assert not table.gm(SetOutcome(Outcome.SUCCESS, help=True)).campaign.compromised


def test_a_help_stands_once_a_card_has_been_drawn_on_it(stacked):
    table = helped(stacked, "2H 3S")
    with refused("no_help"):
        table.gm(SetOutcome(Outcome.FAILURE, help=True))
    with refused("help_is_past"):
        table.draw(2).gm(SetOutcome(Outcome.FAILURE, help=True))


def folded_for_real(held, knows=""):
    table = play.stacked("", queen("QH", knows=knows, hand=held), real=True)
    return table.challenge("QH", CLUBS, difficulty=3).cheat(held).fold()


@pytest.mark.parametrize(("held", "knows"), [("10S 7S", ""), ("8S 7S", "not-today")])
def test_a_real_die_is_asked_for_only_where_it_could_lose_the_card(held, knows):
    table = folded_for_real(held, knows)
    assert table.view().question.params["card"] == "7S"
    table.answer("die", number=10)
    assert (table.discard, table.lost, table.agenda) == (cards(held)[:1], ("7S",), ())


def test_a_table_stored_while_it_asked_for_a_needless_die_goes_on():
    table = folded_for_real("7S")
    asking = replace(table.agenda[-1], cards=("10S",))
    deck = tuple("7S" if card == "10S" else card for card in table.deck)
    table.state = replace(
        table.state, agenda=(*table.agenda[:-1], asking), table=("10S",), deck=deck
    )
    assert table.answer("die", number=4).discard == ("10S",)


@pytest.mark.parametrize(("ability", "lost", "left"), [("own-1", (), 0), ("", ("5S",), 1)])
def test_a_fold_can_say_at_once_whether_an_ability_goes_with_it(stacked, ability, lost, left):
    table = stacked("5S", queen("QH"), dice="7").invent("QH", effect="fold_bonus", amount=2, uses=1)
    table.challenge("QH", CLUBS, difficulty=3).draw().do("QH", rules.Fold(ability))
    assert (table.agenda, table.lost, table.uses_left("QH", "own-1")) == ((), lost, left)


def test_a_fold_cannot_name_an_ability_that_would_do_nothing(stacked):
    table = stacked("10S", queen("QH", knows="shield"))
    table.invent("QH", effect="fold_bonus", uses=1).challenge("QH", CLUBS, difficulty=3).draw()
    for ability in ("own-1", "shield"):
        with refused("ability_not_now"):
            table.do("QH", rules.Fold(ability))


def test_a_deleted_character_frees_the_face_and_leaves_the_sheet_in_the_story(stacked):
    table = stacked("", queen("QH", hand="2S"))
    table.do("QH", rules.EditCharacter("QH", "Otto", concept="A forger", tool="Ink"))
    table.gm(rules.RemoveCharacter("QH"))
    assert "QH" in table.view().free_faces and "2S" in table.deck
    assert table.log()[-2:] == [
        "Otto is taken out of the campaign, and Q♥ is free again.",
        "Otto’s sheet read: A forger · Ink",
    ]
    table.do("QH", rules.MakeCharacter("QH", "Nina", "shield", CLUBS))
    assert (table.character_of("QH"), told(table)) == ("QH", ["story.character_made"])


def test_a_ready_character_taken_by_mistake_is_ready_again():
    table = play.stacked("", queen("QH")).gm(rules.AssignCharacter("QH"))
    table.gm(rules.MakeCharacter("KS", "Teasel", "well-laid-plans", CLUBS, standby=True))
    table.do("QH", rules.TakeCharacter("KS")).gm(rules.RemoveCharacter("KS"))
    assert table.characters["KS"].standby and not table.hand("KS")
    with refused("character_sent_back"):
        table.do("QH", rules.EditCharacter("KS", weapon="A flail"))
    assert table.do("QH", rules.TakeCharacter("KS")).character_of("QH") == "KS"


def test_a_late_edit_does_not_reach_the_next_character_on_that_face(stacked):
    table, late = stacked("", queen("QH")), rules.EditCharacter("QH", weapon="A pistol", since=0)
    since = table.gm(rules.RemoveCharacter("QH")).version
    for _ in range(2):
        with refused("character_deleted"):
            table.do("QH", late)
        if "QH" not in table.characters:
            table.do("QH", rules.MakeCharacter("QH", "Nina", "shield", CLUBS))
    assert table.do("QH", replace(late, since=since)).characters["QH"].weapon == "A pistol"


def test_a_lost_characters_face_is_never_reused(stacked):
    table = stacked("", queen("QH")).gm(rules.RecordFate("QH", True))
    with refused("face_taken"):
        table.do("QH", rules.MakeCharacter("QH", "Nina", "shield", CLUBS))


def test_whoever_has_been_in_a_challenge_stays(stacked):
    table = stacked("2C", queen("QH"), jack("JC"), king("KS")).challenge("QH", CLUBS, difficulty=1)
    table.do("JC", rules.Prepare("failure")).draw().new_mission()
    for face in ("QH", "JC"):
        with refused("has_played"):
            table.gm(rules.RemoveCharacter(face))
    assert "KS" not in table.gm(rules.RemoveCharacter("KS")).characters


def test_a_mission_that_is_called_off_leaves_no_record_and_no_gain(stacked):
    table = stacked("", king("KS", knows="well-laid-plans", hand="9H"), between_missions="both")
    table.new_mission(name="Oops", new_session=True)
    assert len(table.hand("KS")) == 3
    table.gm(rules.CallOffMission())
    assert (table.mission, len(table.missions), table.session) == (None, 1, 1)
    assert table.hand("KS") == ("9H",)
    assert not {"story.mission_named", "story.session_started"} & set(told(table))
    assert table.gm(rules.StartMission()).mission.number == 2


def test_calling_off_can_be_undone_and_keeps_an_earlier_game_session(stacked):
    table = stacked("", king("KS")).gm(rules.EndMission(won=False)).gm(rules.StartSession())
    table.gm(rules.StartMission("Oops")).gm(rules.CallOffMission())
    assert table.session == 2 and "story.session_started" in told(table)
    table.gm(rules.Undo())
    assert table.mission.name == "Oops" and "story.mission_named" in told(table)


def test_a_mission_with_a_challenge_in_it_cannot_be_called_off(stacked):
    table = stacked("2C", king("KS")).new_mission().challenge("KS", CLUBS, difficulty=1).draw()
    with refused("mission_has_begun"):
        table.gm(rules.CallOffMission())
