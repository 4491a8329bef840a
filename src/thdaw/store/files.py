"""Writing a file so that a reader finds the old one or the whole new one, never a part."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from thdaw.errors import Invalid, excerpt


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A path to write to, readable by its owner only, which becomes `target` on success."""
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".thdaw-") as folder:
            draft = Path(folder) / "draft"
            draft.touch(mode=0o600)
            yield draft
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            draft.replace(target)
    except OSError as error:
        path = excerpt(target, 200)
        raise Invalid("server.cannot_write", path=path, reason=error.strerror or "") from None
