"""Refusals that come from the server and not from the rules. Each code is a catalogue key."""

import errno

from thdaw.rules.values.refusal import Refusal

_SYSTEM_CAUSES = {
    errno.ENOENT: "server.os.missing",
    errno.ENOTDIR: "server.os.not_a_folder",
    errno.EEXIST: "server.os.not_a_folder",
    errno.EACCES: "server.os.denied",
    errno.EPERM: "server.os.denied",
    errno.EROFS: "server.os.denied",
    errno.EISDIR: "server.os.folder",
    errno.ENOSPC: "server.os.full",
}


class Problem(Refusal):
    """A conflict with how things stand. Nothing has changed."""


class Invalid(Problem):
    """A request, a file or a setting that makes no sense."""

    kind = "malformed"


class Denied(Problem):
    """We know who asks, and they may not."""

    kind = "forbidden"


class Unauthorized(Problem):
    """No token, or one that opens nothing here."""

    kind = "unauthorized"


class Missing(Problem):
    kind = "missing"


class TooLarge(Problem):
    kind = "too_large"


class TooMany(Problem):
    kind = "too_many"


class Unavailable(Problem):
    """The database cannot be used now. The same request may work later."""

    kind = "unavailable"


def excerpt(text: object, length: int = 80) -> str:
    """Somebody's text, made short and harmless enough for a one-line message."""
    whole = str(text)
    shown = "".join(letter if letter.isprintable() else "�" for letter in whole[:length])
    return shown + "…" if len(whole) > length else shown


def system_reason(error: OSError) -> str:
    """For a `reason`: the key of a common cause, or else the system's own English."""
    return _SYSTEM_CAUSES.get(error.errno or 0) or error.strerror or str(error)
