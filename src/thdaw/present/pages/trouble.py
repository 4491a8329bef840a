"""What is said where something could be lost: a damaged move, and a deletion with no copy."""

from typing import NamedTuple


class DamagedPage(NamedTuple):
    """In place of every page of a table that cannot be played."""

    name: str
    version: int
    latest: int
    #: The table's address, and what must follow a page's name to stay in this seat.
    address: str
    query: str
    role: str


class NoCopyPanel(NamedTuple):
    message: str
    #: Where to ask again.
    action: str
    #: Where whoever asks can still get a copy, and what that is called.
    download: str
    download_label: str
