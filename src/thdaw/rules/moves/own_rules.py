"""Writing the group's own rules."""

from dataclasses import dataclass

from ..engine.command import Actor, Command
from ..engine.fields import Paragraph
from ..engine.game import Game
from ..engine.writing import RULINGS


@dataclass(frozen=True)
class EditRulings(Command, name="edit_rulings"):
    """Write the group's ruling where the table defers to the book. A blank one brings ours back."""

    undoable = False
    harm: Paragraph | None = None
    facing_fate: Paragraph | None = None
    critical_failure: Paragraph | None = None
    failed_mission: Paragraph | None = None
    new_character: Paragraph | None = None
    ending: Paragraph | None = None

    def run(self, game: Game, actor: Actor) -> None:
        old = game.state.campaign.rulings
        game.write(RULINGS, self)
        if game.state.campaign.rulings != old:
            _tell_once(game, "story.rulings_changed")


def _tell_once(game: Game, code: str) -> None:
    """A text is saved at each pause in its writing, and news needs someone to hear it."""
    state = game.state
    if len(state.room.players) > 1 and [line.code for line in state.story[-1:]] != [code]:
        game.tell(code)
