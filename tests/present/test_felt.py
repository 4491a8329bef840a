"""The middle of the table, and what is said beneath it."""

import pytest

from tests.support.play import jack, king, queen, stacked
from tests.support.screens import ENGLISH, notices, screen
from thdaw import rules
from thdaw.present.table.felt import Gauge
from thdaw.present.table.slots import Fate, Mark
from thdaw.rules import CLUBS, HEARTS, SPADES
from thdaw.web.components import components_for


def felt(table):
    return screen(table).felt


def marks(table):
    return [slot.mark for slot in felt(table).cards]


def test_a_diamond_stays_a_miss_after_the_challenge_is_won():
    table = stacked("5D 2C", jack("JC"), compromised=True, compromised_diamonds="miss")
    table.challenge("JC", CLUBS, difficulty=1).draw(2)
    assert marks(table) == [Mark.MISS, Mark.HIT]
    assert marks(table.gm(rules.EditCampaign(compromised=False))) == [Mark.MISS, Mark.HIT]


def test_the_diamonds_that_compromise_the_crew_were_still_wild():
    table = stacked("2D 3D 4D", jack("JC"), compromised_diamonds="miss")
    table.challenge("JC", CLUBS, difficulty=5).draw(3)
    assert marks(table) == [Mark.HIT] * 3
    assert felt(table).verdict.grand


def test_all_ins_five_cards_are_no_misses():
    table = stacked("9H", king("KC", knows="all-in", hand="2H 3H 4S 5S 6C"))
    table.challenge("KC", CLUBS, difficulty=3).draw().use("all-in", "2H 3H 4S 5S 6C")
    assert marks(table) == [Mark.MISS, *[Mark.PAID] * 5]


def test_the_card_that_foolish_enough_loses_lies_on_the_table():
    table = stacked("9H", jack("JC", knows="foolish-enough"))
    table.challenge("JC", CLUBS, difficulty=3).use("foolish-enough")
    (slot,) = felt(table).cards
    assert (slot.card, slot.fate) == ("9H", Fate.LOST)


def test_a_fold_shows_each_die_and_what_it_did():
    table = stacked("2H 9S KS", jack("JC"), dice="5 5")
    table.challenge("JC", CLUBS, difficulty=3).draw(3).fold()
    shown = [(slot.die, slot.fate) for slot in felt(table).cards]
    assert shown == [(5, Fate.LOST), (5, Fate.SAFE), (0, Fate.NONE)]


def test_a_stolen_card_is_marked_and_told():
    table = stacked("2H 3H 4H 5H", king("KC", knows="consolation-prize"), jack("JC"))
    table.challenge("KC", CLUBS, difficulty=2).draw(4)
    assert {slot.fate for slot in felt(table).cards} == {Fate.DOOMED}
    table.use("consolation-prize", "3H")
    assert [slot.fate for slot in felt(table).cards][:2] == [Fate.LOST, Fate.TAKEN]
    (notice,) = notices(table, "KC")
    assert notice.yours and "3♥" in notice.text
    assert not notices(table, "JC")[0].yours


def test_your_own_harm_comes_first_however_many_share_it_and_stays_until_the_next_call():
    faces = ("JC", "JH", "JS", "QC", "QH", "QS")
    table = stacked("", *map(jack, faces)).gm(rules.DealHarm(faces, SPADES))
    for _ in range(45):
        table.do("QH", rules.AddNote("Talk."))
    assert notices(table, "JC")[0][:3] == ("JC is damaged in spades.", "bad", True)
    assert notices(table.challenge("JC", CLUBS, 2), "JC") == []
    assert screen(table, "JC").tray.damaged == (SPADES,)


def test_a_spent_ability_is_told_until_it_is_undone():
    table = stacked("", jack("JC", knows="imposing")).use("imposing")
    assert "Imposing" in notices(table, "JC")[0].text
    assert notices(table, rules.GM)[0].yours
    left = [each.text for each in notices(table.gm(rules.Undo()), "JC")]
    assert left == ["Taken back: the use of an ability."]


