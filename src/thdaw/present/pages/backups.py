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
    """A campaign as one backup has it or, with no file, as it is here."""

    file: str
    kept: Kept
    damaged: bool = False
    #: Its game session, its latest mission and whether that has ended, if they are known.
    progress: tuple[int, int, bool] | None = None


class RestorableCampaign(NamedTuple):
    table_id: str
    name: str
    since: str
    #: Empty if it is still here.
    fate: str
    versions: tuple[Choice, ...]
    has_damaged: bool


class RestorePage(NamedTuple):
    campaigns: tuple[RestorableCampaign, ...]
    #: How many to skip for the next page of them, if there is one.
    older: int | None
    folder: str
    #: Why the folder cannot be read.
    trouble: str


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
    words: Words, versions: Sequence[Saved], *, deleted: bool, copy: Saved | None = None
) -> RestorableCampaign:
    """`versions` are the latest first. `copy` is a campaign here that has the same origin."""
    latest, fate = versions[0].kept, ""
    if deleted and copy:
        fate = words("host.restore.back", name=copy.kept.name, when=_moment(words, copy, "short"))
    elif deleted:
        fate = words("host.restore.deleted")
    labels = [_label(words, each, "short") for each in versions]
    if len(set(labels)) < len(labels):
        labels = [_label(words, each, "medium") for each in versions]
    named = zip(versions, labels, strict=True)
    choices = tuple(Choice(it.file, label, it is versions[0]) for it, label in named)
    damaged = any(each.damaged for each in versions)
    since = label_of(words, latest)
    return RestorableCampaign(latest.table_id, latest.name, since, fate, choices, damaged)


def _label(words: Words, saved: Saved, time: str) -> str:
    damaged = words("host.restore.damaged") if saved.damaged else ""
    progress = _progress(words, *saved.progress) if saved.progress else ""
    return " · ".join(filter(None, (damaged, progress, _moment(words, saved, time))))


def _moment(words: Words, saved: Saved, time: str) -> str:
    # The moves of a restored or imported campaign are older than it is.
    return when(words, max(saved.kept.played_at, saved.kept.created_at), time)


def _progress(words: Words, session: int, mission: int, between: bool) -> str:
    if not mission:
        return words("host.restore.no_mission")
    key = "host.restore.after_mission" if between else "host.restore.in_mission"
    return words(key, session=session, number=mission)
