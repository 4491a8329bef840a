"""The folder of backups: adding one, letting old ones go, and finding a campaign in them."""

import hashlib
import re
import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple, TypeVar, cast

from filelock import FileLock
from sqlalchemy import URL

from thdaw.errors import Missing, Problem, Unavailable, excerpt, system_reason
from thdaw.store import Listing, Store
from thdaw.store.backup import (
    Checked,
    Progress,
    back_up,
    back_up_one,
    campaigns_in,
    has_damage,
    origin_in,
    progress_in,
)
from thdaw.store.database import FILE_NAME, describe, file_of
from thdaw.store.files import DRAFT_PREFIX
from thdaw.store.folder import prepared

T = TypeVar("T")
_AUTOMATIC = re.compile(r"thdaw-(\d{4}-\d\d-\d\d)-\d{6}(-damaged)?\.sqlite3")
_DELETED = re.compile(r"deleted-(\d{4}-\d\d-\d\d)-\w+\.sqlite3")
_SUFFIXES = (".sqlite3", ".sqlite", ".db")


class Version(NamedTuple):
    """A campaign as one file has it."""

    file: Path
    campaign: Listing


class Backups:
    """It may also hold files that the host has put there, which are offered and never deleted."""

    def __init__(self, database: URL, data_folder: Path) -> None:
        """Each database has a folder of its own, so that none pushes out another's backups."""
        self._database = database
        if file := file_of(database):
            name = "backups" if file.name == FILE_NAME else f"{file.name}-backups"
            self.folder = file.with_name(name)
        else:
            place = (database.host or database.query.get("host"), database.port, database.database)
            digest = hashlib.sha256(repr(place).encode()).hexdigest()[:8]
            self.folder = data_folder / f"backups-postgresql-{digest}"

    def open_store(self) -> Store:
        """On PostgreSQL, only its backups tell a database that was emptied from a new one."""
        try:
            return Store(self._database, create=bool(file_of(self._database)) or not self.saved())
        except Missing:
            place, folder = describe(self._database), str(self.folder)
            raise Unavailable("server.backup.all_gone", place=place, folder=folder) from None

    def files(self) -> list[Path]:
        try:
            found = [each for each in self.folder.iterdir() if each.suffix in _SUFFIXES]
        except OSError:
            return []
        return sorted(found, reverse=True)

    def unreadable(self) -> Unavailable | None:
        """Why `files` is empty, unless it is only that none has been made."""
        try:
            next(self.folder.iterdir(), None)
        except FileNotFoundError:
            pass
        except OSError as error:
            return self._unusable(error)
        return None

    def automatic(self) -> list[Path]:
        """Newest first."""
        return [file for file in self.files() if _AUTOMATIC.fullmatch(file.name)]

    def latest(self) -> int | None:
        """When the newest that can be read was made."""
        for file in filter(_listed, self.automatic()):
            with suppress(OSError):
                return int(file.stat().st_mtime)
        return None

    def saved(self) -> set[Listing]:
        return {campaign for file in self.automatic() for campaign in _listed(file)}

    def versions(self) -> list[list[Version]]:
        """Each campaign's different versions. Both are in order of play, the latest first."""
        soundest_last = sorted(self.files(), key=lambda file: (not _is_damaged(file), file))
        different = {campaign: file for file in soundest_last for campaign in _listed(file)}
        by_id: dict[str, list[Version]] = {}
        for campaign in sorted(
            different, key=lambda it: (it.played_at, it.commands, it.written), reverse=True
        ):
            by_id.setdefault(campaign.id, []).append(Version(different[campaign], campaign))
        return list(by_id.values())

    def add(self, store: Store, now: float, days: int) -> Checked:
        """A checked backup. Only once it is on disk do any beyond the last `days` of play go."""
        with self._locked():
            # The copy must not take the room that moves need.
            if shutil.disk_usage(self.folder).free < 2 * _size(store.file):
                raise Unavailable("server.backup.no_room")
            checked = back_up(store, draft := self.folder / f"{DRAFT_PREFIX}next")
            self._prune(draft.rename(self._name(now, bool(checked.damaged))), days)
        return checked

    def keep_before_deleting(self, table_id: str) -> None:
        """Unless a backup has all of it. It is a job of the slow queue, and so opens the store."""
        with Store(self._database, read_only=True) as store:
            for campaign in set(store.listings([table_id])) - self.saved():
                self.add_last_copy(store, campaign, time.time())

    def add_last_copy(self, store: Store, campaign: Listing, now: float) -> None:
        """Of a campaign that is about to be deleted. It is kept as long as a backup of that day."""
        name = f"deleted-{datetime.fromtimestamp(now):%Y-%m-%d}-{campaign.id}.sqlite3"
        with self._locked():
            back_up_one(store, campaign, self.folder / name)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        try:
            prepared(self.folder.parent)
            self.folder.mkdir(exist_ok=True, mode=0o700)
            with FileLock(self.folder / "backups.lock"):
                self._clear_drafts()
                yield
        except OSError as error:
            raise self._unusable(error) from error

    def _unusable(self, error: OSError) -> Unavailable:
        path, reason = excerpt(self.folder, 200), system_reason(error)
        return Unavailable("server.backup.bad_folder", path=path, reason=reason)

    def _clear_drafts(self) -> None:
        """Those of a process that was killed."""
        for draft in self.folder.glob(f"{DRAFT_PREFIX}*"):
            if draft.is_dir():
                shutil.rmtree(draft)
            else:
                draft.unlink()

    def _name(self, now: float, damaged: bool) -> Path:
        moment = datetime.fromtimestamp(now)
        while any(self.folder.glob(f"thdaw-{moment:%Y-%m-%d-%H%M%S}*")):
            moment += timedelta(seconds=1)
        return self.folder / f"thdaw-{moment:%Y-%m-%d-%H%M%S}{'-damaged' * damaged}.sqlite3"

    def _prune(self, newest: Path, days: int) -> None:
        """A day keeps its last backup, and any earlier one with a campaign deleted since.

        Those with a damaged move are counted apart, so that they never push out a sound one.
        """
        dates: dict[bool, set[str]] = {False: set(), True: set()}
        held: dict[bool, set[str]] = {False: set(), True: set()}
        # By name, `newest` is not the first after the clock was put back.
        for file in sorted(self.automatic(), key=lambda each: each != newest):
            damaged, date = _is_damaged(file), _AUTOMATIC.sub(r"\1", file.name)
            campaigns = {campaign.id for campaign in _listed(file)}
            repeats = date in dates[damaged] and campaigns <= held[damaged]
            if campaigns:
                dates[damaged].add(date)
            held[damaged] |= campaigns
            too_old = max(len(dates[False]), len(dates[damaged])) > days
            if file != newest and (repeats or too_old):
                # Windows refuses while a campaign is being restored from it.
                with suppress(OSError):
                    file.unlink()
        for file in self.files():
            made = _DELETED.fullmatch(file.name)
            if made and sum(date > made[1] for date in dates[False]) >= days:
                with suppress(OSError):
                    file.unlink()


