"""The GM's commands that deal: a mission, one of its parts again, and a complication."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import Any, TypeVar

from thdaw.errors import Missing, Problem
from thdaw.rules import Card, Malformed, State, View
from thdaw.rules.engine.fields import (
    Name,
    Sentence,
    TargetIndex,
    WeakPointCard,
    fields_of,
)
from thdaw.rules.values.cards import TARGET_CARDS
from thdaw.rules.values.challenge import Challenge
from thdaw.story.acts import Act, Desk
from thdaw.story.clocks import MOST_CLOCKS
from thdaw.story.dossiers import MOST_DOSSIERS
from thdaw.story.items import Clock, Complication, Dealt, Dossier, Gone, Id
from thdaw.story.prepared_texts import NARRATED
from thdaw.words import DEFAULT_LANGUAGE, LANGUAGES

from ..ideas import genres
from ..setup_files.languages import texts_in
from . import tables
from .complications import complication, draw_complication
from .missions import (
    Dealer,
    Piece,
    defences_at,
    is_rewritten,
    leading,
    sealed,
)
from .ties import Ties
from .versions import Versions
from .wording import quoted

T = TypeVar("T")


def pieces_of(dossiers: Iterable[Dossier], clocks: Iterable[Clock], aim: Card) -> list[Piece]:
    """All that is filed under a mission, in its order."""
    filed = [each for each in dossiers if each.mission == aim and each.kind != "diamond"]
    filed.sort(key=lambda each: (each.made, each.id))
    return [*filed, *(each for each in clocks if each.mission == aim)]


def scenes_in(pieces: Iterable[Piece]) -> list[Dossier]:
    return [each for each in pieces if isinstance(each, Dossier) and each.kind == "scene"]


def part_with(piece: Piece, pieces: Iterable[Piece]) -> list[Piece]:
    """Those that were dealt as one with it."""
    part = piece.dealt and (piece.dealt.part, piece.dealt.defence)
    return [it for it in pieces if it.dealt and (it.dealt.part, it.dealt.defence) == part]


def is_shown(piece: Piece) -> bool:
    return isinstance(piece, Dossier) and piece.shown


def unmet(defences: Iterable[str], scenes: Iterable[Dossier]) -> list[str]:
    met = {obstacle.defence for each in scenes for obstacle in each.obstacles}
    return [each for each in defences if each not in met]


def _pieces(desk: Desk, aim: Card) -> list[Piece]:
    return pieces_of(desk.writing.dossiers.values(), desk.writing.clocks.values(), aim)


def _dealer(desk: Desk, aim: Card, language: str, genre: str) -> Dealer:
    """A campaign with no genre of ours keeps to the one that it was first dealt."""
    writing, rng = desk.writing, Random(desk.new_id())
    shelves: tuple[Iterable[Piece], ...] = writing.dossiers.values(), writing.clocks.values()
    ordered = [it for shelf in shelves for it in sorted(shelf, key=lambda each: each.made)]
    earlier = [each.dealt for each in ordered if each.dealt]
    known = genres(language)
    wishes = (genre, desk.state.campaign.genre, *(each.genre for each in reversed(earlier)))
    genre = next((each for each in wishes if each in known), "") or rng.choice(list(known))
    ties = Ties(desk.state.campaign, aim, writing.dossiers.values())
    versions = Versions(writing.translations.values(), language)
    return Dealer(ties, versions, genre, earlier, rng, desk.new_id)


def _site_of(pieces: Iterable[Piece]) -> Dealt | None:
    return next((it.dealt for it in pieces if it.dealt and it.dealt.part == "site"), None)


def _put(desk: Desk, piece: Piece) -> None:
    desk.changes.append(
        replace(piece, edits=piece.edits + 1) if isinstance(piece, Dossier) else piece
    )


def _add(desk: Desk, dossiers: list[Dossier]) -> None:
    others = desk.writing.dossiers.values()
    if len(others) + len(dossiers) > MOST_DOSSIERS:
        raise Problem("writing.too_many_dossiers", most=MOST_DOSSIERS)
    last = max((each.made for each in others), default=0)
    for made, each in enumerate(dossiers, last + 1):
        _put(desk, replace(each, made=made))


@dataclass(frozen=True)
class DealMission(Act, name="deal_mission"):
    """An aim that has scenes already gets only those that its standing defences lack."""

    language: Name
    target: TargetIndex | None = None
    weak_point: WeakPointCard | None = None
    #: The mission's, if the GM has one in mind.
    name: Name = ""
    genre: Name = ""
    #: The first scene of the mission that this one is to replace.
    instead_of: Id | None = None

    def run(self, desk: Desk) -> None:
        if (self.target is None) == (self.weak_point is None):
            raise Malformed("dealing.choose_aim")
        aim = self.weak_point or TARGET_CARDS[self.target or 0]
        dealer = _dealer(desk, aim, self.language, self.genre)
        self._deal(desk, dealer, aim)
        desk.changes += dealer.versions.changed()

    def _deal(self, desk: Desk, dealer: Dealer, aim: Card) -> None:
        own, pieces = desk.dossier(aim), _pieces(desk, aim)
        name = desk.translator.original_title(self.name) if desk.translator else self.name
        own = replace(own, mission_name=name.strip() or own.mission_name)
        scenes = scenes_in(pieces)
        if scenes and scenes[0].id != self.instead_of:
            _put(desk, own)
            _meet_new_defences(desk, dealer, aim, pieces)
            return
        site = _site_of(pieces)
        was = site and tables.entry(site.language, site.entry)
        if was and own.mission_name == was["title"]:
            own = replace(own, mission_name="")
        own, dossiers, clock = dealer.mission(own)
        _put(desk, own)
        _set_aside(desk, pieces)
        _add(desk, dossiers)
        clocks = desk.writing.clocks.values()
        if len(clocks) >= MOST_CLOCKS:
            raise Problem("writing.too_many_clocks", most=MOST_CLOCKS)
        made = max((each.made for each in clocks), default=0) + 1
        _put(desk, replace(clock, made=made, lost_from=clock.lost(desk.state)))


def _set_aside(desk: Desk, pieces: list[Piece]) -> None:
    """Whatever the GM wrote or the players saw stays on the board. Only its scenes are unfiled."""
    for each in pieces:
        if each.dealt and not (is_rewritten(each) or is_shown(each)):
            desk.changes.append(Gone.of(each))
        elif isinstance(each, Clock):
            _put(desk, replace(each, dealt=None))
        elif each.dealt or each.kind == "scene":
            _put(desk, replace(each, mission=None))


def _meet_new_defences(desk: Desk, dealer: Dealer, aim: Card, pieces: list[Piece]) -> None:
    """Each gets a scene just before the site."""
    scenes = scenes_in(pieces)
    site = next((it for it in scenes if it.dealt and it.dealt.part == "site"), None)
    defences = unmet(defences_at(desk.state.campaign, aim), scenes)
    if not (site and defences):
        return
    dealer.set_at(site.dealt)
    new: list[Dossier] = []
    for defence in reversed(defences):
        scene = dealer.dossiers(dealer.draw("defence", defence))[0]
        ahead = new[0] if new else site
        new.insert(0, leading(scene, dict.fromkeys(scene.obstacles[0].leads, ahead.id)))
    _add(desk, new)
    for each in scenes:
        obstacles = tuple(_with_texts(it, {site.id: new[0].id}) for it in each.obstacles)
        if obstacles != each.obstacles:
            _put(desk, replace(each, obstacles=obstacles))


@dataclass(frozen=True)
class RedealPart(Act, name="redeal_part"):
    """One part of a dealt mission, named by one of its dossiers or by its clock."""

    language: Name
    part: Id
    #: The entry that it is now, so that a second tap does not deal a third.
    entry: Sentence
    #: The GM has agreed to lose what they wrote in it.
    discard: bool = False

    def run(self, desk: Desk) -> None:
        named = desk.writing.dossiers.get(self.part) or desk.writing.clocks.get(self.part)
        if not (named and named.dealt and named.mission):
            raise Missing("dealing.not_dealt")
        if named.dealt.entry != self.entry:
            _put(desk, named)
            return
        pieces = _pieces(desk, named.mission)
        old = part_with(named, pieces)
        if any(map(is_shown, old)):
            raise Problem("dealing.already_shown")
        if any(map(is_rewritten, old)) and not self.discard:
            raise Problem("dealing.rewritten")
        dealer = _dealer(desk, named.mission, self.language, named.dealt.genre)
        dealer.set_at(_site_of(pieces))
        dealt = dealer.draw_after(replace(named.dealt, defence=_defence_of(named)))
        if isinstance(named, Clock):
            new = dealer.clock(dealt)
            _put(desk, replace(named, name=new.name, move=new.move, dealt=new.dealt))
        else:
            _replace(desk, [it for it in old if isinstance(it, Dossier)], dealer.dossiers(dealt))
        if dealt.part == "site":
            others = [desk.dossier(named.mission), *(it for it in pieces if it not in old)]
            _move_house(desk, dealer.versions, others, named.dealt, dealt)
        desk.changes += dealer.versions.changed()


def _defence_of(piece: Piece) -> str:
    """What it was dealt against, which may have been renamed since."""
    was = piece.dealt.defence if piece.dealt else ""
    obstacles = piece.obstacles if was and isinstance(piece, Dossier) else ()
    return next((each.defence for each in obstacles if each.defence), was)


def _replace(desk: Desk, old: list[Dossier], new: list[Dossier]) -> None:
    """Each keeps its id and its place, so that whatever led to it still does."""
    extra = []
    for each in new:
        was = next((it for it in old if it.kind == each.kind), None)
        if was is None:
            extra += [] if each.kind == "scene" else [each]
            continue
        old.remove(was)
        led = leading(each, was.obstacles[-1].leads) if was.obstacles else each
        _put(desk, replace(led, id=was.id, made=was.made, edits=was.edits))
    _add(desk, extra)
    desk.changes += map(Gone.of, old)


def _move_house(
    desk: Desk, versions: Versions, pieces: list[Piece], old: Dealt, new: Dealt
) -> None:
    """Wherever the other parts quote the old site, in any language, even in the GM's own words."""
    swaps: dict[str, str] = {}
    titles = {}
    for language in LANGUAGES:
        before, after = (tables.entry(language, it.entry) for it in (old, new))
        if not (before and after):
            return
        swaps |= dict(zip(quoted(before).values(), quoted(after).values(), strict=True))
        titles[language] = {before["title"]: swaps.pop(before["title"])}
    title = titles[versions.made_in]
    for each in pieces:
        moved: Any = each
        if each.dealt:
            moved = _with_texts(each, swaps)
            moved = moved if is_rewritten(each) else sealed(moved, each.dealt)
        elif isinstance(each, Dossier) and each.mission_name in title:
            moved = replace(each, mission_name=title[each.mission_name])
        if moved == each:
            continue
        _put(desk, moved)
        for (place, was), (_, now) in zip(texts_in(each), texts_in(moved), strict=True):
            for language in versions.others if now != was else ():
                theirs = versions.text(language, was, place)
                theirs = titles[language].get(theirs) or _swapped(theirs, swaps)
                versions.add(language, place, now, theirs)


