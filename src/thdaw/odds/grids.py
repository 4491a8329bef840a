"""Challenges that have not been called yet, side by side."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from thdaw.rules import Challenge, Character, View
from thdaw.rules.engine.ability import traits
from thdaw.rules.engine.difficulty import TARGET_FLOOR, diamonds_are, difficulty_for
from thdaw.rules.values.cards import SUITS, Card, Suit
from thdaw.rules.values.copying import replace
from thdaw.rules.values.endings import Contest

from .compute import USUAL_DIFFICULTIES, DeckKnowledge, compute, knowledge_of
from .figures import Prospect, prospect

# A base of 8, the worst modifier and a damaged box.
_HARDEST_USUAL = 11


@dataclass(frozen=True)
class Cell:
    who: Card
    suit: Suit
    base: int
    difficulty: int
    prospect: Prospect


@dataclass(frozen=True)
class Approach:
    suit: Suit
    #: The names of the standing defences that bear on it, as far as this seat knows them.
    defences: tuple[str, ...]
    #: One for each character who is present. `best` is the likeliest to succeed.
    cells: tuple[Cell, ...]
    best: Cell | None


def difficulty_grid(
    view: View, bases: Sequence[int] = USUAL_DIFFICULTIES, target: int | None = None
) -> dict[Card, dict[Suit, tuple[Cell, ...]]] | None:
    """By character and suit, a cell for each base difficulty. `None` when odds are off."""
    if view.settings.odds == "off":
        return None
    deck = _deck(view)
    return {
        each.face: {suit: _cells(view, deck, each, suit, bases, target) for suit in SUITS}
        for each in _present(view)
    }


def approaches(view: View, target: int, base: int = TARGET_FLOOR) -> tuple[Approach, ...] | None:
    """To capture, convert or eliminate a Target, with no Help. `None` when odds are off."""
    if view.settings.odds == "off":
        return None
    deck, found = _deck(view), []
    for suit in SUITS:
        crew = _present(view)
        cells = [_cells(view, deck, each, suit, [base], target)[0] for each in crew]
        # By the exact odds, since figures in words would tie.
        chances = [_chance(view, deck, each, cell) for each, cell in zip(crew, cells, strict=True)]
        best = cells[chances.index(max(chances))] if cells else None
        defences = view.campaign.targets[target].in_the_way(suit)
        found.append(Approach(suit, tuple(each.name for each in defences), tuple(cells), best))
    return tuple(found)


@lru_cache(maxsize=1024)
def fresh_prospect(contest: Contest, deck: DeckKnowledge, two_first: bool, exact: bool) -> Prospect:
    return prospect(compute(contest, (), deck, two_first, _HARDEST_USUAL), exact)


def _cells(
    view: View,
    deck: DeckKnowledge,
    character: Character,
    suit: Suit,
    bases: Iterable[int],
    target: int | None,
) -> tuple[Cell, ...]:
    called, exact = Challenge(character.face, suit, 1, target=target), view.settings.odds == "exact"
    cells = []
    for base in bases:
        final = difficulty_for(replace(called, base=base), character, view.campaign, view.settings)
        contest, two_first = _contest(view, character, suit, final.value)
        odds = fresh_prospect(contest, deck, two_first, exact)
        cells.append(Cell(character.face, suit, base, final.value, odds))
    return tuple(cells)


def _chance(view: View, deck: DeckKnowledge, character: Character, cell: Cell) -> float:
    contest, two_first = _contest(view, character, cell.suit, cell.difficulty)
    odds = compute(contest, (), deck, two_first, _HARDEST_USUAL)
    return odds.won / odds.total


def _contest(view: View, character: Character, suit: Suit, difficulty: int) -> tuple[Contest, bool]:
    passive = traits(character, view.campaign)
    diamonds = diamonds_are(view.campaign, view.settings)
    contest = Contest(suit, difficulty, character.face, passive.miss_limit, diamonds)
    return contest, passive.first_draw is not None


def _present(view: View) -> list[Character]:
    return [sheet.character for sheet in view.sheets.values() if sheet.character.present]


def _deck(view: View) -> DeckKnowledge:
    return knowledge_of(view.unseen, view.deck_size, view.known_top, view.discard)
