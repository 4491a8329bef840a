"""What the GM alone has beside the call: raised hands, and what they prepared for this moment."""

from typing import NamedTuple
from urllib.parse import urlencode

from thdaw.rules import CallChallenge, OfferHelp, Suit, View
from thdaw.rules.engine.difficulty import TARGET_FLOOR
from thdaw.rules.engine.fields import SENTENCE_LENGTH
from thdaw.rules.moves.defences import standing_defences
from thdaw.rules.values.cards import SYMBOLS, TARGET_CARDS
from thdaw.rules.values.copying import replace
from thdaw.story import Reading
from thdaw.story.acts import beat_of
from thdaw.story.items import FATES, OUTCOMES, Approach, Entry, Obstacle
from thdaw.words import Words

from ..controls import Button, Link, acting_as, panel, written
from ..panels.dealing import ComplicationOffer, complication_offer_of
from ..wording import name
from .onward import Onward, last_faced, obstacles_of, onward_of, scene_of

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
    #: The entry that told of another outcome, before the GM changed it. This takes its place.
    instead_of: str = ""


class Brief(NamedTuple):
    """The scene at a glance. A phone's table has no room for the words to read aloud."""

    scene: str
    text: str
    secret: str
    #: The handouts that may be wanted in it.
    links: tuple[Link, ...]
    #: The scene that follows if no Challenge is needed.
    skip_to: str


class Cues(NamedTuple):
    hands: tuple[RaisedHand, ...]
    prepared: tuple[Prepared, ...]
    onward: Onward | None
    brief: Brief | None
    complication: ComplicationOffer | None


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
    #: How many lie to its right, perhaps out of sight.
    others: int = 0


def cues_of(view: View, words: Words, reading: Reading) -> Cues | None:
    if view.paused:
        return None
    hands = [_hand(view, words, each, place) for place, each in enumerate(_raised(view, reading))]
    prepared = [
        Prepared(words("writing.cue.clock", name=each.name), each.move, each.id)
        for each in reading.clocks
        if each.runs(view) and not each.done and each.filled(view) == each.size
    ]
    prepared += (
        _ending(view, words, reading)
        or _outcome(view, words, reading)
        or _already_down(view, words, reading)
    )
    onward = onward_of(view, words, reading)
    brief = _brief(view, words, reading)
    # Alone it would cover the call, which then has a button for it.
    has_room = (onward or brief) and not (prepared or hands)
    complication = complication_offer_of(view, words, reading) if has_room else None
    cues = Cues(tuple(hands), tuple(prepared), onward, brief, complication)
    return cues if any(cues) else None


def _brief(view: View, words: Words, reading: Reading) -> Brief | None:
    scene = scene_of(view, reading)
    if view.prompt or not (view.mission and scene and scene.obstacles):
        return None
    # Where nobody has a phone of their own, the players are reading this screen.
    secret = scene.secret if len(view.players) > 1 and not view.campaign.solo else ""
    begun = any(each.id in view.faced for each in scene.obstacles)
    links = [
        Link(each.name, panel("dossier", id=each.id))
        for each in (reading.dossiers.values() if secret else ())
        if each.kind == "handout" and not each.shown
        if each.name in secret or (each.mission and each.mission == scene.mission)
    ]
    last = scene.obstacles[-1]
    skips = last.id not in view.faced and last.after_success in reading.dossiers
    brief = Brief(
        scene.id, "" if begun else scene.text, secret, tuple(links), last.after_success * skips
    )
    return brief if any(brief[1:]) else None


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
    """Until it has been read out, or the scene changes. With no lead, until the next call."""
    faced = last_faced(view, reading)
    if view.challenge or not faced:
        return []
    if faced.obstacle.finishing and faced.branch != "success" and _target_left(view) is None:
        return []
    fresh = any(each.challenge.obstacle for each in view.recent)
    if not (faced.lead or fresh):
        return []
    since = view.played - len(view.recent) + 1 if fresh else 0
    others = [getattr(faced.obstacle, each) for each in OUTCOMES] if fresh else []
    return _untold(reading, words(f"writing.cue.{faced.branch}"), faced.text, others, since)


def _target_left(view: View) -> int | None:
    """The mission's, until they fall."""
    target = view.mission.target if view.mission else None
    return None if target is None or view.campaign.targets[target].fate else target


def _is_down(view: View, obstacle: Obstacle) -> bool:
    """Its defence was beaten somewhere else."""
    card, _, name = obstacle.defence.partition(" ")
    if card not in TARGET_CARDS or obstacle.id in view.faced:
        return False
    defences = view.campaign.targets[TARGET_CARDS.index(card)].defences
    return any(each.name == name and not each.standing for each in defences)


def _already_down(view: View, words: Words, reading: Reading) -> list[Prepared]:
    in_extraction = view.mission and view.mission.status == "extraction"
    for each in () if view.prompt or in_extraction else obstacles_of(view, reading):
        if _is_down(view, each):
            return _untold(reading, words("writing.cue.down", name=each.name), each.success, [])
    return []


def _ending(view: View, words: Words, reading: Reading) -> list[Prepared]:
    """At a Target's fall and, unless it was read out then, at the mission's end."""
    mission = view.mission or (view.missions[-1] if view.missions else None)
    if view.prompt or not mission or mission.target is None:
        return []
    scene = scene_of(view, reading)
    if view.mission and (mission.extraction_challenges or (scene and scene.extraction)):
        return []
    fate, own = view.campaign.targets[mission.target].fate, reading.dossiers.get(mission.aim or "")
    if not (fate and own) or view.campaign.ended:
        return []
    title = words("writing.cue.ending", name=view.campaign.target_name(mission.target))
    return _untold(reading, title, getattr(own, fate), [getattr(own, each) for each in FATES])


def _untold(
    reading: Reading, title: str, text: str, others: list[str], since: int = 0
) -> list[Prepared]:
    narrated = (each for each in reading.entries if each.beat >= since and not each.face)
    told = {each.text: each.id for each in narrated if each.text}
    wrong = next((told[each] for each in others if each in told), "")
    return [Prepared(title, text, instead_of=wrong)] if text and text not in told else []


def ways_of(view: View, reading: Reading) -> tuple[Ways, ...]:
    """Those of the scene on the screens. The ones already faced come last, until play leads on."""
    found, faced = [], last_faced(view, reading)
    for obstacle in obstacles_of(view, reading):
        target = _target_left(view) if obstacle.finishing else None
        if faced and faced.lead and obstacle.id in view.faced and target is None:
            continue
        common, least = {"obstacle": obstacle.id, "facing": obstacle.name}, 1
        if target is not None:
            common["target"], least = str(target), TARGET_FLOOR
        if obstacle.defence in standing_defences(view.campaign):
            common["defence"] = obstacle.defence
        offered = (replace(it, difficulty=max(it.difficulty, least)) for it in obstacle.approaches)
        ways = [
            Way(it.text, it.suit, it.difficulty, urlencode(_terms(it) | common))
            for it in offered
            if it.text
        ]
        if ways:
            past = (obstacle.id in view.faced and target is None) or _is_down(view, obstacle)
            found.append(Ways(obstacle.name, past, tuple(ways)))
    found.sort(key=lambda each: each.faced)
    return tuple(each._replace(others=len(found) - n) for n, each in enumerate(found, 1))


def _terms(it: Approach) -> dict[str, object]:
    return {"suit": it.suit, "difficulty": it.difficulty, "or-stake": it.stake, "deed": it.text}
