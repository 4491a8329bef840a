"""The lesson tells of each rule when it comes up, and says what to do afterwards."""

import json
from random import Random

import pytest

from tests.support.play import Table
from tests.support.screens import ENGLISH, screen
from thdaw import prep, rules
from thdaw.present.table.felt import felt_of
from thdaw.present.table.lesson import scenes_left, tip_for
from thdaw.rules import GM, HEARTS, Seat, StackedChance, parse_cards
from thdaw.words import LANGUAGES, words_for


class Lesson(Table):
    """Someone alone, who is the GM and the whole crew."""

    def __init__(self, chance=None):
        chance = chance or StackedChance((), [1] * 9, seed=1)
        blank = rules.replay(rules.open_table("Test", GM, chance))
        super().__init__(prep.set_up(blank, GM, prep.demo("en"), chance)[0], chance)

    def do(self, seat, command):
        return super().do(seat if seat == GM else Seat(GM, seat), command)

    def press(self, button):
        fields = json.loads(button.command)
        kind = rules.COMMANDS[fields.pop("type")]
        if "characters" in fields:
            fields["characters"] = tuple(fields["characters"])
        if "suit" in fields:
            fields["suit"] = rules.Suit(fields["suit"])
        return self.gm(kind(**fields))

    def scene(self, top):
        for card in reversed(parse_cards(top)):
            self.gm(rules.MoveCard(card, "deck", on_top=True))
        return self.press(screen(self).call.scene.play)

    @property
    def tip(self):
        return screen(self).prompt.tip

    def says(self, key, **params):
        assert ENGLISH(f"page.tip.{key}", **params) in self.tip.text
        return self


@pytest.fixture
def lesson():
    return Lesson().says("start").scene("2C 5S 9C").says("first_card", suit="clubs").draw(3)


def test_a_won_card_is_stolen_and_is_then_a_hit_to_cheat_with(lesson):
    lesson.says("steal").press(lesson.tip.button).says("stolen", name="Silas Okoye")
    lesson.scene("2H 3H").draw(2)
    assert screen(lesson).prompt is None, "one card in hand is lesson enough"
    lesson.scene("7S 8S").says("cheat", card="5♠").cheat("5S").draw(2)
    lesson.says("stakes", name="Silas Okoye")


def test_a_failure_leads_to_harm_and_to_a_card_saved(lesson):
    lesson.scene("2S 3S 4C 6C").draw(2).says("fold").draw(2).says("harm")
    lesson.gm(rules.DealHarm()).says("harmed", name="Vivian Marsh")
    lesson.scene("2H 3H 4H 5H").draw(4).says("salvage")


def test_help_is_explained_step_by_step(lesson):
    lesson.scene("2H").says("help", name="Vivian Marsh").help("KS", HEARTS)
    lesson.says("helping", name="Silas Okoye", suit="hearts").draw()
    lesson.says("helped", name="Vivian Marsh")


@pytest.mark.parametrize(("won", "verdict"), [(True, "won"), (False, "not_won")])
def test_it_ends_with_judging_the_mission_and_with_what_to_do_next(lesson, won, verdict):
    for face in ("JH", "JS", "JH"):
        lesson.scene(face).draw()
    lesson.says("harm_anyway", name="Bruno Vale").scene("JS").draw().says("judge")
    lesson.gm(rules.EndMission(won)).says(verdict).says("next")
    last = screen(lesson).prompt.next_steps.links[-1]
    assert (last.label, last.primary) == ("New campaign", True)
    lesson.gm(rules.StartMission())
    assert not (screen(lesson).prompt and lesson.tip)


def test_what_the_cards_never_bring_up_the_gm_is_openly_asked_to():
    lesson = Lesson().scene("JC").draw().scene("JH").draw().scene("JS").draw()
    lesson.says("steal_picked").press(lesson.tip.button).says("stolen", name="Bruno Vale")
    assert lesson.view().story[-1].code == "story.card_handed"
    lesson.scene("KH").says("help_again", name="Bruno Vale").says("cheat", card="A♥")
    lesson.help("QH", HEARTS).draw()
    lesson.says("cheat", card="A♥").cheat("AH").gm(rules.SetOutcome(rules.Outcome.SUCCESS))
    lesson.says("harm_anyway", name="Bruno Vale").press(lesson.tip.button)
    lesson.says("harmed", name="Bruno Vale").says("way_out")


