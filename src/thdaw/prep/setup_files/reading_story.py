"""Reading a set-up file's dossiers and clocks, and checking what each refers to."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from thdaw.rules import SUITS, Card
from thdaw.rules.engine.fields import SENTENCE_LENGTH
from thdaw.story.clocks import MOST_CLOCKS
from thdaw.story.dossiers import MOST_DOSSIERS, MOST_OBSTACLES
from thdaw.story.drawings import marks
from thdaw.story.handouts import MOST_FORMER_NAMES
from thdaw.story.items import (
    APPROACHES,
    DIAMONDS,
    FATES,
    KINDS,
    LEADS,
    OUTCOMES,
    Approach,
    Clock,
    Dossier,
    FormerName,
    Obstacle,
    Portrait,
)
from thdaw.story.writing import blank_dossier

from . import names
from .entries import Entry
from .lenient_toml import excerpt
from .marks import marked
from .zipping import picture_key

DIAMOND_FIELDS = ("text", "secret", "picture", "shown", "mission", "obstacle")
TARGET_FIELDS = (*DIAMOND_FIELDS, *FATES)
_OF_A_SCENE = ("extraction", "second_try")
_DOSSIER = ("id", "kind", "name", *DIAMOND_FIELDS, *_OF_A_SCENE, "former_name", "dealt")
_OBSTACLE = ("name", "defence", "finishing", "approach", *OUTCOMES, "next", *LEADS)
_APPROACH = ("text", "suit", "difficulty", "stake")
_CLOCK = ("name", "size", "secret", "move", "lost_cards", "mission", "dealt")
ID = re.compile("[a-z0-9][a-z0-9_-]{0,31}")


class StoryReader:
    """It is given the Targets and Weak Points first, since the dossiers refer to them."""

    def __init__(self, pictures: Mapping[str, bytes]) -> None:
        # A zip unpacks only those that are asked for.
        self._files, self._names = pictures, {picture_key(name): name for name in pictures}
        self._diamonds: list[tuple[Entry, Dossier]] = []
        self._defence_ids: dict[str, set[str]] = {}
        self._defence_names: dict[str, set[str]] = {}
        self._scenes: set[str] = set()
        #: The pictures that something is shown with.
        self.used: dict[str, bytes] = {}
        self.portraits: list[Portrait] = []

    def add_diamond(self, card: Card, entry: Entry) -> None:
        blank = blank_dossier(card)
        endings: dict[str, Any] = {fate: entry.notes(fate) for fate in FATES}
        dossier = replace(
            self._written(blank, entry), mission_name=entry.text("mission"), **endings
        )
        if dossier != blank or entry.has("obstacle"):
            self._diamonds.append((entry, dossier))

    def add_portrait(self, face: Card, entry: Entry) -> None:
        if picture := self._picture(entry):
            self.portraits.append(Portrait(face, picture))

    def add_defence(self, card: Card, entry: Entry) -> None:
        """An obstacle can name it by its id, or by its name in any language."""
        for key, aims in ("id", self._defence_ids), ("name", self._defence_names):
            for name in entry.versions(key):
                aims.setdefault(name.casefold(), set()).add(f"{card} {entry.text('name')}")

    def dossiers(self, top: Entry) -> tuple[Dossier, ...]:
        entries = top.entries("dossier", _DOSSIER, MOST_DOSSIERS)
        found: dict[str, Dossier] = {}
        for made, entry in enumerate(entries, 1):
            dossier = self._dossier(entry, made)
            if found.setdefault(dossier.id, dossier) is not dossier:
                raise entry.wrong("id", "id_taken", text=dossier.id)
        self._scenes = {id for id, each in found.items() if each.kind == "scene"}
        return tuple(
            marked(replace(each, obstacles=self._obstacles(entry, each.made or each.id)), entry)
            for entry, each in (*self._diamonds, *zip(entries, found.values(), strict=True))
        )

    def _dossier(self, entry: Entry, made: int) -> Dossier:
        id = entry.text("id").lower()
        if id and not ID.fullmatch(id):
            raise entry.wrong("id", "not_id")
        kind = entry.one("kind", names.kind, KINDS) if entry.has("kind") else "scene"
        for flag in _OF_A_SCENE:
            if entry.flag(flag) and kind != "scene":
                raise entry.wrong(flag, "scenes_only")
        dossier = Dossier(
            # An id from a file has no capitals, so it is neither one of these nor a card.
            id or f"N{made}",
            kind,
            entry.needed("name"),
            mission=_mission(entry),
            made=made,
            extraction=entry.flag("extraction"),
            second_try=entry.flag("second_try"),
            former_names=tuple(
                FormerName(each.needed("name"))
                for each in entry.entries("former_name", ("name",), MOST_FORMER_NAMES)
            ),
        )
        return self._written(dossier, entry)

    def _written(self, dossier: Dossier, entry: Entry) -> Dossier:
        return replace(
            dossier,
            text=entry.notes("text"),
            secret=entry.notes("secret"),
            picture=self._picture(entry),
            shown=entry.flag("shown"),
        )

    def _picture(self, entry: Entry) -> str:
        versions = entry.versions("picture")
        for name in versions:
            if re.search(r"[/\\:]", name):
                raise entry.wrong("picture", "not_file_name", text=excerpt(name))
            if picture_key(name) not in self._names and picture_key(name) not in marks():
                cause = "no_picture" if self._names else "no_pictures"
                raise entry.wrong("picture", cause, text=excerpt(name))
        key = picture_key(versions[0]) if versions else ""
        if key:
            came = key in self._names
            self.used[key] = self._files[self._names[key]] if came else marks()[key]
        return key

    def _obstacles(self, dossier: Entry, owner: int | Card) -> tuple[Obstacle, ...]:
        entries = dossier.entries("obstacle", _OBSTACLE, MOST_OBSTACLES)
        return tuple(self._obstacle(each, f"o{owner}-{n}") for n, each in enumerate(entries, 1))

    def _obstacle(self, entry: Entry, id: str) -> Obstacle:
        usual = self._scene(entry, "next")
        return Obstacle(
            id,
            entry.needed("name"),
            _approaches(entry),
            defence=self._defence(entry),
            finishing=entry.flag("finishing"),
            **{outcome: entry.notes(outcome) for outcome in OUTCOMES},
            **{key: self._scene(entry, key) if entry.has(key) else usual for key in LEADS},
        )

    def _scene(self, entry: Entry, key: str) -> str:
        id = entry.text(key)
        if id and id.lower() not in self._scenes:
            raise entry.wrong(key, "no_scene", text=excerpt(id))
        return id.lower()

    def _defence(self, entry: Entry) -> str:
        name = entry.text("defence")
        key = name.casefold()
        aims = self._defence_ids.get(key) or self._defence_names.get(key, set())
        if name and len(aims) != 1:
            raise entry.wrong("defence", "two_defences" if aims else "no_defence", text=name)
        return min(aims, default="")


def _approaches(obstacle: Entry) -> tuple[Approach, ...]:
    """Blank ones fill the places that are left, for the GM to write in."""
    given = [
        Approach(
            each.text("text") if each.has("text") else each.needed("text"),
            each.one("suit", names.suit, SUITS),
            each.number("difficulty", 1, 20, Approach.difficulty),
            each.text("stake", SENTENCE_LENGTH),
        )
        for each in obstacle.entries("approach", _APPROACH, APPROACHES)
    ]
    blank = [Approach(suit=suit) for suit in SUITS if all(each.suit != suit for each in given)]
    return (*given, *blank)[:APPROACHES]


def _mission(entry: Entry) -> Card | None:
    if not entry.text("mission"):
        return None
    return entry.one("mission", partial(names.card, among=DIAMONDS), DIAMONDS)


def clocks_of(top: Entry) -> tuple[Clock, ...]:
    entries = top.entries("clock", _CLOCK, MOST_CLOCKS)
    return tuple(marked(_clock(each, made), each) for made, each in enumerate(entries, 1))


def _clock(entry: Entry, made: int) -> Clock:
    return Clock(
        f"c{made}",
        entry.needed("name"),
        entry.number("size", 2, 12, Clock.size),
        secret=entry.flag("secret"),
        move=entry.notes("move"),
        cards_a_tick=entry.number("lost_cards", 0, 12, 0),
        made=made,
        mission=_mission(entry),
    )
