"""The players' raised hands, each with the buttons that turn it into a Challenge or a Help."""

from typing import NamedTuple

from thdaw.rules import CallChallenge, Card, OfferHelp, Suit, View
from thdaw.rules.engine.fields import SENTENCE_LENGTH
from thdaw.rules.values.cards import SYMBOLS
from thdaw.rules.values.character import held_since
from thdaw.story import Reading
from thdaw.story.acts import beat_of
from thdaw.story.items import Entry
from thdaw.story.moments import since_the_scene
from thdaw.story.telling import MISSION, SESSION
from thdaw.words import Words

from ..controls import Button, acting_as, written
from ..wording import name
from .progress import Progress
from .ways import at_hand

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


def hands_of(
    view: View, words: Words, reading: Reading, progress: Progress
) -> tuple[RaisedHand, ...]:
    raised = enumerate(hands_up(view, reading))
    return tuple([_hand(view, words, progress, it, place) for place, it in raised])


def hands_up(view: View, reading: Reading) -> list[Entry]:
    """Each character's latest hand, until they have had their turn or the story has moved on."""
    entries = since_the_scene(reading) or reading.entries
    latest = {each.face: each for each in entries if each.kind == "hand"}
    starts = (it.version for it in reversed(view.story) if it.code in (SESSION, *MISSION))
    began = next(starts, 0) if latest else 0
    found = []
    for face, entry in latest.items():
        sheet = view.sheets.get(face or "")
        if not (entry.wish and sheet and sheet.character.present and view.mission):
            continue
        if entry.version < max(began, held_since(view.former, sheet.character.face)):
            continue
        if entry.wish == "help":
            waits = entry.beat == beat_of(view) and _help(view, entry) is not None
        else:
            waits = not view.prompt and view.had_a_turn.get(sheet.character.face, 0) <= entry.beat
        if waits:
            found.append(entry)
    return found


def lapsed_with_the_scene(view: View, reading: Reading, hand: Entry) -> bool:
    """It was up as this scene was shown, and no Challenge has been called since."""
    since = since_the_scene(reading)
    if not since or since[0].beat != beat_of(view):
        return False
    return hand in hands_up(view, reading._replace(entries=reading.entries[: -len(since)]))


def _help(view: View, entry: Entry) -> OfferHelp | None:
    offers = (each.command for each in view.others if each.who == entry.face)
    return next((it for it in offers if isinstance(it, OfferHelp) and it.suit == entry.suit), None)


def _hand(view: View, words: Words, progress: Progress, entry: Entry, place: int) -> RaisedHand:
    face, suit = entry.face or "", entry.suit
    assert suit
    ways = list[Button]()
    if offer := entry.wish == "help" and _help(view, entry):
        buttons = [Button(words("page.help.open"), written(offer), acting_as(view, face))]
    else:
        # Their words stay in the journal alone, where they can be struck.
        buttons = [
            Button(f"{SYMBOLS[suit]}{base}", written(CallChallenge(face, suit, base)))
            for base in _BASES
        ]
        ways = _ways(view, progress, face, suit)
    text = entry.text[:SENTENCE_LENGTH] or words(f"writing.hand.{entry.wish}")
    return RaisedHand(
        entry.id, place, name(view, words, face), suit, text, tuple(buttons), tuple(ways)
    )


def _ways(view: View, progress: Progress, face: Card, suit: Suit) -> list[Button]:
    """Each keeps its own words, which its stake was written to follow."""
    return [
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
        for at in at_hand(view, progress)
        for _, it in at.approaches
        if it.suit == suit and (not at.past or at.obstacle.id in view.failed)
    ]
