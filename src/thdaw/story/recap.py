"""Which evening was last time, and a few sentences on it.

A game session opens with it while `State.opened` is set. The summary comes with the page, which
then asks for what the cards decided, so no move waits for the whole story.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from operator import itemgetter
from typing import NamedTuple

from thdaw.rules import Line, State
from thdaw.rules.engine.events import NOTES
from thdaw.words import Names, Words

from .evening import BREAK
from .items import Clock, Entry
from .memories import (
    Accounts,
    Places,
    Quotations,
    deeds,
    quoted,
    results,
    unfinished,
    wins_in,
    worth_quoting,
)
from .moments import accounts, places, played_hands
from .overruled import without_overruled_turns
from .quoting import quotable
from .table_talk import apart
from .telling import CALLED, MISSION, MISSION_END, SESSION, Dated, interleaved, stands_among

_PLAY = (CALLED, *MISSION, *MISSION_END)
_THE_END = "story.campaign_ended"
_MOST_CLOCKS = 2


class Recap(NamedTuple):
    session: int = 0
    summary: str = ""
    cliffhanger: str = ""
    #: The players' deeds and what came of them, in the order of play; then how things stand.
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
    #: The lines of the open clocks that filled in it.
    clocks: list[Entry] = field(default_factory=list)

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
        later.clocks[:0] = self.clocks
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

    standing = without_overruled_turns([each for each in lines if stands(each.line)])
    for each in interleaved(standing, entries):
        now = parts[-1]
        if isinstance(each, Entry):
            if each.kind == "ending":
                now.ending, now.session = each, each.session
            elif each.kind == "clock" and not each.to:
                now.clocks.append(each)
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
    scenes: Mapping[str, str],
) -> Recap:
    """Of the latest evening that is over and in which anything happened.

    One that stops in mid-story with nothing else told quotes its last words.
    """
    *over, latest = evenings = _evenings(lines, entries)
    played = [line for each in evenings for line in each.lines]
    own, hands = accounts(played, entries), played_hands(played, entries, scenes)
    where = places(played, entries, scenes)
    if latest.ending or _is_over(latest, now):
        over.append(latest)
    for evening in reversed(over):
        told = _recap_of(evening, words, names, own, hands, where)
        if evening.ending or (told.sentences and (evening.session or evening.played)):
            return told
    return _recap_of(latest, words, names, own, hands, where)._replace(so_far=True)


def last_time(
    lines: Iterable[Line], words: Words, names: Names, *, before: int | None = None
) -> tuple[str, ...]:
    """A few sentences on the latest game session in which anything happened, if there is one.

    With `before`, only sessions of a lower number count.
    """
    evenings = _evenings([Dated(line, 0) for line in lines], ())
    counted = [it for it in evenings if before is None or it.session < max(before, 1)]
    told = (_recap_of(it, words, names, {}, {}, {}).sentences for it in counted[::-1])
    return next(filter(None, told), ())


def _recap_of(
    evening: _Evening, words: Words, names: Names, own: Accounts, hands: Quotations, where: Places
) -> Recap:
    ending, lines, mission = evening.ending, evening.lines, evening.mission
    summary, cliffhanger = (ending.text, ending.cliffhanger) if ending else ("", "")
    chosen = worth_quoting(lines, own, hands)
    told = deeds(lines, chosen, where, words, names)
    memories = [*told, *results(lines, chosen, evening.titles, mission, words, names)]
    memories += [
        (it.version, words("print.last_time.clock_filled", name=quotable(words, it.text)))
        for it in evening.clocks[-_MOST_CLOCKS:]
    ]
    sentences = [sentence for _, sentence in sorted(memories, key=itemgetter(0))]
    if not sentences and (wins := wins_in(lines)):
        sentences.append(words("print.last_time.tally", count=len(wins), won=sum(wins)))
    # Once a mission or the campaign has ended, the last thing written is goodbyes.
    is_closed = not mission and any(it.code in (*MISSION_END, _THE_END) for it in lines)
    if evening.last_word and not (summary or cliffhanger or told or is_closed):
        last = quoted(evening.last_word, words, names)
        sentences.append(words("print.last_time.left_off", words=last))
    if sentences and mission:
        sentences.append(unfinished(mission, lines, evening.titles, words))
    return Recap(evening.session, summary, cliffhanger, tuple(sentences))


def with_clocks(told: Recap, clocks: Iterable[Clock], state: State, words: Words) -> Recap:
    """It ends with how far the open clocks have run by now, an unfinished mission's among them."""
    running = (
        it for it in clocks if it.runs(state) and not (it.secret or it.done or it.is_full(state))
    )
    sentences = [
        words("print.last_time.clock", name=quotable(words, it.name), filled=filled, size=it.size)
        for it in running
        if (filled := it.filled(state))
    ]
    if state.campaign.ended or not told.sentences:
        return told
    return told._replace(sentences=(*told.sentences, *sentences[:_MOST_CLOCKS]))