def damaged_among(versions: list[Version]) -> list[Version]:
    """Of one campaign, the latest first. Damage stays, so any before a sound one are sound."""

    def is_damaged(version: Version) -> bool:
        file = version.file
        if _AUTOMATIC.fullmatch(file.name) and not _is_damaged(file):
            return False
        return _read(has_damage, file, version.campaign.id) or False

    return list(takewhile(is_damaged, versions))


def progress_of(versions: Iterable[Version]) -> dict[Version, Progress]:
    """Of those that can tell. Each file is opened once."""
    by_file: dict[Path, list[Version]] = {}
    for version in versions:
        by_file.setdefault(version.file, []).append(version)
    found: dict[Version, Progress] = {}
    for file, held in by_file.items():
        by_id = _read(progress_in, file, *sorted(it.campaign.id for it in held)) or {}
        found |= {it: by_id[it.campaign.id] for it in held if it.campaign.id in by_id}
    return found


def origin_of(version: Version) -> str | None:
    return _read(origin_in, version.file, version.campaign.id)


def _is_damaged(file: Path) -> bool:
    return file.stem.endswith("-damaged")


def _size(file: Path | None) -> int:
    return file.stat().st_size if file and file.exists() else 0


def _listed(file: Path) -> list[Listing]:
    return _read(campaigns_in, file) or []


def _read(reader: Callable[..., T], file: Path, *more: str) -> T | None:
    """Once while the file stays the same. `None` for one that cannot be read."""
    try:
        found = file.stat()
        return cast(T, _read_once(reader, file, more, found.st_mtime_ns, found.st_size))
    except (OSError, Problem):
        return None


@lru_cache(maxsize=256)
def _read_once(reader: Callable[..., object], file: Path, more: tuple[str, ...], *_: int) -> object:
    return reader(file, *more)
