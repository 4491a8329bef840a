"""A cache of what was rendered lately, bounded by its size."""

from collections.abc import Callable, Sized
from typing import Any, Generic, TypeVar

T = TypeVar("T", bound=Sized)

#: In characters or bytes, for each of the two generations.
_ROOM = 2_000_000
#: What an entry's model and key take, in the same measure.
_OVERHEAD = 400
#: Larger ones are whole pages, which seldom repeat.
_LARGEST = 12_000


class Recent(Generic[T]):
    """When the newer generation is full, the older is dropped with all that nobody asked for."""

    def __init__(self, make: Callable[[Any], T], nothing: T) -> None:
        self._make, self._nothing = make, nothing
        self._newer: dict[tuple[type, Any], T] = {}
        self._older: dict[tuple[type, Any], T] = {}
        self._room = _ROOM
        #: A table's seats ask for the same object in turn, and need not each hash it.
        self._last: dict[type, tuple[Any, T]] = {}

    def of(self, model: Any) -> T:
        """`make(model)`, from memory if an equal model was asked for lately."""
        if model is None:
            return self._nothing
        kind = type(model)
        last = self._last.get(kind)
        if last and last[0] is model:
            return last[1]
        key = kind, model
        made = self._newer.get(key)
        if made is None:
            made = self._older.get(key) or self._make(model)
            if (size := len(made)) <= _LARGEST:
                if self._room < 0:
                    self._older, self._newer, self._room = self._newer, {}, _ROOM
                self._newer[key] = made
                self._room -= size + _OVERHEAD
        self._last[kind] = model, made
        return made
