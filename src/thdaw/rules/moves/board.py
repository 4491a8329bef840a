"""Writing on the campaign sheet. The story hears only of what the players can see."""

from dataclasses import dataclass

from ..engine.command import Actor, Command
from ..engine.fields import Count, Name, Notes, Sentence, TargetIndex
from ..engine.game import Game
from ..engine.writing import CAMPAIGN, AssetWritten, DefenceWritten
from ..values.campaign import Defence
from ..values.cards import SUITS, TARGET_CARDS, Suit
from ..values.copying import replace
from ..values.refusal import Forbidden, Malformed, Refusal
from ..values.state import State
from .calling import reveal_defences, target_name
from .fates import FateChoice, follow_fate, set_fate
from .overruling import disown_compromised

MOST_DEFENCES = 12


@dataclass(frozen=True)
class EditCampaign(Command, name="edit_campaign"):
    """Change the fields given. Players may write the shared notes and the agreed limits."""

    role = "seated"
    name: Name | None = None
    setting: Notes | None = None
    genre: Name | None = None
    origin: Name | None = None
    notes: Notes | None = None
    gm_notes: Notes | None = None
    limits: Notes | None = None
    compromised: bool | None = None
    #: The pages then keep from the GM what was prepared, until it comes up.
    solo: bool | None = None
    #: What the epilogue may start from after a victory.
    ending: Notes | None = None

    def check(self, state: State, actor: Actor) -> None:
        gm_only = ("name", "setting", "genre", "origin", "gm_notes", "ending")
        if self.given(*gm_only, "compromised", "solo") and not actor.gm:
            raise Forbidden("gm_only")
        if self.name is not None and not self.name.strip():
            raise Malformed("text_needed", field="name")

    def can_be_undone(self, state: State) -> bool:
        return self.compromised not in (None, state.campaign.compromised)

    def run(self, game: Game, actor: Actor) -> None:
        old = game.state.campaign
        game.write(CAMPAIGN, self)
        if self.compromised not in (None, old.compromised):
            game.update(replace(game.state.campaign, compromised=not old.compromised))
            disown_compromised(game)
            game.tell("story.set_compromised" if self.compromised else "story.cleared_compromised")
        # A text is saved at each pause in its writing.
        told = [line.code for line in game.state.story[-1:]] == ["story.limits_changed"]
        if self.limits not in (None, old.limits) and len(game.state.room.players) > 1 and not told:
            game.tell("story.limits_changed")


@dataclass(frozen=True)
class EditTarget(Command, name="edit_target"):
    """Name one of the three Targets, or set their fate."""

    target: TargetIndex
    name: Name | None = None
    fate: FateChoice | None = None

    def can_be_undone(self, state: State) -> bool:
        return self.fate not in (None, state.campaign.targets[self.target].fate or "none")

    def run(self, game: Game, actor: Actor) -> None:
        game.write(TARGET_CARDS[self.target], self)
        if self.fate and self.can_be_undone(game.state):
            set_fate(game, self.target, self.fate)
            mission = game.state.mission
            if mission and mission.target == self.target:
                follow_fate(game, mission)


@dataclass(frozen=True)
class EditDefence(Command, name="edit_defence"):
    """Change or remove a Target's defence. Without an `index`, add one."""

    target: TargetIndex
    index: Count | None = None
    name: Name | None = None
    blocks: tuple[Suit, ...] | None = None
    standing: bool | None = None
    known: bool | None = None
    remove: bool = False

    def check(self, state: State, actor: Actor) -> None:
        count = len(state.campaign.targets[self.target].defences)
        if self.index is None and not self.remove:
            if count >= MOST_DEFENCES:
                raise Refusal("too_many_defences", most=MOST_DEFENCES)
        elif self.index is None or self.index >= count:
            raise Refusal("no_such_entry")
        if (self.index is None or self.name is not None) and not (self.name or "").strip():
            raise Malformed("text_needed", field="name")

    def can_be_undone(self, state: State) -> bool:
        if self.index is None:
            return False
        old = state.campaign.targets[self.target].defences[self.index]
        return self.remove or replace(old, **self.given("standing", "known")) != old

    def run(self, game: Game, actor: Actor) -> None:
        defences, index = game.state.campaign.targets[self.target].defences, self.index
        old = Defence("", SUITS) if index is None else defences[index]
        new = replace(old, **self.given("name", "standing", "known"))
        if self.blocks is not None:
            new = replace(new, blocks=tuple(suit for suit in SUITS if suit in self.blocks))
        if (new.name, new.blocks) != (old.name, old.blocks):
            game.emit(DefenceWritten(self.target, new, index))
        if index is not None:
            defences = (*defences[:index], *(() if self.remove else (new,)), *defences[index + 1 :])
            campaign = game.state.campaign
            target = replace(campaign.targets[self.target], defences=defences)
            game.update(campaign.with_target(self.target, target))
        name = target_name(game.state, self.target)
        if old.known and (self.remove or new.standing != old.standing):
            stands = new.standing and not self.remove
            code = "story.defence_stands" if stands else "story.defence_down"
            game.tell(code, target=name, text=old.name)
        elif new.known and not old.known and not self.remove:
            game.tell("story.defence_revealed", target=name, text=new.name)
        reveal_defences(game)


@dataclass(frozen=True)
class EditAsset(Command, name="edit_asset"):
    """Reword a favour or a piece of hidden gear, mark it used or found, or remove it."""

    index: Count
    text: Sentence | None = None
    done: bool | None = None
    remove: bool = False

    def check(self, state: State, actor: Actor) -> None:
        if self.index >= len(state.campaign.assets):
            raise Refusal("no_such_entry")

    def can_be_undone(self, state: State) -> bool:
        return self.remove or self.done not in (None, state.campaign.assets[self.index].done)

    def run(self, game: Game, actor: Actor) -> None:
        assets = list(game.state.campaign.assets)
        old = assets[self.index]
        new = replace(old, **self.given("text", "done"))
        if new.text != old.text:
            game.emit(AssetWritten(self.index, new.text))
        assets[self.index : self.index + 1] = [] if self.remove else [new]
        game.update(replace(game.state.campaign, assets=tuple(assets)))
        if new.done and not old.done:
            game.tell(f"ability.{new.ability}.done", who=new.owner, text=new.text or "…")
        elif self.remove or new != old:
            game.tell("story.asset_corrected", who=new.owner, ability=new.ability)
