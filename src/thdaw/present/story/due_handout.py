"""The handout that a scene calls for, when the secret that says so is not on the GM's screen."""

import re
from itertools import pairwise
from typing import NamedTuple

from thdaw.rules import View
from thdaw.story import Reading
from thdaw.story.handouts import mentions
from thdaw.story.items import Dossier
from thdaw.words import Words

from ..controls import panel
from .progress import Progress
from .spoilers import whole

_SENTENCE_END = re.compile(r"(?<=[.!?]) (?![\da-z])")
_LABEL = re.compile(r"^\*\*[^*]+\*\*\s*")


class DueHandout(NamedTuple):
    id: str
    name: str
    #: What the secret says of when to show it, which is for the GM to judge.
    terms: str = ""
    #: Where the GM reads it first. Whoever plays alone reads it by showing it.
    href: str = ""


def due_handout_of(view: View, words: Words, progress: Progress) -> DueHandout | None:
    """One that depends on how the scene goes waits until it has gone."""
    scene, faced = progress.scene, progress.faced
    if view.prompt or not (scene and progress.handouts):
        return None
    over = bool(progress.lead) or all(each.id in view.faced for each in scene.obstacles)
    outcome = faced.text_for(progress.branch) if faced else ""
    stems = "|".join(words("writing.cue.depends_on").split())
    depends = re.compile(rf"♦|\b(?:{stems})", re.IGNORECASE)
    for each in (it for it in progress.handouts if not it.declined):
        if mentions(outcome, each):
            return _offer(view, each)
        terms = _terms(scene.secret, each, depends)
        if terms is not None and (over or not terms):
            return _offer(view, each, terms)
    return None


def handout_afterwards(view: View, reading: Reading) -> DueHandout | None:
    """One that the way out's secret names outlasts its mission, until the next begins."""
    if view.mission or view.prompt or view.campaign.ended or not view.missions:
        return None
    aim, dossiers = view.missions[-1].aim, whole(reading).dossiers.values()
    notes = "\n".join(it.secret for it in dossiers if aim and it.extraction and it.mission == aim)
    hidden = (it for it in dossiers if it.kind == "handout" and not (it.shown or it.declined))
    return next((_offer(view, it) for it in hidden if mentions(notes, it)), None)


def _offer(view: View, handout: Dossier, terms: str = "") -> DueHandout:
    href = "" if view.campaign.solo else panel("dossier", id=handout.id)
    return DueHandout(handout.id, handout.name, terms, href)


def _terms(secret: str, handout: Dossier, depends: re.Pattern[str]) -> str | None:
    """The sentence that names it, or that and the one before, if they speak of an outcome."""
    for line in secret.splitlines():
        for before, said in pairwise(["", *_SENTENCE_END.split(_LABEL.sub("", line))]):
            if mentions(said, handout):
                return next(filter(depends.search, (said, f"{before} {said}")), "")
    return "" if mentions(secret, handout) else None
