"""The host's backups: how they stand, and the campaigns that can be restored from them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from thdaw.rules import Refusal
from thdaw.words import Words, say_refusal

from ..controls import Choice
from .campaigns import Kept, label_of, when


class BackupsTile(NamedTuple):
    status: str
    warnings: tuple[str, ...]
    place: str
    folder: str


class Saved(NamedTuple):
    """A campaign as one backup has it."""

    file: str
    kept: Kept
    moves: int


class RestorableCampaign(NamedTuple):
    table_id: str
    name: str
    since: str
    #: Empty if it is still here.
    fate: str
    versions: tuple[Choice, ...]


class RestorePage(NamedTuple):
    campaigns: tuple[RestorableCampaign, ...]
    #: How many to skip for the next page of them, if there is one.
    older: int | None
    folder: str


def backups_tile_of(
    words: Words,
    *,
    days: int,
    latest: int | None,
    failure: Refusal | None,
    damaged: Iterable[tuple[str, int | str]],
    place: str,
    folder: str,
) -> BackupsTile:
    status = words("host.backups.off")
    if days:
        last = words("host.backups.latest", when=when(words, latest)) if latest else ""
        status = f"{words('host.backups.automatic', count=days)} {last}".strip()
    warnings = [
        words("host.backups.damaged", name=name, version=move)
        if isinstance(move, int)
        else words("host.backups.damaged_writing", name=name)
        for name, move in damaged
    ]
    if failure:
        warnings.append(words("host.backups.failed", text=say_refusal(words, failure)))
    return BackupsTile(status, tuple(warnings), place, folder)


def restorable_of(
    words: Words, versions: Sequence[Saved], here: Sequence[Kept]
) -> RestorableCampaign:
    """`versions` are the latest first."""
    choices = (
        Choice(file, words("host.restore.version", when=when(words, kept.played_at), number=moves))
        for file, kept, moves in versions
    )
    latest = versions[0].kept
    since, fate = label_of(words, latest), _fate(words, latest, here)
    return RestorableCampaign(latest.table_id, latest.name, since, fate, tuple(choices))


def _fate(words: Words, saved: Kept, here: Sequence[Kept]) -> str:
    if any(each.table_id == saved.table_id for each in here):
        return ""
    later = [it for it in here if it.name == saved.name and it.created_at >= saved.played_at]
    if not later:
        return words("host.restore.deleted")
    newest = max(later, key=lambda it: it.created_at)
    return words("host.restore.back", label=label_of(words, newest))
