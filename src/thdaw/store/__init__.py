"""The event log in SQL, its migrations, backups, and export files."""

from .database import locate
from .records import Entry, Key, KeyChange, KeyKind, Listing, Snapshot, Write
from .store import Store

__all__ = [
    "Entry",
    "Key",
    "KeyChange",
    "KeyKind",
    "Listing",
    "Snapshot",
    "Store",
    "Write",
    "locate",
]
