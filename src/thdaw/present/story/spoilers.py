"""What is kept from someone who plays alone until it comes up. It is a courtesy, and no lock."""

from collections.abc import Iterable

from thdaw.rules import Defence, View
from thdaw.story import Reading
from thdaw.story.items import Clock, Dossier


def dossiers_in_sight(view: View, reading: Reading) -> Iterable[Dossier]:
    dossiers = reading.dossiers.values()
    return [each for each in dossiers if each.shown] if view.campaign.solo else dossiers


def clocks_in_sight(view: View, reading: Reading) -> Iterable[Clock]:
    if not view.campaign.solo:
        return reading.clocks
    return [each for each in reading.clocks if each.runs(view) and not each.secret]


def defences_in_sight(view: View, defences: tuple[Defence, ...]) -> tuple[Defence, ...]:
    return tuple([each for each in defences if each.known]) if view.campaign.solo else defences
