"""Dossiers as they are pinned to the board, and the pages of a group too long for it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from thdaw.rules import View
from thdaw.rules.values.cards import TARGET_CARDS
from thdaw.story import Reading
from thdaw.story.dossiers import name_of
from thdaw.story.items import Dossier, Kind
from thdaw.story.searching import folded
from thdaw.story.writing import blank_dossier
from thdaw.words import Words

from ..controls import Link, panel
from ..people import is_gm

#: The group of those that belong to no mission, or to one that this seat has not heard of.
LOOSE = ""
KINDS_IN_ORDER: tuple[Kind, ...] = ("person", "place", "scene", "handout")
PINS_A_PAGE = 60


class Pin(NamedTuple):
    id: str
    href: str
    kind: str
    name: str
    picture: str
    hidden: bool


class Pins(NamedTuple):
    pins: tuple[Pin, ...]
    #: To them all, where only the latest fit.
    more: Link | None = None
    #: Where the GM makes another.
    add: str = ""


class PinsPage(NamedTuple):
    title: str
    #: Each kind's name, and those of that kind.
    kinds: tuple[tuple[str, Pins], ...]
    #: Each page's number and address, if there are several. This one's has no address.
    pages: tuple[tuple[int, str], ...]
    add: str


class Groups:
    """The dossiers that a seat's board holds, by the mission that each is pinned under."""

    def __init__(self, view: View, words: Words, reading: Reading) -> None:
        self._words, self._gm = words, is_gm(view)
        #: A Target's or a Weak Point's own dossier, by its card.
        self.own = reading.dossiers.get
        points, knows_all = view.campaign.weak_points, self._gm and not view.campaign.solo
        found = [it.card for it in points if knows_all or it.discovered or self.own(it.card)]
        #: The missions that this seat has heard of.
        self.known = frozenset((*TARGET_CARDS, *found))
        self.members: defaultdict[str, list[Dossier]] = defaultdict(list)
        for each in reading.dossiers.values():
            if each.kind != "diamond":
                mission = each.mission or LOOSE
                self.members[mission if mission in self.known else LOOSE].append(each)

    def adding(self, group: str) -> str:
        return panel("new-dossier", mission=group) if self._gm else ""

    def pins(self, group: str, room: int) -> Pins:
        members, more = self.members[group], None
        if len(members) > room:
            more = Link(self._words("board.see_all", count=len(members)), _address(group, 1))
            members = members[1 - room :]
        return Pins(tuple(map(_pin, sorted(members, key=_place_of_kind))), more, self.adding(group))


def pins_page_of(view: View, words: Words, reading: Reading, which: str) -> PinsPage:
    """`which` is a mission's card or nothing, and then a hyphen and the page's number."""
    groups, (group, _, number) = Groups(view, words, reading), which.partition("-")
    group = group if group in groups.known else LOOSE
    members = sorted(groups.members[group], key=lambda it: (_place_of_kind(it), folded(it.name)))
    numbers = range(1, max(len(members) - 1, 0) // PINS_A_PAGE + 2)
    page = next((each for each in numbers if str(each) == number), 1)
    pages = [(each, "" if each == page else _address(group, each)) for each in numbers]
    return PinsPage(
        name_of(blank_dossier(group), view.campaign) if group else words("board.loose"),
        _by_kind(words, members[(page - 1) * PINS_A_PAGE : page * PINS_A_PAGE]),
        tuple(pages) if len(pages) > 1 else (),
        groups.adding(group),
    )


def _by_kind(words: Words, dossiers: Sequence[Dossier]) -> tuple[tuple[str, Pins], ...]:
    return tuple(
        (words(f"board.kinds.{kind}"), Pins(pins))
        for kind in KINDS_IN_ORDER
        if (pins := tuple(_pin(each) for each in dossiers if each.kind == kind))
    )


def _pin(it: Dossier) -> Pin:
    return Pin(it.id, panel("dossier", id=it.id), it.kind, it.name, it.picture, not it.shown)


def _place_of_kind(dossier: Dossier) -> int:
    return KINDS_IN_ORDER.index(dossier.kind)


def _address(group: str, page: int) -> str:
    return f"dossiers?face={group}-{page}"
