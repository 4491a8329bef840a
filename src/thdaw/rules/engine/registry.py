"""Giving a step, an ability, a command or an event its name."""

from typing import TypeVar

T = TypeVar("T")


def register(registry: dict[str, T], name: str, entry: T) -> None:
    """Logs and clients know things by name, so a second holder would take over the first's past."""
    if name in registry:
        holder, claimant = _class_of(registry[name]), _class_of(entry)
        raise TypeError(f"{claimant} cannot be named {name!r}: that is the name of {holder}.")
    registry[name] = entry


def _class_of(entry: object) -> str:
    kind = entry if isinstance(entry, type) else type(entry)
    return f"{kind.__module__}.{kind.__qualname__}"
