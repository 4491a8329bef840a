"""The three clocks: game session, mission and campaign."""

from dataclasses import dataclass
from typing import Annotated

from ..engine.ability import ABILITIES, ability_named, tasks_at
from ..engine.agenda import Step, require_idle
from ..engine.command import Actor, Command, Move
from ..engine.events import MissionCalledOff, MissionEnded, MissionStarted, SessionStarted
from ..engine.fields import Between, Name, Notes, TargetIndex, WeakPointCard
from ..engine.game import Game
from ..engine.writing import CAMPAIGN
from ..values.campaign import Asset, Mission
from ..values.cards import CHARACTER_FACES, without
from ..values.copying import replace
from ..values.refusal import Malformed, Refusal
from ..values.state import State, Task, nothing_played
from .aftermath import drop_challenge
from .calling import target_name
from .fates import FateChoice, set_fate
from .weak_points import claim


def _begin_session(game: Game) -> None:
    game.emit(SessionStarted(game.state.session + 1))
    game.tell("story.session_started", number=game.state.session)


@dataclass(frozen=True)
class StartSession(Move, name="start_session"):
    """Begin a game session, which may be in the middle of a mission."""

    #: The number that it is to have, so that two taps do not begin two.
    number: Annotated[int, Between(1, 1_000_000)] | None = None

    def check(self, state: State, actor: Actor) -> None:
        if self.number not in (None, state.session + 1):
            raise Refusal("not_next_session", number=state.session + 1)
        if state.next_step != "turn":
            require_idle(state)

    def run(self, game: Game, actor: Actor) -> None:
        _begin_session(game)
        game.then(*tasks_at(game.state, "session"))


@dataclass(frozen=True)
class StartMission(Move, name="start_mission"):
    """Start a mission with a fresh deck. The first one also starts the first game session."""

    name: Name = ""
    target: TargetIndex | None = None
    weak_point: WeakPointCard | None = None
    new_session: bool = False

    def check(self, state: State, actor: Actor) -> None:
        require_idle(state)
        if state.mission:
            raise Refusal("mission_under_way")
        if self.target is not None and self.weak_point:
            raise Malformed("one_aim")

    def run(self, game: Game, actor: Actor) -> None:
        new_session = self.new_session or not game.state.session
        if new_session:
            _begin_session(game)
        mission = Mission(len(game.state.missions) + 1, self.name, self.target, self.weak_point)
        self._announce(game, mission)
        _gather_cards(game)
        _refresh_characters(game)
        game.emit(MissionStarted(replace(mission, lost_before=game.state.ever_lost)))
        state = game.state
        claimed = [point for point in state.campaign.weak_points if point.status == "claimed"]
        game.then(
            *[Task("swap_in", cards=(point.card,)) for point in claimed],
            Task("shuffle"),
            *(tasks_at(state, "session") if new_session else ()),
            *tasks_at(state, "mission"),
        )

    def _announce(self, game: Game, mission: Mission) -> None:
        code = "story.mission_named" if self.name else "story.mission_started"
        game.tell(code, number=mission.number, text=self.name)
        campaign = replace(game.state.campaign, ended=False)
        if self.weak_point:
            point = replace(campaign.weak_point(self.weak_point), discovered=True)
            campaign = campaign.with_weak_point(point)
            game.tell("story.aim_weak_point", point=(point.card, point.name))
        elif self.target is not None:
            game.tell("story.aim_target", target=target_name(game.state, self.target))
        game.update(campaign)


def _gather_cards(game: Game) -> None:
    state = game.state
    rule = state.settings.between_missions
    places = ["discard"]
    if rule not in ("lost_stays", "both"):
        places.append("lost")
    if rule not in ("hands_kept", "both"):
        places += state.hands
    for place in places:
        game.move(state.pile(place), place, "deck")


def _refresh_characters(game: Game) -> None:
    heals = game.state.settings.healing == "between_missions"
    for character in game.state.characters.values():
        spent = {
            id: count
            for id, count in character.spent.items()
            if ability_named(id, game.state.campaign).per == "campaign"
        }
        damaged = () if heals else character.damaged
        changed = (spent, damaged) != (character.spent, character.damaged)
        if changed and character.status != "lost":
            game.update(replace(character, spent=spent, damaged=damaged))


class Shuffle(Step):
    id = "shuffle"

    def run(self, game: Game, task: Task) -> None:
        game.shuffle()


