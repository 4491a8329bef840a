"""The play's whole story in memory, read when it is first searched or recalled, and kept up."""

import asyncio
from collections.abc import Callable, Iterable, Mapping, Sequence

from thdaw.rules import Line, State
from thdaw.rules.engine.events import NOTES
from thdaw.rules.moves.undo import undone_versions
from thdaw.store import Store, damage, history
from thdaw.story.overruled import RULINGS, Corrections, Mark, made_untrue, mark_of
from thdaw.story.searching import folded, matches
from thdaw.story.telling import Dated
from thdaw.story.translating import Translator
from thdaw.words import Words, say
from thdaw.words.sentences import names_of

#: Most of a story's lines, and nothing that anyone looks for.
_CARD_BY_CARD = ("story.drew.", "story.rolled.")


def names_at(state: State) -> dict[str, str]:
    return names_of(state.characters.values(), state.former)


class Told:
    def __init__(self, store: Store, table_id: str) -> None:
        self._store, self._table_id = store, table_id
        self._lock = asyncio.Lock()
        self._start_again(0)

    async def notes(self, state: State) -> list[Dated]:
        async with self._lock:
            await self._read(state)
            return list(self._notes)

    async def whole(self, state: State) -> list[Dated]:
        """All but the single cards and dice, oldest first."""
        async with self._lock:
            await self._read(state)
            return list(self._whole)

    async def undone(self, state: State, after: int) -> list[int]:
        """The later versions that were taken back, or whose question was never put to the cards."""
        async with self._lock:
            await self._read(state)
            versions = self._undone | self._unanswered
            return sorted(it for it in versions if isinstance(it, int) and it > after)

    async def corrections(self, state: State) -> Corrections:
        async with self._lock:
            await self._read(state)
            return Corrections(frozenset(self._undone), self._made_untrue())

    async def found(
        self,
        state: State,
        words: Words,
        sought: Sequence[str],
        translator: Translator | None = None,
    ) -> list[Line]:
        """The lines, other than notes, that stand and have all these words, oldest first."""
        async with self._lock:
            await self._read(state)
            names, reader = names_at(state), (words, translator)
            read: Callable[[Line], Line] = translator.line if translator else lambda line: line
            said_with, texts = self._said.get(reader, (names, []))
            texts = texts if said_with == names else []
            if more := self._lines[len(texts) :]:
                texts += await asyncio.to_thread(
                    lambda: [folded(say(words, read(line), names)) for line in more]
                )
            self._said[reader] = names, texts
            first = sought[0] if sought else ""
            return [
                read(line)
                for line, text in zip(self._lines, texts, strict=True)
                if first in text and matches(text, sought) and self._stands(line)
            ]

    def _start_again(self, amended: int) -> None:
        self._version, self._amended = -1, amended
        self._lines: list[Line] = []
        self._notes: list[Dated] = []
        self._whole: list[Dated] = []
        self._undone: set[object] = set()
        #: What rulings have made untrue. It is worked out again when it is next needed.
        self._untrue: Mapping[Mark, int] | None = {}
        self._unanswered: set[int] = set()
        self._tempted = 0
        self._said: dict[object, tuple[dict[str, str], list[str]]] = {}

    def _stands(self, line: Line) -> bool:
        return line.version not in self._undone and mark_of(line) not in self._made_untrue()

    def _made_untrue(self) -> Mapping[Mark, int]:
        if self._untrue is None:
            self._untrue = made_untrue([it for it in self._lines if it.version not in self._undone])
        return self._untrue

    async def _read(self, state: State) -> None:
        if state.room.notes_amended > self._amended:
            self._start_again(state.room.notes_amended)
        if state.version > self._version:
            new = await asyncio.to_thread(self._since, self._version, state.version)
            self._version = state.version
            self._whole += new
            self._notes += [each for each in new if each.line.code in NOTES]
            self._lines += [each.line for each in new if each.line.code not in NOTES]
            undone = undone_versions(each.line for each in new)
            self._undone |= undone
            if undone or any(each.line.code in RULINGS for each in new):
                self._untrue = None
            self._follow_questions(each.line for each in new)

    def _follow_questions(self, lines: Iterable[Line]) -> None:
        for line in lines:
            if line.code == "story.tempted":
                self._tempted = line.version
            elif line.code in ("story.tempt_refused", "story.step_cancelled") and self._tempted:
                self._unanswered.add(self._tempted)
            elif line.code.startswith("story.omen."):
                self._tempted = 0

    def _since(self, known: int, version: int) -> list[Dated]:
        newest_first: list[Dated] = []
        chunk = min(version - known, history.STORY_CHUNK)
        for entry in history.backwards(self._store, self._table_id, version + 1, chunk):
            if entry.seq <= known:
                break
            lines = reversed(damage.lines_of(entry))
            newest_first += [
                Dated(it, entry.at) for it in lines if not it.code.startswith(_CARD_BY_CARD)
            ]
        return newest_first[::-1]
