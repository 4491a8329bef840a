"""Which evening was last time, and a few sentences on it.

A game session opens with it while `State.opened` is set. The summary comes with the page, which
then asks for what the cards decided, so no move waits for the whole story.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import NamedTuple

from thdaw.rules import GM, Card, Line
from thdaw.rules.engine.events import NOTES
from thdaw.rules.values.endings import SUCCESSES
from thdaw.words import Words, name_of, names_when, say

from .evening import BREAK
from .items import Entry
from .markup import as_plain
from .moments import Event, accounts, event_in
from .table_talk import apart
from .telling import (
    CALLED,
    ENDED,
    MISSION,
    MISSION_END,
    SESSION,
    Dated,
    codes,
    corrected,
    interleaved,
    mission_title,
    stands_among,
)

Names = Mapping[Card, str]
_Accounts = Mapping[Event, list[Entry]]

#: Always told.
_TURNING_POINTS = (
    *codes("target_fell character_lost ended.compromised campaign_ended weak_point_claimed"),
    *MISSION_END,
)
#: Told while there is room, the most important first.
_MEMORABLE = codes("faces_fate defence_down ended.triumph")
_PLAY = (CALLED, *MISSION, *MISSION_END)
_ROOM, _MOST_TURNING_POINTS = 4, 12
_EXCERPT = 200


class Recap(NamedTuple):
    session: int = 0
    summary: str = ""
    cliffhanger: str = ""
    #: What the cards decided.
    sentences: tuple[str, ...] = ()
    #: No evening is over yet, so this is of the one under way.
    so_far: bool = False


@dataclass
class _Evening:
    session: int = 0
    #: The line that began the mission that is under way at its end.
    mission: Line | None = None
    lines: list[Line] = field(default_factory=list)
    last_word: Line | Entry | None = None
    ending: Entry | None = None
    #: When it began, and when the cards last decided something in it.
    began: int = 0
    played: int | None = None
    #: By number, the names of the missions that it has a part of.
    titles: dict[object, object] = field(default_factory=dict)

    def take(self, line: Line, at: int) -> None:
        self.lines.append(line)
        if line.code in MISSION_END and self.mission:
            self.titles[line.params["number"]] = self.mission.params["text"]
        if line.code in (*MISSION, *MISSION_END):
            self.mission = line if line.code in MISSION else None
        if line.code in NOTES and not self.ending:
            self.last_word = line
        if line.code.startswith((CALLED, *MISSION_END)):
            self.played = at

    def joined(self, later: "_Evening") -> "_Evening":
        later.lines[:0] = self.lines
        later.titles |= self.titles
        later.ending, later.last_word = (
            later.ending or self.ending,
            later.last_word or self.last_word,
        )
        later.began, later.played = self.began, later.played or self.played
        return later


def _evenings(lines: Sequence[Dated], entries: Iterable[Entry]) -> list[_Evening]:
    """The last is the one under way, or the one that has just ended.

    The GM's Start and End say where one stops. Since the latest of those, a long break does.
    """
    stands = stands_among(each.line for each in lines)
    over: list[_Evening] = []
    parts = [_Evening()]

    def close() -> None:
        whole = _as_one(parts)
        parts.clear()
        before = over[-1].ending if over and over[-1].session == whole.session else None
        played_on = before and not whole.ending and whole.began - before.at < BREAK
        over.append(over.pop().joined(whole) if played_on else whole)

    for each in interleaved([each for each in lines if stands(each.line)], entries):
        now = parts[-1]
        if isinstance(each, Entry):
            if each.kind == "ending":
                now.ending, now.session = each, each.session
            elif each.kind in ("talk", "moment") and not now.ending and not _is_over(now, each.at):
                now.last_word = now.last_word if _only_asks(each) else each
            continue
        line, at = each
        if line.code == SESSION:
            number = int(str(line.params["number"]))
            now.session = number - 1
            close()
            parts.append(_Evening(number, now.mission, began=at))
        elif now.ending and line.code.startswith((CALLED, *MISSION)):
            close()
            parts.append(_Evening(now.session, now.mission, began=at))
        elif not now.ending and line.code.startswith(_PLAY) and _is_over(now, at):
            parts.append(_Evening(now.session, now.mission, began=at))
        if not (line.code in NOTES and _is_over(parts[-1], at)):
            parts[-1].take(line, at)
    return over + ([_as_one(parts)] if parts[-1].ending else parts)


def _only_asks(entry: Entry) -> bool:
    """The GM's "What do you do?" is nothing to remember an evening by."""
    is_gms = not (entry.face or entry.speaker or entry.prepared)
    return is_gms and entry.text.endswith("?") and not apart(entry.text)[0]


def _as_one(parts: list[_Evening]) -> _Evening:
    return reduce(_Evening.joined, parts)


def _is_over(evening: _Evening, at: int) -> bool:
    return evening.played is not None and at - evening.played >= BREAK


