"""Running the app on uvicorn, from taking the port to a clean stop."""

import errno
import gc
import logging
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import uvicorn

from thdaw.errors import Invalid, excerpt

from . import logs
from .app import create_app
from .config import Config
from .protocol import with_header_limits

log = logging.getLogger(__name__)
_SHUTDOWN_SECONDS = 10
_PING_SECONDS = 40
# A commit's thread asks for the interpreter a dozen times, and would wait 5 ms for each.
_SWITCH_SECONDS = 0.001
# uvicorn ticks ten times a second.
_TICKS_BETWEEN_FULL_COLLECTIONS = 3000


def serve(config: Config, ready: Callable[[Config], None]) -> None:
    """Blocks until SIGINT or SIGTERM. `ready` gets the config, with the port that was taken."""
    logs.configure(config)
    with _listen(config.host, config.port) as listener:
        config = replace(config, port=listener.getsockname()[1])
        app = create_app(config)
        _allow_many_sockets()
        sys.setswitchinterval(_SWITCH_SECONDS)

        class Server(uvicorn.Server):
            async def startup(self, sockets: list[socket.socket] | None = None) -> None:
                await super().startup(sockets)
                # What is loaded by now stays for good, and need not be walked by each collection.
                gc.collect()
                gc.freeze()
                gc.disable()
                log.info("started", extra={"fields": {"port": config.port}})
                ready(config)

            async def on_tick(self, counter: int) -> bool:
                # Python collects when objects grow in number. Moves replace objects without adding
                # any, so the young would pile up and then stop every table for a fifth of a second.
                gc.collect(1 if counter % _TICKS_BETWEEN_FULL_COLLECTIONS else 2)
                return await super().on_tick(counter)

            async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
                app.state.context.tables.open.dismiss()
                await super().shutdown(sockets)
                log.info("stopped")

        options = uvicorn.Config(
            app,
            http=with_header_limits(config.limits.patience_seconds),
            ws="websockets-sansio",
            # Pings find the phones that have gone without a word.
            ws_ping_interval=_PING_SECONDS,
            ws_max_size=config.limits.body_bytes,
            # A compressor for each socket would cost more memory than all the tables.
            ws_per_message_deflate=False,
            forwarded_allow_ips=list(config.trusted_proxies),
            lifespan="on",
            log_config=None,
            access_log=False,
            server_header=False,
            timeout_keep_alive=config.limits.patience_seconds,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        # uvicorn raises the signal again once it has stopped, which would not be a clean exit.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: None)
        Server(options).run([listener])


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
