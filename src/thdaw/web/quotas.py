"""Counting what a client uses, and refusing at once when it is too much."""

import math
import time
from collections import Counter, OrderedDict
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from thdaw.errors import TooMany

_REMEMBERED = 50_000


class Rate:
    """A token bucket for each client."""

    def __init__(self, code: str, per_second: float, burst: int) -> None:
        self._code = code
        self._per_second = per_second
        self._burst = burst
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def spend(self, client: str) -> None:
        now = time.monotonic()
        left, then = self._buckets.get(client, (self._burst, now))
        left = min(self._burst, left + (now - then) * self._per_second)
        if left < 1:
            raise TooMany(self._code, seconds=math.ceil((1 - left) / self._per_second))
        self._buckets[client] = (left - 1, now)
        self._buckets.move_to_end(client)
        if len(self._buckets) > _REMEMBERED:
            self._buckets.popitem(last=False)


class Slots:
    """At most `limit` at a time, for each key."""

    def __init__(self, code: str, limit: int) -> None:
        self._code = code
        self._limit = limit
        self._taken: Counter[Hashable] = Counter()

    def taken(self, key: Hashable = None) -> int:
        return self._taken[key]

    def any_taken(self) -> bool:
        return bool(self._taken)

    @contextmanager
    def hold(self, key: Hashable = None) -> Iterator[None]:
        if self._taken[key] >= self._limit:
            raise TooMany(self._code, limit=self._limit)
        self._taken[key] += 1
        try:
            yield
        finally:
            self._taken[key] -= 1
            if not self._taken[key]:
                del self._taken[key]
