"""How a job says how far it has come. Outside a worker, nobody listens and it costs nothing."""

from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

listener: ContextVar[Callable[[float], None] | None] = ContextVar("listener", default=None)


def report(done: int, total: int) -> None:
    if total and (listen := listener.get()):
        listen(done / total)


def counted(items: Sequence[T]) -> Iterator[T]:
    """The items, each reported as it is reached."""
    for done, item in enumerate(items):
        report(done, len(items))
        yield item
