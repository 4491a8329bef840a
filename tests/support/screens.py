"""What a seat's screen holds, for tests that read like play."""

from urllib.parse import parse_qsl, urlsplit

from thdaw import rules
from thdaw.present.panels.by_name import PANELS
from thdaw.present.screens import Public, screen_of
from thdaw.words import words_for

ENGLISH = words_for("en")


def screen(table, seat=rules.GM, page="play", online=None):
    """Everyone is online unless it is said who is."""
    online = frozenset(table.room.players if online is None else online)
    return screen_of(page, table.view(seat), Public(table.view(rules.SCREEN), ENGLISH, online))


def opened(table, seat, link):
    """The panel of choices that a link opens."""
    return PANELS["offer"](table.view(seat), ENGLISH, dict(parse_qsl(urlsplit(link.href).query)))


def buttons(offer):
    return [button for group in offer.groups for button in group.buttons]


def answers(table, seat):
    return [button for each in screen(table, seat).prompt.answers for button in each.buttons]


def notices(table, seat, **more):
    found = screen(table, seat, **more).notices
    return list(found.notices) if found else []
