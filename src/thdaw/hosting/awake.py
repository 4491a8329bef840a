"""Keeping the computer from going to sleep in the middle of a game."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack

log = logging.getLogger(__name__)
# A table can talk for a long while, with every phone locked and no card drawn.
QUIET_SECONDS = 30 * 60
_LOOK_SECONDS = 5


class StayAwake:
    """Within `with`, holds off sleep until `playing` has been false for half an hour.

    The screen may still go dark. It has a thread of its own: a desktop can be slow to answer, and
    the hold must be let go by the thread that took it.
    """

    def __init__(self, playing: Callable[[], bool]) -> None:
        self._playing = playing
        self._hold: ExitStack | None = None
        self._until = 0.0
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._watch, name="stay-awake", daemon=True)

    def __enter__(self) -> "StayAwake":
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        self._thread.join(_LOOK_SECONDS)

    def look(self, now: float) -> None:
        if self._playing():
            self._until = now + QUIET_SECONDS
            if self._hold is None:
                self._hold = _hold_off_sleep()
        elif now >= self._until:
            self._let_go()

    def _watch(self) -> None:
        while not self._done.wait(_LOOK_SECONDS):
            self.look(time.monotonic())
        self._let_go()

    def _let_go(self) -> None:
        hold, self._hold = self._hold, None
        if hold is not None:
            try:
                hold.close()
            except RuntimeError:
                # The desktop went away, and took the hold with it.
                log.info("sleep_hold_lost")


def _hold_off_sleep() -> ExitStack:
    from wakepy import keep

    hold = ExitStack()
    # A server has no desktop to ask, and does not sleep either: that is no fault.
    mode = hold.enter_context(keep.running(on_fail="pass"))
    log.info("staying_awake" if mode.active else "cannot_stay_awake")
    return hold
