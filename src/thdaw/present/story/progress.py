"""How far a prepared mission has come. The GM's cues and the call's approaches all read this."""

from typing import NamedTuple

from thdaw.rules import View
from thdaw.rules.values.cards import TARGET_CARDS
from thdaw.story import Reading
from thdaw.story.handouts import is_named_in
from thdaw.story.items import Dossier, Obstacle, branch_of

from .spoilers import whole
from .stage import staged


class Progress(NamedTuple):
    #: The one that is being played, whatever has been shown in it since.
    scene: Dossier | None = None
    #: Its own, and those of what is on the screens.
    obstacles: tuple[Obstacle, ...] = ()
    #: Which of them was faced last, and which of `OUTCOMES` came of that.
    faced: Obstacle | None = None
    branch: str = ""
    #: The mission's, in their order.
    scenes: tuple[Dossier, ...] = ()
    #: Those not yet shown that the scene's secret or one of its outcomes names.
    handouts: tuple[Dossier, ...] = ()
    #: The obstacle that was passed over for `faced`, and that the way on still waits for.
    owed: Obstacle | None = None

    @property
    def lead(self) -> str:
        return self.faced.lead_after(self.branch) if self.faced and not self.owed else ""

    @property
    def counts_the_tries(self) -> bool:
        """A mission with several finishing obstacles has each try at its Target written out."""
        return sum(each.finishing for scene in self.scenes for each in scene.obstacles) > 1


def progress_of(view: View, reading: Reading) -> Progress:
    """It goes through every dossier, so a screen remembers it."""
    reading = whole(reading)
    aim, stage, dossiers = view.mission and view.mission.aim, reading.stage, reading.dossiers
    scenes = tuple(
        it for it in dossiers.values() if it.kind == "scene" and aim and it.mission == aim
    )
    if stage is None or not stage.is_up(view):
        return Progress(scenes=scenes)
    scene = dossiers.get(stage.scene or stage.backdrop)
    to_hand = {each.id: each for each in (*staged(view, reading), scene) if each}
    obstacles = tuple(obstacle for each in to_hand.values() for obstacle in each.obstacles)
    faced = next((each for each in obstacles if view.fared and each.id == view.faced[-1]), None)
    branch = branch_of(view.fared) if view.fared else ""
    handouts = tuple(each for each in dossiers.values() if scene and _is_wanted(each, scene))
    # A setback that leads elsewhere, or a try at the Target, ends the scene whatever is left of it.
    goes_on = faced and not faced.finishing and faced.lead_after(branch) == faced.after_success
    owed = step_before(view, scene, faced) if faced and goes_on and faced.after_success else None
    return Progress(scene, obstacles, faced, branch, scenes, handouts, owed)


def step_before(view: View, scene: Dossier | None, obstacle: Obstacle) -> Obstacle | None:
    """An earlier one that is still to be played. One with a lead of its own is another way on."""
    if scene is None or obstacle not in scene.obstacles:
        return None
    earlier = scene.obstacles[: scene.obstacles.index(obstacle)]
    steps = (each for each in earlier if not (each.after_success or each.finishing))
    return next((each for each in steps if not is_settled(view, each)), None)


def is_settled(view: View, obstacle: Obstacle) -> bool:
    return obstacle.id in view.faced or is_down(view, obstacle)


def passed_freely(view: View, progress: Progress) -> list[Obstacle]:
    """Those that play has come to, and that need no Challenge."""
    if progress.lead:
        return []
    down = (each for each in progress.obstacles if is_down(view, each))
    return [each for each in down if not step_before(view, progress.scene, each)]


def _is_wanted(it: Dossier, scene: Dossier) -> bool:
    return it.kind == "handout" and not it.shown and is_named_in(scene, it)


def cards_have_the_table(view: View) -> bool:
    """Then nothing that depends on the progress shows. A prepared action is set by a call."""
    return view.challenge is not None and view.prompt != "prepared"


def target_left(view: View) -> int | None:
    """The mission's Target, while they stand."""
    target = view.mission.target if view.mission else None
    return None if target is None or view.campaign.targets[target].fate else target


def lingers_after_the_fall(view: View, progress: Progress) -> bool:
    """The mission's Target has fallen, and the scene is not yet the way out."""
    has_fallen = view.mission and view.mission.target is not None and target_left(view) is None
    return bool(has_fallen) and not (progress.scene and progress.scene.extraction)


def is_down(view: View, obstacle: Obstacle) -> bool:
    """Its defence was beaten somewhere else."""
    card, _, name = obstacle.defence.partition(" ")
    if card not in TARGET_CARDS or obstacle.id in view.faced:
        return False
    defences = view.campaign.targets[TARGET_CARDS.index(card)].defences
    return any(each.name == name and not each.standing for each in defences)
