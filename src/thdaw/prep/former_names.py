"""The Italian names that release 0.1.0 gave to the people and places of its campaigns.

Tables that were stored with it still have them, and programs written for it may look for them.
"""

import re
from collections.abc import Iterable

#: Today's name as a pattern, and what it was.
_FORMER = {
    "meridian": {
        "^Il signor Aurum$": "Cornelio Aurum",
        "Port Sorrel": "Porto Sorbo",
        "Rusk": "Rusca",
        "Vale": "Valle",
        "Vivian": "Viviana",
        "Marsh": "Marchi",
        "Silas": "Silvio",
    },
    "winter": {
        "Hollin Vale": "Val d’Agrifoglio",
        "Hoar": "Brina",
        "Almanac": "Lunaria",
        "Evrard": "Everardo",
        "Anvil": "Incudine",
        "Wick": "Stoppino",
        "Teasel": "Cardo",
        "Husk": "Pula",
        "Annis": "Agnese",
    },
    "landfall": {
        "Perseverance": "Perseveranza",
        "Anselm": "Anselmo",
        "Dray": "Drago",
        "Noor": "Nur",
        "Castellan": "Castellani",
        "Forty": "Quaranta",
    },
}
LANGUAGE = "it"

Renames = tuple[tuple[str, str], ...]


def every(id: str) -> Renames:
    return tuple(_FORMER.get(id, {}).items())


def found_in(id: str, names: Iterable[str]) -> Renames:
    """Those that a table's characters and Targets still go by."""
    words = set(" ".join(names).split())
    return tuple([(now, then) for now, then in every(id) if then in words])


def renamed(text: str, renames: Renames) -> str:
    for now, then in renames:
        text = re.sub(rf"\b{now}\b", then, text)
    return text
