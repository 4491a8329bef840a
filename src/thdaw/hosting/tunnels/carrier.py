"""Who carries a tunnel's traffic: the program to run, and what its output means."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar

from thdaw.rules.values.refusal import Param, Refusal
from thdaw.words import Words, say_refusal


@dataclass(frozen=True, slots=True)
class Failure:
    """Why the tunnel is not open. `code` is the catalogue key of a text that says what to do."""

    code: str
    params: Mapping[str, Param] = field(default_factory=dict)
    #: Trying again would not help until the host has done something.
    final: bool = False

    def text(self, words: Words) -> str:
        return say_refusal(words, Refusal(self.code, **self.params))


@dataclass(frozen=True, slots=True)
class Opened:
    """The tunnel is open here. Without an address, it is open again where it was."""

    address: str | None = None


@dataclass(frozen=True, slots=True)
class Interrupted:
    """The program has lost its connection, and is mending it by itself."""

    failure: Failure


#: After a `Failure` the program is of no more use, and is ended.
News = Opened | Interrupted | Failure


class Carrier(ABC):
    #: The catalogue key of what to tell the host before any traffic goes this way.
    notice_key: ClassVar[str]
    #: A header with the client's address, only if the carrier replaces one that a client wrote.
    client_header: ClassVar[bytes | None] = None
    #: How long the program may go without being open before it is started afresh.
    patience_seconds: ClassVar[float] = 45
    environment: ClassVar[Mapping[str, str]] = {}

    def __init__(self, name: str, program: str, folder: Path) -> None:
        self.name = name
        self.program = program
        #: Where the program runs, and keeps its files.
        self.folder = folder

    def notice(self, words: Words) -> str:
        return words(self.notice_key, name=self.name)

    @abstractmethod
    def arguments(self, port: int) -> list[str]:
        """Those that make the program forward to this port on loopback."""

    @abstractmethod
    def read(self, line: str) -> News | None:
        """What one line of the program's output tells, if anything."""
