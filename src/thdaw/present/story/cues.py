"""What the GM alone has beside the call: raised hands, and what they prepared for this moment."""

from typing import NamedTuple

from thdaw.rules import View
from thdaw.rules.values.cards import TARGET_CARDS
from thdaw.story import Reading
from thdaw.story.acts import beat_of
from thdaw.words import Words

from ..controls import Button, Link, panel
from ..panels.dealing import ComplicationOffer, complication_offer_of
from ..rulings import Ruling
from ..table.next_steps import NextSteps
from .due_dossier import DueDossier, due_handout_of, handout_afterwards, opener_of
from .hands import RaisedHand, hands_of
from .onward import Onward, onward_of
from .prepared import Prepared, prepared_of
from .progress import Progress, is_down, is_settled, step_before, target_left
from .spoilers import is_no_longer_alone, with_spoilers
from .untrue import Untrue, untrue_of


class Brief(NamedTuple):
    """The scene at a glance. A phone's table has no room for the words to read aloud."""

    scene: str
    text: str
    secret: str
    #: The handouts that may be wanted in it, and the Target who can be faced there.
    links: tuple[Link, ...]
    #: The scene that follows if no Challenge is needed.
    skip_to: str
    #: One of its obstacles has been played, so only the rest would be skipped.
    begun: bool = False


class Cues(NamedTuple):
    hands: tuple[RaisedHand, ...] = ()
    prepared: tuple[Prepared, ...] = ()
    onward: Onward | None = None
    brief: Brief | None = None
    complication: ComplicationOffer | None = None
    untrue: tuple[Untrue, ...] = ()
    due: DueDossier | None = None
    #: The secrets are hidden from the GM, though there are players.
    no_longer_alone: bool = False
    #: The Extraction's scene is still to be shown, or nobody has tried its obstacles.
    way_out_waits: bool = False
    #: These three are the prompt's, which has no room for them beside both a call and cues.
    chores: tuple[str, ...] = ()
    next_steps: NextSteps | None = None
    rulings: tuple[Ruling, ...] = ()
    #: For each character who Faces Fate, the ways that it can end.
    fates: tuple[tuple[Button, ...], ...] = ()


def cues_of(view: View, words: Words, reading: Reading, progress: Progress) -> Cues | None:
    if view.paused:
        return None
    view, reading = with_spoilers(view, reading)
    hands = hands_of(view, words, reading, progress)
    prepared = prepared_of(view, words, reading, progress)
    onward, brief = onward_of(view, words, reading, progress), _brief(view, reading, progress)
    replaced = [each.instead_of for each in prepared]
    untrue = tuple([each for each in untrue_of(view, reading) if each.entry not in replaced])
    due = None if _reads_secrets(view) else due_handout_of(view, words, progress)
    due = due or handout_afterwards(view, words, reading) or opener_of(view, words, reading)
    company = is_no_longer_alone(view)
    if not (hands or prepared or onward or brief or untrue or due or company):
        # Alone, a complication would cover the call, which has a button for it.
        return None
    complication = complication_offer_of(view, words, reading)
    if complication and prepared and not prepared[0].clock:
        prepared, complication = (prepared[0]._replace(complicates=True), *prepared[1:]), None
    if onward and any(each.ending or each.down for each in prepared):
        # The next scene would take it away untold.
        onward = onward._replace(urged=False)
        prepared = (prepared[0]._replace(urged=True), *prepared[1:])
    elif len(prepared) > 1 and not prepared[0].clock:
        # Of two things to narrate, the outcome is the one that will not keep.
        prepared = (prepared[0]._replace(urged=True), *prepared[1:])
    waits = _way_out_waits(view, reading, progress, onward)
    return Cues(hands, prepared, onward, brief, complication, untrue, due, company, waits)


def _way_out_waits(view: View, reading: Reading, progress: Progress, onward: Onward | None) -> bool:
    if ahead := onward and reading.dossiers.get(onward.scene):
        return ahead.extraction
    scene, stage = progress.scene, reading.stage
    if not (scene and stage and scene.extraction and stage.beat == beat_of(view)):
        return False
    return bool(scene.obstacles) and not any(is_settled(view, it) for it in scene.obstacles)


def cues_after_the_evening(view: View, words: Words, reading: Reading) -> Cues | None:
    """What was prepared waits for the next evening. A hand may still ask for one more Challenge."""
    hands = hands_of(view, words, reading, Progress())
    return Cues(hands) if hands else None


def _reads_secrets(view: View) -> bool:
    """Where nobody has a phone of their own, the players are reading this screen."""
    return len(view.players) > 1 and not view.campaign.solo


def _brief(view: View, reading: Reading, progress: Progress) -> Brief | None:
    scene = progress.scene
    if view.prompt or not (view.mission and scene and scene.obstacles):
        return None
    secret = scene.secret if _reads_secrets(view) else ""
    begun = any(each.id in view.faced for each in scene.obstacles)
    links = [Link(it.name, panel("dossier", id=it.id)) for it in progress.handouts if secret]
    target = target_left(view)
    if (
        target is not None
        and (secret or not begun)
        and any(each.finishing for each in scene.obstacles)
    ):
        own = panel("dossier", id=TARGET_CARDS[target])
        links.insert(0, Link(view.campaign.target_name(target), own))
    last = scene.obstacles[-1]
    to_come = bool(progress.owed) or not (is_settled(view, last) or last.finishing)
    to_come = to_come or (is_down(view, last) and step_before(view, scene, last) is not None)
    skips = to_come and last.after_success in reading.dossiers
    brief = Brief(
        scene.id, "" if begun else scene.text, secret, tuple(links), last.after_success * skips
    )
    return brief._replace(begun=begun) if any(brief[1:]) else None
