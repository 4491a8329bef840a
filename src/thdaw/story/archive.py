"""All of a table's writing at one moment, as it travels in a file."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from thdaw.rules.values.copying import replace

from .items import Dossier, Entry, Item, Picture, Portrait, PrivateNotes, Stage


class PictureFiles(NamedTuple):
    small: bytes
    whole: bytes


@dataclass(frozen=True)
class Archive:
    #: Entries are in the journal's order.
    items: tuple[Item, ...] = ()
    files: Mapping[str, PictureFiles] = field(default_factory=dict)
    #: Something could not be read, and is left out.
    damaged: bool = False

    def read_by_gm(self, seat: str) -> "Archive":
        in_use = {each.picture for each in self.items if isinstance(each, Dossier | Portrait)}

        def allowed(item: Item) -> bool:
            if isinstance(item, Entry):
                return item.is_read_by(seat)
            if isinstance(item, Picture):
                return item.seat == seat or item.id in in_use
            return item.seat == seat if isinstance(item, PrivateNotes) else True

        items = tuple(filter(allowed, self.items))
        return Archive(
            items, {each.id: self.files[each.id] for each in items if isinstance(each, Picture)}
        )

    def up_to(self, version: int) -> "Archive":
        """For a file whose play ends there: what was written since comes after its last move."""
        items = (
            replace(each, version=version)
            if isinstance(each, Entry) and each.version > version
            else each
            for each in self.items
        )
        return replace(self, items=tuple(items))

    def loose_ends(self) -> Iterator[tuple[int, str]]:
        """The index and the field of each item that needs something which is not here.

        An entry and a private note outlive their dossier, and everything outlives its seat.
        """
        pictures = {each.id for each in self.items if isinstance(each, Picture)}
        shown = {each.id for each in self.items if isinstance(each, Dossier) and each.shown}
        for index, item in enumerate(self.items):
            if isinstance(item, Dossier | Portrait):
                if item.picture not in pictures and (item.picture or isinstance(item, Portrait)):
                    yield index, "picture"
            elif isinstance(item, Stage):
                if item.dossier not in shown:
                    yield index, "dossier"
                elif item.backdrop and item.backdrop not in shown:
                    yield index, "backdrop"

    def tied_up(self) -> "Archive":
        """Without its `loose_ends`."""
        loose = dict(self.loose_ends())
        items = [
            replace(each, picture="") if index in loose and isinstance(each, Dossier) else each
            for index, each in enumerate(self.items)
            if index not in loose or isinstance(each, Dossier)
        ]
        return replace(self, items=tuple(items))
