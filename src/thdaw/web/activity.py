"""Whether people are playing, which is when the computer must not sleep."""

from thdaw.hosting.tunnels import State

from .context import Context


class Activity:
    """True if there was a sign of play since it was last called.

    A tab that the host has left open on their own computer is none.
    """

    def __init__(self, context: Context) -> None:
        self._context = context
        self._seen = 0, False

    def __call__(self) -> bool:
        context, before = self._context, self._seen
        # Starting to share counts once, for the wait until friends arrive.
        shared = context.sharing.status.state not in (State.OFF, State.FAILED)
        self._seen = context.tables.open.committer.stored, shared
        return self._seen != before or context.admission.has_guests
