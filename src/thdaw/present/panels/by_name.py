"""The panels that need only a view and their address, `panel/<name>?<query>`."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from thdaw.rules import View
from thdaw.story import Reading
from thdaw.words import Words

from ..pages.dossier_editor import new_dossier_panel_of
from ..story.panels import clock_panel_of, dossier_panel_of
from ..story.shelf import GmNotesPanel, shelf_panel_of
from ..story.stage import aim_panel_of
from ..story.talk import said_panel_of
from ..table.calling import bases_of, returning_of
from ..table.chances import odds_panel_of
from ..table.offers import offer_of
from . import corrections, missions, planning
from .dealing import complication_panel_of, dealt_panel_of
from .menu import KeysPanel, PrintPanel
from .oracle import oracle_panel_of
from .ready_characters import ready_panel_of


class Asked(NamedTuple):
    """What a panel is made from."""

    view: View
    words: Words
    query: Mapping[str, str] = {}
    reading: Reading = Reading()

    def get(self, name: str) -> str:
        return self.query.get(name, "")


Build = Callable[[Asked], tuple[object, ...]]

PANELS: dict[str, Build] = {
    "keys": lambda it: KeysPanel(),
    "print": lambda it: PrintPanel(),
    "ready": lambda it: ready_panel_of(it.view, it.words, it.get("rows")),
    "assumptions": lambda it: odds_panel_of(it.view, it.words),
    "tempt": lambda it: planning.tempt_panel_of(it.view, it.words),
    "offer": lambda it: offer_of(it.view, it.words, it.get("topic"), it.get("who")),
    "advance": lambda it: missions.advance_panel_of(it.view, it.words, it.get("face")),
    "approaches": lambda it: planning.approaches_panel_of(it.view, it.words, it.get("target")),
    "claim": lambda it: planning.claim_panel_of(it.view, it.words, it.get("card")),
    "claim-effect": lambda it: planning.claim_effect_of(it.view, it.words, it.query),
    "said": lambda it: said_panel_of(it.view, it.words, it.reading),
    "aim": lambda it: aim_panel_of(it.view, it.reading),
    "shelf": lambda it: shelf_panel_of(it.view, it.words, it.reading),
    "dossier": lambda it: dossier_panel_of(it.view, it.words, it.reading, it.get("id")),
}

GM_PANELS: dict[str, Build] = {
    "undo": lambda it: corrections.undo_panel_of(it.view, it.words, it.reading),
    "harm": lambda it: corrections.harm_panel_of(it.view, it.words),
    "adjust": lambda it: corrections.overrule_panel_of(it.view, it.words),
    "cards": lambda it: corrections.cards_panel_of(it.view, it.words),
    "start": lambda it: missions.start_panel_of(it.view, it.words, it.reading),
    "end": lambda it: missions.end_panel_of(it.view, it.words, it.reading),
    "epilogue": lambda it: missions.epilogue_panel_of(it.view, it.words, it.reading),
    "gm-notes": lambda it: GmNotesPanel(it.view.campaign.gm_notes),
    "oracle": lambda it: oracle_panel_of(it.words),
    "difficulties": lambda it: bases_of(it.view, it.words, it.query, it.reading),
    "returning": lambda it: returning_of(it.view),
    "new-dossier": lambda it: new_dossier_panel_of(
        it.view, it.words, it.reading, it.query.get("mission")
    ),
    "clock": lambda it: clock_panel_of(it.view, it.words, it.reading, it.get("id")),
    "dealt": lambda it: dealt_panel_of(it.view, it.words, it.reading, it.query),
    "complication": lambda it: complication_panel_of(it.view, it.words, it.reading, it.query),
}
