"""The board: each Target and Weak Point with all that is tied to it, and the crew."""

from typing import NamedTuple

from thdaw.rules import Card, View, WeakPoint
from thdaw.rules.values.cards import CHARACTER_FACES, TARGET_CARDS, pretty
from thdaw.story import Reading
from thdaw.words import Words

from ..controls import Link, panel
from ..people import in_play, is_gm
from .diamonds import (
    Defences,
    NewDefence,
    TargetForms,
    WeakPointForms,
    target_forms_of,
    weak_point_forms_of,
)
from .pins import LOOSE, Groups, Pins

# How many pins each group has room for, so that no campaign makes the board slow or endless.
_BY_A_TARGET, _BY_A_WEAK_POINT, _OF_NO_MISSION = 8, 3, 11


class BoardCard(NamedTuple):
    #: Empty while it lies face down.
    card: Card
    label: str = ""
    href: str = ""
    stamp: str = ""
    #: `fallen`, `free`, or none.
    look: str = ""


class TargetTile(NamedTuple):
    number: int
    card: Card
    name: str
    #: Its own dossier, if this seat may open it.
    href: str
    #: It has a picture or a text that the players have not been shown.
    unshown: bool
    fate: str
    fallen: bool
    #: It is the aim of the mission under way.
    aimed_at: bool
    defences: Defences
    pins: Pins
    compare: Link | None
    editing: tuple[TargetForms, NewDefence] | None


class WeakPointTile(NamedTuple):
    card: Card
    name: str
    href: str
    picture: str
    #: From the players.
    hidden: bool
    aimed_at: bool
    status: str
    swapped_with: Card
    pins: Pins | None
    #: For a player, what claiming it would change.
    effect: Link | None
    editing: WeakPointForms | None
    add: str


class Board(NamedTuple):
    targets: tuple[TargetTile, ...]
    weak_points: tuple[WeakPointTile, ...]
    face_down: tuple[BoardCard, ...]
    loose: Pins | None
    faces: tuple[BoardCard, ...]


def board_of(view: View, words: Words, reading: Reading) -> Board:
    groups, points = Groups(view, words, reading), view.campaign.weak_points
    return Board(
        tuple(_target(view, words, groups, index) for index in range(len(TARGET_CARDS))),
        tuple(_weak_point(view, words, groups, it) for it in points if it.card in groups.known),
        tuple(BoardCard("", pretty(it.card)) for it in points if it.card not in groups.known),
        groups.pins(LOOSE, _OF_NO_MISSION) if groups.members[LOOSE] or is_gm(view) else None,
        tuple(_face(view, words, face) for face in CHARACTER_FACES),
    )


def _opening(view: View, groups: Groups, card: Card) -> str:
    return panel("dossier", id=card) if is_gm(view) or groups.own(card) else ""


def _target(view: View, words: Words, groups: Groups, index: int) -> TargetTile:
    target, card, gm = view.campaign.targets[index], TARGET_CARDS[index], is_gm(view)
    comparable = view.settings.odds != "off" and in_play(view) and not target.fate
    compare = Link(words("page.campaign.approaches"), panel("approaches", target=index))
    own = groups.own(card)
    return TargetTile(
        index,
        card,
        target.name or words("page.campaign.target", number=index + 1),
        _opening(view, groups, card),
        bool(own and not own.shown and (own.picture or own.text)),
        words(f"term.fate.{target.fate or 'none'}"),
        bool(target.fate),
        view.mission is not None and view.mission.target == index,
        Defences(index, target.defences, gm and not view.campaign.solo),
        groups.pins(card, _BY_A_TARGET),
        compare if comparable else None,
        (target_forms_of(view, words, index), NewDefence(index)) if gm else None,
    )


def _weak_point(view: View, words: Words, groups: Groups, point: WeakPoint) -> WeakPointTile:
    gm, card = is_gm(view), point.card
    weighable = point.discovered and point.status != "in_play" and view.settings.odds != "off"
    effect = Link(words("page.campaign.claim_effect"), panel("claim", card=card))
    return WeakPointTile(
        card,
        point.name or pretty(card),
        _opening(view, groups, card),
        own.picture if (own := groups.own(card)) else "",
        gm and not point.discovered,
        view.mission is not None and view.mission.weak_point == card,
        "" if point.status == "open" else words(f"page.campaign.{point.status}"),
        point.swapped_with or "",
        groups.pins(card, _BY_A_WEAK_POINT) if groups.members[card] else None,
        effect if weighable and not gm else None,
        weak_point_forms_of(view, words, point) if gm else None,
        "" if groups.members[card] else groups.adding(card),
    )


def _face(view: View, words: Words, face: Card) -> BoardCard:
    if face in view.free_faces:
        return BoardCard(face, look="free")
    who = view.sheets[face].character
    card = BoardCard(face, who.name, f"sheet?face={face}")
    return (
        card._replace(stamp=words("page.crew.lost"), look="fallen")
        if who.status == "lost"
        else card
    )
