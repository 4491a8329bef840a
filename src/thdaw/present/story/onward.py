"""Where a prepared mission goes next: its first scene, where an outcome leads, and its way out."""

from typing import NamedTuple

from thdaw.rules import View
from thdaw.story import Reading
from thdaw.story.items import OUTCOMES, Dossier
from thdaw.words import Words

from ..controls import panel
from ..people import in_play
from .opening import Opening, opening_of
from .progress import Progress, is_settled, passed_freely, target_left
from .spoilers import may_yet_play_alone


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
    #: Play has begun without it, so the GM may want none of what is prepared.
    may_decline: bool = False
    #: The campaign is about to begin, and its notes tell the GM what is really going on.
    has_notes: bool = False


def onward_of(view: View, words: Words, reading: Reading, progress: Progress) -> Onward | None:
    onward, scene = _ahead(view, words, reading, progress), progress.scene
    if onward or not scene or view.prompt or not isinstance(opening_of(view, reading), Opening):
        return onward
    # The last evening stopped in this scene, and its recap has the screens.
    return _to(view, words("writing.onward.back"), scene)


def _ahead(view: View, words: Words, reading: Reading, progress: Progress) -> Onward | None:
    mission = view.mission
    if not (mission and mission.aim) or view.prompt:
        return None
    now, scenes = progress.scene, progress.scenes
    if not now:
        if not scenes or (view.recent and (scenes[0].declined or any(it.shown for it in scenes))):
            return None
        has_failed = any(it.aim == mission.aim and it.status == "lost" for it in view.missions)
        if again := next((it for it in scenes if has_failed and it.second_try and it.shown), None):
            return _to(view, words("writing.onward.again"), again)
        alone = may_yet_play_alone(view)
        begins = not (view.played or view.missions or view.campaign.solo)
        return _to(view, words("writing.onward.first"), scenes[0])._replace(
            may_play_alone=alone,
            urged=bool(in_play(view)),
            may_decline=bool(view.recent),
            has_notes=begins and bool(view.campaign.gm_notes),
        )
    free = (each.after_success for each in passed_freely(view, progress) if not each.finishing)
    lead = reading.dossiers.get(progress.lead or next(filter(None, free), ""))
    if lead and lead.id == now.id:
        lead = None
    if mission.status == "extraction" and not now.extraction and not (lead and lead.extraction):
        lead = next((each for each in scenes if each.extraction), lead)
    if not lead and all(is_settled(view, each) for each in now.obstacles):
        if now.extraction:
            # After an Extraction's first Challenge, the table offers this by itself.
            return None if mission.extraction_challenges else Onward(words("writing.onward.out"))
        lead = _next_in_order(scenes, now)
        if not lead:
            return _resumed(view, words, reading, progress, now)
    return _led_to(view, words, lead, progress) if lead else None


def _resumed(
    view: View, words: Words, reading: Reading, progress: Progress, now: Dossier
) -> Onward | None:
    """After a scene that leads nowhere, such as one of the GM's own, the mission goes on."""
    stage, others = reading.stage, tuple([it for it in progress.scenes if it.id != now.id])
    by_id = {each.id: each for each in others}
    if not (stage and (others or (view.mission and view.mission.status == "extraction"))):
        return None
    lead = None
    if left := by_id.get(stage.left):
        obstacles = {each.id: each for each in left.obstacles}
        faced = [obstacles[each] for each in view.faced if each in obstacles]
        if faced and stage.left_after:
            lead = by_id.get(faced[-1].lead_after(stage.left_after))
        if not lead and not (faced and all(is_settled(view, it) for it in left.obstacles)):
            return _to(view, words("writing.onward.back"), left)
        if not (lead or left.extraction):
            lead = _next_in_order(others, left)
    elif others and not (others[0].declined or any(each.shown for each in others)):
        return _to(view, words("writing.onward.first"), others[0])
    if lead:
        return _led_to(view, words, lead, progress)
    offered = view.mission and view.mission.extraction_challenges
    is_last = left or now.obstacles or not others
    return Onward(words("writing.onward.out")) if is_last and not offered else None


def _next_in_order(scenes: tuple[Dossier, ...], now: Dossier) -> Dossier | None:
    """Where the outcome leads nowhere: the scene's own last lead or, with none, the next scene."""
    if now not in scenes:
        return None
    by_id = {each.id: each for each in scenes if each.id != now.id}
    for lead in (it.lead_after(on) for it in now.obstacles[::-1] for on in OUTCOMES):
        if lead in by_id:
            return by_id[lead]
    return next((each for each in scenes[scenes.index(now) :] if not each.shown), None)


def _led_to(view: View, words: Words, scene: Dossier, progress: Progress) -> Onward:
    if not scene.extraction:
        return _to(view, words("writing.onward.next"), scene)
    if target_left(view) is None or progress.counts_the_tries:
        return _to(view, words("writing.onward.extraction"), scene)
    return _to(view, words("writing.onward.stands"), scene)._replace(urged=False)


def _to(view: View, title: str, scene: Dossier) -> Onward:
    href = "" if view.campaign.solo else panel("dossier", id=scene.id)
    return Onward(title, scene.id, scene.name, href)
