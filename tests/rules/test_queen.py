"""The Queen's abilities."""

import pytest

from tests.support.play import cards, jack, king, queen, refused
from thdaw import rules
from thdaw.rules import (
    CLUBS,
    GM,
    SCREEN,
    SPADES,
    Cancel,
    DealHarm,
    EditChallenge,
    FaceFate,
    GoOn,
    MoveCard,
    OfferHelp,
    Outcome,
    TemptFate,
    Wait,
)

FAILURE = "2H KS 9H JH"
HARM = DealHarm(("JC",), SPADES)


def damage(table):
    return {face: each.damaged for face, each in table.characters.items() if each.damaged}


@pytest.mark.parametrize(("choice", "hurt"), [("in-your-place", "QC"), ("pass", "JC")])
def test_in_your_place_may_take_another_s_harm(stacked, choice, hurt):
    table = stacked("", jack("JC"), queen("QC", knows="in-your-place")).gm(HARM)
    assert table.waiting == ("QC",)
    assert damage(table.answer(choice)) == {hurt: (SPADES,)}


def test_in_your_place_then_shield(stacked):
    table = stacked("", jack("JC"), queen("QC", knows="in-your-place shield"), discard="2H 3H 4H")
    table.gm(HARM).use("in-your-place").use("shield", "2H 3H 4H")
    assert (damage(table), table.lost, table.waiting) == ({}, cards("2H 3H 4H"), ())


def test_the_protections_share_one_window_and_do_not_stop_facing_fate(stacked):
    crew = jack("JC", knows="call-in-a-debt shield"), queen("QC", knows="in-your-place", hand="9S")
    table = stacked("", *crew, discard="2H 3H 4H").gm(HARM)
    assert table.waiting == ("JC", "QC")
    table.answer("take_harm", by="JC").answer("pass", by="QC").gm(FaceFate("JC"))
    assert (table.characters["JC"].status, table.waiting) == ("facing_fate", ())


def test_commanding_aura_is_twice_a_mission(stacked):
    table = stacked("", queen("QH", knows="commanding-aura")).use("commanding-aura")
    assert table.use("commanding-aura", text="Sit!").log()[-1] == "“Sit!”"
    with refused("no_uses_left"):
        table.use("commanding-aura")


def test_shortcut_puts_her_face_on_top_for_all_to_know(stacked):
    table = stacked("2H", jack("JC"), queen("QS", knows="shortcut")).new_mission()
    assert table.view("JC").known_top == rules.view(table.state, SCREEN).known_top == ("QS",)
    assert table.challenge("QS", SPADES, 9).draw().outcome is Outcome.TRIUMPH


def test_a_shortcut_about_to_be_buried_is_warned_of(stacked):
    table = stacked("", jack("JC"), queen("QS", knows="shortcut")).new_mission()
    buried = {"warning.buries_shortcut"}
    assert table.do("JC", TemptFate()).warnings(GM) == buried
    table.answer("not_now").challenge("QS", SPADES, 3)
    assert (table.warnings("QS"), table.warnings("JC")) == (set(), buried)
    assert table.do("JC", OfferHelp(CLUBS)).warnings("QS") == buried


def test_shortcut_does_nothing_if_her_face_is_not_in_the_deck(stacked):
    table = stacked("", queen("QS", knows="shortcut"), between_missions="lost_stays")
    table.gm(MoveCard("QS", "lost")).new_mission()
    assert (table.lost, table.view().known_top) == (("QS",), ())


@pytest.mark.parametrize(
    ("choice", "face", "discard", "lost"),
    [
        ("save_face", "KS", "KS", "2H 9H JH"),
        ("lose_face", "JH", "2H KS 9H", "JH"),
        ("pass", "", "", FAILURE),
    ],
)
def test_sacrifice_saves_one_face_or_loses_only_one(stacked, choice, face, discard, lost):
    table = stacked(FAILURE, queen("QC", knows="sacrifice")).challenge("QC", CLUBS, 1).draw(4)
    table.use("sacrifice", face, choice)
    assert (table.outcome, table.discard, table.lost) == (
        Outcome.FAILURE,
        cards(discard),
        cards(lost),
    )


def test_sacrifice_needs_a_face_on_the_table(stacked):
    table = stacked("2H 3H 4H 5H", queen("QC", knows="sacrifice")).challenge("QC", CLUBS, 1)
    assert table.draw(4).waiting == ()


def test_not_today_counts_each_card_two_higher_on_her_own_fold(stacked):
    table = stacked("3H 3S 3C", queen("QH", knows="not-today"), jack("JC"), dice="5 6 4")
    table.challenge("QH", CLUBS, 3).draw(2).fold().challenge("JC", CLUBS, 3).draw().fold()
    assert (table.discard, table.lost) == (("3H",), cards("3S 3C"))


def test_dependable_helps_with_no_card_takes_the_slot_and_shares_the_consequences(stacked):
    table = stacked("KC", jack("JC"), queen("QH", knows="dependable"), king("KS"))
    table.challenge("JC", CLUBS, 3).use("dependable").answer("accept_help")
    assert (table.difficulty, len(table.deck), table.uses_left("QH", "dependable")) == (2, 39, 2)
    with refused("help_used"):
        table.do("KS", OfferHelp(SPADES))
    assert damage(table.draw().gm(DealHarm())) == {"JC": (CLUBS,), "QH": (CLUBS,)}


def test_a_declined_dependable_costs_no_use(stacked):
    table = stacked("", jack("JC"), queen("QH", knows="dependable")).challenge("JC", CLUBS, 3)
    assert table.use("dependable").answer("decline_help").uses_left("QH", "dependable") == 3