def played_through(outcome):
    """The lesson as each scene is called, and as it has ended."""
    lesson = Lesson()
    for scene in prep.scenes(prep.DEMO, "en"):
        misses = "2S 3S 4S 5S" if scene.suit == HEARTS else "2H 3H 4H 5H"
        called = lesson.scene(misses).view()
        if outcome == "fold":
            lesson.draw().fold()
        elif outcome == "failure":
            lesson.draw(4)
        else:
            lesson.draw().gm(rules.SetOutcome(rules.Outcome.SUCCESS))
        while (view := lesson.view()).prompt:
            option = [*view.options, *view.others][-1]
            lesson.do(option.who or GM, option.command)
        yield called, view


def test_every_outcome_of_every_scene_has_its_own_words_for_each_reader():
    told = [
        felt_of(ended, words_for(language)).verdict.story
        for outcome in ("success", "fold", "failure")
        for _, ended in played_through(outcome)
        for language in LANGUAGES
    ]
    assert len(set(told)) == len(told) == 3 * 5 * len(LANGUAGES)
    assert "The safe opens anyway. You have the ledger, and the alarm is ringing." in told


def test_no_scene_opens_with_the_tip_of_another():
    tips = [tip.text for view, _ in played_through("fold") if (tip := tip_for(view, ENGLISH))]
    assert len(set(tips)) == len(tips) == 3


def test_only_the_first_failure_tells_of_lost_cards():
    tips = [tip.text for _, view in played_through("failure") if (tip := tip_for(view, ENGLISH))]
    assert sum("Lost" in text for text in tips) == 1


def test_a_table_that_played_the_last_scene_as_first_released_has_none_left():
    stake = "Fail, and she saves either the papers or her ankle."
    lesson = Lesson().gm(rules.CallChallenge("QH", rules.SPADES, 2, stake))
    assert scenes_left(lesson.view(), "en") == ()


#: Each thing that is taught, by words that only its tips have.
TAUGHT = {
    "Stealing": "that is stealing",
    "Cheating": "in the hand to cheat",
    "Help": "tap help",
    "harm": " harm",
    "judging": "you judge the mission",
}


def tips_of_a_run(seed, heeds):
    """With a shuffled deck. `heeds` is how likely each piece of advice is to be taken, but for a
    card that is offered: nobody can be told to Cheat with a card that they have refused.
    """
    lesson, whim, told = Lesson(rules.RandomChance(seed)), Random(seed), []
    while True:
        view = lesson.view()
        tip = tip_for(view, ENGLISH)
        told.append(text := tip.text.lower() if tip else "")
        heeded = whim.random() < heeds
        if view.prompt == "turn":
            facts = view.challenge.facts
            hits = [it for it in view.sheets[facts.who].hand if it[-1] == facts.suit[0].upper()]
            if heeded and TAUGHT["Cheating"] in text:
                lesson.cheat(hits[0])
            elif heeded and TAUGHT["Help"] in text:
                lesson.help(next(it for it in view.sheets if it != facts.who), HEARTS)
            elif heeded and "folding" in text and whim.random() < 0.3:
                lesson.fold()
            else:
                lesson.draw()
        elif view.prompt:
            option = whim.choice([*view.options, *view.others])
            lesson.do(option.who or GM, option.command)
        elif tip and tip.button and (heeded or TAUGHT["Stealing"] in text):
            lesson.press(tip.button)
        elif heeded and "tap harm" in text:
            lesson.gm(rules.DealHarm())
        elif left := scenes_left(view, "en"):
            lesson.gm(left[0].command)
        else:
            return " ".join(told)


@pytest.mark.parametrize("heeds", [0, 0.5, 1])
def test_every_run_teaches_stealing_cheating_help_and_harm(heeds):
    for seed in range(30):
        told = tips_of_a_run(seed, heeds)
        assert [each for each, words in TAUGHT.items() if words not in told] == [], seed
        assert heeds < 1 or "has a box ticked" in told, seed
