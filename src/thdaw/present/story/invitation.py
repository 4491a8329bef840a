"""Asking a player what happened: once for each move that befalls their character."""

from typing import NamedTuple

from thdaw.rules import Card, Line, Outcome, View
from thdaw.rules.moves.undo import undone_versions
from thdaw.story import Reading
from thdaw.story.moments import OUTCOMES, Event, event_in, is_answered, outcome_in, since_the_scene
from thdaw.story.telling import MISSION, SESSION, codes
from thdaw.story.writing import LATEST_ENTRIES

from ..people import is_gm
from ..results import has_a_result

#: Where one move brings several, only the first is asked about.
_KINDS = ("harm", "outcome", "ability")
_TAKEN = "story.character_taken"
_MOVING_ON = (SESSION, *MISSION, *codes("campaign_ended epilogue"))


class Invitation(NamedTuple):
    #: Its key in the catalogue, under `writing.invite`.
    question: str
    #: For `Entry.answers`.
    answers: str


def invitation_to(view: View, reading: Reading) -> Invitation | None:
    """To tell of the latest event that is still untold, until the story moves on."""
    face = view.you.character
    if not face or is_gm(view):
        return None
    own = (event_in(it) for it in view.highlights if it.params.get("who") == face)
    events = {it.kind: (it, it.kind) for it in own if it and it.kind != "outcome"}
    # Its question would take the place of the word that their fate is being decided.
    if view.characters[face].status != "facing_fate" and (outcome := _outcome(view, face)):
        events["outcome"] = outcome
    told = {it.version for it, _ in events.values() if is_answered(it, reading.entries)}
    untold = [it for it in events.values() if it[0].version not in told]
    if not untold:
        return None
    event, question = min(untold, key=lambda it: (-it[0].version, _KINDS.index(it[0].kind)))
    return None if _has_moved_on(view, reading, event) else Invitation(question, event.name)


def _outcome(view: View, face: Card) -> tuple[Event, str] | None:
    """A plain success speaks for itself, unless a Target or a defence fell to it."""
    own = [it.challenge for it in view.recent if it.challenge.who == face]
    if own and (view.challenge or has_a_result(view)):
        facts = own[-1]
        question = "help" if facts.kind == "help" else str(facts.outcome)
        if facts.outcome is Outcome.SUCCESS and (facts.felled or facts.tore_down):
            question = "felled" if facts.felled else "breached"
        lines = [] if question == Outcome.SUCCESS else _since_an_outcome(view, face)
    elif view.mission or view.recent:
        return None
    else:
        lines = _since_an_outcome(view)
        question = _as_the_mission_ended(lines) if lines else ""
    event = event_in(lines[0]) if lines and question != Outcome.SUCCESS else None
    return (event, question) if event and event.face == face else None


def _since_an_outcome(view: View, face: Card = "") -> list[Line]:
    """The lines that stand, from the latest outcome on: this character's, or anyone's."""
    undone, lines = undone_versions(view.story), []
    for line in reversed(view.story):
        if line.version not in undone:
            lines.append(line)
            if line.code.startswith(OUTCOMES) and face in ("", line.params["who"]):
                return lines[::-1]
    return []


def _as_the_mission_ended(lines: list[Line]) -> str:
    """Its last Challenge has left the table with it, so only the story tells how that went."""
    outcome, told = outcome_in(lines[0]), {it.code for it in lines}
    outcome = str(Outcome.SUCCESS) if "ability.by-a-hair.told" in told else outcome
    return "felled" if outcome == Outcome.SUCCESS and "story.target_fell" in told else outcome


def _has_moved_on(view: View, reading: Reading, event: Event) -> bool:
    """To another scene, mission, evening or player, or to its end."""
    entries, scene = reading.entries, since_the_scene(reading)
    # With so much said since, a scene or an answer may be out of sight.
    if len(entries) == LATEST_ENTRIES and entries[0].version >= event.version:
        return True
    later = [it for it in view.story if it.version > event.version]
    is_new_scene = bool(scene) and scene[0].version >= event.version
    is_new_player = any(it.code == _TAKEN and it.params["who"] == event.face for it in later)
    return is_new_scene or is_new_player or any(it.code in _MOVING_ON for it in later)
