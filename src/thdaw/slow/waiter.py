"""Whoever waits for slow work: what they are told of it, and how they give up."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal

from thdaw.errors import Problem


class Dropped(Problem):
    """Nobody waits for this work any more."""


class Waiter:
    def __init__(self) -> None:
        self.status: Literal["waiting", "running"] = "running"
        #: From 0 to 1, once the job has reported.
        self.done: float | None = None
        self.gone = asyncio.Event()

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """Whatever is queued inside this block, at any depth of calls, is for this waiter."""
        token = current.set(self)
        try:
            yield
        finally:
            current.reset(token)


current: ContextVar[Waiter | None] = ContextVar("waiter", default=None)
