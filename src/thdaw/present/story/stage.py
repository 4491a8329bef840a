"""The scene, person or handout on every screen, and the mission's aim and clocks above it."""

from itertools import takewhile
from typing import NamedTuple

from thdaw.rules import Card, View
from thdaw.rules.values.cards import TARGET_CARDS
from thdaw.story import Reading
from thdaw.story.acts import beat_of, omen_of
from thdaw.story.dossiers import name_of
from thdaw.story.items import Clock, Dossier
from thdaw.words import Words

from ..controls import panel
from ..people import is_gm
from ..results import has_a_result
from ..wording import caption
from .spoilers import clocks_in_sight


class OnShow(NamedTuple):
    """It has the table to itself."""

    id: str
    kind: str
    name: str
    text: str
    picture: str
    #: Where to read it whole and zoom in on its picture.
    href: str
    #: The picture of the scene that it is seen in.
    backdrop: str = ""
    #: A Target's or a Weak Point's card, where it has no picture.
    card: Card = ""
    #: That panel has more for the GM.
    has_secret: bool = False


class Backdrop(NamedTuple):
    picture: str


class ClockFace(NamedTuple):
    id: str
    name: str
    size: int
    filled: int
    secret: bool
    may_tick: bool


class Aim(NamedTuple):
    card: Card
    name: str
    #: Each known defence, and whether it stands.
    defences: tuple[tuple[str, bool], ...]
    clocks: tuple[ClockFace, ...]
    #: The scene behind the cards, and where to read it again.
    scene: str
    href: str
    #: What it gives way to on a small table. A style sheet that asked would slow every card.
    look: str = ""
    #: The panel that has all of it whole. The shared screen has none.
    whole: str = ""


class AimPanel(NamedTuple):
    card: Card
    name: str
    defences: tuple[tuple[str, bool], ...]
    clocks: tuple[ClockFace, ...]


def staged(view: View, reading: Reading) -> tuple[Dossier | None, Dossier | None]:
    """What was shown last, and the scene that it is in. Both go when their mission ends."""
    stage = reading.stage
    if stage is None or not stage.is_up(view):
        return None, None
    return reading.dossiers.get(stage.dossier), reading.dossiers.get(stage.backdrop)


def stage_of(view: View, reading: Reading, linked: bool = True) -> OnShow | Backdrop | None:
    shown, scene = staged(view, reading)
    stage = reading.stage
    # A pause is often asked for because of what is on show.
    if view.paused or not (stage and shown):
        return None
    backdrop = scene.picture if scene else ""
    newest = (stage.beat, stage.omen) == (beat_of(view), omen_of(view))
    if (
        view.challenge
        or not (newest or not (has_a_result(view) or omen_of(view)))
        or (stage.between and _is_past(view, shown))
    ):
        return Backdrop(backdrop) if backdrop else None
    return OnShow(
        shown.id,
        shown.kind,
        name_of(shown, view.campaign),
        shown.text,
        shown.picture,
        panel("dossier", id=shown.id) if linked else "",
        backdrop,
        shown.id if shown.kind == "diamond" and not shown.picture else "",
        bool(shown.secret),
    )


def _is_past(view: View, shown: Dossier) -> bool:
    """A new mission's title takes the table from anything but a scene of its own."""
    mission = view.mission
    return bool(
        mission and not (shown.kind == "scene" and mission.aim and shown.mission == mission.aim)
    )


def is_shown_since_the_last_move(view: View, reading: Reading) -> bool:
    latest = takewhile(lambda each: each.version >= view.version, reversed(reading.entries))
    return any(each.kind == "shown" for each in latest)


def last_showing(view: View, reading: Reading) -> Dossier | None:
    """What is on show, if it was shown after all that Undo reaches."""
    stage, (shown, _) = reading.stage, staged(view, reading)
    if not (stage and shown):
        return None
    if view.campaign.solo and not shown.mission:
        # Whoever plays alone would lose sight of their own.
        return None
    versions = [each.version for each in reading.entries if each.dossier == shown.id]
    return shown if versions and versions[-1] >= (view.undo.version if view.undo else 0) else None


def clock_face(view: View, clock: Clock) -> ClockFace:
    filled = clock.filled(view)
    may_tick = is_gm(view) and filled < clock.size
    return ClockFace(clock.id, clock.name, clock.size, filled, clock.secret, may_tick)


def is_on_table(view: View, clock: Clock) -> bool:
    return clock.runs(view) and not (clock.done and clock.is_full(view))


def aim_panel_of(view: View, reading: Reading) -> AimPanel:
    card, defences = (view.mission and view.mission.aim) or "", []
    if card in TARGET_CARDS:
        target = view.campaign.targets[TARGET_CARDS.index(card)]
        guarding = () if target.fate else target.defences
        defences = [(each.name, each.standing) for each in guarding if each.known]
    clocks = [
        clock_face(view, it) for it in clocks_in_sight(view, reading) if is_on_table(view, it)
    ]
    return AimPanel(card, card and caption(view, card), tuple(defences), tuple(clocks))


def aim_of(view: View, words: Words, reading: Reading, behind: bool, look: str) -> Aim | None:
    """`behind` says that the scene has given the table to the cards."""
    scene, linked = staged(view, reading)[1] if behind else None, view.you.role != "screen"
    href = panel("dossier", id=scene.id) if scene and linked else ""
    aim = Aim(**aim_panel_of(view, reading)._asdict(), scene=scene.name if scene else "", href=href)
    if view.paused or not any(aim):
        return None
    return aim._replace(look=look, whole=panel("aim") if linked else "")
