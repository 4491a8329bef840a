"""The handout that a scene calls for, for a GM whose screen keeps back the secret that says so."""

import re
from itertools import pairwise
from typing import NamedTuple

from thdaw.rules import View
from thdaw.story.handouts import mentions
from thdaw.story.items import Dossier
from thdaw.words import Words

from .progress import Progress

_SENTENCE_END = re.compile(r"(?<=[.!?]) (?![\da-z])")
_LABEL = re.compile(r"^\*\*[^*]+\*\*\s*")


class DueHandout(NamedTuple):
    id: str
    name: str
    #: What the secret says of when to show it, which is for the GM to judge.
    terms: str = ""


def due_handout_of(view: View, words: Words, progress: Progress) -> DueHandout | None:
    """One that depends on how the scene goes waits until it has gone."""
    scene, faced = progress.scene, progress.faced
    if view.prompt or not (scene and progress.handouts):
        return None
    over = bool(progress.lead) or all(each.id in view.faced for each in scene.obstacles)
    outcome = faced.text_for(progress.branch) if faced else ""
    stems = "|".join(words("writing.cue.depends_on").split())
    depends = re.compile(rf"♦|\b(?:{stems})", re.IGNORECASE)
    for each in progress.handouts:
        if mentions(outcome, each):
            return DueHandout(each.id, each.name)
        terms = _terms(scene.secret, each, depends)
        if terms is not None and (over or not terms):
            return DueHandout(each.id, each.name, terms)
    return None


def _terms(secret: str, handout: Dossier, depends: re.Pattern[str]) -> str | None:
    """The sentence that names it, or that and the one before, if they speak of an outcome."""
    for line in secret.splitlines():
        for before, said in pairwise(["", *_SENTENCE_END.split(_LABEL.sub("", line))]):
            if mentions(said, handout):
                return next(filter(depends.search, (said, f"{before} {said}")), "")
    return "" if mentions(secret, handout) else None
