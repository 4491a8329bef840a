import json
from dataclasses import asdict, replace
from fractions import Fraction
from itertools import permutations, product

import pytest

from tests.support.play import Table, jack, king, queen, stacked
from tests.support.random_play import SEATS, random_campaign
from thdaw import challenge_odds, rules
from thdaw.odds import advise, say_figure
from thdaw.odds.figures import BANDS, Figure
from thdaw.odds.helping import offer_of
from thdaw.odds.wording import say_chance
from thdaw.rules import CLUBS, HEARTS, SPADES
from thdaw.rules.values.cards import STARTING_DECK, VALUE, without
from thdaw.rules.values.endings import SUCCESSES, Contest, tally
from thdaw.words import LANGUAGES, words_for


def exact(figure):
    return Fraction(figure.exact)


def won(**question):
    return sum(challenge_odds(**question)[outcome] for outcome in SUCCESSES)


def test_draw_and_fold_stand_side_by_side():
    table = stacked("4H 9C", queen("QH")).challenge("QH", HEARTS, 3).draw(2)
    advice = advise(table.view("QH"))
    odds = challenge_odds("hearts", 3, "QH", drawn="4H 9C")
    assert {name: exact(figure) for name, figure in advice.outcomes.items()} == odds
    assert exact(advice.draw.win) == won(suit="hearts", difficulty=3, drawn="4H 9C")
    assert exact(advice.fold.cards_lost) == Fraction(6 + 1, 10)
    draw, fold = table.view("QH").options
    assert (advice.prospect_for(draw), advice.prospect_for(fold)) == (advice.draw, advice.fold)


def test_there_is_no_fold_before_the_first_card_or_in_a_reaction():
    table = stacked("4H", queen("QH")).challenge("QH", HEARTS, 3, reaction=True)
    assert advise(table.view()).fold is None
    assert advise(table.draw().view()).fold is None


def test_not_today_makes_the_fold_cheaper():
    table = stacked("4H 9C", queen("QH", knows="not-today")).challenge("QH", HEARTS, 3).draw(2)
    assert exact(advise(table.view()).fold.cards_lost) == Fraction(4, 10)


def test_there_is_no_advice_without_a_challenge_after_its_ending_or_when_odds_are_off():
    assert advise(stacked("", jack("JC")).view()) is None
    assert advise(stacked("", jack("JC"), odds="off").challenge("JC", CLUBS, 2).view()) is None
    failed = stacked("2H 3H 4H 5H", jack("JC", knows="by-a-hair")).challenge("JC", CLUBS, 2).draw(4)
    assert failed.view().challenge and advise(failed.view()) is None


def test_each_card_in_hand_has_its_prospect():
    table = stacked("AD 2D", king("KC", hand="3D JC 5H")).challenge("KC", CLUBS, 5).draw(2)
    by_card = advise(table.view("KC")).cards
    assert by_card["3D"].compromised.band == "certain"
    assert exact(by_card["3D"].cards_lost) == 3
    assert by_card["JC"].win.band == "certain"
    assert exact(by_card["5H"].win) < exact(advise(table.view("KC")).draw.win)


@pytest.mark.parametrize("knows", ["", "stakes", "many-talents", "just-in-case"])
def test_the_figures_are_what_the_engine_does_over_every_order_of_the_deck(knows):
    """Stakes' die shows each of its sides too."""
    deck = "2C 3H 4H AD" if knows == "stakes" else "2C 3H 4H 5S AD"
    opening = stacked(deck, king("KC", knows, "7C"), discard="6H", only=True)
    opening.challenge("KC", CLUBS, 4 if knows == "stakes" else 3)
    if knows != "just-in-case":
        opening.cheat("7C")
    advice = advise(opening.view("KC"))
    wins, losses = [], []
    for deck, die in product(permutations(opening.deck), range(1, 11 if knows == "stakes" else 2)):
        chance = rules.StackedChance(dice=[die], seed=0)
        table = Table(replace(opening.state, deck=deck), chance)
        while table.state.challenge:
            better = table.turned and advise(table.view("KC")).better
            table.answer("use", better) if better else table.draw()
        wins.append(table.outcome in SUCCESSES)
        losses.append(len(table.lost) - len(opening.lost))
    assert exact(advice.draw.win) == Fraction(sum(wins), len(wins))
    if knows != "just-in-case":  # Its reshuffle has two cards, whose order is not enumerated.
        assert exact(advice.draw.cards_lost) == Fraction(sum(losses), len(losses))


