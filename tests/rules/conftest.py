"""Every test that takes `stacked` is played twice: with the table's deck, and with a real one."""

from dataclasses import replace

import pytest

from tests.support import play
from thdaw.rules import Answer
from thdaw.rules.values.cards import in_order


class RealTable(play.Table):
    """The group taps in each card and die. They come up as they were stacked."""

    def do(self, seat, command):
        super().do(seat, command)
        while self.state.waiting and (tap := self._tap(self.state.waiting[0])):
            super().do(self.state.waiting[0], tap)
        return self

    def _tap(self, who):
        question = self.view(who).question.code
        if question in ("prompt.which_card", "prompt.which_card_for", "prompt.which_top"):
            return Answer("card", self.chance.shuffled(self.state.deck)[:1])
        if question in ("prompt.roll", "prompt.loose_die"):
            return Answer("die", number=self.chance.roll())
        return None


def _real(*arguments, **options):
    table = play.stacked(*arguments, real=True, **options)
    return RealTable(replace(table.state, deck=in_order(table.deck)), table.chance)


@pytest.fixture(params=[play.stacked, _real], ids=["virtual", "real"])
def stacked(request):
    return request.param