@dataclass(frozen=True)
class EndMission(Move, name="end_mission"):
    """End the mission. Winning claims its Weak Point and, with `advance`, earns each a pick."""

    won: bool
    #: Corrects the fate of the mission's Target.
    fate: FateChoice | None = None
    advance: bool = True

    def check(self, state: State, actor: Actor) -> None:
        require_idle(state)
        if state.mission is None:
            raise Refusal("no_mission")
        if self.fate and state.mission.target is None:
            raise Refusal("mission_has_no_target")

    def run(self, game: Game, actor: Actor) -> None:
        mission = game.state.mission
        assert mission
        if self.fate and mission.target is not None:
            set_fate(game, mission.target, self.fate)
        _end_mission(game, mission, self.won)
        if not self.won:
            return
        if (
            mission.weak_point
            and game.state.campaign.weak_point(mission.weak_point).status == "open"
        ):
            claim(game, mission.weak_point)
        crew = [each for each in game.state.characters.values() if each.present]
        if self.advance and crew:
            for character in crew:
                game.update(replace(character, picks=character.picks + 1))
            game.announce("story.advances_earned")


@dataclass(frozen=True)
class CallOffMission(Move, name="call_off_mission"):
    """Drop a mission in which no Challenge has been played. It is neither won nor lost."""

    def check(self, state: State, actor: Actor) -> None:
        require_idle(state)
        if state.mission is None:
            raise Refusal("no_mission")
        if not nothing_played(state.trail):
            raise Refusal("mission_has_begun")

    def run(self, game: Game, actor: Actor) -> None:
        state = game.state
        assert state.mission
        # The game session that it began goes with it, so that the next start offers all again.
        with_session = bool(state.opened) and state.opened == state.began
        game.emit(MissionCalledOff(state.session - with_session))
        game.announce(
            "story.mission_called_off",
            number=state.mission.number,
            start=state.began,
            session=state.session if with_session else 0,
        )
        _expire_assets(game)
        for face, hand in state.hands.items():
            game.move(without(hand, state.brought), face, "deck")
        if game.state.deck != state.deck or state.seen:
            game.shuffle()


def _end_mission(game: Game, mission: Mission, won: bool) -> None:
    game.emit(MissionEnded(replace(mission, status="won" if won else "lost")))
    game.tell("story.mission_won" if won else "story.mission_lost", number=mission.number)
    _expire_assets(game)


def _expire_assets(game: Game) -> None:
    campaign = game.state.campaign
    game.update(replace(campaign, assets=tuple(filter(_outlasts_mission, campaign.assets))))


def _outlasts_mission(asset: Asset) -> bool:
    """A favour does once it is named, whether by its owner or by the GM."""
    named = bool(asset.text) and not ABILITIES[asset.ability].expires
    return named or not asset.ends_with_mission


class LoseMission(Step):
    """The GM has ended the mission in mid-play, for want of cards."""

    id = "lose_mission"

    def run(self, game: Game, task: Task) -> None:
        while game.state.challenge:
            drop_challenge(game)
        game.move(game.state.turned, "turned", "discard")
        game.agenda[:] = [each for each in game.agenda if each.name == "retire"]
        if game.state.mission:
            _end_mission(game, game.state.mission, won=False)


def epilogue_is_due(state: State) -> bool:
    lost = sum(character.status == "lost" for character in state.characters.values())
    over = all(target.fate for target in state.campaign.targets) or lost == len(CHARACTER_FACES)
    return over and not state.mission and not state.campaign.ended


@dataclass(frozen=True)
class EndCampaign(Command, name="end_campaign"):
    """Close the story. Starting another mission opens it again."""

    epilogue: Notes = ""

    def check(self, state: State, actor: Actor) -> None:
        require_idle(state)
        if state.mission:
            raise Refusal("mission_under_way")

    def can_be_undone(self, state: State) -> bool:
        return not state.campaign.ended

    def run(self, game: Game, actor: Actor) -> None:
        old = game.state.campaign
        game.write(CAMPAIGN, self)
        if not old.ended:
            game.update(replace(game.state.campaign, ended=True))
            game.tell("story.campaign_ended")
        if self.epilogue and not (old.ended and self.epilogue == old.epilogue):
            game.tell("story.epilogue", text=self.epilogue)
