"""When one move ends a Challenge and opens the next: a Help, or a round of Reactions."""

from tests.support.play import jack, king, queen, stacked
from tests.support.screens import ENGLISH, notices, screen
from thdaw import rules
from thdaw.present.panels.corrections import overrule_panel_of
from thdaw.rules import CLUBS, GM, HEARTS, SPADES


def a_round(cards):
    table = stacked(cards, jack("JC"), queen("QH"), king("KS"))
    return table.challenge("JC", CLUBS, 1, reaction=True, also=("QH", "KS"))


def verdict(table, seat, page="play"):
    shown = screen(table, seat, page).felt.verdict
    return shown and shown.title


def told(table, seat):
    return [each.text for each in notices(table, seat)]


def test_a_reactors_verdict_stays_large_until_the_next_one_draws():
    table = a_round("JC 2H 3C").draw()
    for seat in ("JC", "KS"):
        assert verdict(table, seat) == "JC: Triumph" and screen(table, seat).meter is None
        assert told(table, seat) == ["QH draws next."]
    assert verdict(table, GM, "screen") == "JC: Triumph"
    for seat in ("QH", GM):
        assert screen(table, seat).felt.heading.title == "QH" and screen(table, seat).meter
        assert "JC: Triumph J♣" in told(table, seat)

    table.draw()
    assert [slot.card for slot in screen(table, "JC").felt.cards] == ["2H"]
    assert told(table, "JC")[0] == "JC: Triumph J♣"


def test_any_other_move_brings_the_next_challenge_to_every_table():
    table = a_round("2C").draw().gm(rules.DealHarm(("KS",), SPADES))
    assert screen(table, "JC").felt.heading.title == "QH"


def test_the_last_verdict_of_a_round_says_whose_it_is():
    table = a_round("2C 3C 2H 3H 4H 5H").draw().draw().draw(4)
    assert verdict(table, "JC") == "KS: Failure" and "JC: Success 2♣" in told(table, "JC")
    alone = stacked("2C", jack("JC")).challenge("JC", CLUBS, 1, reaction=True).draw()
    assert verdict(alone, "JC") == "Success"


def test_a_helper_sees_how_their_help_went():
    table = stacked("2S 3H", jack("JC"), queen("QH")).challenge("JC", CLUBS, 3)
    table.help("QH", HEARTS).draw(2)
    assert verdict(table, "QH") == "Success" and verdict(table, "JC") is None


def test_a_ruling_and_a_lost_help_say_whose_they_are():
    table = a_round("").gm(rules.SetOutcome(rules.Outcome.SUCCESS))
    assert "JC: The outcome is the GM’s ruling." in told(table, "QH")
    table = stacked("2S 3S 4S 5S", jack("JC"), queen("QH")).challenge("JC", CLUBS, 3)
    assert told(table.help("QH", HEARTS).draw(4), "JC")[0].startswith("QH (Help): Failure")


def test_after_a_prepared_action_the_first_result_is_told_and_its_help_is_not():
    table = stacked("3H 2C 4H", jack("JC"), queen("QH"), king("KS")).challenge("JC", CLUBS, 2)
    table.do("KS", rules.Prepare("success", "I run")).help("QH", HEARTS).draw(2)
    table.challenge("KS", HEARTS, 1).draw()
    assert told(table, "JC") == ["JC: Success 2♣"] and told(table, "QH") == ["JC: Success"]


def test_overrule_says_how_to_reach_an_earlier_result():
    def earlier(table):
        return overrule_panel_of(table.view(GM), ENGLISH).earlier

    table = a_round("2C 3C 4C")
    assert not earlier(table)
    assert "for JC, Undo" in earlier(table.draw())
    assert "for JC and QH, Undo" in earlier(table.draw().draw())


def test_nobody_is_said_to_draw_next_while_the_helper_is_asked_about_teamwork():
    table = stacked("2H", jack("JC"), queen("QH", knows="teamwork")).challenge("JC", CLUBS, 4)
    table.help("QH", HEARTS).draw()
    assert table.waiting == ("QH",) and "JC draws next." not in told(table, "QH")


def test_whoever_prepared_for_the_other_outcome_is_told_that_it_lapses():
    table = stacked("2C", jack("JC"), queen("QH")).challenge("JC", CLUBS, 1)
    table.do("QH", rules.Prepare("failure", "I run")).draw()
    assert told(table, "QH") == ["What QH had prepared lapses."] and told(table, "JC") == []