def test_a_targets_fall_and_a_missions_end_are_as_grand_as_a_triumph():
    table = stacked("JC QH", jack("JC")).gm(rules.EditTarget(1, "Rusk"))
    assert table.challenge("JC", CLUBS, 4).draw() and felt(table).verdict.grand
    table.challenge("JC", HEARTS, 4, target=1).draw()
    assert felt(table).verdict[:4] == (
        "Rusk falls",
        "Critical success. Fate: converted.",
        "good",
        True,
    )
    table.gm(rules.EndMission(won=False))
    assert felt(table).verdict[:4] == ("Mission lost", "Rusk: converted.", "bad", True)


def test_a_challenge_that_only_involves_a_target_does_not_look_like_the_finishing_one():
    table = stacked("", jack("JC")).challenge("JC", CLUBS, 4, against_target=True)
    assert felt(table).heading.kind == "Challenge"
    table.gm(rules.Cancel()).challenge("JC", CLUBS, 4, target=0)
    assert felt(table).heading.kind == "Finishing Challenge"


def test_a_refused_tempt_fate_does_not_come_back_with_the_next_question():
    table = stacked("", queen("QC", knows="in-your-place"), jack("JC"))
    table.do("JC", rules.TemptFate("Is it open?"))
    assert felt(table).still.texts == ("Is it open?",)
    table.answer("not_now").gm(rules.DealHarm(("JC",), CLUBS))
    assert table.waiting and felt(table).heading is None


def test_only_the_one_who_looked_is_shown_the_top_card():
    table = stacked("9H", jack("JC"), queen("QH", knows="foresight"))
    table.challenge("JC", CLUBS, 2).use("foresight")
    assert "9♥" in notices(table, "QH")[0].text
    for seat in ("JC", rules.GM, rules.SCREEN):
        assert "9H" not in repr(screen(table, seat)) and "9♥" not in repr(screen(table, seat))


def test_your_result_stays_in_sight_while_the_others_react():
    table = stacked("2H 3H 4H 5H 6H", jack("JC"), queen("QH"))
    table.challenge("JC", CLUBS, 2, reaction=True, also=("QH",)).draw(5)
    assert notices(table, "JC")[0][:3] == ("JC: Failure 2♥ 3♥ 4♥ 5♥", "bad", True)
    assert notices(table, "QH") == []


def test_harm_reaches_you_on_another_page():
    table = stacked("", jack("JC"), queen("QH")).gm(rules.DealHarm(("JC",), SPADES))
    summons = [screen(table, seat, "deck").bar.summons for seat in ("JC", "QH")]
    assert summons == ["JC is damaged in spades.", ""]
    assert screen(table.gm(rules.SetBox("JC", SPADES, False)), "JC", "deck").bar.summons == ""


def test_a_lost_character_takes_the_table():
    table = stacked("2C", jack("JC")).challenge("JC", CLUBS, 1).draw()
    assert felt(table.gm(rules.RecordFate("JC", lost=True))).verdict[:4:3] == ("JC is lost", True)
    assert notices(table, "JC") == []


def test_a_loss_in_someone_elses_challenge_is_a_notice():
    table = stacked("", jack("JC"), queen("QH")).challenge("QH", CLUBS, 1)
    table.gm(rules.RecordFate("JC", lost=True))
    assert [each.text for each in notices(table, "QH")] == ["JC is lost."]


def test_players_see_that_the_gm_is_offline():
    table = stacked("", jack("JC"))
    assert [each.text for each in notices(table, "JC", online=["JC"])] == ["The GM is offline."]
    assert notices(table, "JC") == []


def test_a_seat_has_the_odds_that_follow_from_what_it_alone_knows():
    crew = jack("JC"), queen("QH", knows="foresight"), king("KS", hand="2C")
    table = stacked("4H AC", *crew, hands="secret").challenge("JC", CLUBS, 1).draw()
    table.use("foresight")
    wins = {seat: screen(table, seat).meter.win for seat in ("JC", "QH", "KS")}
    assert wins["KS"] < wins["JC"] < wins["QH"] == 100


@pytest.mark.parametrize(("hits", "limit", "dots"), [(2, 3, 2), (3, 3, 3), (9, 10, 7), (10, 10, 8)])
def test_a_gauge_looks_full_only_when_it_is(hits, limit, dots):
    html = components_for(ENGLISH, "").render(Gauge("hits", hits, limit))
    assert html.count('class="on"') == dots
