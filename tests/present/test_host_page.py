"""The host's list of campaigns."""

from dataclasses import replace

from tests.support.play import queen, stacked
from tests.support.screens import ENGLISH
from thdaw import rules
from thdaw.present.pages.backups import Saved, restorable_of
from thdaw.present.pages.campaigns import Kept, when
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
    assert [(each.reach, each.behind) for each in page.campaigns] == [
        ("1 move behind", True),
        ("The furthest along", False),
        ("40 moves behind", True),
        ("", False),
    ]
    assert [bool(each.links) for each in page.campaigns] == [True, False, True, False]
    labels = [each.dates[1] for each in page.campaigns]
    assert len(set(labels)) == 4 and not any("impo" in each for each in labels)
    without_one = host_page_of(ENGLISH, campaigns[::2], None, (), None, None)
    assert [each.dates[1] for each in without_one.campaigns] == labels[::2]


def test_the_versions_of_a_campaign_are_told_apart_and_none_is_older_than_it():
    day = 86_400
    kept = [Kept("id", "Test", 9 * day, at) for at in (10 * day + 20, 10 * day + 10, day)]
    campaign = restorable_of(ENGLISH, [Saved("file", it) for it in kept], deleted=False)
    labels = [each.label for each in campaign.versions]
    assert len(set(labels)) == 3 and when(ENGLISH, 9 * day, "medium") in labels[2]


def test_seconds_are_given_only_to_tell_namesakes_apart():
    view = stacked("", queen("QH")).view()
    kept = [Kept("a", "Test", 10, 10), Kept("b", "Other", 20, 20), Kept("c", "Test", 70, 70)]
    page = host_page_of(ENGLISH, [(each, view) for each in kept], None, (), None, None)
    assert [each.dates[1] for each in page.campaigns] == [
        f"Made or loaded: {when(ENGLISH, each.created_at)}" for each in kept
    ]


def test_a_campaign_that_is_over_says_so():
    table = stacked("", queen("QH")).gm(rules.EndMission(True)).gm(rules.EndCampaign("Dawn."))
    page = host_page_of(ENGLISH, [(Kept("a", "Test", 10, 10), table.view())], None, (), None, None)
    assert page.campaigns[0].progress == "The campaign is over."
