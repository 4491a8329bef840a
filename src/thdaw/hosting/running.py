"""The servers that are running from a data folder, so that a command's links lead to one."""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import URL

from thdaw.errors import Problem
from thdaw.store.database import describe, file_of
from thdaw.store.files import replacing
from thdaw.store.folder import prepared


@contextmanager
def announced(folder: Path, database: URL, address: str) -> Iterator[None]:
    """Beside each address is a lock, which the system lets go of however its server ends."""
    file = folder / f"server-{_digest(database)}-{secrets.token_hex(4)}.address"
    with ExitStack() as held:
        # On PostgreSQL, a server can do without a folder that it may write in.
        with suppress(OSError, Problem):
            addresses(prepared(folder))
            held.callback(_forget, file)
            held.enter_context(FileLock(file.with_suffix(".lock")))
            with replacing(file) as draft:
                draft.write_text(address, "utf-8")
        yield


def addresses(folder: Path, database: URL | None = None) -> list[str]:
    """Of those with this database, or with any. What a killed one left is cleared away."""
    found = []
    for file in folder.glob(f"server-{_digest(database) if database else '*'}-*.address"):
        with suppress(OSError, UnicodeError):
            if _is_held(file.with_suffix(".lock")):
                found.append(file.read_text("utf-8"))
            else:
                _forget(file)
    return sorted(found)


def _is_held(lock: Path) -> bool:
    try:
        with FileLock(lock, blocking=False):
            return False
    except Timeout:
        return True


def _forget(file: Path) -> None:
    for each in (file, file.with_suffix(".lock")):
        with suppress(OSError):
            each.unlink()


def _digest(database: URL) -> str:
    file = file_of(database)
    place = str(file.resolve()) if file else describe(database)
    return hashlib.sha256(place.encode(errors="replace")).hexdigest()[:8]
