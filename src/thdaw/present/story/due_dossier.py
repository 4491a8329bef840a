"""The dossier that the GM's notes say to show now, when those notes are not on their screen."""

import re
from itertools import pairwise
from typing import NamedTuple

from thdaw.rules import View
from thdaw.story import Reading
from thdaw.story.handouts import mentions
from thdaw.story.items import Dossier
from thdaw.words import Words
from thdaw.words.prose import sentences_of

from ..controls import panel
from ..people import in_play
from .progress import Progress
from .shelf import kind_name
from .spoilers import may_yet_play_alone, whole

_LABEL = re.compile(r"^\*\*[^*]+\*\*\s*")


class DueDossier(NamedTuple):
    id: str
    kind: str
    name: str
    #: What the secret says of when to show it, which is for the GM to judge.
    terms: str = ""
    #: Where the GM reads it first. Whoever plays alone reads it by showing it.
    href: str = ""


def due_handout_of(view: View, words: Words, progress: Progress) -> DueDossier | None:
    """One that depends on how the scene goes waits until it has gone."""
    scene, faced = progress.scene, progress.faced
    if view.prompt or not (scene and progress.handouts):
        return None
    over = bool(progress.lead) or all(each.id in view.faced for each in scene.obstacles)
    outcome = faced.text_for(progress.branch) if faced else ""
    depends = re.compile(f"♦|{_stems(words('writing.cue.depends_on'))}", re.IGNORECASE)
    for each in (it for it in progress.handouts if not it.declined):
        if mentions(outcome, each):
            return _offer(view, words, each)
        terms = _terms(scene.secret, each, depends)
        if terms is not None and (over or not terms):
            return _offer(view, words, each, terms)
    return None


def handout_afterwards(view: View, words: Words, reading: Reading) -> DueDossier | None:
    """One that the way out's secret names outlasts its mission, until the next begins."""
    if view.mission or view.prompt or view.campaign.ended or not view.missions:
        return None
    aim, dossiers = view.missions[-1].aim, whole(reading).dossiers.values()
    notes = "\n".join(it.secret for it in dossiers if aim and it.extraction and it.mission == aim)
    hidden = (it for it in dossiers if it.kind == "handout" and not (it.shown or it.declined))
    return next((_offer(view, words, it) for it in hidden if mentions(notes, it)), None)


def opener_of(view: View, words: Words, reading: Reading) -> DueDossier | None:
    """What the campaign's notes say to show, once there is a crew and until play begins."""
    notes = view.campaign.gm_notes
    if view.played or view.missions or view.prompt or reading.stage or not notes:
        return None
    if may_yet_play_alone(view) or not in_play(view):
        return None
    shows = re.compile(_stems(words("writing.cue.says_to_show")), re.IGNORECASE)
    asked = "\n".join(filter(shows.search, sentences_of(notes)))
    loose = (it for it in reading.dossiers.values() if it.name and not it.mission)
    hidden = (it for it in loose if not (it.shown or it.declined))
    return next((_offer(view, words, it) for it in hidden if mentions(asked, it)), None)


def _stems(beginnings: str) -> str:
    return rf"\b(?:{'|'.join(beginnings.split())})"


def _offer(view: View, words: Words, dossier: Dossier, terms: str = "") -> DueDossier:
    href = "" if view.campaign.solo else panel("dossier", id=dossier.id)
    return DueDossier(dossier.id, kind_name(words, dossier), dossier.name, terms, href)


def _terms(secret: str, handout: Dossier, depends: re.Pattern[str]) -> str | None:
    """The sentence that names it, or that and the one before, if they speak of an outcome."""
    for line in secret.splitlines():
        for before, said in pairwise(["", *sentences_of(_LABEL.sub("", line))]):
            if mentions(said, handout):
                return next(filter(depends.search, (said, f"{before} {said}")), "")
    return "" if mentions(secret, handout) else None
