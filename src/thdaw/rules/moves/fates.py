"""A Target's fate, and the phase of the mission, which follows it."""

from typing import Literal

from ..engine.events import MissionChanged
from ..engine.game import Game
from ..values.campaign import FATE_OF, Mission
from ..values.challenge import Challenge
from ..values.copying import replace
from ..values.endings import SUCCESSES
from .calling import target_name

FateChoice = Literal["none", "captured", "converted", "eliminated"]


def set_fate(game: Game, index: int, choice: FateChoice) -> None:
    campaign = game.state.campaign
    fate = None if choice == "none" else choice
    if fate != campaign.targets[index].fate:
        game.update(campaign.with_target(index, replace(campaign.targets[index], fate=fate)))
        name = target_name(game.state, index)
        game.announce("story.fate_set", target=name, fate_key=f"term.fate.{choice}")


def follow_fate(game: Game, mission: Mission) -> None:
    """Go on with this mission: in its Extraction if, and only if, its Target has fallen."""
    if mission.target is not None and game.state.campaign.targets[mission.target].fate:
        mission = replace(mission, status="extraction")
    else:
        mission = replace(mission, status="under_way", extraction_challenges=0)
    _go_on_with(game, mission)


def _go_on_with(game: Game, mission: Mission) -> None:
    old = game.state.mission
    if mission != old:
        game.emit(MissionChanged(mission))
    if old and mission.status != old.status:
        game.tell("story.extraction" if mission.status == "extraction" else "story.no_extraction")


def record_fate(game: Game, challenge: Challenge) -> Challenge:
    """Make its Target's fate agree with a Challenge's outcome. Gives it back with that noted."""
    index, campaign, mission = challenge.target, game.state.campaign, game.state.mission
    if index is None:
        return challenge
    if challenge.outcome not in SUCCESSES:
        if challenge.felled:
            set_fate(game, index, "none")
            if challenge.mission and challenge.mission.status == "under_way":
                _go_on_with(game, challenge.mission)
            elif mission:
                follow_fate(game, challenge.mission or mission)
        return replace(challenge, felled=False, mission=None)
    if campaign.targets[index].fate:
        return challenge
    fate = FATE_OF[challenge.suit]
    game.update(campaign.with_target(index, replace(campaign.targets[index], fate=fate)))
    game.tell(
        "story.target_fell", target=target_name(game.state, index), fate_key=f"term.fate.{fate}"
    )
    if mission:
        follow_fate(game, replace(mission, target=index))
    return replace(challenge, felled=True, mission=challenge.mission or mission)
