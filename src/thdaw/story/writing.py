"""What is written at one table, secrets included, but for the journal's older entries."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from thdaw.rules.values.cards import Card
from thdaw.rules.values.copying import replace

from .items import (
    DIAMONDS,
    NAME_OF,
    Clock,
    Complication,
    Dossier,
    Entry,
    Gone,
    Item,
    Outset,
    Picture,
    Portrait,
    PrivateNotes,
    Stage,
    Translation,
)

#: Each audience is counted apart, so that others' whispers push nothing off a seat's screen.
LATEST_ENTRIES = 50
_SHELVES = {
    "dossier": "dossiers",
    "clock": "clocks",
    "stage": "stages",
    "picture": "pictures",
    "portrait": "portraits",
    "notes": "notes",
    "outset": "outsets",
    "translation": "translations",
    "complication": "complications",
}


@dataclass(frozen=True)
class Writing:
    """Never changed in place, so a part that is the same object has not changed."""

    #: Each with its place in the journal, the oldest first. The latest ending is always one.
    entries: tuple[tuple[int, Entry], ...] = ()
    dossiers: dict[str, Dossier] = field(default_factory=dict)
    clocks: dict[str, Clock] = field(default_factory=dict)
    stages: dict[str, Stage] = field(default_factory=dict)
    pictures: dict[str, Picture] = field(default_factory=dict)
    portraits: dict[Card, Portrait] = field(default_factory=dict)
    notes: dict[str, PrivateNotes] = field(default_factory=dict)
    outsets: dict[str, Outset] = field(default_factory=dict)
    translations: dict[str, Translation] = field(default_factory=dict)
    complications: dict[str, Complication] = field(default_factory=dict)

    @property
    def stage(self) -> Stage | None:
        return self.stages.get("stage")

    @property
    def ending(self) -> Entry | None:
        return latest_ending(self.entries)

    def dossier(self, id: str) -> Dossier | None:
        """Every Target and Weak Point has one, written in or not."""
        return self.dossiers.get(id) or (blank_dossier(id) if id in DIAMONDS else None)

    def find(self, like: Item | Gone) -> tuple[int, Item] | None:
        """The item of the same kind and id, with its place if it is an entry."""
        kind = like.kind if isinstance(like, Gone) else NAME_OF[type(like)]
        if kind == "entry":
            return next((each for each in self.entries if each[1].id == like.id), None)
        item = getattr(self, _SHELVES[kind]).get(like.id)
        return (0, item) if item else None

    def pictures_in_use(self) -> set[str]:
        portraits = {each.picture for each in self.portraits.values()}
        portraits |= {it.picture for each in self.outsets.values() for it in each.ready}
        return portraits | {each.picture for each in self.dossiers.values()}

    def pictures_left_by(self, changes: list[Item | Gone]) -> list[Gone]:
        """Those that these changes take off the last thing that they were on."""
        before = [self.find(each) for each in changes if not isinstance(each, Entry)]
        had = {it[1].picture for it in before if it and isinstance(it[1], Dossier | Portrait)}
        had -= {each.picture for each in changes if isinstance(each, Dossier | Portrait)}
        if not had & self.pictures.keys():
            return []
        then = self.after((0, each) for each in changes if not isinstance(each, Entry))
        left = (had & then.pictures.keys()) - then.pictures_in_use()
        return [Gone("picture", id) for id in sorted(left)]

    def after(self, changes: Iterable[tuple[int, Item | Gone]]) -> "Writing":
        """Each change comes with its item's place."""
        changed: dict[str, Any] = {}
        entries = self.entries
        for place, item in changes:
            kind = item.kind if isinstance(item, Gone) else NAME_OF[type(item)]
            if kind == "entry":
                entries = _with_entry(entries, place, item)
                continue
            name = _SHELVES[kind]
            shelf = changed.get(name)
            if shelf is None:
                shelf = changed[name] = dict(getattr(self, name))
            if isinstance(item, Gone):
                shelf.pop(item.id, None)
            else:
                shelf[item.id] = item
        return replace(self, entries=entries, **changed)


def blank_dossier(card: Card) -> Dossier:
    return Dossier(card, "diamond", mission=card)


def latest_ending(entries: tuple[tuple[int, Entry], ...]) -> Entry | None:
    return next((each for _, each in reversed(entries) if each.kind == "ending"), None)


def _with_entry(
    entries: tuple[tuple[int, Entry], ...], place: int, item: Item | Gone
) -> tuple[tuple[int, Entry], ...]:
    """It takes a new last entry. After any other change the latest are read from the store."""
    if not isinstance(item, Entry) or (entries and place <= entries[-1][0]):
        return entries
    entries = (*entries, (place, item))
    readers = item.readers
    alike = [at for at, each in entries if each.readers == readers]
    if not item.to and len(alike) >= LATEST_ENTRIES:
        first, ending = alike[-LATEST_ENTRIES], latest_ending(entries)
        return tuple([each for each in entries if each[0] >= first or each[1] is ending])
    if len(alike) > LATEST_ENTRIES:
        return tuple([each for each in entries if each[0] != alike[0]])
    return entries
