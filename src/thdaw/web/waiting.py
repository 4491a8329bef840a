"""Tying slow work to the request that waits for it.

A job tells its progress with `slow.report`. The page sends a ticket with its request and asks
`/work/TICKET` meanwhile, so the request itself answers with the file.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.requests import Request

from thdaw.slow import Waiter

from .context import context_of


@asynccontextmanager
async def waiting(request: Request) -> AsyncIterator[None]:
    """Slow work inside this block is dropped if the client leaves. Read any body before it.

    A page that sends `?work=TICKET`, a secret of its own making, can ask `/work/TICKET` how far
    that work has come.
    """
    waiter, waiters = Waiter(), context_of(request).waiters
    ticket = request.query_params.get("work", "")

    async def watch() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        waiter.gone.set()

    watching = asyncio.create_task(watch())
    if ticket:
        waiters[ticket] = waiter
    try:
        with waiter.waiting():
            yield
    finally:
        watching.cancel()
        waiters.pop(ticket, None)
