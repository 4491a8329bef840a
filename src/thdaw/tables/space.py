"""How full a table is, and refusing what does not fit."""

from thdaw.errors import TooLarge

_MEGABYTE = 1024 * 1024


def with_reserve(limit: int) -> int:
    """A little more, so that the GM of a full table can still get in, and download it."""
    return limit + limit // 16 + 16 * 1024


def megabytes(size: int) -> str:
    return f"{size / _MEGABYTE:.3g}" if size < 100 * _MEGABYTE else str(size // _MEGABYTE)


class Space:
    """Sizes are those of `store.capacity`."""

    def __init__(self, limit: int, log_bytes: int, content_bytes: int) -> None:
        self.limit = limit
        self.log_bytes = log_bytes
        self.content_bytes = content_bytes

    def require(self, more: int, *, vital: bool = False) -> None:
        most = with_reserve(self.limit) if vital else self.limit
        if self.log_bytes + self.content_bytes + more > most:
            raise TooLarge("server.table_full", megabytes=megabytes(self.limit))
