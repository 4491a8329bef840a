"""The host's list of campaigns."""

from dataclasses import replace

from tests.support.play import queen, stacked
from tests.support.screens import ENGLISH
from thdaw.present.pages.campaigns import Kept
from thdaw.present.pages.host import host_page_of


def test_copies_of_one_campaign_say_which_they_are_and_how_far_along():
    view = stacked("", queen("QH")).view()
    stranger = replace(view, players=(replace(view.players[0], seat="other"),))
    campaigns = [
        (Kept("imported", "Test", 30, 30), replace(view, version=99)),
        (Kept("original", "Test", 10, 25), replace(view, version=100)),
        (Kept("restored", "Test", 20, 15), replace(view, version=60)),
        (Kept("namesake", "Test", 5, 5), stranger),
    ]
    page = host_page_of(ENGLISH, campaigns, None, (), None, None)
    assert [(each.copy, each.reach, each.behind) for each in page.campaigns] == [
        ("Copy 2", "1 move behind", True),
        ("The first one here", "The furthest along", False),
        ("Copy 1", "40 moves behind", True),
        ("", "", False),
    ]
