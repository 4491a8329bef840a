"""Advances, once there is no mission left to use them in."""

from tests.support.play import jack, stacked
from tests.support.screens import ENGLISH, screen
from thdaw import rules
from thdaw.present.panels.missions import end_panel_of


def test_the_advance_starts_unticked_once_the_third_target_has_fallen():
    table, ticked = stacked("", jack("JC")), []
    for target in range(3):
        table.gm(rules.EditTarget(target, fate="captured"))
        ticked.append(end_panel_of(table.view(), ENGLISH).advances)
    assert ticked == [True, True, False]


def test_nobody_has_a_choice_to_make_once_the_campaign_has_ended():
    table = stacked("", jack("JC")).gm(rules.EndMission(won=True))
    choosing = ENGLISH("page.crew.to_choose")
    assert choosing in repr(screen(table).seats)
    assert choosing not in repr(screen(table.gm(rules.EndCampaign())).seats)
