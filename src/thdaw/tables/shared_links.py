"""The invitation and the shared screen's link. There is one of each, and it is the table's.

Whoever is the GM must be shown them on any device, so unlike a seat's token these two are kept.
In format 1 each was derived from the token of the GM who first asked for it. Such a link becomes
the table's as soon as that token, or the link itself, is next used.
"""

from dataclasses import replace
from typing import Literal

from thdaw.store import Key, KeyChange

from . import tokens

Shared = Literal["invitation", "screen"]
SHARED: tuple[Shared, ...] = ("invitation", "screen")
Keys = dict[str, Key]


def current(keys: Keys, kind: Shared) -> Key | None:
    own = [key for key in keys.values() if key.kind == kind and tokens.kept_in(key)]
    return min(own, key=lambda key: key.digest, default=None)


def strays(keys: Keys, kind: Shared) -> tuple[str, ...]:
    """The digests of the links of this kind that work, but that no GM would be shown.

    A television that the GM let in is no stray: it has a key under the screen's link.
    """
    shown = current(keys, kind)
    return tuple(
        key.digest
        for key in keys.values()
        if key.kind == kind and not (shown and shown.digest in (key.digest, key.parent))
    )


def adopted(keys: Keys, token: str, is_gm: bool) -> KeyChange | None:
    """Makes the table's own whatever links of format 1 this token gives away."""
    digest, found = tokens.digest(token), {}
    for key in keys.values():
        if key.kind in SHARED and not tokens.kept_in(key) and not current(keys, key.kind):
            if key.digest == digest:
                found[key.kind] = tokens.kept(token, key.kind)
            elif key.parent == digest and is_gm:
                derived = tokens.derive(token, key.kind, key.epoch or "")
                found[key.kind] = tokens.kept(derived, key.kind)
    return KeyChange(add=tuple(found.values())) if found else None


def shown_on(invitation: Key, screen: str) -> KeyChange | None:
    """Whoever had the screen's link may have copied the invitation, so the two end together."""
    if invitation.parent == screen:
        return None
    return KeyChange(add=(replace(invitation, parent=screen),))
