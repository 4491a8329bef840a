"""Sharing the table: opening a tunnel, keeping it open, and telling how it stands.

It only watches the tunnel's program, and never fetches its address.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from thdaw.errors import Unavailable, excerpt
from thdaw.store.folder import prepared

from .carrier import Carrier, Failure, Interrupted, Opened
from .choice import ShareSettings, choose
from .process import running

log = logging.getLogger(__name__)
FIRST_PAUSE_SECONDS = 1.0
_LONGEST_PAUSE_SECONDS = 60.0
_MARK = "sharing-was-on"

#: Opens the listener that a tunnel leads to, and gives its port.
Listen = Callable[[], AbstractAsyncContextManager[int]]


class State(StrEnum):
    OFF = "off"
    OPENING = "opening"
    OPEN = "open"
    #: It broke or did not open, and is being tried again.
    RETRYING = "retrying"
    #: It has stopped, until the host mends what the failure names and starts it again.
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Status:
    state: State = State.OFF
    carrier: Carrier | None = None
    #: Where friends reach the table, while it is open.
    address: str | None = None
    #: The last one. It is forgotten when the tunnel opens, or sharing is started or stopped.
    failure: Failure | None = None
    #: It is open, but not at the address that it last had: the links that people hold are dead.
    moved: bool = False
    #: It is off only because the server last ended while it was on.
    lapsed: bool = False


class Sharing:
    """One for the server. Use it from the event loop, where it also calls its watchers."""

    def __init__(
        self, settings: ShareSettings, folder: Path, listen: Listen | None, prefix: str = ""
    ) -> None:
        self._mark = folder / _MARK
        self.status = Status(lapsed=self._unmark())
        #: The tunnel's latest scheme and host, kept while it is down.
        self.origin: str | None = None
        self._settings = settings
        self._folder = folder
        self._listen = listen
        self._prefix = prefix
        self._watchers: list[Callable[[Status], None]] = []
        self._task: asyncio.Task[None] | None = None
        self._turn = asyncio.Lock()

    def carrier(self) -> Carrier | None:
        """Who carries the traffic, or would: show its `notice` before offering to start."""
        return self.status.carrier if self._is_on() else choose(self._settings, self._folder)

    def watch(self, changed: Callable[[Status], None]) -> Callable[[], None]:
        """Calls back with each new status, until the function that is returned is called."""
        self._watchers.append(changed)
        return lambda: self._watchers.remove(changed)

    async def start(self) -> None:
        """Returns without waiting for the tunnel. It does nothing if sharing is on."""
        async with self._turn:
            if self._is_on():
                return
            carrier = choose(self._settings, self._folder)
            if self._listen is None:
                self._give_up(None, Failure("hosting.failure.not_served", final=True))
            elif carrier is None:
                ssh = self._settings.needs_ssh
                code = "hosting.failure.no_ssh" if ssh else "hosting.failure.no_program"
                self._give_up(None, Failure(code, final=True))
            else:
                self._tell(Status(State.OPENING, carrier))
                self._task = asyncio.create_task(self._share(carrier, self._listen))

    async def stop(self, *, with_the_server: bool = False) -> None:
        """Returns once the tunnel's program has ended and its listener is closed."""
        async with self._turn:
            if not with_the_server:
                self._unmark()
            task, self._task = self._task, None
            if task:
                task.cancel()
                await asyncio.wait([task])
            self._tell(Status())

    def _unmark(self) -> bool:
        try:
            self._mark.unlink()
        except OSError:
            return False
        return True

    def _is_on(self) -> bool:
        return self._task is not None and not self._task.done()

    async def _share(self, carrier: Carrier, listen: Listen) -> None:
        try:
            prepared(self._folder)
            self._mark.touch()
            async with listen() as port:
                failure = await self._keep_open(carrier, port)
        except Unavailable as problem:
            failure = Failure(problem.code, problem.params, final=True)
        except OSError as error:
            reason = excerpt(error, 200)
            failure = Failure("hosting.failure.cannot_start", {"reason": reason}, final=True)
        except Exception:
            log.exception("sharing_failed")
            failure = Failure("server.bug", final=True)
        self._give_up(carrier, failure)

    async def _keep_open(self, carrier: Carrier, port: int) -> Failure:
        clock, pause = asyncio.get_running_loop().time, FIRST_PAUSE_SECONDS
        while True:
            began = clock()
            failure = await self._run_once(carrier, port)
            if failure.final:
                return failure
            # A free service turns away whoever asks too often.
            if clock() - began > _LONGEST_PAUSE_SECONDS:
                pause = FIRST_PAUSE_SECONDS
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)

    async def _run_once(self, carrier: Carrier, port: int) -> Failure:
        async with running(carrier, port) as lines:
            try:
                async with asyncio.timeout(carrier.patience_seconds) as deadline:
                    failure = await self._follow(carrier, lines, deadline)
            except TimeoutError:
                failure = Failure("hosting.failure.silent", {"name": carrier.name})
            # Before the program is ended, which may take a moment.
            if not failure.final:
                self._tell(Status(State.RETRYING, carrier, failure=failure))
        return failure

    async def _follow(
        self, carrier: Carrier, lines: AsyncIterator[str], deadline: asyncio.Timeout
    ) -> Failure:
        origin, last_words = None, "…"
        async for line in lines:
            match carrier.read(line):
                case Opened(address) if origin := address or origin:
                    deadline.reschedule(None)
                    self._open_at(carrier, origin)
                case Interrupted(failure):
                    if deadline.when() is None:
                        now = asyncio.get_running_loop().time()
                        deadline.reschedule(now + carrier.patience_seconds)
                    self._tell(Status(State.RETRYING, carrier, failure=failure))
                case Failure() as failure:
                    return failure
                case _:
                    last_words = line
        if origin:
            return Failure("hosting.failure.closed", {"name": carrier.name})
        said = excerpt(last_words, 200)
        return Failure("hosting.failure.ended", {"name": carrier.name, "said": said})

    def _open_at(self, carrier: Carrier, origin: str) -> None:
        # The same address may be announced twice, which is no news.
        if self.status.state is not State.OPEN or origin != self.origin:
            moved, self.origin = self.origin not in (None, origin), origin
            self._tell(Status(State.OPEN, carrier, origin + self._prefix, moved=moved))

    def _give_up(self, carrier: Carrier | None, failure: Failure) -> None:
        self._tell(Status(State.FAILED, carrier, failure=failure))

    def _tell(self, status: Status) -> None:
        if status == self.status:
            return
        self.status = status
        code = status.failure.code if status.failure else None
        log.info("sharing", extra={"fields": {"state": status.state, "failure": code}})
        for changed in list(self._watchers):
            try:
                changed(status)
            except Exception:
                log.exception("sharing_watcher_failed")
