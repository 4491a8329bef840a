"""Who is online at each table, here or at another process."""

import time
from collections import Counter
from collections.abc import Callable, Iterable
from zlib import crc32

# A seat stays online this long after its last connection, so that loading a page, or the gap
# between two polls, does not show it leaving.
GRACE = 4.0
# Every process repeats its seats this often, and is disbelieved after three silences.
REPEAT = 10.0
_HERE = ""
_NOBODY = frozenset[str](), "0"


class Presence:
    def __init__(self, changed: Callable[[str], None]) -> None:
        self._changed = changed
        self._connections: Counter[tuple[str, str]] = Counter()
        # By table: when each (process, seat) stops counting.
        self._until: dict[str, dict[tuple[str, str], float]] = {}
        self._online: dict[str, tuple[frozenset[str], str]] = {}
        self._news: set[str] = set()

    def online(self, table_id: str) -> frozenset[str]:
        return self._online.get(table_id, _NOBODY)[0]

    def stamp(self, table_id: str) -> str:
        return self._online.get(table_id, _NOBODY)[1]

    def arrive(self, table_id: str, seat: str) -> None:
        self._connections[table_id, seat] += 1
        seats = self._until.get(table_id, {})
        if (_HERE, seat) not in seats:
            self._news.add(table_id)
        self._replace(table_id, seats | {(_HERE, seat): float("inf")})

    def leave(self, table_id: str, seat: str) -> None:
        self._connections[table_id, seat] -= 1
        if not self._connections[table_id, seat]:
            del self._connections[table_id, seat]
            self._until[table_id][_HERE, seat] = time.monotonic() + GRACE

    def expire(self) -> None:
        now = time.monotonic()
        for table_id in [t for t, seats in self._until.items() if min(seats.values()) <= now]:
            seats = self._until[table_id]
            if any(origin == _HERE and until <= now for (origin, _), until in seats.items()):
                self._news.add(table_id)
            self._replace(table_id, {who: until for who, until in seats.items() if until > now})

    def report(self, *, everything: bool) -> list[str]:
        """`table:seat,seat` for each table that the other processes should hear about."""
        tables, self._news = self._news.union(self._until if everything else ()), set()
        return [f"{table_id}:{','.join(self._seats_here(table_id))}" for table_id in sorted(tables)]

    def hear(self, origin: str, report: Iterable[str]) -> None:
        until = time.monotonic() + 3 * REPEAT
        for item in report:
            table_id, _, listed = item.partition(":")
            seats = {w: t for w, t in self._until.get(table_id, {}).items() if w[0] != origin}
            seats.update({(origin, seat): until for seat in listed.split(",") if seat})
            self._replace(table_id, seats)

    def _seats_here(self, table_id: str) -> list[str]:
        return [seat for origin, seat in self._until.get(table_id, ()) if origin == _HERE]

    def _replace(self, table_id: str, seats: dict[tuple[str, str], float]) -> None:
        before, online = self.online(table_id), frozenset(seat for _, seat in seats)
        if seats:
            self._until[table_id] = seats
            self._online[table_id] = online, f"{crc32(' '.join(sorted(online)).encode()):x}"
        else:
            self._until.pop(table_id, None)
            self._online.pop(table_id, None)
        if online != before:
            self._changed(table_id)
