"""The lines of play that a later ruling has made untrue."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from thdaw.rules import Line

from .telling import CALLED, ENDED, FATES, MISSION, Dated, codes, subject_in

#: A line's version, its code and whom it is about, which is the same wherever it was read from.
Mark = tuple[int, str, object]
_OUTCOME = (ENDED, *codes("outcome_amended rolled."))
_TURNS = (*FATES, *codes("defence_down weak_point_claimed character_lost"))
_LOST, _SAVED = codes("cards_lost cards_saved")
#: In a ruling, these only put right what is then left untold.
_BOOKKEEPING = codes(
    "use_given_back card_given_back help_withdrawn box_cleared cleared_compromised"
)
#: A correction, the lines that it makes untrue, and the parameters that they have in common.
_CORRECTS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "story.cleared_compromised": (codes("set_compromised"), ()),
    "story.fate_set": (FATES, ("target",)),
    "story.no_extraction": (codes("extraction"), ()),
    "story.defence_stands": (codes("defence_down"), ("target", "text")),
    "story.weak_point_unclaimed": (codes("weak_point_claimed"), ("point",)),
    "story.survived": (codes("character_lost"), ("who",)),
}


class Corrections(NamedTuple):
    """All that a whole story takes back, for showing a part of it."""

    undone: frozenset[object]
    untrue: Mapping[Mark, int]


def mark_of(line: Line) -> Mark:
    return line.version, line.code, line.params.get("who")


def made_untrue(lines: Sequence[Line]) -> dict[Mark, int]:
    """Each with the version of its ruling. In a later mission, that is a turn of the story.

    None of `lines` may have been undone.
    """
    untrue: dict[Mark, int] = {}
    start = 0
    for at, line in enumerate(lines):
        if line.code in MISSION:
            start = at
        elif find := _FINDERS.get(line.code):
            for old in find(line, lines[start:at]):
                untrue.setdefault(mark_of(old), line.version)
    return untrue


def as_ruled(lines: Sequence[Line]) -> list[Line]:
    """The story with no trace of its corrections, in which a fate is told once, as a fall.

    A Challenge keeps each of its outcomes, as the players' sentences answer them. The last holds.
    """
    untrue = made_untrue(lines)
    rulings = set(untrue.values())
    kept = []
    for line in _with_net_losses(lines):
        code = line.code
        if mark_of(line) in untrue and not code.startswith((ENDED, _LOST, "story.outcome_amended")):
            continue
        is_bookkeeping = code in _BOOKKEEPING and line.version in rulings
        if not is_bookkeeping and line.params.get("fate_key") != "term.fate.none":
            kept.append(Line(line.version, FATES[0] if code in FATES else code, line.params))
    return kept


def _with_net_losses(lines: Sequence[Line]) -> list[Line]:
    """Each Challenge has one line for the cards that stay Lost, or none."""
    kept: list[Line] = []
    place = None
    for line in lines:
        if line.code.startswith((CALLED, ENDED)):
            place = None
        elif place is not None and line.code in (_LOST, _SAVED):
            old, moved = _cards_in(kept[place], "cards"), _cards_in(line, "cards")
            cards = (*(it for it in old if it not in moved), *(moved if line.code == _LOST else ()))
            kept[place] = replace(kept[place], params={"cards": cards, "count": len(cards)})
            continue
        elif line.code == _LOST:
            place = len(kept)
        kept.append(line)
    return [it for it in kept if it.code != _LOST or it.params["cards"]]


def without_overruled_turns(lines: Sequence[Dated]) -> list[Dated]:
    """A fall, a claim or a loss may be corrected on a later evening than its own."""
    untrue = made_untrue([each.line for each in lines])
    return [it for it in lines if it.line.code not in _TURNS or mark_of(it.line) not in untrue]


def _since_the_end(earlier: Sequence[Line], who: object = None) -> Sequence[Line]:
    """From the outcome of the latest Challenge, or of `who`'s. Nothing if it has none yet."""
    for at in reversed(range(len(earlier))):
        line = earlier[at]
        if line.code.startswith((ENDED, "story.called.")) and who in (None, line.params["who"]):
            return earlier[at:] if line.code.startswith(ENDED) else ()
    return ()


def _on_the_board(ruling: Line, earlier: Sequence[Line]) -> Iterator[Line]:
    untrue, about = _CORRECTS[ruling.code]
    alike = (it for it in earlier if it.code in untrue)
    return (it for it in alike if all(subject_in(it, on) == subject_in(ruling, on) for on in about))


def _with_its_card(ruling: Line, earlier: Sequence[Line]) -> Iterator[Line]:
    """A claim takes with it the diamond's joining the deck, and a loss the face's leaving it."""
    card = ruling.params.get("who") or _cards_in(ruling, "point")[0]
    moved = codes("face_left swap_promised swap_corrected swapped_in added_in")
    yield from _on_the_board(ruling, earlier)
    yield from (it for it in earlier if it.code in moved and it.params["card"] == card)


def _outcome(ruling: Line, earlier: Sequence[Line]) -> Iterator[Line]:
    """With its dice, and any harm that was lifted in the same move."""
    ending = _since_the_end(earlier, ruling.params["who"])
    now = (it for it in ending if it.version == ruling.version)
    lifted = [it.params for it in now if it.code == "story.box_cleared"]
    for line in ending:
        if line.code.startswith(_OUTCOME) or (
            line.code == "story.damaged" and line.params in lifted
        ):
            yield line


def _lost_cards(ruling: Line, earlier: Sequence[Line]) -> Iterator[Line]:
    """A line stands while any of its cards is still Lost."""
    saved = set(_cards_in(ruling, "cards"))
    for line in reversed(_since_the_end(earlier)):
        if line.code == _SAVED:
            saved.update(_cards_in(line, "cards"))
        elif line.code == _LOST and saved.issuperset(_cards_in(line, "cards")):
            yield line


def _help(ruling: Line, earlier: Sequence[Line]) -> Iterator[Line]:
    ending = _since_the_end(earlier, ruling.params["who"])
    return (it for it in ending if it.code == "story.help_worked")


def _ability(ruling: Line, earlier: Sequence[Line]) -> Iterator[Line]:
    """The one whose use, or whose card, is given back."""
    ability, card = ruling.params.get("ability"), ruling.params.get("card")
    for line in _since_the_end(earlier):
        area, name, *_ = line.code.split(".")
        if area == "ability" and line.params.get("who") == ruling.params["who"]:
            used = line.params["ability"] if name == "own" else name
            if used == ability or card in (*_cards_in(line, "card"), *_cards_in(line, "cards")):
                yield line


def _cards_in(line: Line, name: str) -> Sequence[str]:
    found = line.params.get(name, ())
    return found if isinstance(found, tuple | list) else (str(found),)


_FINDERS: dict[str, Callable[[Line, Sequence[Line]], Iterable[Line]]] = {
    **dict.fromkeys(_CORRECTS, _on_the_board),
    **dict.fromkeys(codes("weak_point_unclaimed survived"), _with_its_card),
    **dict.fromkeys(codes("outcome_amended cancelled"), _outcome),
    **dict.fromkeys(codes("use_given_back card_given_back"), _ability),
    _SAVED: _lost_cards,
    "story.help_withdrawn": _help,
}
#: The codes of the lines that can make another untrue.
RULINGS = frozenset(_FINDERS)
