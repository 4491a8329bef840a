"""How this table plays: its settings, and whether with real cards."""

from dataclasses import dataclass
from typing import Any

from ..engine.agenda import require_idle
from ..engine.command import Actor, Command, Move
from ..engine.events import DeckSwitched, SettingsChanged
from ..engine.fields import Name
from ..engine.game import Game, physical_layout
from ..values.copying import replace
from ..values.refusal import Malformed, Refusal
from ..values.settings import SETTINGS
from ..values.state import State


@dataclass(frozen=True)
class ChangeSetting(Command, name="change_setting"):
    """Change one of the campaign's settings."""

    setting: Name
    value: Name

    def check(self, state: State, actor: Actor) -> None:
        if self.setting not in SETTINGS:
            raise Malformed("not_one_of", field="setting", text=", ".join(SETTINGS))
        if self.value not in SETTINGS[self.setting]:
            raise Malformed("not_one_of", field="value", text=", ".join(SETTINGS[self.setting]))

    def run(self, game: Game, actor: Actor) -> None:
        change: dict[str, Any] = {self.setting: self.value}
        game.emit(SettingsChanged(replace(game.state.settings, **change)))
        key = f"setting.{self.setting}"
        game.tell("story.setting_changed", name_key=f"{key}.name", value_key=f"{key}.{self.value}")


def can_switch_deck(state: State) -> bool:
    """Between missions, or in one that has only just started, as a ready-made campaign's has."""
    return state.mission is None or (len(state.trail) == 1 and not state.challenge)


@dataclass(frozen=True)
class SwitchDeck(Move, name="switch_deck"):
    """Take up real cards and dice, or go back to the table's own."""

    real: bool

    def check(self, state: State, actor: Actor) -> None:
        require_idle(state)
        if not can_switch_deck(state):
            raise Refusal("switch_between_missions")

    def run(self, game: Game, actor: Actor) -> None:
        known = game.state.known_top()
        game.emit(DeckSwitched(self.real))
        if self.real:
            game.chores += physical_layout(game.state)
        game.shuffle()
        for card in reversed(known) if game.state.mission else ():
            game.put_on_top(card)
        game.tell("story.real_deck" if self.real else "story.virtual_deck")
