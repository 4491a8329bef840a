from collections import Counter
from dataclasses import replace

import pytest

from tests.support.play import jack, king, queen, stacked
from tests.support.random_play import random_campaign
from thdaw import rules
from thdaw.rules import ABILITIES, CLUBS, HEARTS, Game, Outcome
from thdaw.rules.values.cards import ALL_CARDS
from thdaw.rules.values.state import PILES
from thdaw.simulate import POLICIES, Plan, Scenario, forecast, new_table, scenario_from
from thdaw.simulate.changes import changed
from thdaw.simulate.live import dealt
from thdaw.simulate.players import Players
from thdaw.simulate.runs import play_run


def played_by(policy, table):
    game = Game(table.state, table.chance, quiet=True)
    Players(game, POLICIES[policy](10), True, Counter()).play_on()
    table.state = game.state
    return table


def every_card(state):
    return sorted(card for place in (*PILES, *state.hands) for card in state.pile(place))


def test_each_policy_folds_in_its_own_way():
    def outcome(policy, top):
        return played_by(policy, stacked(top, jack("JC")).challenge("JC", CLUBS, 2)).outcome

    assert outcome("never-fold", "2H 3H 4H 5H") is Outcome.FAILURE
    assert outcome("cautious", "2H 3H 4H JC") is Outcome.FOLDED
    assert outcome("cautious", "2H 3H JC") is Outcome.TRIUMPH
    # High cards make a cheap Fold, and low ones are as good as lost already.
    assert outcome("odds", "9H 10H 10S JC") is Outcome.FOLDED
    assert outcome("odds", "AH AS 2H JC") is Outcome.TRIUMPH


def test_bots_cheat_only_when_the_hand_can_finish():
    table = stacked("2H 3C", king("KS", hand="4C 5C 9H")).challenge("KS", CLUBS, 3)
    assert played_by("never-fold", table).discard == ("2H", "3C", "4C", "5C")


def test_foresight_saves_a_cautious_bot_a_fold():
    crew = jack("JC"), queen("QH", knows="foresight")
    table = stacked("2H 3H 4H KC", *crew).challenge("JC", CLUBS, 2)
    assert played_by("cautious", table).outcome is Outcome.CRITICAL_SUCCESS


def test_nobody_folds_a_reaction():
    table = stacked("2H 3H 4H 5H", jack("JC")).challenge("JC", CLUBS, 2, reaction=True)
    assert played_by("cautious", table).outcome is Outcome.FAILURE


def test_bots_use_every_ability_that_is_a_choice():
    def everything(rank):
        return "+".join(each.id for each in rules.learnable(rank) if each.id != "pay-the-price")

    crews = [
        f"JC:{everything('J')} QC:{everything('Q')} KC:{everything('K')}",
        "JS:pay-the-price+teamwork QH:in-reserve KC:well-laid-plans+something-extra",
        "QC:self-reliant+sacrifice KC:consolation-prize+well-laid-plans+something-extra",
    ]
    used = set()
    for crew in crews:
        for policy in POLICIES:
            scenario = Scenario(new_table(crew, diamonds=1), policy=policy, harm=100, challenges=20)
            used |= set(forecast(Plan(scenario, runs=8)).scenario.uses)
    by_themselves = {"likeable", "many-talents", "shortcut", "not-today", "insider", "stakes"}
    story_only = {"false-bottom", "always-ready"}
    choices = {id for id, each in ABILITIES.items() if each.rank} - by_themselves - story_only
    assert used | {"well-laid-plans", "all-in"} == choices


def test_bots_use_a_campaigns_own_abilities():
    table = stacked("", jack("JC"), king("KS"))
    for effect in ("lower_difficulty", "extra_miss", "fold_bonus", "steal", "cancel_harm"):
        table.invent("JC", "KS", uses=1, effect=effect)
    used = set()
    for policy in POLICIES:
        scenario = scenario_from(table.view(), policy=policy, harm=100, challenges=20)
        result = forecast(Plan(scenario, changed(scenario, ["JC-own-1", "KS-own-1"]), runs=5))
        used |= set(result.scenario.uses)
        assert "own-1" not in result.versus.uses
    assert used >= {f"own-{number}" for number in range(1, 6)}