def test_just_in_case_shows_both_cards_and_the_better():
    table = stacked("9H KC", jack("JC", knows="just-in-case")).challenge("JC", CLUBS, 4).draw()
    advice = advise(table.view("JC"))
    assert advice.better == "KC"
    assert advice.draw == advice.cards["KC"] != advice.cards["9H"]
    shown = [advice.prospect_for(option) for option in table.view("JC").options]
    assert shown == [advice.cards["9H"], advice.cards["KC"]]


def test_only_the_queen_who_looked_knows_the_top_card():
    table = stacked("KC", jack("JC"), queen("QH", knows="foresight")).challenge("JC", CLUBS, 4)
    before = advise(table.view("JC"))
    table.use("foresight")
    assert advise(table.view("QH")).draw.win.band == "certain"
    assert advise(table.view("JC")) == before
    assert "known_top" in advise(table.use("foresight", choice="share").view("JC")).assumes


def test_a_hidden_hand_does_not_show_through():
    def seen_by(seat, hand):
        table = stacked("", jack("JC"), king("KS", hand=hand), hands="secret")
        return advise(table.challenge("KS", CLUBS, 3).view(seat))

    for seat in ("JC", "gm"):
        assert seen_by(seat, "QC KC") == seen_by(seat, "2H 3H")
        assert "hidden_hands" in seen_by(seat, "2H 3H").assumes
    assert seen_by("KS", "QC KC").draw != seen_by("KS", "2H 3H").draw


def test_a_card_offered_from_a_hidden_reserve_is_no_longer_counted_in_the_deck():
    table = stacked("", jack("JC"), queen("QH", "in-reserve", "2C"), hands="secret")
    table.state = replace(table.state, reserved=("2C",))
    table.challenge("JC", CLUBS, 3)
    assert advise(table.view("JC")).cards == {}
    view = table.use("in-reserve", "2C", choice="offer").view("JC")
    accepting = advise(view).prospect_for(view.options[0])
    assert exact(accepting.win) == won(suit="clubs", difficulty=3, drawn="2C")


def test_a_help_adds_its_chance_times_what_one_point_is_worth():
    table = stacked("", jack("JC"), queen("QH", "dependable", spades=1)).challenge("JC", CLUBS, 3)
    view = table.view("QH")
    advice = advise(view)
    helps = {help.suit: help for option in view.options if (help := advice.help_for(option))}
    point = won(suit="clubs", difficulty=2) - won(suit="clubs", difficulty=3)
    assert exact(helps[None].adds) == point
    assert exact(helps[None].attempt.cards_lost) == 0
    assert exact(helps[SPADES].attempt.win) == won(suit="spades", difficulty=2)
    assert exact(helps[SPADES].adds) == point * won(suit="spades", difficulty=2)

    asked = table.do("QH", rules.OfferHelp(SPADES)).view("JC")
    assert advise(asked).help_for(asked.options[0]) == helps[SPADES]


@pytest.mark.parametrize(("suit", "difficulty"), list(product((CLUBS, HEARTS), (2, 3, 4))))
def test_the_estimate_for_a_help_is_close_to_following_its_every_card(suit, difficulty):
    def following(played, deck):
        if outcome := tally(played, Contest(suit, 1)).outcome:
            return won(suit="clubs", difficulty=difficulty - (outcome in SUCCESSES), deck=deck)
        alike = {(card[-1], card in VALUE): card for card in deck}
        after = {kind: following((*played, c), without(deck, (c,))) for kind, c in alike.items()}
        return sum(after[card[-1], card in VALUE] for card in deck) / len(deck)

    table = stacked("", jack("JC"), queen("QH")).challenge("JC", CLUBS, difficulty)
    (help,) = advise(table.do("QH", rules.OfferHelp(suit)).view("JC")).helps
    assert abs(exact(help.win) - following((), STARTING_DECK)) < 0.0051


