"""What a player is invited to tell of, and which of their sentences answers which event."""

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import NamedTuple

from thdaw.rules import Line
from thdaw.rules.abilities.own import told_in_challenge
from thdaw.rules.engine.ability import ABILITIES

from .items import Entry
from .reading import Reading
from .telling import CALLED, ENDED, MISSION, MISSION_END, SESSION, Dated, codes, interleaved

OUTCOMES = codes("ended. outcome_amended")
_HARM = codes("damaged faces_fate")
#: A sentence that does not say what it answers is about one of this many Challenges.
_LATEST = 3


class Event(NamedTuple):
    face: str
    #: `outcome`, `harm` or `ability`. One move can bring more than one.
    kind: str
    version: int

    @property
    def name(self) -> str:
        """As in `Entry.answers`, so it is stored."""
        return f"{self.kind} {self.version}"


def answered_version(entry: Entry) -> int | None:
    """Of the event that a sentence names."""
    version = entry.answers.rpartition(" ")[2]
    return int(version) if version.isdecimal() else None


def outcome_in(line: Line) -> str:
    """Of a line that is one of `OUTCOMES`."""
    return str(line.params.get("outcome") or line.code.removeprefix(ENDED))


def event_in(line: Line) -> Event | None:
    code = line.code
    if code.startswith(OUTCOMES):
        kind = "outcome"
    elif code in _HARM:
        kind = "harm"
    elif is_a_deed(code):
        kind = "ability"
    else:
        return None
    return Event(str(line.params.get("who")), kind, line.version)


def is_a_deed(code: str) -> bool:
    """The line of an ability that acts in the story, and not by itself as a mission starts."""
    if not code.startswith("ability."):
        return False
    _, id, key, *_ = code.split(".")
    by_itself = id in ABILITIES and ABILITIES[id].moment == "mission" and key != "named"
    return not by_itself and not told_in_challenge(code)


def is_answered(event: Event, entries: Iterable[Entry]) -> bool:
    return any(
        it.answers == event.name if it.answers else it.version >= event.version
        for it in entries
        if it.kind == "moment" and it.face == event.face
    )


def accounts(lines: Iterable[Line], entries: Iterable[Entry]) -> dict[Event, list[Entry]]:
    """The sentences on each event among these lines. One whose event is not there is left out."""
    found: dict[Event, list[Entry]] = {}
    named: dict[tuple[str | None, str], Event] = {}
    latest: dict[str | None, tuple[Event, int]] = {}
    calls = 0
    moments = (it for it in entries if it.kind == "moment")
    for each in interleaved((Dated(it, 0) for it in lines), moments):
        if isinstance(each, Entry):
            guess, when = latest.get(each.face, (None, 0))
            guess = guess if calls - when < _LATEST and guess not in found else None
            if about := named.get((each.face, each.answers)) if each.answers else guess:
                found.setdefault(about, []).append(each)
        elif event := event_in(each.line):
            named[event.face, event.name], latest[event.face] = event, (event, calls)
            # The GM's is about whoever's Challenge it was.
            latest |= {None: (event, calls)} if event.kind == "outcome" else {}
        elif each.line.code in MISSION:
            latest.clear()
        else:
            calls += each.line.code.startswith(CALLED)
    return found


def _asks_for(hand: Entry, call: Line) -> bool:
    """The Challenge is what the hand was raised for, if it is of its suit and kind."""
    is_help = call.code == f"{CALLED}help"
    return hand.suit == call.params["suit"] and hand.wish == ("help" if is_help else "act")


def scenes_in(reading: Reading) -> dict[str, str]:
    """The name of each that has been shown, by its id."""
    return {it.id: it.name for it in reading.dossiers.values() if it.kind == "scene" and it.shown}


def places(
    lines: Iterable[Line], entries: Iterable[Entry], scenes: Mapping[str, str]
) -> dict[Event, str]:
    """The name of the scene in which each event took place, if it was in one."""
    found: dict[Event, str] = {}
    name = ""
    shown = (it for it in entries if it.kind == "shown")
    for each in interleaved((Dated(it, 0) for it in lines), shown):
        if isinstance(each, Entry):
            name = scenes.get(each.dossier, name)
        elif each.line.code in (*MISSION, *MISSION_END):
            name = ""
        elif name and (event := event_in(each.line)):
            found[event] = name
    return found


def played_hands(
    lines: Iterable[Line], entries: Iterable[Entry], scenes: Container[str]
) -> dict[Event, Entry]:
    """The words of each raised hand that was played to an outcome, by that outcome.

    As at the table, a hand is up until its character has had a turn or the story has moved on.
    """
    found: dict[Event, Entry] = {}
    raised: dict[object, Entry] = {}
    # These leave a character's other hand up, and lapse with the Challenge that they would Help.
    to_help: dict[object, Entry] = {}
    called: dict[object, tuple[Entry | None, Line]] = {}
    scene = ""
    for each in interleaved((Dated(it, 0) for it in lines), entries):
        if isinstance(each, Entry):
            if each.kind == "hand":
                (to_help if each.is_for_help else raised)[each.face] = each
            elif each.kind == "ending":
                raised.clear()
            elif each.dossier in scenes and each.dossier != scene:
                scene, raised = each.dossier, {}
            continue
        line, who = each.line, each.line.params.get("who")
        if line.code in (SESSION, *MISSION):
            raised.clear()
        elif line.code.startswith(CALLED):
            kind = line.code.removeprefix(CALLED)
            waiting = {"help": to_help, "reaction": {}}.get(kind, raised)
            called[who] = waiting.get(who), line
            to_help = to_help if kind == "help" else {}
        elif line.code.startswith(ENDED) and who in called:
            hand, call = called.pop(who)
            to_help.pop(who, None)
            if hand and raised.get(who) is hand:
                del raised[who]
            if hand and hand.text and _asks_for(hand, call):
                found[Event(str(who), "outcome", line.version)] = hand
    return found


def since_the_scene(reading: Reading) -> Sequence[Entry]:
    """From the latest change of scene on, or none if that is out of sight.

    A map or a person changes nothing, nor does going back from one to the same scene.
    """
    entries, scene, start = reading.entries, "", len(reading.entries)
    for at in range(len(entries) - 1, -1, -1):
        shown = reading.dossiers.get(entries[at].dossier)
        if shown and shown.kind == "scene":
            if scene and shown.id != scene:
                break
            scene, start = shown.id, at
    return entries[start:]
