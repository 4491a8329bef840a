"""The story as entries."""

from tests.support.play import jack, queen, stacked
from tests.support.screens import ENGLISH, screen
from thdaw import rules
from thdaw.present.table.log import log_of
from thdaw.rules import CLUBS, HEARTS


def log(table, since=None):
    return log_of(table.view(), ENGLISH, since)


def test_a_challenge_with_its_help_and_its_dice_is_one_entry():
    table = stacked("2H 3C 9S", jack("JC"), queen("QH"), dice="1 10")
    table.challenge("JC", CLUBS, 4, stake="The alarm").help("QH", HEARTS).draw(3).fold()
    (entry,) = log(table).entries
    assert (entry.stake, entry.outcome) == ("At stake: The alarm", "Folded")
    assert entry.cards == (("3C", "hit"), ("9S", "miss"))
    assert entry.lines[-1].text == "One card is Lost: 9♠."


def test_a_note_during_a_challenge_is_an_entry_of_its_own():
    table = stacked("2C", jack("JC")).challenge("JC", CLUBS, 1)
    note, challenge = screen(table.do("JC", rules.AddNote("Hush.")).draw()).log.entries
    assert (note.text, challenge.outcome) == ("Hush.", "Success")


def test_the_outcome_follows_an_ability_an_overruling_and_an_undo():
    table = stacked("2H 3H 4H 5H", jack("JC", knows="by-a-hair")).challenge("JC", CLUBS, 2).draw(4)
    assert log(table.use("by-a-hair")).entries[0].outcome == "Success"
    assert log(table.gm(rules.SetOutcome(rules.Outcome.TRIUMPH))).entries[0].outcome == "Triumph"
    for _ in range(3):
        table.gm(rules.Undo(reshuffle=False))
    entry = log(table).entries[-1]
    assert (entry.outcome, entry.cards) == ("", ())


def test_a_page_is_sent_only_the_entries_that_it_lacks_unless_one_was_undone():
    table = stacked("2C 3H", jack("JC")).challenge("JC", CLUBS, 1).draw().challenge("JC", CLUBS, 2)
    since = table.version
    assert log(table, since) == ((), False, ())
    assert log(table.draw(), since) == ((), False, ())
    (entry,), whole, _ = log(table.fold(), since)
    assert (entry.version, entry.cards, whole) == (since, (("3H", "miss"),), False)
    assert log(table.gm(rules.Undo(reshuffle=False)), since).whole


def test_a_finished_challenge_has_the_difficulty_that_was_played():
    table = stacked("2H 3C 4C", jack("JC"), queen("QH")).challenge("JC", CLUBS, 3)
    assert log(table.help("QH", HEARTS).draw()).entries[0].call.endswith("difficulty 3.")
    (entry,) = log(table.draw(2)).entries
    assert entry.outcome == "Success" and entry.call.endswith("difficulty 2.")
