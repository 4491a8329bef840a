"""Backups that nobody has to ask for."""

import logging
import threading
import time
from collections.abc import Callable

from thdaw.errors import Problem
from thdaw.store import Listing, Store
from thdaw.store.salvage import Damage

from .backups import Backups

log = logging.getLogger(__name__)
DAYS_KEPT = 14
#: With no move for this long, the game is taken to be over.
QUIET_SECONDS = 30 * 60
#: For a server that is never quiet.
LONGEST_SECONDS = 6 * 3600
RETRY_SECONDS = 3600
_LOOK_SECONDS = 60
# One that takes longer is made at the next start instead.
_LEAVING_SECONDS = 3


class AutoBackup:
    """Within `with`, backs up what is new: at the start, after a game, and at the end."""

    def __init__(self, store: Store, backups: Backups, days: int) -> None:
        self.backups = backups
        self.days = days
        #: Why the last try failed, and the damage that the last backup found.
        self.failure: Problem | None = None
        self.damaged: list[tuple[Listing, Damage]] = []
        self._store = store
        self._unsaved_since: float | None = None
        self._retry_at = 0.0
        self._rescued = False
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._watch, name="backups", daemon=True)

    def __enter__(self) -> "AutoBackup":
        if self.days:
            self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        if self.days:
            # With the file gone, there is no next start for these campaigns.
            self._thread.join(None if self._store.gone else _LEAVING_SECONDS)

    def look(self, now: float, *, at_once: bool = False) -> None:
        gone = self._store.gone
        self._rescued = self._rescued and gone
        if self._rescued or (now < self._retry_at and not at_once):
            return
        try:
            if gone or self._is_due(now, at_once):
                self.damaged = self.backups.add(self._store, now, self.days).damaged
                self.failure, self._unsaved_since, self._rescued = None, None, gone
                log.info("backed_up")
                for campaign, move in self.damaged:
                    log.error(
                        "move_damaged", extra={"fields": {"table": campaign.id, "move": move}}
                    )
        except Problem as problem:
            self.failure, self._retry_at = problem, now + RETRY_SECONDS
            log.error("backup_failed", extra={"fields": {"reason": problem.code}})

    @property
    def last_copy(self) -> Callable[[str], None] | None:
        """The job that keeps a campaign which is about to be deleted, unless backups are off."""
        return self.backups.keep_before_deleting if self.days else None

    def _is_due(self, now: float, at_once: bool) -> bool:
        # A deletion alone is no play: it must not push out the backups that could undo it.
        unsaved = set(self._store.listings()) - self.backups.saved()
        if not unsaved:
            self.failure = None
            return False
        self._unsaved_since = self._unsaved_since or now
        quiet = now - max(campaign.played_at for campaign in unsaved) >= QUIET_SECONDS
        return at_once or quiet or now - self._unsaved_since >= LONGEST_SECONDS

    def _watch(self) -> None:
        self._look_safely(at_once=True)
        while not self._done.wait(_LOOK_SECONDS):
            self._look_safely(at_once=False)
        self._look_safely(at_once=True)

    def _look_safely(self, *, at_once: bool) -> None:
        try:
            self.look(time.time(), at_once=at_once)
        except Exception:
            self.failure, self._retry_at = Problem("server.bug"), time.time() + RETRY_SECONDS
            log.exception("backup_failed")
