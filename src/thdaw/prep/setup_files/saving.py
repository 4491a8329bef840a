"""A campaign in progress, as another group would start it."""

from collections.abc import Callable
from dataclasses import replace

from thdaw import rules
from thdaw.rules import SUITS, Campaign, Character, Defence, MakeCharacter, Target, View, WeakPoint
from thdaw.rules.values.cards import SUIT_OF, TARGET_CARDS, rank_of
from thdaw.story.dossiers import name_of
from thdaw.story.drawings import drawing_in
from thdaw.story.items import DIAMONDS, Dossier, Outset, Portrait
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
    whom nobody has taken are kept.
    """
    if view.you.role != "gm":
        raise rules.Forbidden("gm_only")
    writing = writing or Writing()
    outset, album = _outset(view, writing), _Album(picture)
    crew = [
        sheet.character
        for sheet in view.sheets.values()
        if (characters or sheet.character.standby) and sheet.character.status != "lost"
    ]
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
        for each in crew
        if (it := writing.portraits.get(each.face)) and (name := album.name(it.picture, each.name))
    )
    return Setup(
        _campaign(view.campaign, outset),
        view.settings,
        tuple(_as_new(each, outset, view.campaign) for each in crew),
        mission_at(outset.aim, outset.mission_name) if outset.first_mission else None,
        dossiers=dossiers,
        clocks=tuple(replace(each, ticks=0, lost_from=0, done=False) for each in clocks),
        pictures=album.files,
        portraits=portraits,
        translations=tuple(
            each
            for each in writing.translations.values()
            if any(it.place != NARRATED for it in each.texts)
        ),
    )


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
    choices = [ability.id for ability in rules.learnable(rank_of(character.face), campaign)]
    others = [suit for suit in SUITS if suit != SUIT_OF[character.face]]
    return MakeCharacter(
        character.face,
        character.name,
        # The GM may have taken the chosen one away, and a new character must have one.
        ability=next((known for known in character.abilities if known in choices), choices[0]),
        weak_suit=max(others, key=character.modifiers.__getitem__),
        pronouns=character.pronouns,
        concept=character.concept,
        weapon=character.weapon,
        weapon_concealed=character.weapon_concealed,
        tool=character.tool,
        tool_concealed=character.tool_concealed,
        standby=character.standby or character.face in outset.standby,
    )
