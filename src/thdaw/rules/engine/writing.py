"""Events that Undo cannot reach: what people write, who joins the crew, and who plays them.

Each changes the present and every state that Undo can go back to, and holds only what changed.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from ..values.campaign import Campaign, Defence
from ..values.cards import CHARACTER_FACES, TARGET_CARDS, WEAK_POINT_CARDS, Card
from ..values.character import Character, Former
from ..values.copying import replace
from ..values.own_rules import RULING_TOPICS, OwnAbility
from ..values.state import Checkpoint, State
from .campaign_events import common_ends
from .events import Event

T = TypeVar("T")
Characters = dict[Card, Character]

CAMPAIGN, RULINGS = "campaign", "rulings"
_SHEET = ("name", "pronouns", "concept", "weapon", "weapon_concealed", "tool", "tool_concealed")
#: The fields that are writing. A card stands for its Target, Weak Point or character.
WRITTEN: dict[str, tuple[str, ...]] = {
    CAMPAIGN: (
        *("name", "setting", "genre", "origin"),
        *("notes", "gm_notes", "limits", "epilogue", "solo", "ending"),
    ),
    RULINGS: RULING_TOPICS,
    **dict.fromkeys((*TARGET_CARDS, *WEAK_POINT_CARDS), ("name",)),
    **dict.fromkeys(CHARACTER_FACES, _SHEET),
}
# Where less than this is left as it was, the whole text is stored, and the log stays readable.
_WORTH_KEEPING = 200


def subject_of(state: State, subject: str) -> Any:
    if subject in TARGET_CARDS:
        return state.campaign.targets[TARGET_CARDS.index(subject)]
    if subject in WEAK_POINT_CARDS:
        return state.campaign.weak_point(subject)
    if subject == RULINGS:
        return state.campaign.rulings
    return state.campaign if subject == CAMPAIGN else state.characters[subject]


def _always(state: State, part: str, change: Callable[[Any], Any]) -> State:
    """Change one field of the state, now and in the past. States that shared it still do."""
    changed: dict[int, Any] = {}

    def rewritten(each: State) -> State:
        old = getattr(each, part)
        if id(old) not in changed:
            changed[id(old)] = change(old)
        return replace(each, **{part: changed[id(old)]})

    past = tuple(Checkpoint(each.command, rewritten(each.state)) for each in state.past)
    return replace(rewritten(state), past=past)


def _counterpart(
    now: Sequence[T], index: int, then: Sequence[T], key: Callable[[T], object]
) -> int | None:
    """Where an entry of a list was earlier. Play may have added or removed others since."""
    wanted = key(now[index])
    twins_before = sum(key(each) == wanted for each in now[:index])
    places = [place for place, each in enumerate(then) if key(each) == wanted]
    return places[twins_before] if twins_before < len(places) else None


@dataclass(frozen=True)
class FieldWritten(Event, name="field_written"):
    """One of the `WRITTEN` fields. `value` goes between the ends of the old text that are kept."""

    subject: str
    field: str
    value: str | bool
    kept_start: int = 0
    kept_end: int = 0

    @classmethod
    def of(cls, subject: str, field: str, old: str | bool, new: str | bool) -> "FieldWritten":
        if isinstance(old, str) and isinstance(new, str):
            start, end = common_ends(old, new)
            if start + end >= _WORTH_KEEPING:
                return cls(subject, field, new[start : len(new) - end], start, end)
        return cls(subject, field, new)

    def apply(self, state: State) -> State:
        subject, change = self.subject, {self.field: self._whole(state)}

        def on_sheet(crew: Characters) -> Characters:
            return crew | {subject: replace(crew[subject], **change)} if subject in crew else crew

        def on_campaign(campaign: Campaign) -> Campaign:
            if subject in TARGET_CARDS:
                index = TARGET_CARDS.index(subject)
                return campaign.with_target(index, replace(campaign.targets[index], **change))
            if subject in WEAK_POINT_CARDS:
                return campaign.with_weak_point(replace(campaign.weak_point(subject), **change))
            if subject == RULINGS:
                return replace(campaign, rulings=replace(campaign.rulings, **change))
            return replace(campaign, **change)

        if subject in CHARACTER_FACES:
            return _always(state, "characters", on_sheet)
        return _always(state, "campaign", on_campaign)

    def _whole(self, state: State) -> Any:
        old: Any = getattr(subject_of(state, self.subject), self.field)
        if self.field not in WRITTEN[self.subject] or not isinstance(self.value, type(old)):
            raise ValueError(f"{self.field!r} cannot be written on {self.subject!r}")
        if isinstance(self.value, bool):
            return self.value
        start, end = self.kept_start, self.kept_end
        if min(start, end) < 0 or start + end > len(old):
            raise ValueError(f"{self.field!r} is not as long as what is kept of it")
        return old[:start] + self.value + old[len(old) - end :]


@dataclass(frozen=True)
class DefenceWritten(Event, name="defence_written"):
    """A new defence or, with an `index`, a new name for one and the approaches that it blocks."""

    target: int
    defence: Defence
    index: int | None = None

    def apply(self, state: State) -> State:
        now, new = state.campaign.targets[self.target].defences, self.defence

        def change(campaign: Campaign) -> Campaign:
            target = campaign.targets[self.target]
            defences = list(target.defences)
            if self.index is None:
                defences.append(new)
            elif (at := _counterpart(now, self.index, defences, lambda it: it.name)) is not None:
                defences[at] = replace(defences[at], name=new.name, blocks=new.blocks)
            return campaign.with_target(self.target, replace(target, defences=tuple(defences)))

        return _always(state, "campaign", change)


@dataclass(frozen=True)
class AssetWritten(Event, name="asset_written"):
    index: int
    text: str

    def apply(self, state: State) -> State:
        now = state.campaign.assets

        def change(campaign: Campaign) -> Campaign:
            assets = list(campaign.assets)
            at = _counterpart(now, self.index, assets, lambda it: (it.ability, it.owner, it.text))
            if at is not None:
                assets[at] = replace(assets[at], text=self.text)
            return replace(campaign, assets=tuple(assets))

        return _always(state, "campaign", change)


@dataclass(frozen=True)
class AbilityAdded(Event, name="ability_added"):
    ability: OwnAbility

    def apply(self, state: State) -> State:
        return _always(
            state, "campaign", lambda it: replace(it, abilities=(*it.abilities, self.ability))
        )


@dataclass(frozen=True)
class AbilityWritten(Event, name="ability_written"):
    """A new name or text for one of the campaign's own. How it plays is not writing."""

    id: str
    name: str | None = None
    text: str | None = None

    def apply(self, state: State) -> State:
        def reworded(old: OwnAbility) -> OwnAbility:
            text = old.text if self.text is None else self.text
            return replace(old, name=self.name or old.name, text=text) if old.id == self.id else old

        return _always(
            state, "campaign", lambda it: replace(it, abilities=tuple(map(reworded, it.abilities)))
        )


