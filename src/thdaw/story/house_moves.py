"""The parts of a clock's move: what is read out, what is for the GM, and a Reaction in it."""

import re
from functools import lru_cache
from typing import NamedTuple

from thdaw.rules import Suit, parse_suit

_FOR_THE_GM = re.compile(r"\s*\**GM\**:", re.IGNORECASE)
_REACTION = re.compile(
    r"\brea(?:ct|zion)[^.\n]{0,60}?([♣♥♠]|\b(?:clubs|hearts|spades|fiori|cuori|picche)\b)"
    r"[^\d.\n]{0,20}(20|1\d|[1-9])\b",
    re.IGNORECASE,
)


class HouseMove(NamedTuple):
    aloud: str
    #: The lines that begin with `GM:`.
    aside: str
    #: Its suit and base difficulty.
    reaction: tuple[Suit, int] | None


@lru_cache(maxsize=256)
def parts_of(move: str) -> HouseMove:
    lines, found = move.split("\n"), _REACTION.search(move)
    return HouseMove(
        "\n".join(each for each in lines if not _FOR_THE_GM.match(each)).strip(),
        "\n".join(each for each in lines if _FOR_THE_GM.match(each)),
        (parse_suit(found[1]), int(found[2])) if found else None,
    )
