"""A backup is a SQLite file that `thdaw serve` can open, whichever database it came from."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from thdaw.errors import Invalid, Missing, Problem, Unavailable, excerpt

from . import codec
from .archives import content_of
from .damage import DamagedMove
from .database import reading, url_of
from .files import replacing
from .imports import ImportedLog
from .migrate import revisions
from .parts import Between
from .records import Listing
from .salvage import Damage, WholeLog, load, whole_log
from .store import Store

_DAMAGE = ("server.database_damaged", "server.file_damaged", "server.file_emptied")


@dataclass(frozen=True, slots=True)
class Checked:
    """What a copy was found to hold."""

    campaigns: list[Listing]
    #: Those with something that cannot be read.
    damaged: list[tuple[Listing, Damage]]


def back_up(store: Store, target: Path, between: Between | None = None) -> Checked:
    """An existing file is replaced only by a copy that is sound, and has something in it."""
    store.refuse_own_file(target)
    refuse_other_kind(target, writing_backup=True)
    path = excerpt(target, 200)
    if Path(f"{target}-wal").exists():
        raise Invalid("server.backup.in_use", path=path)
    with replacing(target) as draft:
        checked = _checked_copy(store, draft, between)
        if checked.damaged and target.exists():
            campaign, damage = checked.damaged[0]
            raise would_spoil(campaign.name, damage, target)
        if not checked.campaigns and _has_campaigns(target):
            raise Invalid("server.backup.would_empty", path=path)
    return checked


def back_up_one(store: Store, campaign: Listing, target: Path) -> None:
    """A backup of that campaign alone, with none of its keys."""
    whole = whole_log(store, campaign.id)
    id, name, content = campaign.id, campaign.name, content_of(whole.writing)
    with replacing(target) as draft, Store(url_of(draft.with_name("one"))) as one:
        one.create(id, name, whole.entries, (), None, campaign.created_at, content)
        _checked_copy(one, draft)


def refuse_other_kind(target: Path, *, writing_backup: bool) -> None:
    """One slip of a file's name must not put an export in a backup's place, or the reverse."""
    try:
        with target.open("rb") as file:
            start = file.read(200)
    except OSError:
        return
    is_export = start.lstrip().startswith(b"{") and b"thdaw" in start
    if is_export if writing_backup else start.startswith(b"SQLite format 3"):
        raise Invalid("server.backup.other_kind", path=excerpt(target, 200))


def would_spoil(campaign: str, damage: Damage, target: Path) -> Invalid:
    name, path = excerpt(campaign), excerpt(target, 200)
    if damage == "writing":
        return Invalid("server.backup.writing_would_spoil", name=name, path=path)
    return Invalid("server.backup.would_spoil", name=name, version=damage, path=path)


def _checked_copy(store: Store, draft: Path, between: Between | None = None) -> Checked:
    try:
        store.copy_to(draft, between)
        with Store(url_of(draft), read_only=True) as copy:
            _check_pages(copy)
            campaigns = copy.listings()
            moves = []
            for each in campaigns:
                if between:
                    between()
                moves.append((each, _damage(copy, each.id)))
    except Unavailable as problem:
        if problem.code in _DAMAGE:
            raise Unavailable("server.backup.damaged") from problem
        raise
    return Checked(campaigns, [(each, move) for each, move in moves if move is not None])


def _check_pages(copy: Store) -> None:
    with reading(copy.engine) as connection:
        sound = connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() == "ok"
        if not sound or connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise Unavailable("server.database_damaged")
    # A campaign is listed by its last move, so this is one that has lost them all.
    if copy.count() != len(copy.listings()):
        raise Unavailable("server.database_damaged")


def _damage(copy: Store, table_id: str) -> Damage | None:
    try:
        return whole_log(copy, table_id).damage
    except DamagedMove as move:
        return move.version


def _has_campaigns(file: Path) -> bool:
    try:
        return bool(campaigns_in(file))
    except Problem:
        return False


def campaigns_in(file: Path) -> list[Listing]:
    with _opened(file) as backup:
        return backup.listings()


def has_damage(file: Path, table_id: str) -> bool:
    with _opened(file) as backup:
        return _damage(backup, table_id) is not None


class Progress(NamedTuple):
    """How far a campaign has come. A number is 0 before the first."""

    session: int
    mission: int
    #: That mission has ended.
    between: bool


def progress_in(file: Path, *table_ids: str) -> dict[str, Progress]:
    """Only of those that open from a snapshot, since a whole log can take seconds to replay."""
    with _opened(file) as backup:
        return {id: found for id in table_ids if (found := _progress(backup, id))}


def _progress(store: Store, table_id: str) -> Progress | None:
    try:
        kept = store.any_snapshot(table_id)
        loaded = None if kept and kept.shape != codec.shape() else load(store, table_id)
    except Unavailable:
        return None
    if loaded is None:
        return None
    state = loaded.state
    latest = state.mission or (state.missions[-1] if state.missions else None)
    return Progress(state.session, latest.number if latest else 0, state.mission is None)


def origin_in(file: Path, table_id: str) -> str | None:
    with _opened(file) as backup:
        return origin(backup, table_id)


def origin(store: Store, table_id: str) -> str | None:
    """What a campaign shares with its restored and imported copies alone: its GM's seat's id."""
    try:
        loaded = load(store, table_id)
    except Unavailable:
        return None
    return loaded.state.room.gm if loaded else None


def campaign_from(file: Path, table_id: str) -> tuple[ImportedLog, WholeLog]:
    """One campaign with none of its keys, to be saved as a new table; and how whole it was."""
    with _opened(file) as backup:
        if not table_id.isprintable() or backup.head(table_id) is None:
            raise Missing("server.restore.not_in", table=excerpt(table_id), path=excerpt(file, 200))
        whole = whole_log(backup, table_id)
        return ImportedLog(whole.state, whole.entries, content_of(whole.writing)), whole


@contextmanager
def _opened(file: Path) -> Iterator[Store]:
    """The file is never changed: one from an earlier release is migrated in a copy."""
    try:
        backup = Store(url_of(file.absolute()), read_only=True)
    except (Missing, Unavailable) as problem:
        raise Invalid("server.restore.no_backup", path=excerpt(file, 200)) from problem
    with backup:
        if backup.found_revision == revisions()[-1]:
            yield backup
            return
        with tempfile.TemporaryDirectory() as folder:
            backup.copy_to(Path(folder) / "copy")
            with Store(url_of(Path(folder) / "copy")) as migrated:
                yield migrated
