"""Exact odds and advice, from what a seat knows.

`advise` is quick enough for every move. The others are panels, to work out when they are opened.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .request import challenge_odds

if TYPE_CHECKING:
    from .advice import Advice, advise
    from .claiming import Claim, weak_point_effect
    from .figures import Figure, Prospect
    from .grids import Approach, Cell, approaches, difficulty_grid
    from .health import DeckHealth, deck_health
    from .helping import HelpAdvice
    from .tempting import tempt_fate
    from .wording import say_figure

__all__ = [
    "Advice",
    "Approach",
    "Cell",
    "Claim",
    "DeckHealth",
    "Figure",
    "HelpAdvice",
    "Prospect",
    "advise",
    "approaches",
    "challenge_odds",
    "deck_health",
    "difficulty_grid",
    "say_figure",
    "tempt_fate",
    "weak_point_effect",
]

_MODULES = ("figures", "wording", "advice", "grids", "claiming", "health", "tempting")


def __getattr__(name: str) -> object:
    """The rest is loaded on first use: every `import thdaw` comes here for `challenge_odds`."""
    for module in _MODULES if name in __all__ else ():
        if found := getattr(import_module(f".{module}", __name__), name, None):
            globals()[name] = found
            return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