def test_a_bot_buys_a_miss_only_on_the_brink():
    def left(top):
        table = stacked(top, jack("JC")).invent("JC", uses=1, effect="extra_miss")
        played_by("never-fold", table.challenge("JC", CLUBS, 1))
        return table.outcome, table.uses_left("JC", "own-1")

    assert left("2H 3H 2C") == (Outcome.SUCCESS, 1)
    assert left("2H 3H 4H 5H 2C") == (Outcome.SUCCESS, 0)


def test_a_king_with_five_cards_goes_all_in_on_the_brink():
    table = stacked("2H 3H 4H", king("KC", "all-in", "2S 3S 4S 5S 6S")).challenge("KC", CLUBS, 2)
    assert played_by("cautious", table).outcome is Outcome.CRITICAL_SUCCESS
    assert table.discard[:4] == ("2H", "3H", "4H", "2S")


def test_a_forecast_from_a_table_knows_neither_its_order_nor_its_hidden_hands():
    def from_table(top, hand):
        table = stacked(top, jack("JC"), king("KS", hand=hand), hands="secret", discard="9S")
        return scenario_from(table.challenge("JC", HEARTS, 2).view(), challenges=3)

    scenario = from_table("JH QH", "2C 3C")
    assert scenario == from_table("2S 3S", "KH QC")
    hands = {dealt(scenario, rules.RandomChance(seed)).hands["KS"] for seed in range(5)}
    assert len(hands) == 5 and {len(hand) for hand in hands} == {2}


def test_a_forecast_goes_on_from_the_table_as_it_stands():
    table = stacked("2H 3H 4H 5H 6H", jack("JC"), only=True).challenge("JC", CLUBS, 2).draw(3)
    result = forecast(Plan(scenario_from(table.view(), policy="never-fold", challenges=2), runs=5))
    measures = {name: each.value for name, each in result.scenario.measures.items()}
    assert (measures["cards_lost"], measures["cards_left"], measures["cards_lasted"]) == (5, 0, 0)


def test_a_known_top_card_stays_on_top():
    table = stacked("", queen("QS", knows="shortcut")).new_mission()
    scenario = scenario_from(table.view(), challenges=1, suits=(rules.SPADES,))
    assert forecast(Plan(scenario, runs=20)).scenario.measures["outcome.triumph"].value == 1


@pytest.mark.parametrize("seed", range(4))
def test_bots_can_take_over_a_random_table_at_any_moment(seed):
    taken = 0
    for number, turn in enumerate(random_campaign(seed, 200)):
        state = turn.after
        if number % 2 or not any(each.present for each in state.characters.values()):
            continue
        view = rules.view(state, rules.Seat(state.room.gm))
        scenario = scenario_from(view, policy=[*POLICIES][number % 3], challenges=2, harm=100)
        assert every_card(dealt(scenario, rules.RandomChance(1))) == sorted(ALL_CARDS)
        scenario = replace(scenario, campaign=number % 8 == 0, missions=3)
        assert len(play_run(scenario, str(number)).moments) == scenario.steps
        taken += 1
    assert taken > 20


def test_the_invented_rules_can_be_changed():
    def outlook(**invented):
        harsh = Scenario(challenges=30, difficulties=(6,), **{"harm": 100} | invented)
        return forecast(Plan(harsh, runs=6, seed=1)).scenario

    assert outlook(fatal=10).measures["characters_lost"].value > 0
    assert outlook(fatal=0).measures["characters_lost"].value == 0
    assert "imposing" in outlook().uses
    assert "imposing" not in outlook(free_successes=False).uses
