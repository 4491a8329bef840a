"""What is worth remembering of an evening: its deeds, and what came of them."""

from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum, auto

from thdaw.rules import GM, Line
from thdaw.rules.values.endings import FAILURES, SUCCESSES
from thdaw.words import Names, Words, name_of, names_when, say
from thdaw.words.sentences import cut_short

from .items import Entry
from .markup import as_plain
from .moments import OUTCOMES, Event, event_in, outcome_in
from .overruled import as_ruled, made_untrue, mark_of
from .quoting import quotable
from .telling import CALLED, ENDED, MISSION, MISSION_END, codes, mission_title, without_card

Accounts = Mapping[Event, list[Entry]]
Quotations = Mapping[Event, Entry]
Places = Mapping[Event, str]
#: A sentence, after the version of the move that it tells of.
Memory = tuple[int, str]

_LOST, _BREACH = "story.mission_lost", "story.defence_down"
#: Always told.
_TURNING_POINTS = (
    *codes("target_fell character_lost ended.compromised campaign_ended weak_point_claimed"),
    *MISSION_END,
)
#: Told while there is room, the most important first.
_MEMORABLE = codes("faces_fate survived defence_down ended.triumph")
_RULED = codes("outcome_amended cancelled")
_PLAIN_ENDS = ("mission_won", "mission_lost")
_ROOM, _MOST_TURNING_POINTS, _FEWEST_OTHERS, _MOST_BREACHES = 4, 12, 2, 4
_EXCERPT = 200


class _Kind(IntEnum):
    """Of moment, the most memorable first."""

    FALL = auto()
    TRIUMPH = auto()
    BREACH = auto()
    SETBACK = auto()
    DEED = auto()
    WISH = auto()


def worth_quoting(lines: Sequence[Line], own: Accounts, hands: Quotations) -> Quotations:
    """A few of the players' own sentences, in their order, and one of each before anyone's second.

    A Target's fall is chosen first. Then Triumphs, broken defences, setbacks and other deeds take
    turns, the latest first, from as many missions as can be. What a player raised their hand for
    stands in if they told of nothing.
    """
    overruled, own = _overruled(lines), _carried_over(lines, own)
    events = dict.fromkeys(filter(None, map(event_in, lines)))
    told = {
        event: next((it for it in own[event] if it.face), own[event][0])
        for event in events
        if event in own and event not in overruled
    }
    tellers = {entry.face for entry in told.values()}
    asked = {it: hands[it] for it in events if it in hands and it.face not in tellers}
    said = told | asked
    starts = [it.version for it in lines if it.code in MISSION]
    faces = {it: entry.face for it, entry in said.items()}
    chosen = _varied(faces, _kinds(lines, told, asked), starts)
    # One Triumph that is left over has a sentence anyway, and its player's is better than ours.
    left_over = _triumphs(lines) - {*chosen}
    chosen += [it for it in told if left_over == {it}]
    return {event: said[event] for event in events if event in chosen}


def _carried_over(lines: Sequence[Line], own: Accounts) -> Accounts:
    """What was told of a success is still true of a greater one, and so with a failure."""
    carried = dict(own)
    latest: dict[object, Line] = {}
    for line in (it for it in lines if it.code.startswith(OUTCOMES)):
        before, latest[line.params["who"]] = latest.get(line.params["who"]), line
        if before and line.code == "story.outcome_amended":
            old, new = event_in(before), event_in(line)
            both = {outcome_in(before), outcome_in(line)}
            if old in carried and new and (both <= {*SUCCESSES} or both <= {*FAILURES}):
                carried.setdefault(new, carried[old])
    return carried


def _as_it_ended(lines: Sequence[Line]) -> list[Line]:
    """An evening is told whole, so a ruling also reaches back to its earlier missions."""
    return as_ruled([it for it in lines if it.code not in MISSION])


def _kinds(lines: Sequence[Line], told: Quotations, asked: Quotations) -> dict[Event, _Kind]:
    ended = _as_it_ended(lines)
    falls = {it.version for it in ended if it.code == "story.target_fell"}
    breaches = {it.version for it in ended if it.code == _BREACH}
    triumphs, setbacks = _triumphs(lines), _setbacks(lines)

    def kind_of(event: Event) -> _Kind:
        if event.version in falls:
            return _Kind.FALL
        if event in triumphs:
            return _Kind.TRIUMPH
        if event.version in breaches:
            return _Kind.BREACH
        return _Kind.SETBACK if event in setbacks else _Kind.DEED

    return {it: kind_of(it) for it in told} | dict.fromkeys(asked, _Kind.WISH)


