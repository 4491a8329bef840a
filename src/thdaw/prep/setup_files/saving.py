"""A campaign in progress, as another group would start it."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from thdaw import rules
from thdaw.rules import SUITS, Campaign, Character, Defence, MakeCharacter, Target, View, WeakPoint
from thdaw.rules.values.cards import SUIT_OF, TARGET_CARDS, rank_of
from thdaw.story.dossiers import name_of
from thdaw.story.drawings import drawing_in
from thdaw.story.items import DIAMONDS, Dossier, Outset, Portrait, Ready
from thdaw.story.pictures import media_type
from thdaw.story.prepared_texts import NARRATED
from thdaw.story.writing import Writing

from ..setup import Setup, known_defences, mission_at
from .names import unique_id


def setup_of(
    view: View,
    *,
    characters: bool = True,
    writing: Writing | None = None,
    picture: Callable[[str], bytes | None] = lambda _: None,
) -> Setup:
    """The GM's campaign without what play has changed.

    Dossiers, clocks and other languages come from `writing`, and each picture's bytes from
    `picture`. One that it does not give is left out. Without `characters`, only the ready ones
    are kept, as they were before anyone took them.
    """
    if view.you.role != "gm":
        raise rules.Forbidden("gm_only")
    writing = writing or Writing()
    outset, album = _outset(view, writing), _Album(picture)
    crew = list(_crew(view, writing, outset, characters))
    dossiers = tuple(
        replace(
            each,
            shown=each.id in outset.shown,
            picture=album.name(each.picture, name_of(each, view.campaign)),
            edits=0,
        )
        for each in sorted(writing.dossiers.values(), key=_order)
    )
    clocks = sorted(writing.clocks.values(), key=lambda each: (each.made, each.id))
    portraits = tuple(
        Portrait(each.face, name)
        for each, portrait in crew
        if (name := album.name(portrait, each.name))
    )
    return Setup(
        _campaign(view.campaign, outset),
        view.settings,
        tuple(each for each, _ in crew),
        mission_at(outset.aim, outset.mission_name) if outset.first_mission else None,
        dossiers=dossiers,
        clocks=tuple(
            replace(each, ticks=0, lost_from=0, done=False, earlier=()) for each in clocks
        ),
        pictures=album.files,
        portraits=portraits,
        translations=tuple(
            each
            for each in writing.translations.values()
            if any(it.place != NARRATED for it in each.texts)
        ),
    )


def _crew(
    view: View, writing: Writing, outset: Outset, ours: bool
) -> Iterator[tuple[MakeCharacter, str]]:
    """Each with their portrait. `ours` keeps the group's characters."""
    ready = {each.face: each for each in outset.ready}
    for who in (sheet.character for sheet in view.sheets.values()):
        new, portrait = _as_new(who, outset, view.campaign), writing.portraits.get(who.face)
        if (ours or who.standby) and who.status != "lost":
            yield new, portrait.picture if portrait else ""
        elif not ours and who.face in ready:
            yield _as_prepared(ready[who.face], view.campaign), ready[who.face].picture
        elif not ours and who.ready_made:
            # Made at the table, or laid out by a release that kept no copy.
            yield replace(new, standby=True), portrait.picture if portrait else ""


def _as_prepared(ready: Ready, campaign: Campaign) -> MakeCharacter:
    fields = {name: value for name, value in vars(ready).items() if name != "picture"}
    fields["ability"] = _first_ability(ready.face, (ready.ability,), campaign)
    return MakeCharacter(**fields, standby=True)


def _first_ability(face: str, known: tuple[str, ...], campaign: Campaign) -> str:
    """The GM may have taken the chosen one away, and a new character must have one."""
    choices = [ability.id for ability in rules.learnable(rank_of(face), campaign)]
    return next((each for each in known if each in choices), choices[0])


def _order(dossier: Dossier) -> tuple[int, int]:
    return dossier.made, DIAMONDS.index(dossier.id) if dossier.kind == "diamond" else 0


def _outset(view: View, writing: Writing) -> Outset:
    """Before any play, whatever the players know is part of the preparation."""
    outset, campaign = writing.outsets.get("outset", Outset()), view.campaign
    if view.played or view.missions or (view.mission and writing.dossiers):
        return outset
    return replace(
        outset,
        shown=tuple(each.id for each in writing.dossiers.values() if each.shown),
        known=known_defences(campaign),
        discovered=tuple(each.card for each in campaign.weak_points if each.discovered),
    )


def _campaign(old: Campaign, outset: Outset) -> Campaign:
    def anew(card: str, defence: Defence) -> Defence:
        return Defence(defence.name, defence.blocks, known=f"{card} {defence.name}" in outset.known)

    return Campaign(
        name=old.name,
        setting=old.setting,
        genre=old.genre,
        notes=old.notes,
        gm_notes=old.gm_notes,
        limits=old.limits,
        ending=old.ending,
        targets=tuple(
            Target(target.name, defences=tuple(anew(card, each) for each in target.defences))
            for card, target in zip(TARGET_CARDS, old.targets, strict=True)
        ),
        weak_points=tuple(
            WeakPoint(it.card, it.name, it.card in outset.discovered) for it in old.weak_points
        ),
        rulings=old.rulings,
        abilities=old.abilities,
    )


class _Album:
    """Names each picture's file after the first thing that it is on."""

    def __init__(self, fetch: Callable[[str], bytes | None]) -> None:
        self._fetch = fetch
        self._names: dict[str, str] = {"": ""}
        self._stems: set[str] = set()
        self.files: dict[str, bytes] = {}

    def name(self, id: str, title: str) -> str:
        if id not in self._names:
            if (data := self._fetch(id)) is None:
                return ""
            kind = "webp" if media_type(data) == "image/webp" else "jpg"
            self._names[id] = (
                drawing_in(data) or f"{unique_id(title, 'picture', self._stems)}.{kind}"
            )
            self.files[self._names[id]] = data
        return self._names[id]


def _as_new(character: Character, outset: Outset, campaign: Campaign) -> MakeCharacter:
    others = [suit for suit in SUITS if suit != SUIT_OF[character.face]]
    return MakeCharacter(
        character.face,
        character.name,
        ability=_first_ability(character.face, character.abilities, campaign),
        weak_suit=max(others, key=character.modifiers.__getitem__),
        pronouns=character.pronouns,
        concept=character.concept,
        weapon=character.weapon,
        weapon_concealed=character.weapon_concealed,
        tool=character.tool,
        tool_concealed=character.tool_concealed,
        standby=character.standby or character.face in outset.standby,
    )
