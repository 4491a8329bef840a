"""The parts of a clock's move: what is read out, what is for the GM, and a Reaction in it."""

import re
from functools import lru_cache
from typing import NamedTuple

from thdaw.rules import Suit, parse_suit

_FOR_THE_GM = re.compile(r"\(?\*{0,3}\bGM\*{0,3}:", re.IGNORECASE)
_REACTION = re.compile(
    r"\brea(?:ct|zion)[^.\n]{0,60}?([♣♥♠]|\b(?:clubs|hearts|spades|fiori|cuori|picche)\b)"
    r"[^\d.\n]{0,20}(20|1\d|[1-9])\b",
    re.IGNORECASE,
)
_EVERYONE = re.compile(
    r"\b(?:everyone|everybody|tutti)\b[^.\n]{0,30}\brea(?:ct|zion)", re.IGNORECASE
)


class HouseMove(NamedTuple):
    aloud: str
    #: From each sentence that begins with `GM:` to the end of its line.
    aside: str
    #: Its suit and base difficulty.
    reaction: tuple[Suit, int] | None


@lru_cache(maxsize=256)
def parts_of(move: str) -> HouseMove:
    lines, found = [*map(_apart, move.split("\n"))], _REACTION.search(move)
    return HouseMove(
        "\n".join(aloud for aloud, aside in lines if aloud or not aside).strip(),
        "\n".join(aside for _, aside in lines if aside),
        (parse_suit(found[1]), int(found[2])) if found else None,
    )


def is_for_everyone(move: str) -> bool:
    """Of its Reaction."""
    return bool(_EVERYONE.search(move))


def _apart(line: str) -> tuple[str, str]:
    for mark in _FOR_THE_GM.finditer(line):
        before = line[: mark.start()].rstrip()
        if mark[0].startswith("(") or not before[-1:].isalnum():
            aloud = before.rstrip(" -–—")
            return aloud if aloud.strip(" *") else "", line[mark.start() :]
    return line, ""
