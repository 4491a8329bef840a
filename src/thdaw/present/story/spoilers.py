"""Playing alone. `story/withholding.py` has kept back what is prepared, until it is asked for."""

from collections.abc import Iterable

from thdaw.rules import View
from thdaw.rules.values.copying import replace
from thdaw.story import Reading
from thdaw.story.items import Clock
from thdaw.story.telling import CALLED

_JOINED = "story.joined"


def with_spoilers(view: View, reading: Reading) -> tuple[View, Reading]:
    """Whoever asks for them shows only what has come up, or puts the rest behind a fold."""
    if reading.withheld is None:
        return view, reading
    return replace(view, campaign=reading.withheld.campaign), reading.withheld.reading


def whole(reading: Reading) -> Reading:
    """`with_spoilers`, for whoever needs none from the campaign sheet."""
    return reading.withheld.reading if reading.withheld else reading


def may_yet_play_alone(view: View) -> bool:
    return not view.campaign.solo and not view.played and len(view.players) == 1


def is_no_longer_alone(view: View) -> bool:
    """From a mission's start or a player's arrival to the next call: a group may play on so."""
    if not view.campaign.solo or len(view.players) == 1 or view.prompt:
        return False
    news = (it.code for it in reversed(view.story) if it.code.startswith((CALLED, _JOINED)))
    return not view.recent or next(news, "") == _JOINED


def clocks_in_sight(view: View, reading: Reading) -> Iterable[Clock]:
    """A mission's secret clock waits until the GM has had the chance to hide the secrets."""
    unread = may_yet_play_alone(view)
    return [each for each in reading.clocks if not (unread and each.secret and each.mission)]
