"""A dealt mission follows the renaming of a Target, a Weak Point or a defence.

A name is only replaced inside the words that the tables put around it. A field saves itself as it
is typed, so for a moment a Target may be called `A`, and every other `A` must stay as it is.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal

from thdaw.rules import Campaign, Malformed
from thdaw.rules.engine.fields import Notes, validate
from thdaw.rules.values.cards import TARGET_CARDS, pretty
from thdaw.story.acts import Act, Desk
from thdaw.story.items import Clock, Diamond, Dossier
from thdaw.story.prepared_texts import reworded
from thdaw.words import LANGUAGES, words_for

from ..setup_files.languages import texts_in
from . import tables
from .hooks import hook_after
from .missions import Piece, is_rewritten, sealed
from .phrasing import after_a_colon, around, filled
from .versions import Versions
from .wording import label, someone

#: By a language and the old words, which two languages may share and rename differently.
Swaps = dict[tuple[str, str], str]
#: How the finale lists the defences that stand.
_LISTED = (": {defence}.", ": {defence};", "; {defence};", "; {defence}.")


def renamings(before: Campaign, after: Campaign) -> Iterator["FollowName"]:
    """What a move calls for. It is asked after every one."""
    if after is before:
        return
    for card, old, new in zip(TARGET_CARDS, before.targets, after.targets, strict=True):
        if old.name != new.name:
            yield FollowName("target", card, old.name, new.name)
        names = [each.name for each in new.defences]
        if len(old.defences) == len(names):
            pairs = zip(old.defences, names, strict=True)
            yield from (
                FollowName("defence", card, a.name, b) for a, b in pairs if a.name not in names
            )
    for point in after.weak_points:
        if (was := before.weak_point(point.card).name) != point.name:
            yield FollowName("point", point.card, was, point.name)


@dataclass(frozen=True)
class FollowName(Act):
    """Only the server sends it. A defence has its Target's `card`."""

    of: Literal["target", "point", "defence"]
    card: Diamond
    was: Notes
    now: Notes

    def run(self, desk: Desk) -> None:
        writing, campaign = desk.writing, desk.state.campaign
        pieces: list[Piece] = [*writing.dossiers.values(), *writing.clocks.values()]
        if not (missions := _dealt_missions(pieces)):
            return
        marks = [it.dealt for mission in missions.values() for it in mission if it.dealt]
        versions = Versions(writing.translations.values(), marks[0].language)
        genres = frozenset(each.genre for each in marks)
        parts = ("target", "rival", "behind") if self.of == "target" else (self.of,)
        swaps = {it: self._swaps(it, genres, versions, campaign) for it in parts}
        for aim, mission in missions.items():
            said = "\0".join(_in_every_language(mission, versions))
            found, hook = self._chosen(aim, {it: _among(said, swaps[it]) for it in parts}), ""
            if (self.of, self.card) == ("point", aim) and not any(map(_is_a_shown_scene, mission)):
                was = _hook_of(mission)
                if was and (now := hook_after(was, self.now, aim)) != was:
                    found, hook = found | _among(said, _rehooked(was, now, genres, campaign)), now
            fallen = _has_fallen(campaign, aim)
            changed = _renamed(mission, found, versions, self, fallen) if found else ()
            desk.changes += _with_hook(mission, {it.id: it for it in changed}, hook)
        desk.changes += versions.changed()

    def _chosen(self, aim: str, found: Mapping[str, Swaps]) -> Swaps:
        """Nobody is their own rival, though one who had no name could be either."""
        if aim == self.card:
            return found[self.of]
        if self.of != "target":
            return {}
        return (aim not in TARGET_CARDS and found["behind"]) or found["rival"]

    def _swaps(
        self, part: str, genres: frozenset[str], versions: Versions, campaign: Campaign
    ) -> Swaps:
        """`behind` is the Target of a mission at a Weak Point."""
        blank, swaps = "target" if part == "behind" else part, {}
        for language in LANGUAGES:
            names = [versions.text(language, each) for each in (self.was, self.now)]
            if self.of == "target":
                house = tables.house(language, campaign)
                was, now = (someone(language, house, each, part) for each in names)
            else:
                shown = (each if each.strip() else pretty(self.card) for each in names)
                was, now = (after_a_colon(language, each) for each in shown)
            for text in _texts_around(language, genres, blank):
                old, new = (filled(language, text, {blank: each}) for each in (was, now))
                swaps[language, old] = new
            if part == self.of and all(map(str.strip, names)):
                swaps[language, label(names[0])] = label(names[1])
        return swaps


