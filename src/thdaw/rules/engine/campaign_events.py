"""What play changes on the campaign sheet, one part at a time, so that the rest is not stored."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..values.campaign import Asset, Campaign, Target, WeakPoint
from ..values.copying import replace
from ..values.own_rules import OwnAbility
from ..values.state import State
from .events import Event


@dataclass(frozen=True)
class CampaignMarked(Event, name="campaign_marked"):
    compromised: bool
    ended: bool

    def apply(self, state: State) -> State:
        campaign = replace(state.campaign, compromised=self.compromised, ended=self.ended)
        return replace(state, campaign=campaign)


@dataclass(frozen=True)
class TargetChanged(Event, name="target_changed"):
    index: int
    target: Target

    def apply(self, state: State) -> State:
        return replace(state, campaign=state.campaign.with_target(self.index, self.target))


@dataclass(frozen=True)
class WeakPointChanged(Event, name="weak_point_changed"):
    point: WeakPoint

    def apply(self, state: State) -> State:
        return replace(state, campaign=state.campaign.with_weak_point(self.point))


@dataclass(frozen=True)
class AssetsChanged(Event, name="assets_changed"):
    """These take the place of those from `start` up to `stop`."""

    start: int
    stop: int
    assets: tuple[Asset, ...]

    def apply(self, state: State) -> State:
        old = state.campaign.assets
        assets = (*old[: self.start], *self.assets, *old[self.stop :])
        return replace(state, campaign=replace(state.campaign, assets=assets))


@dataclass(frozen=True)
class AbilityChanged(Event, name="ability_changed"):
    ability: OwnAbility

    def apply(self, state: State) -> State:
        new = self.ability
        abilities = tuple(new if old.id == new.id else old for old in state.campaign.abilities)
        return replace(state, campaign=replace(state.campaign, abilities=abilities))


@dataclass(frozen=True)
class AbilityRemoved(Event, name="ability_removed"):
    id: str

    def apply(self, state: State) -> State:
        abilities = tuple(each for each in state.campaign.abilities if each.id != self.id)
        return replace(state, campaign=replace(state.campaign, abilities=abilities))


def differences(old: Campaign, new: Campaign) -> Iterator[Event]:
    """The campaign's own texts are not play: see `writing`."""
    if (new.compromised, new.ended) != (old.compromised, old.ended):
        yield CampaignMarked(new.compromised, new.ended)
    for index, target in enumerate(new.targets):
        if target != old.targets[index]:
            yield TargetChanged(index, target)
    for was, point in zip(old.weak_points, new.weak_points, strict=True):
        if point != was:
            yield WeakPointChanged(point)
    if new.assets != old.assets:
        start, end = common_ends(old.assets, new.assets)
        yield AssetsChanged(start, len(old.assets) - end, new.assets[start : len(new.assets) - end])


def common_ends(old: Sequence[object], new: Sequence[object]) -> tuple[int, int]:
    """How many items they begin with in common, and how many of the rest they end with."""
    most = min(len(old), len(new))
    start = next((n for n in range(most) if old[n] != new[n]), most)
    return start, next((n for n in range(most - start) if old[-1 - n] != new[-1 - n]), most - start)
