"""One launcher for each data folder, so that a second double-click finds the first one's table."""

import time
from pathlib import Path

from filelock import FileLock, Timeout

from thdaw.errors import Unavailable
from thdaw.store.files import replacing
from thdaw.store.folder import prepared

# The first start after a download is slow, while a virus scanner reads every file.
_PATIENCE_SECONDS = 120
_PAUSE_SECONDS = 0.3


class Instance:
    """The system lets go of the lock when its holder ends, however that happens."""

    def __init__(self, folder: Path) -> None:
        self._lock = FileLock(prepared(folder) / "launcher.lock")
        self._address = folder / "launcher.address"

    def claim(self) -> str | None:
        """The address of the table that is running; or None, and this process is now the one."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while time.monotonic() < deadline:
            try:
                self._lock.acquire(blocking=False)
            except Timeout:
                # A holder that has just begun must first clear away what a killed one left.
                time.sleep(_PAUSE_SECONDS)
                if address := self._announced():
                    return address
            else:
                self._address.unlink(missing_ok=True)
                return None
        raise Unavailable("hosting.launcher.stuck")

    def announce(self, address: str) -> None:
        with replacing(self._address) as draft:
            draft.write_text(address, "utf-8")

    def release(self) -> None:
        self._address.unlink(missing_ok=True)
        self._lock.release()

    def _announced(self) -> str | None:
        try:
            return self._address.read_text("utf-8")
        except OSError:
            return None
