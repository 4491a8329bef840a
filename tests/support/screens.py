"""What a seat's screen holds, for tests that read like play."""

from dataclasses import replace
from itertools import count
from urllib.parse import parse_qsl, urlsplit

from thdaw import rules
from thdaw.present.panels.by_name import PANELS, Asked
from thdaw.present.screens import Public, screen_of
from thdaw.rules.engine.command import actor_of
from thdaw.story.acts import Desk, perform
from thdaw.story.items import Entry
from thdaw.story.reading import reading_of
from thdaw.story.withholding import unspoiled_reading, unspoiled_view
from thdaw.story.writing import Writing
from thdaw.words.catalogue import page_words_for

ENGLISH = page_words_for("en")
_NUMBERS = count(1)


def screen(table, seat=rules.GM, page="play", online=None):
    """Everyone is online unless it is said who is."""
    online = frozenset(table.room.players if online is None else online)
    view, public = table.view(seat), Public(table.view(rules.SCREEN), ENGLISH, online)
    writing = vars(table).get("writing", Writing())
    reading = reading_of(writing, view.you.seat, seat == rules.GM)
    if view.campaign.solo:
        reading = unspoiled_reading(reading, reading_of(writing, "", False), view.campaign, view)
        view = unspoiled_view(view)
    return screen_of(page, view, public, reading=reading)


def write(table, seat, act):
    """Carries out a writing command, and gives the id of what it was about."""
    writing, state = vars(table).get("writing", Writing()), table.state
    entries = {each.id: each for _, each in writing.entries}
    actor, entry = actor_of(state, rules.Seat(seat)), entries.get(getattr(act, "entry", ""))
    desk = Desk(state, writing, actor, 0, lambda: f"id{next(_NUMBERS)}", entry=entry)
    perform(act, desk)
    changed = {each.id: each for each in desk.changes if each.id in entries}
    kept = [(place, changed.get(each.id, each)) for place, each in writing.entries]
    writing = replace(writing, entries=tuple(it for it in kept if isinstance(it[1], Entry)))
    table.writing = writing.after(
        (next(_NUMBERS), it) for it in desk.changes if it.id not in changed
    )
    return desk.changes[0].id if desk.changes else ""


def opened(table, seat, link):
    """The panel of choices that a link opens."""
    query = dict(parse_qsl(urlsplit(link.href).query))
    return PANELS["offer"](Asked(table.view(seat), ENGLISH, query))


def buttons(offer):
    return [button for group in offer.groups for button in group.buttons]


def answers(table, seat):
    return [button for each in screen(table, seat).prompt.answers for button in each.buttons]


def notices(table, seat, **more):
    found = screen(table, seat, **more).notices
    return list(found.notices) if found else []
