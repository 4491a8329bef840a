"""Dealing a mission: one entry of the tables for each of its parts, written out as dossiers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from random import Random
from typing import Any, TypeVar
from zlib import crc32

from thdaw.rules import Campaign, Card
from thdaw.rules.moves.defences import standing_defences
from thdaw.story.items import FATES, LEADS, Clock, Dealt, Dossier

from . import tables
from .ties import Ties
from .versions import Versions
from .wording import Wording

Piece = Dossier | Clock
P = TypeVar("P", Dossier, Clock)
T = TypeVar("T")
#: In the order of play. There is one `defence` for each that stands, and the `setback` is where
#: a failure at the `site` leads.
PARTS = ("contact", "defence", "site", "setback", "twist", "finale", "extraction", "clock")
_OF_THE_AIM = ("mission_name", *FATES)


def digest_of(piece: Piece) -> str:
    """Of all that a GM can write in it. Showing it, or ticking it, is not writing."""
    if isinstance(piece, Clock):
        words: list[object] = [piece.name, piece.move]
    else:
        words = [piece.name, piece.text, piece.secret, piece.picture]
        for each in piece.obstacles:
            words += [each.name, each.success, each.fold, each.failure]
            words += [f"{it.text} {it.suit} {it.difficulty} {it.stake}" for it in each.approaches]
    return f"{crc32(repr(words).encode()):x}"


def is_rewritten(piece: Piece) -> bool:
    return piece.dealt is None or piece.dealt.digest != digest_of(piece)


def sealed(piece: P, dealt: Dealt) -> P:
    return replace(piece, dealt=replace(dealt, digest=digest_of(piece)))


def defences_at(campaign: Campaign, aim: Card) -> list[str]:
    return [each for each in standing_defences(campaign) if each.startswith(f"{aim} ")]


def leading(scene: Dossier, leads: Mapping[str, Any]) -> Dossier:
    return replace(scene, obstacles=tuple(replace(it, **leads) for it in scene.obstacles))


class Dealer:
    """For one mission. `earlier` is all that this campaign has been dealt, the oldest first.

    What it gives is in the table's language, and `versions` is given the others.
    """

    def __init__(
        self,
        ties: Ties,
        versions: Versions,
        genre: str,
        earlier: Iterable[Dealt],
        rng: Random,
        new_id: Callable[[], str],
    ) -> None:
        self.versions = versions
        self._ties, self._language, self._genre = ties, versions.made_in, genre
        self._rng, self._new_id = rng, new_id
        self._used = [key for each in earlier for key in (each.entry, each.hook)]
        self._site = Dealt("site", "", genre, self._language)

    def mission(self, own: Dossier) -> tuple[Dossier, list[Dossier], Clock]:
        """The aim's `own` dossier with its blanks filled, the new dossiers, and the clock."""
        self.set_at(None)
        hand = [
            self.draw("contact"),
            *(self.draw("defence", it) for it in defences_at(self._ties.campaign, self._ties.aim)),
            self._site,
            *map(self.draw, ("setback", "twist", "finale", "extraction")),
        ]
        dossiers = _linked([dossier for each in hand for dossier in self.dossiers(each)])
        blanks = self._worded(lambda wording: wording.for_blanks(own))
        texts = {name: getattr(own, name) or getattr(blanks, name) for name in _OF_THE_AIM}
        return replace(own, **texts), dossiers, self.clock(self.draw("clock"))

    def set_at(self, site: Dealt | None) -> None:
        """The other parts name the site, its keeper and the prize."""
        if site and tables.entry(self._language, site.entry):
            self._site = site
        else:
            self._site = replace(self.draw("site"), hook=self._hook())

    def _hook(self) -> str:
        if self._ties.at_target:
            return ""
        general = tables.entries(self._language, self._genre, "any_hook")
        return tables.written_for("hook", self._ties.name) or self._next([list(general)])

    def draw(self, part: str, defence: str = "") -> Dealt:
        key = self._next(self._choices(part, defence))
        return Dealt(part, key, self._genre, self._language, defence=defence)

    def _next(self, choices: list[list[str]]) -> str:
        """An unused one of those that fit best, or else the one that was used longest ago."""
        last = {key: at for at, key in enumerate(self._used)}
        fresh = ([key for key in each if key not in last] for each in choices)
        best = next(filter(None, fresh), None)
        key = self._rng.choice(best) if best else min(chain(*choices), key=last.__getitem__)
        self._used.append(key)
        return key

    def draw_after(self, old: Dealt) -> Dealt:
        """The next that is unused, so that redealing goes through them all before any returns."""
        keys = list(chain(*self._choices(old.part, old.defence)))
        at = keys.index(old.entry) if old.entry in keys else -1
        others = [each for each in keys[at + 1 :] + keys[: max(at, 0)] if each != old.entry]
        key = next((each for each in others if each not in self._used), others[0])
        return replace(old, entry=key, language=self._language)

    def _choices(self, part: str, defence: str) -> list[list[str]]:
        """What is written for this very defence, for its kind, for the genre, and for any.

        What contradicts the campaign's setting comes after them all.
        """
        finale = "showdown" if self._ties.at_target else "prize"
        table = {"defence": "flaw", "finale": finale}.get(part, part)
        found = tables.entries(self._language, self._genre, table)
        house = tables.house(self._language, self._ties.campaign)
        unfit = [key for key, each in found.items() if each.get("not_for") == house]
        keys = [key for key in found if key not in unfit]
        name = defence.partition(" ")[2]
        tailored = tables.written_for("defence", name)
        return [
            [tailored] if tailored else [],
            list(tables.entries(self._language, self._genre, tables.kind_of(name))),
            [each for each in keys if each.startswith(self._genre)],
            [each for each in keys if not each.startswith(self._genre)],
            unfit,
        ]

    def dossiers(self, dealt: Dealt) -> list[Dossier]:
        """Its scene comes first, and leads nowhere yet."""
        if dealt.part == "site":
            self._site = dealt
        return [sealed(each, dealt) for each in self._worded(lambda it: it.dossiers(dealt))]

    def clock(self, dealt: Dealt) -> Clock:
        return sealed(self._worded(lambda wording: wording.clock(dealt)), dealt)

    def _worded(self, write: Callable[[Wording], T]) -> T:
        def in_language(language: str, new_id: Callable[[], str]) -> T:
            own = partial(self.versions.text, language)
            return write(Wording(language, self._ties, self._site, own, new_id))

        original = in_language(self._language, self._new_id)
        for language in self.versions.others:
            self.versions.add_all(language, original, in_language(language, str))
        return original


def _linked(dossiers: Sequence[Dossier]) -> list[Dossier]:
    """Every outcome moves on. Only a failure at the site goes by way of the setback."""
    scenes = [each for each in dossiers if each.kind == "scene"]
    linked = {}
    for at, scene in enumerate(scenes[:-1]):
        leads = dict.fromkeys(LEADS, scenes[at + 1].id)
        if scene.dealt and scene.dealt.part == "site":
            leads |= dict.fromkeys(("after_success", "after_fold"), scenes[at + 2].id)
        linked[scene.id] = leading(scene, leads)
    return [linked.get(each.id, each) for each in dossiers]