def recap(
    lines: Sequence[Dated],
    entries: Sequence[Entry],
    words: Words,
    names: Names,
    now: int,
    *,
    last_word: bool = True,
) -> Recap:
    """Of the latest evening that is over and in which anything happened.

    With `last_word`, one that has no summary ends with the last thing that was written in it.
    """
    *over, latest = evenings = _evenings(lines, entries)
    own = accounts((line for each in evenings for line in each.lines), entries)
    for evening in () if last_word else evenings:
        evening.last_word = None
    if latest.ending or _is_over(latest, now):
        over.append(latest)
    for evening in reversed(over):
        told = _recap_of(evening, words, names, own)
        if evening.ending or (told.sentences and (evening.session or evening.played)):
            return told
    return _recap_of(latest, words, names, own)._replace(so_far=True)


def last_time(
    lines: Iterable[Line], words: Words, names: Names, *, before: int | None = None
) -> tuple[str, ...]:
    """A few sentences on the latest game session in which anything happened, if there is one.

    With `before`, only sessions of a lower number count.
    """
    evenings = _evenings([Dated(line, 0) for line in lines], ())
    counted = [it for it in evenings if before is None or it.session < max(before, 1)]
    told = (_recap_of(it, words, names, {}).sentences for it in counted[::-1])
    return next(filter(None, told), ())


def _recap_of(evening: _Evening, words: Words, names: Names, own: _Accounts) -> Recap:
    ending = evening.ending
    summary, cliffhanger = (ending.text, ending.cliffhanger) if ending else ("", "")
    memories = _memories(evening.lines, own)
    quoted = [_change_of(line, own) for line in memories]
    sentences = [
        _quoted(change, words, names, "triumph")
        if change
        else _remembered(words, line, names, evening)
        for line, change in zip(memories, quoted, strict=True)
    ]
    if wins := _wins(evening.lines):
        sentences.insert(0, words("print.last_time.tally", count=len(wins), won=sum(wins)))
    if evening.last_word and not (summary or cliffhanger or evening.last_word in quoted):
        sentences.append(_quoted(evening.last_word, words, names))
    if sentences and evening.mission:
        title = mission_title(words, evening.mission)
        sentences.append(words("print.last_time.open", mission=title))
    return Recap(evening.session, summary, cliffhanger, tuple(sentences))


def _remembered(words: Words, line: Line, names: Names, evening: _Evening) -> str:
    """A mission goes by its name, if it has one."""
    name = evening.titles.get(line.params.get("number")) if line.code in MISSION_END else ""
    key = f"print.last_time.{line.code.removeprefix('story.')}"
    return words(key, name=name) if name else say(words, line, names)


def _change_of(line: Line, own: _Accounts) -> Entry | None:
    """What a Triumph changed in the world, as its player told it."""
    amended = line.code == "story.outcome_amended" and line.params["outcome"] == "triumph"
    event = event_in(line) if amended or line.code == f"{ENDED}triumph" else None
    return own[event][0] if event and event in own else None


def _quoted(note: Line | Entry, words: Words, names: Names, key: str = "note") -> str:
    names = names_when(names, note.version)
    if isinstance(note, Entry):
        who, text = note.speaker or name_of(words, note.face or GM, names), note.text
    elif "who" in note.params:
        who, text = name_of(words, str(note.params["who"]), names), str(note.params["text"])
    else:
        who, text = str(note.params["player"]) or words("term.someone"), str(note.params["text"])
    text = " ".join(as_plain(text).split())
    text = text if len(text) <= _EXCERPT else text[:_EXCERPT].rstrip() + "…"
    return words(f"print.last_time.{key}", who=who, text=text)


def _memories(lines: list[Line], own: _Accounts) -> list[Line]:
    kept: list[Line] = []
    ending = None
    for line in corrected(lines):
        ending = line if line.code.startswith(ENDED) else ending
        if line.code == "story.outcome_amended" and line.params["outcome"] != "triumph":
            kept = [it for it in kept if it is not ending or it.code in _TURNING_POINTS]
        elif line.code == "story.outcome_amended" and _change_of(line, own):
            kept.append(ending := line)
        elif line.code == "story.cleared_compromised":
            kept = [it for it in kept if it.code != "story.ended.compromised"]
        elif line.code in (*_TURNING_POINTS, *_MEMORABLE):
            kept.append(line)
    # The latest of each kind come first, so that a long evening keeps its ending.
    turning = [line for line in kept[::-1] if line.code in _TURNING_POINTS]
    others = [line for code in _MEMORABLE for line in kept[::-1] if line.code == code]
    chosen = {*map(id, turning[:_MOST_TURNING_POINTS] + others[: max(_ROOM - len(turning), 0)])}
    # A player's own words are not crowded out by ours.
    chosen.update([id(line) for line in kept if _change_of(line, own)][-_ROOM:])
    return [line for line in kept if id(line) in chosen]


def _wins(lines: list[Line]) -> list[bool]:
    """Whether each Challenge was won, after any rescue or correction. A Help is not counted."""
    wins: list[bool] = []
    helper, was_help = None, False
    for line in lines:
        if line.code.startswith(CALLED):
            helper = line.params["who"] if line.code == f"{CALLED}help" else None
        elif line.code.startswith(ENDED):
            was_help = line.params["who"] == helper
            wins += [] if was_help else [line.code.removeprefix(ENDED) in SUCCESSES]
        elif was_help:
            continue
        elif wins and line.code == "story.outcome_amended":
            wins[-1] = line.params["outcome"] in SUCCESSES
        elif wins and line.code == "ability.by-a-hair.told":
            wins[-1] = True
    return wins
