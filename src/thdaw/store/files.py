"""Writing a file so that a reader finds the old one or the whole new one, never a part."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from thdaw.errors import Invalid, excerpt, system_reason

DRAFT_PREFIX = ".thdaw-"


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A path to write to, readable by its owner only, which becomes `target` on success."""
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=DRAFT_PREFIX) as folder:
            draft = Path(folder) / "draft"
            draft.touch(mode=0o600)
            yield draft
            _flush(draft, os.O_RDWR)
            draft.replace(target)
        # Windows, and some network disks, cannot do this for a folder.
        with suppress(OSError):
            _flush(target.parent, os.O_RDONLY)
    except OSError as error:
        path = excerpt(target, 200)
        raise Invalid("server.cannot_write", path=path, reason=system_reason(error)) from None


def _flush(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":
            import fcntl

            with suppress(OSError):
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)
