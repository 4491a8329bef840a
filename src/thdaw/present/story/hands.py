"""The players' raised hands, each with the buttons that turn it into a Challenge or a Help."""

from itertools import takewhile
from typing import NamedTuple

from thdaw.rules import CallChallenge, Card, OfferHelp, Suit, View
from thdaw.rules.engine.fields import SENTENCE_LENGTH
from thdaw.rules.values.cards import SYMBOLS
from thdaw.rules.values.character import held_since
from thdaw.story import Reading
from thdaw.story.acts import beat_of
from thdaw.story.items import Entry
from thdaw.story.moments import since_the_scene
from thdaw.story.telling import CALLED, MISSION, SESSION
from thdaw.words import Words

from ..controls import Button, acting_as, written
from ..wording import name
from .progress import Progress
from .ways import AtHand, at_hand

#: The difficulties that a raised hand is offered at. Any other is a plain call.
_BASES = (2, 3, 4)


class RaisedHand(NamedTuple):
    entry: str
    #: A row that has moved is a new row, whose buttons wait until they have been seen.
    place: int
    who: str
    suit: Suit
    text: str
    buttons: tuple[Button, ...]
    #: The scene's open approaches in that suit, which are offered first.
    ways: tuple[Button, ...] = ()
    #: Those that would finish the Target.
    finishing: tuple[Button, ...] = ()
    #: Its buttons call a Challenge, and so take what the GM has typed for the next one.
    calls: bool = False
    #: The first tells how many wait behind it, since a phone may have no room for them.
    behind: int = 0


def hands_of(
    view: View, words: Words, reading: Reading, progress: Progress
) -> tuple[RaisedHand, ...]:
    raised = enumerate(hands_up(view, reading))
    hands = [_hand(view, words, progress, it, place) for place, it in raised]
    return (hands[0]._replace(behind=len(hands) - 1), *hands[1:]) if hands else ()


def hands_here(view: View, reading: Reading) -> list[Entry]:
    """Each character's latest hand in this scene, mission and evening, up or not.

    One for Help counts until the first card or until it is lowered, and an earlier one is back.
    """
    if not _has_hands(reading):
        return []
    latest: dict[Card, Entry] = {}
    for each in since_the_scene(reading) or reading.entries:
        if each.kind == "ending":
            latest.clear()
        elif each.kind == "hand" and _counts(view, each, latest.get(each.face or "")):
            # It joins the back of the queue, whatever place an earlier one had.
            latest.pop(each.face or "", None)
            latest[each.face or ""] = each
    if not (latest and view.mission):
        return []
    starts = (it.version for it in reversed(view.story) if it.code in (SESSION, *MISSION))
    began = next(starts, 0)
    return [
        entry
        for face, entry in latest.items()
        if face in view.sheets
        and view.sheets[face].character.present
        and entry.version >= max(began, held_since(view.former, face))
    ]


def _has_hands(reading: Reading) -> bool:
    """Most often it has none, and looking for the scene's would cost every move."""
    return "hand" in [each.kind for each in reading.entries]


def _counts(view: View, hand: Entry, earlier: Entry | None) -> bool:
    if not hand.is_for_help:
        return True
    gives_way = not hand.wish and earlier and earlier.wish == "act" and is_waiting(view, earlier)
    return not gives_way and _is_in_time(view, hand)


def _is_in_time(view: View, hand: Entry) -> bool:
    if not view.challenge or view.challenge.cards or hand.beat != beat_of(view):
        return False
    # A Challenge that was called off leaves its beat to the next.
    since = takewhile(lambda line: line.version > hand.version, reversed(view.story))
    return not any(it.code.startswith(CALLED) and it.code != f"{CALLED}help" for it in since)


def hands_up(view: View, reading: Reading) -> list[Entry]:
    """Those that the GM can answer now."""
    waiting = (each for each in hands_here(view, reading) if is_waiting(view, each))
    return [each for each in waiting if each.wish == "help" or not view.prompt]


def is_waiting(view: View, hand: Entry) -> bool:
    if hand.wish == "help":
        return _help(view, hand) is not None
    return bool(hand.wish) and view.had_a_turn.get(hand.face or "", 0) <= hand.beat


def lapsed_with_the_scene(view: View, reading: Reading, face: Card) -> Entry | None:
    """The hand that was up as this scene was shown, until the next call."""
    since = since_the_scene(reading) if _has_hands(reading) else ()
    if not since or since[0].beat != beat_of(view):
        return None
    before = reading._replace(entries=reading.entries[: -len(since)])
    return next((each for each in hands_up(view, before) if each.face == face), None)


def _help(view: View, entry: Entry) -> OfferHelp | None:
    offers = (each.command for each in (*view.options, *view.others) if each.who == entry.face)
    return next((it for it in offers if isinstance(it, OfferHelp) and it.suit == entry.suit), None)


def _hand(view: View, words: Words, progress: Progress, entry: Entry, place: int) -> RaisedHand:
    face, suit = entry.face or "", entry.suit
    assert suit
    text = entry.text[:SENTENCE_LENGTH] or words(f"writing.hand.{entry.wish}")
    hand = RaisedHand(entry.id, place, name(view, words, face), suit, text, ())
    if offer := entry.wish == "help" and _help(view, entry):
        button = Button(words("page.help.open"), written(offer), acting_as(view, face))
        return hand._replace(buttons=(button,))
    # Their words stay in the journal alone, where they can be struck.
    calls = (
        Button(f"{SYMBOLS[suit]}{it}", written(CallChallenge(face, suit, it))) for it in _BASES
    )
    obstacles = at_hand(view, progress)
    return hand._replace(
        buttons=tuple(calls),
        ways=_ways(view, [it for it in obstacles if it.target is None], face, suit),
        finishing=_ways(view, [it for it in obstacles if it.target is not None], face, suit),
        calls=True,
    )


def _ways(view: View, obstacles: list[AtHand], face: Card, suit: Suit) -> tuple[Button, ...]:
    """Each keeps its own words, which its stake was written to follow."""
    return tuple(
        Button(
            f"{SYMBOLS[suit]}{it.difficulty}",
            written(
                CallChallenge(
                    face,
                    suit,
                    it.difficulty,
                    it.stake,
                    target=at.target,
                    defence=at.defence,
                    obstacle=at.obstacle.id,
                    facing=at.obstacle.name,
                    deed=it.text,
                )
            ),
            note=it.text,
            primary=True,
        )
        for at in obstacles
        for _, it in at.approaches
        if it.suit == suit and (not at.past or at.obstacle.id in view.failed)
    )
