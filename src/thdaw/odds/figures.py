"""Odds as they are sent to a seat: exact, or only as a word where the `odds` setting says so."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cache, lru_cache
from math import gcd
from typing import Literal

from thdaw.rules.values.cards import DIE_SIDES, Cards
from thdaw.rules.values.copying import quickly_made, replace

from .compute import losing_rolls
from .weights import Weights

#: A `chance` is from 0 to 1, a `gain` is the difference of two, and `cards` is a mean count.
Kind = Literal["chance", "gain", "cards"]

#: For each kind: the bands, and the values at which the next one begins.
BANDS: dict[Kind, tuple[tuple[str, ...], tuple[float, ...]]] = {
    "chance": (
        ("remote", "unlikely", "even", "likely", "near_certain"),
        (0.15, 0.4, 0.6, 0.85),
    ),
    "gain": (("worse", "slight", "fair", "large"), (0, 0.05, 0.15)),
    "cards": (("few", "some", "many"), (1, 3)),
}
_MIDDLES = {
    "none": 0.0,
    "remote": 0.08,
    "unlikely": 0.28,
    "even": 0.5,
    "likely": 0.72,
    "near_certain": 0.92,
    "certain": 1.0,
}


@dataclass(frozen=True)
class Figure:
    kind: Kind
    #: Its word is `odds.<kind>.<band>`. Beside `BANDS` there are `none` and `certain`.
    band: str
    value: float | None = None
    #: The fraction, as Python prints it.
    exact: str | None = None

    @property
    def share(self) -> float:
        """How much of a bar a chance fills: the middle of its band if that is all we may say."""
        return _MIDDLES[self.band] if self.value is None else self.value


@quickly_made
@dataclass(frozen=True)
class Prospect:
    """What comes of one choice."""

    win: Figure
    #: The risk that the group becomes Compromised or, once it is, of a critical failure.
    compromised: Figure
    critical_failure: Figure
    cards_lost: Figure


_NOTHING = {
    (kind, exact): Figure(kind, "none", 0.0, "0") if exact else Figure(kind, "none")
    for kind in BANDS
    for exact in (True, False)
}


@lru_cache(maxsize=1024)
def figure(kind: Kind, part: int, whole: int, exact: bool) -> Figure:
    if not part:
        return _NOTHING[kind, exact]
    value = part / whole
    names, edges = BANDS[kind]
    band = "certain" if part == whole and kind == "chance" else names[bisect_right(edges, value)]
    if not exact:
        return Figure(kind, band)
    common = gcd(part, whole)
    fraction = f"{part // common}/{whole // common}" if whole > common else str(part // common)
    # A copy is quicker than a frozen `__init__`, and every move makes a dozen of these.
    return replace(_NOTHING[kind, True], band=band, value=value, exact=fraction)


@lru_cache(maxsize=256)
def prospect(odds: Weights, exact: bool, on_table: int = 0, wagered: Cards = ()) -> Prospect:
    """`wagered` is those of the cards on the table that Stakes rolls for, win or lose."""
    total = odds.total
    lost = (odds.spent + odds.failed * (on_table - len(wagered))) * DIE_SIDES
    if wagered:
        lost += losing_rolls(wagered) * total
    return Prospect(
        figure("chance", odds.won, total, exact),
        figure("chance", odds.compromised, total, exact),
        figure("chance", odds.critical_failure, total, exact),
        figure("cards", lost, total * DIE_SIDES, exact),
    )


@cache
def fold_prospect(losing_sides: int, exact: bool) -> Prospect:
    never = figure("chance", 0, 1, exact)
    return Prospect(never, never, never, figure("cards", losing_sides, DIE_SIDES, exact))
