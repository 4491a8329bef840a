"""Where a prepared mission goes next: its first scene, where an outcome leads, and its way out."""

from typing import NamedTuple

from thdaw.rules import Outcome, View
from thdaw.rules.values.endings import SUCCESSES
from thdaw.story import Reading
from thdaw.story.items import OUTCOMES, Dossier, Obstacle
from thdaw.words import Words

from ..controls import panel
from ..people import in_play
from .spoilers import may_yet_play_alone
from .stage import staged


class Onward(NamedTuple):
    title: str
    #: The scene to show. With none, the mission is over.
    scene: str = ""
    name: str = ""
    #: Where the GM reads it first.
    href: str = ""
    #: Nobody has joined, and the secrets are still unread.
    may_play_alone: bool = False
    #: Gathering a crew, or finishing the Target, may come first.
    urged: bool = True


class Faced(NamedTuple):
    obstacle: Obstacle
    #: One of `OUTCOMES`.
    branch: str

    @property
    def text(self) -> str:
        return str(getattr(self.obstacle, self.branch))

    @property
    def lead(self) -> str:
        return str(getattr(self.obstacle, f"after_{self.branch}"))


def scene_of(view: View, reading: Reading) -> Dossier | None:
    """The one that is being played, whatever has been shown in it since."""
    stage = reading.stage
    if stage is None or not stage.is_up(view):
        return None
    return reading.dossiers.get(stage.scene or stage.backdrop)


def obstacles_of(view: View, reading: Reading) -> list[Obstacle]:
    found = (*staged(view, reading), scene_of(view, reading))
    dossiers = {each.id: each for each in found if each}
    return [obstacle for each in dossiers.values() for obstacle in each.obstacles]


def last_faced(view: View, reading: Reading) -> Faced | None:
    """Among those that are to hand."""
    if not view.fared:
        return None
    branch = "success" if view.fared in SUCCESSES else "failure"
    branch = "fold" if view.fared is Outcome.FOLDED else branch
    found = (each for each in obstacles_of(view, reading) if each.id == view.faced[-1])
    return next((Faced(each, branch) for each in found), None)


def onward_of(view: View, words: Words, reading: Reading) -> Onward | None:
    mission = view.mission
    if not (mission and (aim := mission.aim)) or view.prompt:
        return None
    scenes = [it for it in reading.dossiers.values() if it.kind == "scene" and it.mission == aim]
    now, faced = scene_of(view, reading), last_faced(view, reading)
    if not now:
        if view.recent or not scenes:
            return None
        alone = may_yet_play_alone(view)
        return _to(view, words("writing.onward.first"), scenes[0])._replace(
            may_play_alone=alone, urged=bool(in_play(view))
        )
    lead = reading.dossiers.get(faced.lead) if faced else None
    if lead is now:
        lead = None
    if mission.status == "extraction" and not now.extraction and not (lead and lead.extraction):
        lead = next((each for each in scenes if each.extraction), lead)
    if not lead and all(each.id in view.faced for each in now.obstacles):
        if now.extraction:
            # After an Extraction's first Challenge, the table offers this by itself.
            return None if mission.extraction_challenges else Onward(words("writing.onward.out"))
        lead = _next_in_order(scenes, now)
    return _led_to(view, words, lead) if lead else None


def _next_in_order(scenes: list[Dossier], now: Dossier) -> Dossier | None:
    """Where the outcome leads nowhere: the scene's own last lead or, with none, the next scene."""
    if now not in scenes:
        return None
    by_id = {each.id: each for each in scenes if each is not now}
    for lead in (Faced(it, on).lead for it in now.obstacles[::-1] for on in OUTCOMES):
        if lead in by_id:
            return by_id[lead]
    return next((each for each in scenes[scenes.index(now) :] if not each.shown), None)


def _led_to(view: View, words: Words, scene: Dossier) -> Onward:
    if not scene.extraction:
        return _to(view, words("writing.onward.next"), scene)
    target = view.mission.target if view.mission else None
    if target is None or view.campaign.targets[target].fate:
        return _to(view, words("writing.onward.extraction"), scene)
    return _to(view, words("writing.onward.stands"), scene)._replace(urged=False)


def _to(view: View, title: str, scene: Dossier) -> Onward:
    href = "" if view.campaign.solo else panel("dossier", id=scene.id)
    return Onward(title, scene.id, scene.name, href)
