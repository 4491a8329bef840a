"""What a campaign starts from, and laying it out on a table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from thdaw import rules
from thdaw.rules import (
    AddAbility,
    Campaign,
    Card,
    Chance,
    Command,
    Event,
    MakeCharacter,
    OwnAbility,
    Seat,
    Settings,
    StartMission,
    State,
)
from thdaw.rules.values.cards import TARGET_CARDS
from thdaw.rules.values.own_rules import own_id
from thdaw.story.items import Clock, Dossier, Portrait, Translation
from thdaw.story.prepared_texts import Reword, reworded


@dataclass(frozen=True)
class Setup:
    """All that is prepared before any play. Its texts are in one language, and `translations`
    has the others.
    """

    campaign: Campaign
    settings: Settings = field(default_factory=Settings)
    characters: tuple[MakeCharacter, ...] = ()
    first_mission: StartMission | None = None
    #: The Targets' and Weak Points' too. Each one's `picture` is a name among `pictures`.
    dossiers: tuple[Dossier, ...] = ()
    clocks: tuple[Clock, ...] = ()
    #: Each file's bytes, by its name.
    pictures: Mapping[str, bytes] = field(default_factory=dict, repr=False, hash=False)
    #: Each character's, as a name among `pictures`.
    portraits: tuple[Portrait, ...] = ()
    translations: tuple[Translation, ...] = field(default=(), repr=False)

    def reworded(self, reword: Reword) -> "Setup":
        return replace(self, **{name: reworded(it, reword) for name, it in vars(self).items()})

    def on_standby(self) -> "Setup":
        """The same, but no character is in the crew until someone wants them."""
        return replace(self, characters=tuple(replace(it, standby=True) for it in self.characters))


def set_up(
    state: State, gm_seat: Seat | str, setup: Setup, chance: Chance, *, name: str | None = None
) -> tuple[State, tuple[Event, ...]]:
    """Play a set-up into a new table, under another `name` if given. None of it can be undone.

    Its dossiers, clocks, pictures and translations are no part of play: `laid_out` gives those.
    """
    written_on = any(target.defences for target in state.campaign.targets)
    if state.characters or state.session or state.played or written_on or state.campaign.abilities:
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
        ending=campaign.ending,
    )
    for setting, value in vars(setup.settings).items():
        if value != getattr(settings, setting):
            yield rules.ChangeSetting(setting, value)
    if any(vars(campaign.rulings).values()):
        yield rules.EditRulings(**vars(campaign.rulings))
    for index, target in enumerate(campaign.targets):
        if target.name:
            yield rules.EditTarget(index, target.name)
        for each in target.defences:
            yield rules.EditDefence(index, name=each.name, blocks=each.blocks, known=each.known)
    for point in campaign.weak_points:
        if point.name or point.discovered:
            yield rules.EditWeakPoint(point.card, point.name, point.discovered)
    yield from _crew_with(campaign.abilities, setup.characters)
    if setup.first_mission:
        yield setup.first_mission


def mission_at(aim: Card | None, name: str) -> StartMission:
    if aim in TARGET_CARDS:
        return StartMission(name, target=TARGET_CARDS.index(aim))
    return StartMission(name, weak_point=aim or None)


def aim_of(mission: StartMission) -> Card | None:
    return mission.weak_point if mission.target is None else TARGET_CARDS[mission.target]


def known_defences(campaign: Campaign) -> tuple[str, ...]:
    targets = zip(TARGET_CARDS, campaign.targets, strict=True)
    return tuple(f"{card} {it.name}" for card, each in targets for it in each.defences if it.known)


def ids_at_a_table(abilities: Sequence[OwnAbility]) -> dict[str, str]:
    """For a table that has none yet, and so numbers them from 1."""
    return {each.id: own_id(number) for number, each in enumerate(abilities, 1)}


def _crew_with(
    abilities: Sequence[OwnAbility], characters: Sequence[MakeCharacter]
) -> Iterator[Command]:
    ids = ids_at_a_table(abilities)
    for ability in abilities:
        yield AddAbility(**{name: it for name, it in vars(ability).items() if name != "id"})
    for character in characters:
        yield replace(character, ability=ids.get(character.ability, character.ability))
