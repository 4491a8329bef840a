"""What one seat may read of the writing. Like a view, it is built from what is allowed."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, NamedTuple, TypeVar
from zlib import crc32

from thdaw.rules import Campaign
from thdaw.rules.values.cards import Card
from thdaw.rules.values.copying import replace

from .items import Clock, Dossier, Entry, Portrait, PrivateNotes, Stage, Translation
from .writing import LATEST_ENTRIES, Writing, latest_ending

T = TypeVar("T")


class Reading(NamedTuple):
    #: The latest, oldest first.
    entries: tuple[Entry, ...] = ()
    #: In the order of their making.
    dossiers: Mapping[str, Dossier] = {}
    clocks: tuple[Clock, ...] = ()
    stage: Stage | None = None
    #: Each character's picture.
    portraits: Mapping[Card, str] = {}
    #: The seat's own, by the dossier that they are about, or by none.
    notes: Mapping[str, str] = {}
    #: Changes when any of these does and at no other time, alike in every process. It is empty
    #: while they all are.
    mark: str = ""
    #: The latest, however many entries have followed it.
    ending: Entry | None = None
    #: For the GM: the prepared texts that are in several languages, in each of those.
    translated: frozenset[str] = frozenset()
    #: What is kept from someone who plays alone.
    withheld: "Withheld | None" = None

    def without_the_journal(self) -> "Reading":
        """For a model that reads no entry, and so need not be built again for a line of talk."""
        return self._replace(entries=(), mark="", ending=None)

    def may_see_picture(self, id: str) -> bool:
        if self.withheld:
            return self.withheld.reading.may_see_picture(id)
        return id in self.portraits.values() or any(
            each.picture == id for each in self.dossiers.values()
        )


class Withheld(NamedTuple):
    campaign: Campaign
    reading: Reading


def reading_of(writing: Writing, seat: str, gm: bool) -> Reading:
    """The shared screen's seat is an empty text."""
    return Readings().of(writing, seat, gm)


class Readings:
    """Those of one table. A part that a change left alone stays the same object."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, tuple[object, Any]] = {}

    def of(self, writing: Writing, seat: str, gm: bool) -> Reading:
        return self._keep((seat, gm), writing, self._built, seat, gm)

    def _built(self, writing: Writing, seat: str, gm: bool) -> Reading:
        keep = self._keep
        whispers = keep("whispers", writing.entries, _whispers)
        reader = seat if any(entry.is_read_by(seat) for entry in whispers) else ""
        entries, one = keep(("entries", reader, 0), writing.entries, _entries, reader)
        dossiers, two = keep(("dossiers", gm, 0), writing.dossiers, _dossiers, gm)
        clocks, three = keep(("clocks", gm, 0), writing.clocks, _clocks, gm)
        portraits, four = keep("portraits", writing.portraits, _portraits)
        notes, five = keep(("notes", seat, 0), writing.notes, _notes, seat)
        stage, six = keep("stage", writing.stages, _stage)
        ending, seven = keep("ending", writing.entries, _ending)
        written = entries or dossiers or clocks or portraits or notes or stage
        mark = f"{one ^ two ^ three ^ four ^ five ^ six ^ seven:x}" if written else ""
        # A deal adds translations, and is a secret.
        translated = keep("translated", writing.translations, _translated) if gm else frozenset()
        return Reading(entries, dossiers, clocks, stage, portraits, notes, mark, ending, translated)

    def _keep(self, name: Hashable, source: object, build: Callable[..., T], *more: object) -> T:
        kept = self._kept.get(name)
        if kept is None or kept[0] is not source:
            kept = self._kept[name] = source, build(source, *more)
        built: T = kept[1]
        return built


def _digest(value: object) -> int:
    return crc32(repr(value).encode())


def _whispers(entries: tuple[tuple[int, Entry], ...]) -> list[Entry]:
    return [each for _, each in entries if each.to]


def _entries(entries: tuple[tuple[int, Entry], ...], seat: str) -> tuple[tuple[Entry, ...], int]:
    latest = tuple([each for _, each in entries if each.is_read_by(seat)][-LATEST_ENTRIES:])
    return latest, _digest(" ".join([each.id + "'" * each.edits for each in latest]))


def _ending(entries: tuple[tuple[int, Entry], ...]) -> tuple[Entry | None, int]:
    ending = latest_ending(entries)
    return ending, _digest(ending and (ending.id, ending.edits))


def _dossiers(dossiers: dict[str, Dossier], gm: bool) -> tuple[dict[str, Dossier], int]:
    ordered = sorted(dossiers.values(), key=lambda each: (each.made, each.id))
    allowed = ordered if gm else [_for_players(each) for each in ordered if each.shown]
    # The GM's mark costs the same however much they have written.
    marks = [f"{it.id} {it.edits}" if gm else _as_shown(it) for it in allowed]
    return {each.id: each for each in allowed}, crc32("\0".join(marks).encode())


def _as_shown(it: Dossier) -> str:
    return f"{it.id}\0{it.kind}\0{it.name}\0{it.text}\0{it.picture}\0{it.mission}"


def _for_players(dossier: Dossier) -> Dossier:
    return Dossier(
        dossier.id,
        dossier.kind,
        dossier.name,
        dossier.text,
        picture=dossier.picture,
        mission=dossier.mission,
        shown=True,
    )


def _clocks(clocks: dict[str, Clock], gm: bool) -> tuple[tuple[Clock, ...], int]:
    allowed = sorted(clocks.values(), key=lambda each: (each.made, each.id))
    if not gm:
        allowed = [
            replace(it, move="", ordered_at=None, narrated="", made=0, dealt=None, earlier=())
            for it in allowed
            if not it.secret
        ]
    return tuple(allowed), _digest(("clocks", allowed))


def _portraits(portraits: dict[Card, Portrait]) -> tuple[dict[Card, str], int]:
    pictures = {face: portraits[face].picture for face in sorted(portraits)}
    return pictures, _digest(("portraits", pictures))


def _notes(notes: dict[str, PrivateNotes], seat: str) -> tuple[dict[str, str], int]:
    own = {id.partition(" ")[2]: notes[id].text for id in sorted(notes) if notes[id].seat == seat}
    return own, _digest(own)


def _translated(translations: dict[str, Translation]) -> frozenset[str]:
    texts = (it for each in translations.values() for it in each.texts if it.text != it.original)
    return frozenset(text for it in texts for text in (it.original, it.text))


def _stage(stages: dict[str, Stage]) -> tuple[Stage | None, int]:
    return stages.get("stage"), _digest(stages)
