"""When the server collects its garbage.

Python collects when objects grow in number. Moves replace objects without adding any, so the young
would pile up and then stop every table for a fifth of a second. Here the work done decides.
"""

import gc
from collections.abc import Callable

#: In seconds of CPU. A single table takes about a dozen moves to get there.
_WORK = 0.03
_BETWEEN_FULL_SECONDS = 300


class Collector:
    def __init__(self, collect: Callable[[int], object] = gc.collect) -> None:
        self._collect = collect
        self._cpu = 0.0
        self._full_at: float | None = None

    def look(self, now: float, cpu: float) -> bool:
        """Collects if enough has been done since the last time, and says whether it did."""
        if cpu - self._cpu < _WORK:
            return False
        if self._full_at is None:
            self._full_at = now
        full = now - self._full_at >= _BETWEEN_FULL_SECONDS
        self._collect(2 if full else 1)
        self._cpu, self._full_at = cpu, now if full else self._full_at
        return True