def _seated(crew: Characters, character: Character) -> Characters:
    """A seat plays one character, even where Undo brings back the one that it had lost."""
    freed = {
        face: replace(other, seat=None)
        for face, other in crew.items()
        if character.seat and other.seat == character.seat and other.status != "lost"
    }
    return crew | freed | {character.face: character}


@dataclass(frozen=True)
class CharacterJoined(Event, name="character_joined"):
    character: Character

    def apply(self, state: State) -> State:
        if old := state.characters.get(self.character.face):
            gone = Former(old.face, old.name, state.version)
            state = _always(state, "former", lambda former: (*former, gone))
        state = _always(state, "characters", lambda crew: _seated(crew, self.character))
        return _not_idle(state, self.character.face)


def _not_idle(state: State, face: Card) -> State:
    def fresh(each: State) -> State:
        return replace(each, acted=each.acted | {face: each.played})

    past = tuple(Checkpoint(each.command, fresh(each.state)) for each in state.past)
    return replace(fresh(state), past=past)


@dataclass(frozen=True)
class CharacterBroughtIn(Event, name="character_brought_in"):
    face: Card

    def apply(self, state: State) -> State:
        def change(crew: Characters) -> Characters:
            known = crew.get(self.face)
            if known is None:
                return crew
            return crew | {self.face: replace(known, standby=False, ready_made=True)}

        return _not_idle(_always(state, "characters", change), self.face)


@dataclass(frozen=True)
class CharacterSeated(Event, name="character_seated"):
    face: Card
    seat: str | None

    def apply(self, state: State) -> State:
        def change(crew: Characters) -> Characters:
            known = crew.get(self.face)
            return _seated(crew, replace(known, seat=self.seat)) if known else crew

        return _always(state, "characters", change)