def test_a_help_adds_nothing_at_a_targets_floor_and_spoils_a_shortcut():
    table = stacked("", jack("JC"), queen("QS")).challenge("JC", CLUBS, 4, target=0)
    assert {help.adds.band for help in advise(table.view()).helps} == {"none"}
    table = stacked("", jack("JC"), queen("QS", knows="shortcut")).new_mission()
    advice = advise(table.challenge("QS", SPADES, 4).view("JC"))
    assert advice.draw.win.band == "certain"
    assert {help.adds.band for help in advice.helps} == {"worse"}


@pytest.mark.parametrize("harm_effect", ["none", "plus_one"])
@pytest.mark.parametrize("modifier", range(-2, 3))
def test_a_helps_difficulty_is_the_engines(modifier, harm_effect):
    helper = jack("JH", knows="many-talents", hearts=modifier)
    table = stacked("", jack("JC"), helper, harm_effect=harm_effect)
    table.gm(rules.SetBox("JH", HEARTS, True)).challenge("JC", CLUBS, 3).help("JH", HEARTS)
    offer = offer_of(table.characters["JH"], HEARTS, table.campaign, table.settings, "wild")
    assert offer.contest == table.view().challenge.contest._replace(face=None)


def test_seats_that_know_the_same_share_one_result():
    table = stacked("2C", jack("JC"), queen("QH")).challenge("JC", CLUBS, 3).draw()
    assert advise(table.view("JC")) is advise(table.view("QH")) is advise(table.view("gm"))


def test_in_words_no_figure_is_sent():
    table = stacked("", jack("JC", hand="2C"), queen("QH"), odds="words").challenge("JC", CLUBS, 3)
    advice = advise(table.view())
    sent = json.dumps(asdict(advice))
    assert advice.helps and advice.cards
    assert "/" not in sent and "." not in sent
    assert say_figure(words_for("it"), advice.draw.win) == "testa o croce"
    assert advice.draw.win.share == 0.5


def test_every_moment_of_random_play_has_advice_that_adds_up():
    assumed, advised = set(), 0
    campaigns = [random_campaign(seed, 120) for seed in range(7)]
    campaigns.append(random_campaign(7, 120, hands="secret", real=False))
    for turn in (turn for campaign in campaigns for turn in campaign):
        for seat in SEATS[:2] if turn.after.challenge else ():
            view = rules.view(turn.after, seat)
            if advice := advise(view):
                advised += 1
                assumed.update(advice.assumes)
                if view.settings.odds == "exact":
                    assert sum(map(exact, advice.outcomes.values())) == 1
                for option in view.options:
                    if option.command.type in ("draw", "fold", "cheat"):
                        assert advice.prospect_for(option), option
                    if option.command.type == "offer_help":
                        assert advice.help_for(option), option
    assert advised > 200
    assert {"help", "hidden_hands", "known_top"} <= assumed
    assert all(words_for(each).has(f"odds.assumes.{c}") for each in LANGUAGES for c in assumed)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_band_has_its_word(language):
    for kind, (bands, _) in BANDS.items():
        said = {say_figure(words_for(language), Figure(kind, band)) for band in ("none", *bands)}
        assert len(said) == len(bands) + 1


def test_a_percentage_never_rounds_to_certainty():
    said = [say_chance(words_for("en"), chance) for chance in (0, 0.001, 0.406, 0.999, 1)]
    assert said == ["0%", "<1%", "41%", ">99%", "100%"]
    assert say_chance(words_for("it"), 0.406, digits=1) == "40,6%"
