"""The lesson tells of each rule when it comes up, and says what to do afterwards."""

import json

import pytest

from tests.support.play import Table
from tests.support.screens import ENGLISH, screen
from thdaw import prep, rules
from thdaw.rules import GM, HEARTS, Seat, StackedChance, parse_cards


class Lesson(Table):
    """Someone alone, who is the GM and the whole crew."""

    def __init__(self):
        chance = StackedChance((), [1] * 9, seed=1)
        blank = rules.replay(rules.open_table("Test", GM, chance))
        super().__init__(prep.set_up(blank, GM, prep.demo("en"), chance)[0], chance)

    def do(self, seat, command):
        return super().do(seat if seat == GM else Seat(GM, seat), command)

    def press(self, button):
        fields = json.loads(button.command)
        kind = rules.COMMANDS[fields.pop("type")]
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
    lesson.says("way_out_harm").scene("JS").draw().says("judge")
    lesson.gm(rules.EndMission(won)).says(verdict).says("next")
    last = screen(lesson).prompt.next_steps.links[-1]
    assert (last.label, last.primary) == ("New campaign", True)
    lesson.gm(rules.StartMission())
    assert not (screen(lesson).prompt and lesson.tip)