def _varied(
    tellers: Mapping[Event, str | None], kinds: Mapping[Event, _Kind], starts: Sequence[int]
) -> list[Event]:
    """One for each player, and more while there is room, each of the kind least heard so far."""
    chosen: list[Event] = []
    missions = {it: bisect(starts, it.version) for it in tellers}

    def rank(event: Event) -> tuple[int, ...]:
        kind, teller = kinds[event], tellers[event]
        alike = 0 if kind is _Kind.FALL else sum(kinds[it] is kind for it in chosen)
        is_heard = kind is not _Kind.FALL and any(missions[it] == missions[event] for it in chosen)
        return is_heard, alike, kind, sum(tellers[it] == teller for it in chosen), -event.version

    by_player: dict[str, list[Event]] = {}
    for event in sorted(tellers, key=lambda it: -it.version):
        if face := tellers[event]:
            by_player.setdefault(face, []).append(event)
    # Whoever has the least choice goes first, so that the others can tell of something else.
    for own in sorted(by_player.values(), key=lambda own: len({kinds[it] for it in own})):
        chosen.append(min(own, key=rank))
    rest = [it for it in tellers if it not in chosen and kinds[it] is not _Kind.WISH]
    while rest and len(chosen) < _ROOM:
        chosen.append(min(rest, key=rank))
        rest.remove(chosen[-1])
    return chosen


def deeds(
    lines: Sequence[Line], chosen: Quotations, places: Places, words: Words, names: Names
) -> list[Memory]:
    """A week later, a sentence needs its scene, and to say if it went wrong."""
    keys = dict.fromkeys(_setbacks(lines), "setback") | dict.fromkeys(_triumphs(lines), "triumph")
    told, last = [], ""
    for event, entry in chosen.items():
        deed, place = quoted(entry, words, names, keys.get(event, "deed")), places.get(event, "")
        if place and place != last:
            deed = words("print.last_time.placed", scene=place, deed=deed)
        told.append((event.version, deed))
        last = place
    return told


def _setbacks(lines: Sequence[Line]) -> set[Event | None]:
    """The Challenges that failed and were not rescued."""
    failed: set[Event | None] = set()
    latest = None
    for line in lines:
        if line.code.startswith(OUTCOMES):
            latest = event_in(line)
            if outcome_in(line) in FAILURES:
                failed.add(latest)
        elif line.code == "ability.by-a-hair.told":
            failed.discard(latest)
    return failed - _overruled(lines)


def _overruled(lines: Sequence[Line]) -> set[Event | None]:
    untrue = made_untrue(lines)
    return {event_in(it) for it in lines if it.code.startswith(OUTCOMES) and mark_of(it) in untrue}


def _triumphs(lines: Sequence[Line]) -> set[Event | None]:
    return {event_in(line) for line in lines if _is_triumph(line)} - _overruled(lines)


def _is_triumph(line: Line) -> bool:
    amended = line.code == "story.outcome_amended" and line.params["outcome"] == "triumph"
    return amended or line.code == f"{ENDED}triumph"


def quoted(note: Line | Entry, words: Words, names: Names, key: str = "deed") -> str:
    names = names_when(names, note.version)
    if isinstance(note, Entry):
        who, text = note.speaker or name_of(words, note.face or GM, names), note.text
    elif "who" in note.params:
        who, text = name_of(words, str(note.params["who"]), names), str(note.params["text"])
    else:
        who, text = str(note.params["player"]) or words("term.someone"), str(note.params["text"])
    text = cut_short(quotable(words, as_plain(text).strip()), _EXCERPT)
    key = "narration" if who == name_of(words, GM, names) else key
    return words(f"print.last_time.{key}", who=who, text=text)


def results(
    lines: Sequence[Line],
    quotations: Quotations,
    titles: Mapping[object, object],
    under_way: Line | None,
    words: Words,
    names: Names,
) -> Iterator[Memory]:
    """What the cards decided. The tries at one mission share a sentence, at the last of them."""
    winners, memories = _winners(lines), _memories(lines, quotations)
    triumphs = [it for it in memories if it.code == f"{ENDED}triumph"]
    for at, line in enumerate(memories):
        params = line.params
        who = name_of(words, winners.get(line.version, ""), names_when(names, line.version))
        if line.code in MISSION_END and (name := titles.get(params["number"])):
            before, after = (
                _tries_at(name, it, titles) for it in (memories[:at], memories[at + 1 :])
            )
            goes_on = under_way and under_way.params["text"] == name
            if line.code == _LOST and (after or goes_on):
                if _parts_deeds(line, lines, quotations):
                    yield line.version, words("print.last_time.falls_back")
                continue
            keys = ("won_at_last", "lost_again") if before[-1:] == [_LOST] else _PLAIN_ENDS
            key = f"print.last_time.{keys[line.code == _LOST]}"
            told = words(key, name=quotable(words, name), count=before.count(_LOST))
        elif line.code == "story.target_fell":
            fate = str(params["fate_key"]).rpartition(".")[2]
            area = "last_time" if who else "told"
            told = words(f"print.{area}.{fate}", who=who, target=params["target"])
        elif line.code == _BREACH and who:
            text = quotable(words, params["text"])
            told = words(
                "print.last_time.defence_down", who=who, target=params["target"], text=text
            )
        elif line in triumphs and triumphs[1:]:
            # Nobody said what they changed, and the same sentence would come for each.
            if line is not triumphs[-1]:
                continue
            whose = (
                name_of(words, str(it.params["who"]), names_when(names, it.version))
                for it in triumphs
            )
            told = words("print.last_time.triumphs", names=words.listed([*dict.fromkeys(whose)]))
        elif line.code == "story.survived":
            then = names_when(names, line.version)
            told = words("print.last_time.survived", who=name_of(words, str(params["who"]), then))
        else:
            told = without_card(say(words, line, names), line)
        yield line.version, told


