"""What a campaign starts from, and laying it out on a table."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from thdaw import rules
from thdaw.rules import (
    SUITS,
    Campaign,
    Chance,
    Character,
    Command,
    Defence,
    Event,
    MakeCharacter,
    Seat,
    Settings,
    StartMission,
    State,
    Target,
    View,
    WeakPoint,
)
from thdaw.rules.values.cards import SUIT_OF, rank_of
from thdaw.story.items import Clock, Dossier


@dataclass(frozen=True)
class Setup:
    """All that is prepared before any play, in one language."""

    campaign: Campaign
    settings: Settings = field(default_factory=Settings)
    characters: tuple[MakeCharacter, ...] = ()
    first_mission: StartMission | None = None
    #: The Targets' and Weak Points' too. Each one's `picture` is a name among `pictures`.
    dossiers: tuple[Dossier, ...] = ()
    clocks: tuple[Clock, ...] = ()
    #: Each file's bytes, by its name.
    pictures: Mapping[str, bytes] = field(default_factory=dict, repr=False, hash=False)

    def on_standby(self) -> "Setup":
        """The same, but no character is in the crew until someone wants them."""
        return replace(self, characters=tuple(replace(it, standby=True) for it in self.characters))


def set_up(
    state: State, gm_seat: Seat | str, setup: Setup, chance: Chance, *, name: str | None = None
) -> tuple[State, tuple[Event, ...]]:
    """Play a set-up into a new table, under another `name` if given. None of it can be undone.

    Its dossiers, clocks and pictures are no part of play: `laid_out` gives those.
    """
    written_on = any(target.defences for target in state.campaign.targets)
    if state.characters or state.session or state.played or written_on:
        raise rules.Refusal("prep.setup.table_in_use")
    seat = Seat(gm_seat) if isinstance(gm_seat, str) else gm_seat
    events: list[Event] = []
    for command in _commands(setup, state.settings, name or setup.campaign.name):
        state, caused = rules.play(state, seat, command, chance)
        events += caused
    sealed = rules.PastSealed()
    return sealed.apply(state), (*events, sealed)


def _commands(setup: Setup, settings: Settings, name: str) -> Iterator[Command]:
    campaign = setup.campaign
    yield rules.EditCampaign(
        name=name,
        setting=campaign.setting,
        genre=campaign.genre,
        origin=campaign.origin,
        notes=campaign.notes,
        gm_notes=campaign.gm_notes,
        limits=campaign.limits,
    )
    for setting, value in vars(setup.settings).items():
        if value != getattr(settings, setting):
            yield rules.ChangeSetting(setting, value)
    for index, target in enumerate(campaign.targets):
        if target.name:
            yield rules.EditTarget(index, target.name)
        for each in target.defences:
            yield rules.EditDefence(index, name=each.name, blocks=each.blocks, known=each.known)
    for point in campaign.weak_points:
        if point.name or point.discovered:
            yield rules.EditWeakPoint(point.card, point.name, point.discovered)
    yield from setup.characters
    if setup.first_mission:
        yield setup.first_mission


def setup_of(view: View, *, characters: bool = True) -> Setup:
    """The GM's campaign as another group would start it: without what play has changed."""
    if view.you.role != "gm":
        raise rules.Forbidden("gm_only")
    old = view.campaign
    # Before any play, what the players know is part of the preparation.
    fresh = not view.played and not view.missions
    targets = tuple(
        Target(
            t.name,
            defences=tuple(Defence(d.name, d.blocks, known=d.known and fresh) for d in t.defences),
        )
        for t in old.targets
    )
    campaign = Campaign(
        name=old.name,
        setting=old.setting,
        genre=old.genre,
        notes=old.notes,
        gm_notes=old.gm_notes,
        limits=old.limits,
        targets=targets,
        weak_points=tuple(
            WeakPoint(p.card, p.name, p.discovered and fresh) for p in old.weak_points
        ),
    )
    crew = [sheet.character for sheet in view.sheets.values() if sheet.character.status != "lost"]
    return Setup(campaign, view.settings, tuple(map(_as_new, crew)) if characters else ())


def _as_new(character: Character) -> MakeCharacter:
    choices = [ability.id for ability in rules.learnable(rank_of(character.face))]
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
        standby=character.standby,
    )