def _swapped(text: str, swaps: Mapping[str, str]) -> str:
    for before, after in swaps.items():
        text = text.replace(before, after)
    return text


def _with_texts(item: T, swaps: Mapping[str, str]) -> T:
    """A text that would outgrow its limit stays as it is."""
    value: Any = item
    changes: dict[str, Any] = {}
    kind: type = type(item)
    for field in fields_of(kind):
        old = getattr(value, field.name)
        if field.name in ("obstacles", "approaches"):
            changes[field.name] = tuple(_with_texts(each, swaps) for each in old)
        elif type(old) is str:
            new = _swapped(old, swaps)
            with suppress(Malformed):
                field.check(new)
                changes[field.name] = new
    changed: T = replace(value, **changes)
    return changed


def just_ended(play: State | View) -> Challenge | None:
    """A Help is last only if what it helped is still running, or was dropped with no outcome."""
    last = play.recent[-1].challenge if play.recent else None
    return last if last and last.kind != "help" else None


@dataclass(frozen=True)
class DealComplication(Act, name="deal_complication"):
    """For the Challenge that has just ended. It is the GM's to read out, or not."""

    language: Name = DEFAULT_LANGUAGE

    def run(self, desk: Desk) -> None:
        state, writing = desk.state, desk.writing
        last = just_ended(state)
        if not (last and last.outcome):
            raise Problem("dealing.no_challenge")
        used = {id: each.made for id, each in writing.complications.items()}
        rng, genre = Random(desk.new_id()), state.campaign.genre
        id = draw_complication(DEFAULT_LANGUAGE, genre, last.suit, last.outcome, used, rng)
        desk.changes.append(Complication(id, max(used.values(), default=0) + 1))
        versions = Versions(writing.translations.values(), self.language)
        original = complication(versions.made_in, id, state.campaign)
        for each in versions.others:
            versions.add(each, NARRATED, original, complication(each, id, state.campaign))
        desk.changes += versions.changed()
