"""What a correction makes untrue is struck in the log, and left out of "Last time"."""

import pytest

from tests.support.play import jack, queen, stacked
from tests.support.screens import ENGLISH, screen, write
from thdaw import rules
from thdaw.present.story.pages import Stretch, history_page_of
from thdaw.present.table.log import log_of
from thdaw.rules import CLUBS, HEARTS, Outcome
from thdaw.story.recap import last_time
from thdaw.story.talk import MendEntry, Say

FAILURE, SUCCESS = rules.SetOutcome(Outcome.FAILURE), rules.SetOutcome(Outcome.SUCCESS)


def struck(log):
    lines = (line for entry in log.entries[::-1] for line in getattr(entry, "lines", (entry,)))
    return sorted(line.text for line in lines if line.undone)


def kinds_struck(table):
    entries = screen(table).log.entries
    lines = (line for entry in entries for line in getattr(entry, "lines", (entry,)))
    return {line.kind for line in lines if line.undone}


def fallen():
    return stacked("", jack("JC")).challenge("JC", CLUBS, 4, target=0).gm(SUCCESS)


def remembered(table):
    return " ".join(last_time(table.story, ENGLISH, {}))


@pytest.mark.parametrize(
    ("seat", "page"), [("JC", "play"), ("JC", "story"), (rules.SCREEN, "screen")]
)
def test_a_fall_that_was_overruled_is_struck(seat, page):
    assert struck(screen(fallen().gm(FAILURE), seat, page).log) == [
        "JC succeeds.",
        "J♦ falls: captured.",
        "Now the crew must get out: the Extraction begins.",
    ]


def test_an_open_page_is_sent_the_struck_lines_and_then_spared_them():
    table = fallen()
    since = table.version
    assert "J♦ falls: captured." in struck(log_of(table.gm(FAILURE).view(), ENGLISH, since))
    since = table.version
    assert not log_of(table.challenge("JC", CLUBS, 2).view(), ENGLISH, since).whole


def test_it_stands_again_if_the_overruling_is_undone():
    table = fallen().gm(FAILURE).gm(rules.Undo(reshuffle=False))
    assert not kinds_struck(table) & {"target_fell", "extraction", "ended"}


def test_a_fate_that_changes_in_a_later_mission_is_a_turn_of_the_story():
    table = fallen().new_mission().gm(rules.EditTarget(0, fate="none"))
    assert kinds_struck(table) == set()


def test_an_earlier_page_of_the_story_has_it_struck():
    table = fallen()
    earlier = Stretch(table.story, False, (), False)
    page = history_page_of(table.gm(rules.EditTarget(0, fate="none")).view(), ENGLISH, earlier)
    assert "J♦ falls: captured." in struck(page.log)


def test_a_defence_that_stands_again():
    table = stacked("", jack("JC")).gm(rules.EditDefence(0, name="Dogs"))
    table.challenge("JC", CLUBS, 3, defence="JD Dogs").gm(SUCCESS).gm(FAILURE)
    assert kinds_struck(table) == {"ended", "defence_down"}


def test_a_claim_that_was_wiped_though_the_weak_point_was_renamed():
    table = stacked("", jack("JC")).gm(rules.ClaimWeakPoint("AD"))
    table.gm(rules.EditWeakPoint("AD", name="The books", unclaim=True))
    assert "weak_point_claimed" in kinds_struck(table) and "claims" not in remembered(table)


def test_a_loss_that_was_taken_back():
    table = stacked("", jack("JC")).gm(rules.RecordFate("JC", lost=True))
    assert kinds_struck(table.gm(rules.RecordFate("JC", lost=False))) == {
        "character_lost",
        "face_left",
    }


def test_the_dice_the_lost_cards_and_the_lifted_harm_go_with_the_outcome():
    table = stacked("9S", jack("JC"), dice="10").challenge("JC", CLUBS, 4).draw().fold()
    table.gm(rules.DealHarm(("JC",), CLUBS)).gm(rules.SetOutcome(Outcome.SUCCESS, lift_harm=True))
    assert kinds_struck(table) == {"ended", "rolled", "cards_lost", "damaged"}


def test_cards_that_are_still_lost_are_not_struck():
    table = stacked("2H 3H 4H 5H", jack("JC")).challenge("JC", CLUBS, 2).draw(4)
    assert kinds_struck(table.gm(rules.SetOutcome(Outcome.CRITICAL_FAILURE))) == {"ended"}


@pytest.mark.parametrize(("ability", "card"), [("by-a-hair", ""), ("consolation-prize", "3H")])
def test_an_ability_that_was_given_back(ability, card):
    table = stacked("2H 3H 4H 5H", jack("JC", knows=ability)).challenge("JC", CLUBS, 2).draw(4)
    assert "ability" in kinds_struck(table.use(ability, card).gm(rules.SetOutcome(Outcome.TRIUMPH)))


def test_a_help_that_no_longer_counts_and_not_the_challenge_before():
    table = stacked("2H", queen("QH"), jack("JC")).challenge("JC", CLUBS, 2).gm(FAILURE)
    table.challenge("QH", CLUBS, 4).help("JC", HEARTS).draw()
    table.gm(rules.SetOutcome(Outcome.FAILURE, help=True))
    assert struck(screen(table).log) == ["JC succeeds.", "JC’s Help works for QH."]


def test_an_outcome_that_was_cancelled_while_an_ability_was_offered():
    table = stacked("2H 3H 4H 5H", jack("JC", knows="by-a-hair")).challenge("JC", CLUBS, 2).draw(4)
    assert kinds_struck(table.gm(rules.Cancel())) == {"ended"}
    assert "Challenges" not in remembered(table)


def test_last_time_forgets_being_compromised_again_once_that_is_overruled():
    table = stacked("", jack("JC"), compromised=True).challenge("JC", CLUBS, 3)
    table.gm(rules.SetOutcome(Outcome.COMPROMISED)).gm(SUCCESS)
    assert "Compromised" not in remembered(table)


def test_last_time_forgets_a_fall_that_is_overruled_as_the_next_game_session_opens():
    table = fallen().gm(rules.StartSession()).gm(rules.EditTarget(0, fate="none"))
    assert "captures" not in remembered(table)


def test_lost_cards_that_two_rulings_have_saved_between_them_are_struck():
    table = stacked("2H 3H 4H 5H", jack("JC"), dice="1 1 10 10").challenge("JC", CLUBS, 2).draw(4)
    assert "cards_lost" not in kinds_struck(table.gm(rules.SetOutcome(Outcome.FOLDED)))
    assert "cards_lost" in kinds_struck(table.gm(SUCCESS))


def test_a_cancelled_challenge_leaves_no_verdict_of_its_help_on_the_table():
    table = stacked("2H", jack("JC"), queen("QH")).challenge("JC", CLUBS, 3)
    table.do("QH", rules.OfferHelp(HEARTS)).answer("accept_help").gm(SUCCESS).gm(rules.Cancel())
    assert screen(table).felt.verdict is None


def test_a_long_challenge_and_its_corrections_leave_the_tables_log_something_to_show():
    table = stacked("", jack("JC")).challenge("JC", CLUBS, 4)
    for ruling in [FAILURE, SUCCESS] * 25:
        table.gm(ruling)
    table.gm(rules.MoveCard("2H", "lost"))
    assert len(screen(table).log.entries) > 10


def test_a_mended_line_records_how_far_play_had_come():
    table = fallen()
    entry = write(table, rules.GM, Say("He sits."))
    write(table.gm(FAILURE), rules.GM, MendEntry(entry, "He runs."))
    assert [each.mended for _, each in table.writing.entries] == [table.version]
