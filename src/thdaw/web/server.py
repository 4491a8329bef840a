"""Running the app on uvicorn, from taking the port to a clean stop."""

import asyncio
import errno
import gc
import logging
import signal
import socket
import sys
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, nullcontext, suppress
from dataclasses import replace
from types import FrameType

import uvicorn
import uvicorn.server
from starlette.types import ASGIApp

from thdaw.errors import Invalid, excerpt
from thdaw.hosting.awake import StayAwake
from thdaw.hosting.running import announced
from thdaw.hosting.tunnels import Status

from . import logs
from .activity import Activity
from .app import create_app
from .collector import Collector
from .config import Config
from .context import Context
from .protocol import with_header_limits
from .socket_protocol import SocketProtocol
from .tunnelled import Tunnelled

log = logging.getLogger(__name__)
_SHUTDOWN_SECONDS = 10
_PING_SECONDS = 40
# A commit's thread asks for the interpreter a dozen times, and would wait 5 ms for each.
_SWITCH_SECONDS = 0.001
_BUSY_TICK_SECONDS, _QUIET_TICK_SECONDS = 0.5, 2.0


def serve(
    config: Config,
    ready: Callable[[Config], None],
    sharing_changed: Callable[[Status], None] | None = None,
) -> None:
    """Blocks until SIGINT or SIGTERM. `ready` gets the config, with the port that was taken."""
    logs.configure(config)
    with _listen(config.host, config.port) as listener:
        server = _Server(replace(config, port=listener.getsockname()[1]), ready)
        if sharing_changed:
            server.context.sharing.watch(sharing_changed)
        _allow_many_sockets()
        sys.setswitchinterval(_SWITCH_SECONDS)
        # uvicorn raises the signal again once it has stopped, which would not be a clean exit.
        for stop in uvicorn.server.HANDLED_SIGNALS:
            signal.signal(stop, lambda *_: None)
        config, database = server.context.config, server.context.tables.store.url
        with (
            announced(config.folder, database, config.base_url or config.local_url),
            StayAwake(Activity(server.context)) if config.stay_awake else nullcontext(),
        ):
            server.run([listener])


class _Server(uvicorn.Server):
    def __init__(self, config: Config, ready: Callable[[Config], None]) -> None:
        self._app = create_app(config, self._tunnel_listener)
        self._ready = ready
        self._wake: Callable[[], object] = lambda: None
        self.context: Context = self._app.state.context
        super().__init__(_options(self._app, config, config.trusted_proxies))

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        # What is loaded by now stays for good, and need not be walked by each collection.
        gc.collect()
        gc.freeze()
        gc.disable()
        config = self.context.config
        log.info("started", extra={"fields": {"port": config.port}})
        self._ready(config)
        if config.share:
            await self.context.sharing.start()

    async def main_loop(self) -> None:
        """uvicorn's own wakes ten times a second, which costs a quiet table more than its moves."""
        loop, stop = asyncio.get_running_loop(), asyncio.Event()
        self._wake = lambda: loop.call_soon_threadsafe(stop.set)
        collector = Collector()
        # A count of 0 has uvicorn renew its Date header.
        while not await self.on_tick(0):
            busy = collector.look(time.monotonic(), time.process_time())
            with suppress(TimeoutError):
                async with asyncio.timeout(_BUSY_TICK_SECONDS if busy else _QUIET_TICK_SECONDS):
                    await stop.wait()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        self._wake()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.context.tables.open.dismiss()
        await super().shutdown(sockets)
        log.info("stopped")

    @asynccontextmanager
    async def _tunnel_listener(self) -> AsyncIterator[int]:
        """A second listener, whose connections are shut down with the first one's."""
        options = _options(Tunnelled(self._app, self.context.sharing), self.context.config, ())
        options.load()
        protocol: Callable[..., asyncio.Protocol] = options.http_protocol_class
        listener = await asyncio.get_running_loop().create_server(
            lambda: protocol(
                config=options, server_state=self.server_state, app_state=self.lifespan.state
            ),
            "127.0.0.1",
            0,
        )
        self.servers.append(listener)
        try:
            yield listener.sockets[0].getsockname()[1]
        finally:
            self.servers.remove(listener)
            listener.close()


def _options(app: ASGIApp, config: Config, trusted_proxies: Sequence[str]) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        loop="thdaw.web.windows_loop:new_loop" if sys.platform == "win32" else "auto",
        http=with_header_limits(config.limits.patience_seconds),
        ws=SocketProtocol,
        # Pings find the phones that have gone without a word.
        ws_ping_interval=_PING_SECONDS,
        ws_max_size=config.limits.body_bytes,
        # A compressor for each socket would cost more memory than all the tables.
        ws_per_message_deflate=False,
        forwarded_allow_ips=list(trusted_proxies),
        lifespan="on",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_keep_alive=config.limits.patience_seconds,
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
    )


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except (OSError, TypeError, UnicodeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            raise Invalid("server.port_busy", port=port, other=port % 65535 + 1) from None
        if number == errno.EACCES:
            raise Invalid("server.port_denied", port=port) from None
        raise Invalid("server.bad_host", host=excerpt(host)) from None


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65536 if hard == resource.RLIM_INFINITY else min(hard, 65536)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
