"""The panels that need only a view and their address, `panel/<name>?<query>`."""

from collections.abc import Callable, Mapping

from thdaw.rules import View
from thdaw.words import Words

from ..pages.dossier_editor import add_to_board_panel_of
from ..table.calling import bases_of
from ..table.chances import odds_panel_of
from ..table.offers import offer_of
from . import corrections, missions, planning
from .menu import KeysPanel, PrintPanel
from .oracle import oracle_panel_of
from .ready_characters import ready_panel_of

Build = Callable[[View, Words, Mapping[str, str]], tuple[object, ...]]

PANELS: dict[str, Build] = {
    "keys": lambda view, words, query: KeysPanel(),
    "print": lambda view, words, query: PrintPanel(),
    "ready": lambda view, words, query: ready_panel_of(view, words),
    "assumptions": lambda view, words, query: odds_panel_of(view, words),
    "tempt": lambda view, words, query: planning.tempt_panel_of(view, words),
    "offer": lambda view, words, query: offer_of(
        view, words, query.get("topic", ""), query.get("who", "")
    ),
    "advance": lambda view, words, query: missions.advance_panel_of(
        view, words, query.get("face", "")
    ),
    "approaches": lambda view, words, query: planning.approaches_panel_of(
        view, words, query.get("target", "")
    ),
    "claim": lambda view, words, query: planning.claim_panel_of(view, words, query.get("card", "")),
    "claim-effect": planning.claim_effect_of,
}

GM_PANELS: dict[str, Build] = {
    "undo": lambda view, words, query: corrections.undo_panel_of(view, words),
    "harm": lambda view, words, query: corrections.harm_panel_of(view, words),
    "adjust": lambda view, words, query: corrections.overrule_panel_of(view, words),
    "cards": lambda view, words, query: corrections.cards_panel_of(view, words),
    "start": lambda view, words, query: missions.start_panel_of(view, words),
    "end": lambda view, words, query: missions.end_panel_of(view, words),
    "epilogue": lambda view, words, query: missions.epilogue_panel_of(view, words),
    "oracle": lambda view, words, query: oracle_panel_of(words),
    "difficulties": bases_of,
    "add-to-board": lambda view, words, query: add_to_board_panel_of(
        view, words, query.get("mission", "")
    ),
}
