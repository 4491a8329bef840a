"""An event loop for Windows whose listeners outlive a client that hangs up at once.

asyncio's own closes the listening socket when a connection is reset while it is being accepted
(https://github.com/python/cpython/issues/93821), and a phone that leaves the Wi-Fi can do that.
Its other loop has no such fault, but cannot watch more than 512 sockets, nor run a tunnel.
"""

import asyncio
import socket
import sys
from typing import Any

assert sys.platform == "win32"

# ERROR_NETNAME_DELETED, ERROR_SEM_TIMEOUT, ERROR_CONNECTION_ABORTED, and Winsock's ENETRESET,
# ECONNABORTED, ECONNRESET and ENOTCONN.
_CLIENT_GONE = frozenset({64, 121, 1236, 10052, 10053, 10054, 10057})


def _is_client_gone(error: object) -> bool:
    return isinstance(error, OSError) and error.winerror in _CLIENT_GONE


class _Proactor(asyncio.IocpProactor):
    def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
        return asyncio.ensure_future(self._accept_one_that_stays(listener))

    async def _accept_one_that_stays(self, listener: socket.socket) -> Any:
        while True:
            try:
                return await super().accept(listener)
            except OSError as error:
                if not _is_client_gone(error):
                    raise


def _report(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """asyncio also logs each such client as an error, which would alarm the host for nothing."""
    if not _is_client_gone(context.get("exception")):
        loop.default_exception_handler(context)


def new_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.ProactorEventLoop(_Proactor())
    loop.set_exception_handler(_report)
    return loop
