from dataclasses import replace

import pytest

from thdaw import prep, rules
from thdaw.rules import RandomChance, Seat, Told

GM = Seat("gm")


class Campaign:
    """The demo campaign, with every line of its story kept."""

    def __init__(self, language="en"):
        self.chance = RandomChance(4)
        state = rules.replay(rules.open_table("New", GM.id, self.chance))
        setup = prep.demo(language)
        self.state, events = prep.set_up(state, GM, setup, self.chance)
        self.lines = [event.line for event in events if isinstance(event, Told)]

    def do(self, *commands, acting=None):
        for command in commands:
            self.state, events = rules.play(self.state, Seat(GM.id, acting), command, self.chance)
            self.lines += [event.line for event in events if isinstance(event, Told)]
        return self

    def stack(self, cards):
        cards = rules.parse_cards(cards)
        self.state = replace(
            self.state, deck=cards + tuple(card for card in self.state.deck if card not in cards)
        )
        return self

    def play(self, call, cards):
        """Play a Challenge in which these cards come up."""
        draws = [rules.Draw()] * len(cards.split())
        return self.stack(cards).do(call).do(*draws, acting=call.character)

    @property
    def gm_view(self):
        return rules.view(self.state, GM)

    @property
    def view(self):
        return rules.view(self.state, rules.SCREEN)


@pytest.fixture
def campaign():
    return Campaign()
