"""Who sees what, and the settings."""

from tests.support import play
from tests.support.play import cards, jack, king, queen, refused
from thdaw import odds
from thdaw.rules import (
    CLUBS,
    GM,
    HEARTS,
    SCREEN,
    SETTINGS,
    AwardCard,
    ChangeSetting,
    EditCampaign,
    EditDefence,
    EditWeakPoint,
    LookAt,
    Seat,
    look_is_news,
)
from thdaw.rules.values.cards import in_order

CREW = jack("JC", hand="2S"), queen("QH")


def test_nobody_sees_the_deck_s_order():
    one, other = play.stacked("2H 3H", *CREW), play.stacked("KS 9C", *CREW)
    assert one.deck != other.deck
    assert all(one.view(seat) == other.view(seat) for seat in (GM, "JC", SCREEN))


def test_everyone_sees_the_table_the_sum_the_piles_and_the_sheets(stacked):
    table = stacked("2H", *CREW, discard="9C").challenge("JC", CLUBS, 3).draw()
    screen, gm = table.view(SCREEN), table.view()
    assert (screen.challenge, screen.sheets) == (gm.challenge, gm.sheets)
    assert (screen.challenge.cards, screen.discard, screen.sheets["JC"].hand) == (
        ("2H",),
        ("9C",),
        ("2S",),
    )


def test_a_secret_hand_is_its_owner_s_and_joins_the_unseen_cards_for_others():
    table = play.stacked("", *CREW, hands="secret")
    assert table.view("JC").sheets["JC"].hand == ("2S",)
    assert table.view("JC").unseen == in_order(table.deck)
    for seat in ("QH", GM, SCREEN):
        view = table.view(seat)
        assert (view.sheets["JC"].hand, view.sheets["JC"].hand_size) == (None, 1)
        assert view.unseen == in_order((*table.deck, "2S"))


def test_the_gm_sees_a_secret_hand_only_by_openly_acting_for_it():
    table = play.stacked("", *CREW, hands="secret")
    assert look_is_news(table.state, "JC")
    assert table.gm(LookAt("JC")).log()[-1] == "The GM looks at what only JC can see."
    assert table.view(Seat(GM, "JC")).sheets["JC"].hand == ("2S",)


def test_the_log_does_not_name_what_goes_from_the_deck_to_a_secret_hand():
    crew = jack("JS", knows="change-of-plan"), king("KC", knows="well-laid-plans")
    table = play.stacked("2H 3H 4H", *crew, hands="secret").new_mission(new_session=True)
    table.use("change-of-plan", "AS").gm(AwardCard("JS"))
    assert (table.hand("JS"), table.hand("KC")) == (cards("AS 4H"), cards("2H 3H"))
    assert not any(suit in line for line in table.log() for suit in "♥♠")


def test_with_a_real_deck_hands_are_open():
    assert play.stacked("", *CREW, hands="secret", real=True).view("QH").sheets["JC"].hand == (
        "2S",
    )


def test_notes_and_undiscovered_weak_points_are_the_gm_s(stacked):
    table = (
        stacked("", *CREW)
        .gm(EditCampaign(gm_notes="The butler"))
        .gm(EditWeakPoint("2D", "A tunnel"))
    )
    assert "The butler" in repr(table.view())
    assert not any(secret in repr(table.view("JC")) for secret in ("butler", "tunnel"))
    assert (
        table.new_mission(weak_point="2D").view("JC").campaign.weak_point("2D").name == "A tunnel"
    )


def test_a_defence_is_revealed_when_it_enters_a_difficulty(stacked):
    table = stacked("", *CREW)
    table.gm(EditDefence(0, name="Dogs", blocks=(CLUBS,))).gm(
        EditDefence(0, name="Oath", blocks=(HEARTS,))
    )
    assert table.view("JC").campaign.targets[0].defences == ()
    seen = repr(table.challenge("JC", CLUBS, 4, target=0).view("JC"))
    assert ("Dogs" in seen, "Oath" in seen) == (True, False)


def test_the_settings_start_at_their_first_values_and_change_at_any_time(stacked):
    table = stacked("2H", *CREW)
    assert list(vars(table.settings).values()) == [
        *("shuffle", "all_return", "fatal", "per_challenge", "swap"),
        *("between_missions", "none", "leave", "open", "exact"),
    ]
    table.challenge("JC", CLUBS, 3).draw().gm(ChangeSetting("healing", "by_hand"))
    assert table.settings.healing == "by_hand"
    with refused("not_one_of"):
        table.gm(ChangeSetting("healing", "never"))


def test_odds_are_exact_in_words_or_off(stacked):
    exact, words, off = (odds.tempt_fate(stacked(odds=value).view()) for value in SETTINGS["odds"])
    assert (str(exact.exact), words.exact, words.band, off) == ("169/703", None, exact.band, None)