def test_shield_skips_faces_on_top_and_names_its_three_cards_first(stacked):
    table = stacked("", queen("QH", knows="shield"), discard="2C 3C JS 4C 5C KS QC")
    table.gm(DealHarm(("QH",), CLUBS))
    assert table.offered("QH") == ["Shield: lose 3♣ 4♣ 5♣", "Take the harm"]
    table.use("shield", "3C 4C 5C")
    assert (table.discard, table.lost) == (cards("2C JS KS QC"), cards("3C 4C 5C"))
    assert (damage(table), table.uses_left("QH", "shield")) == ({}, 0)


@pytest.mark.parametrize(("discard", "victim"), [("2C KS 3C", "QH"), ("2C 3C 4C", "JC")])
def test_shield_needs_three_number_cards_and_is_for_herself(stacked, discard, victim):
    table = stacked("", jack("JC"), queen("QH", knows="shield"), discard=discard)
    assert damage(table.gm(DealHarm((victim,), CLUBS))) == {victim: (CLUBS,)}


def test_self_reliant_lowers_her_difficulty_once_and_rules_out_help(stacked):
    table = stacked("", jack("JC"), queen("QH", knows="self-reliant")).challenge("QH", CLUBS, 4)
    assert (table.use("self-reliant").difficulty, table.uses_left("QH", "self-reliant")) == (3, 2)
    with refused("ability_not_now"):
        table.use("self-reliant")
    with refused("went_alone"):
        table.do("JC", OfferHelp(CLUBS))


@pytest.mark.parametrize(("answer", "draws"), [("decline_help", 0), ("accept_help", 4)])
def test_a_declined_or_failed_offer_bars_self_reliant(stacked, answer, draws):
    table = stacked(FAILURE, jack("JC"), queen("QH", knows="self-reliant")).challenge(
        "QH", CLUBS, 4
    )
    table.do("JC", OfferHelp(CLUBS)).answer(answer).draw(draws)
    with refused("ability_not_now"):
        table.use("self-reliant")


def test_self_reliant_cannot_take_a_target_under_four(stacked):
    table = stacked("", queen("QH", knows="self-reliant")).challenge("QH", CLUBS, 4, target=0)
    with refused("ability_not_now"):
        table.use("self-reliant")
    assert table.gm(EditChallenge(difficulty=5)).use("self-reliant").difficulty == 4


def reserved(stacked):
    table = stacked("2C 3C 9H", jack("JC"), queen("QH", knows="in-reserve"), dice="9 9 1")
    return table.challenge("JC", CLUBS, 5).draw(3).fold()


def test_in_reserve_steals_cards_about_to_be_lost_at_one_use_each(stacked):
    table = reserved(stacked)
    assert table.offered("QH") == ["Keep 2♣ In Reserve", "Keep 3♣ In Reserve", "Pass"]
    table.use("in-reserve", "3C").use("in-reserve", "2C")
    assert (table.hand("QH"), table.lost) == (cards("3C 2C"), ())
    assert table.uses_left("QH", "in-reserve") == 1


def test_a_card_in_reserve_is_played_only_for_another_and_with_their_consent(stacked):
    table = reserved(stacked).use("in-reserve", "3C").answer("pass").challenge("QH", CLUBS, 1)
    with refused("card_reserved"):
        table.cheat("3C")
    table.gm(Cancel()).challenge("JC", CLUBS, 1).use("in-reserve", "3C", "offer").answer("refuse")
    assert table.hand("QH") == ("3C",)
    table.use("in-reserve", "3C", "offer").answer("accept_card", "3C", by="JC")
    assert (table.outcome, table.hand("QH")) == (Outcome.SUCCESS, ())


def test_in_reserve_comes_after_not_today(stacked):
    table = stacked("3H 3S", queen("QH", knows="not-today in-reserve"), dice="5 6")
    assert table.challenge("QH", CLUBS, 3).draw(2).fold().offered("QH") == [
        "Keep 3♠ In Reserve",
        "Pass",
    ]


def test_in_reserve_asks_the_folding_player_first_then_by_seat(stacked):
    crew = [queen(face, knows="in-reserve") for face in ("QS", "QC", "QH")]
    table = stacked("2H", *crew, dice="9").challenge("QH", CLUBS, 3).draw().fold()
    for asked in ("QH", "QS", "QC"):
        assert table.waiting == (asked,)
        table.answer("pass")
    assert table.lost == ("2H",)


def test_foresight_shows_the_top_card_to_her_alone_until_she_tells(stacked):
    table = stacked("9S", jack("JC"), queen("QH", knows="foresight")).challenge("JC", CLUBS, 2)
    table.use("foresight")
    assert [table.view(seat).known_top for seat in ("QH", "JC", GM)] == [("9S",), (), ()]
    assert not any("9♠" in line for line in table.log())
    assert table.use("foresight", choice="share").view("JC").known_top == ("9S",)
    assert (table.draw().table, table.uses_left("QH", "foresight")) == (("9S",), 2)


def test_foresight_is_not_for_her_own_challenge(stacked):
    with refused("ability_not_now"):
        stacked("", queen("QH", knows="foresight")).challenge("QH", CLUBS, 2).use("foresight")


def test_nobody_passes_between_cards_but_a_bystander_may_ask_the_table_to_wait(stacked):
    table = stacked("2H 3H", jack("JC"), queen("QH", knows="foresight"), king("KS"))
    assert table.challenge("JC", CLUBS, 2).draw().waiting == ("JC",)
    with refused("cannot_wait"):
        table.do("KS", Wait())
    with refused("asked_to_wait"):
        table.do("QH", Wait()).draw()
    assert table.do("QH", GoOn()).draw().table == cards("2H 3H")
