"""Not building a model again while nothing that it was built from has changed."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any, TypeVar

from thdaw.rules import View

T = TypeVar("T")


class _Watched:
    """Stands in for a view. Its own attributes end up as the fields that were read from it."""

    __slots__ = ("__dict__", "_view")

    def __init__(self, view: View) -> None:
        self._view = view

    def __getattr__(self, name: str) -> Any:
        value = self.__dict__[name] = getattr(self._view, name)
        return value


class Memory:
    """The latest model of each builder, for one screen.

    What a builder depends on is found by watching which of the view's fields it reads, so there is
    no list of them to keep true. It pays where those fields seldom change.
    """

    def __init__(self) -> None:
        self._latest: dict[object, tuple[Callable[[View], Any], Any, Any, Any]] = {}

    def built(self, build: Callable[..., T], view: View, *more: Any) -> T:
        latest = self._latest.get(build)
        if latest is None or latest[0](view) != latest[1] or more != latest[2]:
            watched = _Watched(view)
            model = build(watched, *more)
            read = attrgetter(*vars(watched))
            latest = self._latest[build] = read, read(view), more, model
        built: T = latest[3]
        return built