def _dealt_missions(pieces: list[Piece]) -> dict[str, list[Piece]]:
    """By aim, with the aim's own dossier."""
    return {
        aim: [each for each in pieces if each.mission == aim and (each.dealt or each.id == aim)]
        for aim in dict.fromkeys(each.mission for each in pieces if each.mission and each.dealt)
    }


def _is_a_shown_scene(piece: Piece) -> bool:
    return isinstance(piece, Dossier) and piece.kind == "scene" and piece.shown


def _hook_of(mission: list[Piece]) -> str:
    return next((each.dealt.hook for each in mission if each.dealt and each.dealt.hook), "")


def _rehooked(was: str, now: str, genres: frozenset[str], campaign: Campaign) -> Swaps:
    swaps = {}
    for language in LANGUAGES:
        old, new = (tables.entry(language, each) for each in (was, now))
        if not (old and new):
            continue
        house = {"house": tables.house(language, campaign)}
        swaps[language, filled(language, old["text"], house)] = filled(language, new["text"], house)
        note = words_for(language)("dealing.note.finale", text="{prize}")
        for text in (*_texts_around(language, genres, "prize"), *around(language, note, "prize")):
            before, after = (filled(language, text, {"prize": it["prize"]}) for it in (old, new))
            swaps[language, before] = after
    return swaps


def _with_hook(mission: list[Piece], changed: dict[str, Piece], hook: str) -> Iterable[Piece]:
    """The site keeps the hook, for the parts that are redealt later."""
    for each in [changed.get(it.id, it) for it in mission] if hook else ():
        if each.dealt and each.dealt.hook:
            changed[each.id] = replace(each, dealt=replace(each.dealt, hook=hook))
    return changed.values()


@cache
def _texts_around(language: str, genres: frozenset[str], blank: str) -> frozenset[str]:
    texts = (*tables.texts(language, genres), *_LISTED)
    return frozenset(each for text in texts for each in around(language, text, blank))


def _among(said: str, swaps: Swaps) -> Swaps:
    return {(language, was): now for (language, was), now in swaps.items() if was in said}


def _in_every_language(pieces: Iterable[Piece], versions: Versions) -> Iterator[str]:
    for place, text in texts_in(tuple(pieces)):
        yield from (versions.text(language, text, place) for language in LANGUAGES)


def _renamed(
    pieces: list[Piece], swaps: Swaps, versions: Versions, act: FollowName, fallen: bool
) -> Iterator[Piece]:
    """One whose text would outgrow its limit stays as it is."""
    in_any = {was: now for (_, was), now in swaps.items()}
    either = re.compile("|".join(map(re.escape, sorted(in_any, key=len, reverse=True))))

    def swapped(text: str, language: str) -> str:
        return either.sub(lambda found: swaps.get((language, found[0]), in_any[found[0]]), text)

    for old in pieces:
        new: Any = reworded(old, lambda _, text: swapped(text, versions.made_in))
        if isinstance(new, Dossier) and act.of == "defence":
            called = (
                replace(it, name=act.now) if it.name == act.was else it for it in new.obstacles
            )
            new = replace(new, obstacles=tuple(called))
        if new == old:
            continue
        with suppress(Malformed):
            for each in (new, *getattr(new, "obstacles", ())):
                validate(each)
            _translate(old, new, swapped, versions, _may_be_told(old, fallen))
            new = sealed(new, old.dealt) if old.dealt and not is_rewritten(old) else new
            yield new if isinstance(new, Clock) else replace(new, edits=new.edits + 1)


def _has_fallen(campaign: Campaign, aim: str) -> bool:
    return aim in TARGET_CARDS and bool(campaign.targets[TARGET_CARDS.index(aim)].fate)


def _may_be_told(piece: Piece, fallen: bool) -> bool:
    if isinstance(piece, Clock):
        return bool(piece.narrated) or any(each.narrated for each in piece.earlier)
    return fallen if piece.kind == "diamond" else piece.shown


def _translate(
    old: Piece, new: Piece, swapped: Callable[[str, str], str], versions: Versions, told: bool
) -> None:
    """What was `told` keeps its old translation too, for the story's sake."""
    for (place, was), (_, now) in zip(texts_in(old), texts_in(new), strict=True):
        for language in versions.others if now != was else ():
            theirs = versions.text(language, was, place)
            # An obstacle that is called after its defence has the new name as it was typed.
            ours = swapped(was, versions.made_in) == now
            versions.add(language, place, now, swapped(theirs, language) if ours else now)
            if not told:
                versions.drop(language, place, was)
