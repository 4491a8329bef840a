"""What is kept from someone who plays alone until it comes up. It is a courtesy, and no lock."""

from collections.abc import Iterable

from thdaw.rules import Defence, View, WeakPoint
from thdaw.rules.values.copying import replace
from thdaw.story import Reading
from thdaw.story.items import Clock, Dossier


def may_yet_play_alone(view: View) -> bool:
    return not view.campaign.solo and not view.played and len(view.players) == 1


def dossiers_in_sight(view: View, reading: Reading) -> Iterable[Dossier]:
    dossiers = reading.dossiers.values()
    return [each for each in dossiers if each.shown] if view.campaign.solo else dossiers


def clocks_in_sight(view: View, reading: Reading) -> Iterable[Clock]:
    if not view.campaign.solo:
        unread = may_yet_play_alone(view)
        return [each for each in reading.clocks if not (unread and each.secret and each.mission)]
    return [each for each in reading.clocks if each.runs(view) and not each.secret]


def defences_in_sight(view: View, defences: tuple[Defence, ...]) -> tuple[Defence, ...]:
    return tuple([each for each in defences if each.known]) if view.campaign.solo else defences


def weak_points_in_sight(view: View) -> tuple[WeakPoint, ...]:
    return tuple(
        [it for it in view.campaign.weak_points if it.discovered or not view.campaign.solo]
    )


def with_defences_in_sight(view: View) -> View:
    """For figures that would count the others."""
    targets = tuple(
        replace(each, defences=defences_in_sight(view, each.defences))
        for each in view.campaign.targets
    )
    return replace(view, campaign=replace(view.campaign, targets=targets))