def _parts_deeds(end: Line, lines: Sequence[Line], quotations: Quotations) -> bool:
    """This try is quoted, and so is what came later, which would seem to go back in time."""
    starts = (it.version for it in lines if it.code in MISSION and it.version < end.version)
    start, versions = max(starts, default=0), [event.version for event in quotations]
    return any(start <= it <= end.version for it in versions) and max(versions) > end.version


def _winners(lines: Sequence[Line]) -> dict[int, str]:
    """Whose Challenge each move settled. A Target's fall can wait a move for an ability's offer."""
    winners: dict[int, str] = {}
    is_finishing, won_by = False, ""
    for line in lines:
        if line.code.startswith((CALLED, *MISSION_END)) and line.code != f"{CALLED}help":
            is_finishing, won_by = line.code == f"{CALLED}finishing", ""
        elif line.code.startswith(OUTCOMES):
            who = winners[line.version] = str(line.params["who"])
            won_by = who if is_finishing and outcome_in(line) in SUCCESSES else ""
        elif line.code == "story.target_fell" and won_by:
            winners[line.version], won_by = won_by, ""
    return winners


def _tries_at(name: object, lines: Sequence[Line], titles: Mapping[object, object]) -> list[str]:
    """The code of each one's end."""
    ends = (line for line in lines if line.code in MISSION_END)
    return [line.code for line in ends if titles.get(line.params["number"]) == name]


def unfinished(
    mission: Line, lines: Sequence[Line], titles: Mapping[object, object], words: Words
) -> str:
    name = mission.params["text"]
    if name and (tries := _tries_at(name, lines, titles))[-1:] == [_LOST]:
        count = tries.count(_LOST)
        return words("print.last_time.trying_again", name=quotable(words, name), count=count)
    if name:
        return words("print.last_time.open_named", name=quotable(words, name))
    return words("print.last_time.open", mission=mission_title(words, mission))


def _memories(lines: Sequence[Line], quotations: Quotations) -> list[Line]:
    kept: list[Line] = []
    ending, untrue = None, made_untrue(lines)
    for line in _as_it_ended(lines):
        ending = line if line.code.startswith(ENDED) else ending
        if line.code in _RULED and ending and mark_of(ending) in untrue:
            kept = [it for it in kept if it is not ending or _still_holds(it, line)]
        elif line.code == "story.cleared_compromised":
            kept = [it for it in kept if it.code != "story.ended.compromised"]
        elif _is_triumph(line) and event_in(line) in quotations:
            # It is among the deeds.
            continue
        elif line.code in ("story.character_lost", "story.survived"):
            faced = "story.faces_fate", line.params["who"]
            kept = [*(it for it in kept if (it.code, it.params.get("who")) != faced), line]
        elif line.code in (*_TURNING_POINTS, *_MEMORABLE):
            kept.append(line)
    # The latest of each kind come first, so that a long evening keeps its ending.
    turning = [line for line in kept[::-1] if line.code in _TURNING_POINTS]
    others = [line for code in _MEMORABLE for line in kept[::-1] if line.code == code]
    # What a Target has lost matters next time only if they still stand.
    fallen = {line.params["target"] for line in turning if line.code == "story.target_fell"}
    others.sort(key=lambda it: it.code == _BREACH and it.params["target"] in fallen)
    breaches = [it for it in others if it.code == _BREACH and it.params["target"] not in fallen]
    room = max(_ROOM - len(turning), _FEWEST_OTHERS)
    chosen = {*map(id, turning[:_MOST_TURNING_POINTS] + breaches[:_MOST_BREACHES] + others[:room])}
    return [line for line in kept if id(line) in chosen]


def _still_holds(ending: Line, ruling: Line) -> bool:
    """Compromised outlasts a change to another failure."""
    outcome = ruling.params.get("outcome")
    return outcome in FAILURES if ending.code in _TURNING_POINTS else outcome == outcome_in(ending)


def wins_in(lines: Sequence[Line]) -> list[bool]:
    """Whether each Challenge was won, after any rescue or correction. A Help is not counted."""
    wins: list[bool] = []
    helper, was_help, has_ended = None, False, False
    for line in lines:
        if line.code.startswith(CALLED):
            helper, has_ended = line.params["who"] if line.code == f"{CALLED}help" else None, False
        elif line.code.startswith(ENDED):
            was_help, has_ended = line.params["who"] == helper, True
            wins += [] if was_help else [line.code.removeprefix(ENDED) in SUCCESSES]
        elif was_help:
            continue
        elif wins and line.code == "story.outcome_amended":
            wins[-1] = line.params["outcome"] in SUCCESSES
        elif wins and line.code == "ability.by-a-hair.told":
            wins[-1] = True
        elif has_ended and line.code == "story.cancelled":
            del wins[-1:]
    return wins
