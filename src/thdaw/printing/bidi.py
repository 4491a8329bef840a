"""The order of text that runs both ways, by the Unicode Bidirectional Algorithm (UAX #9).

Its explicit embeddings are left out, since their controls are never printed. python-bidi would
not do: shaping needs each character's level, and it gives a reordered text, under the LGPL.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import TypeVar
from unicodedata import bidirectional

T = TypeVar("T")

_CLOSES = {"(": ")", "[": "]", "{": "}"}
_MIRRORS = str.maketrans("()[]{}<>«»‹›≤≥", ")(][}{><»«›‹≥≤")
_AS_STRONG = {"L": "L", "R": "R", "EN": "R", "AN": "R"}
_RAISED = ({"L": 0, "R": 1, "EN": 2, "AN": 2}, {"L": 2, "R": 1, "EN": 2, "AN": 2})
_FIRST_RIGHT_TO_LEFT = "\u0590"


def has_right_to_left(text: str) -> bool:
    return max(text, default="") >= _FIRST_RIGHT_TO_LEFT and any(
        bidirectional(each) in ("R", "AL", "AN") for each in set(text)
    )


def starts_right_to_left(text: str) -> bool:
    strong = (kind for kind in map(bidirectional, text) if kind in ("L", "R", "AL"))
    return next(strong, "L") != "L"


def levels(text: str, right_to_left: bool) -> list[int]:
    """Each character's level in one paragraph. An odd one runs right to left."""
    base = "R" if right_to_left else "L"
    kinds = _weak_resolved([bidirectional(each) for each in text], base)
    _resolve_brackets(text, kinds, base)
    for start, end in _runs([kind not in _AS_STRONG for kind in kinds]):
        before = _AS_STRONG[kinds[start - 1]] if start else base
        after = _AS_STRONG[kinds[end]] if end < len(kinds) else base
        kinds[start:end] = [before if before == after else base] * (end - start)
    return [_RAISED[right_to_left][kind] for kind in kinds]


def _weak_resolved(kinds: list[str], base: str) -> list[str]:
    """Rules W1 to W7: marks, and numbers with their separators and signs."""
    strong = base
    for at, kind in enumerate(kinds):
        if kind in ("NSM", "BN"):
            kinds[at] = kinds[at - 1] if at else base
        elif kind in ("L", "R", "AL"):
            strong, kinds[at] = kind, "L" if kind == "L" else "R"
        elif kind == "EN" and strong == "AL":
            kinds[at] = "AN"
    joining = (("EN", "ES", "EN"), ("EN", "CS", "EN"), ("AN", "CS", "AN"))
    for at in range(1, len(kinds) - 1):
        if tuple(kinds[at - 1 : at + 2]) in joining:
            kinds[at] = kinds[at - 1]
    for start, end in _runs([kind == "ET" for kind in kinds]):
        if "EN" in kinds[max(start - 1, 0) : end + 1]:
            kinds[start:end] = ["EN"] * (end - start)
    strong = base
    for at, kind in enumerate(kinds):
        strong = kind if kind in ("L", "R") else strong
        if kind == "EN" and strong == "L":
            kinds[at] = "L"
    return kinds


def _resolve_brackets(text: str, kinds: list[str], base: str) -> None:
    """Rule N0: both brackets of a pair run the same way."""
    opened: list[tuple[str, int]] = []
    pairs = []
    for at, character in enumerate(text):
        if character in _CLOSES and len(opened) < 63:
            opened.append((_CLOSES[character], at))
        elif any(character == close for close, _ in opened):
            while (last := opened.pop())[0] != character:
                pass
            pairs.append((last[1], at))
    for start, end in sorted(pairs):
        inside = {_AS_STRONG.get(kind) for kind in kinds[start + 1 : end]} - {None}
        if inside:
            earlier = (_AS_STRONG.get(kinds[at]) for at in reversed(range(start)))
            kinds[start] = kinds[end] = (
                base if base in inside else next(filter(None, earlier), base)
            )


def _runs(flags: Sequence[bool]) -> list[tuple[int, int]]:
    found, start = [], 0
    for flag, run in groupby(flags):
        end = start + len(list(run))
        found += [(start, end)] * flag
        start = end
    return found


def reordered(pieces: Sequence[T], their_levels: Sequence[int]) -> list[T]:
    """One line's pieces, from left to right."""
    ordered = list(pieces)
    for level in range(max(their_levels, default=0), 0, -1):
        for start, end in _runs([each >= level for each in their_levels]):
            ordered[start:end] = ordered[start:end][::-1]
    return ordered


def mirrored(text: str) -> str:
    """Punctuation that runs right to left, as it is drawn from the left."""
    return text[::-1].translate(_MIRRORS)
