"""What the GM alone has beside the call: raised hands, and what they prepared for this moment."""

from typing import NamedTuple
from urllib.parse import urlencode

from thdaw.rules import CallChallenge, OfferHelp, Outcome, Suit, View
from thdaw.rules.engine.fields import SENTENCE_LENGTH
from thdaw.rules.moves.defences import standing_defences
from thdaw.rules.values.cards import SYMBOLS
from thdaw.rules.values.endings import SUCCESSES
from thdaw.story import Reading
from thdaw.story.acts import beat_of
from thdaw.story.items import Entry, Obstacle
from thdaw.words import Words

from ..controls import Button, acting_as, written
from ..wording import name
from .stage import staged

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


class Prepared(NamedTuple):
    """Words for the GM, which one tap reads out to everyone."""

    title: str
    text: str
    #: The clock that it is the move of.
    clock: str = ""


class Cues(NamedTuple):
    hands: tuple[RaisedHand, ...]
    prepared: tuple[Prepared, ...]


class Way(NamedTuple):
    text: str
    suit: Suit
    difficulty: int
    #: What it sets in the call.
    fields: str


class Ways(NamedTuple):
    """An obstacle's approaches."""

    name: str
    faced: bool
    ways: tuple[Way, ...]


def cues_of(view: View, words: Words, reading: Reading) -> Cues | None:
    if view.paused or not reading.mark:
        return None
    hands = [_hand(view, words, each, place) for place, each in enumerate(_raised(view, reading))]
    prepared = [
        Prepared(words("writing.cue.clock", name=each.name), each.move, each.id)
        for each in reading.clocks
        if each.runs(view) and not each.done and each.filled(view) == each.size
    ]
    prepared += _outcome(view, words, reading)
    return Cues(tuple(hands), tuple(prepared)) if hands or prepared else None


def _raised(view: View, reading: Reading) -> list[Entry]:
    """Each character's latest hand, until they have had their turn."""
    latest = {each.face: each for each in reading.entries if each.kind == "hand"}
    found = []
    for face, entry in latest.items():
        sheet = view.sheets.get(face or "")
        if not (entry.wish and sheet and sheet.character.present and view.mission):
            continue
        if entry.wish == "help":
            waits = entry.beat == beat_of(view) and _help(view, entry) is not None
        else:
            waits = not view.prompt and view.played - sheet.idle_for <= entry.beat
        if waits:
            found.append(entry)
    return found


def _help(view: View, entry: Entry) -> OfferHelp | None:
    offers = (each.command for each in view.others if each.who == entry.face)
    return next((it for it in offers if isinstance(it, OfferHelp) and it.suit == entry.suit), None)


def _hand(view: View, words: Words, entry: Entry, place: int) -> RaisedHand:
    face, suit = entry.face or "", entry.suit
    assert suit
    if offer := entry.wish == "help" and _help(view, entry):
        buttons = [Button(words("page.help.open"), written(offer), acting_as(view, face))]
    else:
        buttons = [
            Button(f"{SYMBOLS[suit]}{base}", written(CallChallenge(face, suit, base)))
            for base in _BASES
        ]
    text = entry.text[:SENTENCE_LENGTH] or words(f"writing.hand.{entry.wish}")
    return RaisedHand(entry.id, place, name(view, words, face), suit, text, tuple(buttons))


def _outcome(view: View, words: Words, reading: Reading) -> list[Prepared]:
    """Until it has been read out, or something else is shown."""
    faced = [each.challenge for each in view.recent if each.challenge.obstacle]
    stage, beat = reading.stage, beat_of(view)
    if view.challenge or not faced or (stage and stage.beat == beat):
        return []
    facts = faced[-1]
    obstacle = next((each for each in _obstacles(view, reading) if each.id == facts.obstacle), None)
    branch = "success" if facts.outcome in SUCCESSES else "failure"
    branch = "fold" if facts.outcome is Outcome.FOLDED else branch
    text = getattr(obstacle, branch, "")
    if not text or any(each.text == text and each.beat == beat for each in reading.entries):
        return []
    return [Prepared(words(f"writing.cue.{branch}"), text)]


def _obstacles(view: View, reading: Reading) -> list[Obstacle]:
    dossiers = {each.id: each for each in staged(view, reading) if each}
    return [obstacle for each in dossiers.values() for obstacle in each.obstacles]


def ways_of(view: View, reading: Reading) -> tuple[Ways, ...]:
    """Those of the scene on the screens. The ones already faced come last."""
    found = []
    for obstacle in _obstacles(view, reading):
        common = {"obstacle": obstacle.id}
        if obstacle.defence in standing_defences(view.campaign):
            common["defence"] = obstacle.defence
        ways = [
            Way(
                it.text,
                it.suit,
                it.difficulty,
                urlencode(
                    {"suit": it.suit, "difficulty": it.difficulty, "stake": it.stake} | common
                ),
            )
            for it in obstacle.approaches
            if it.text
        ]
        if ways:
            found.append(Ways(obstacle.name, obstacle.id in view.faced, tuple(ways)))
    return tuple(sorted(found, key=lambda each: each.faced))
