"""Opening the table for someone who types nothing: on the Wi-Fi, in the browser, and only once."""

import os
import signal
import sys
from dataclasses import replace
from functools import partial

from thdaw.errors import Invalid
from thdaw.hosting.instance import Instance
from thdaw.hosting.secret import host_link, host_secret
from thdaw.web.config import EVERY_INTERFACE, Config
from thdaw.web.config_reading import read_config, read_port
from thdaw.words import Words

from . import greeting
from .hosting import place
from .shared import BadInput
from .terminal import say

# Whoever double-clicks cannot add `--port`, so a port that is taken is passed over.
_PORTS_TO_TRY = 10
_PORT_TAKEN = ("server.port_busy", "server.port_denied")


def open_table(words: Words) -> None:
    data, database = place(None, None)
    config = replace(
        read_config(os.environ),
        host=(os.environ.get("THDAW_HOST") or EVERY_INTERFACE).strip("[]"),
        port=read_port(os.environ),
        data=data,
        database=database,
    )
    instance = Instance(config.folder)
    if running := instance.claim():
        say(words("hosting.launcher.running", url=running))
        greeting.open_browser(host_link(running, config.folder)).join()
        return
    try:
        host_secret(config.folder)
        _stop_cleanly_with_the_window()
        _serve(words, config, instance)
    finally:
        instance.release()


def _stop_cleanly_with_the_window() -> None:
    """Closing it is how people quit. Under `nohup`, they have asked for the opposite."""
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def _serve(words: Words, config: Config, instance: Instance) -> None:
    # Imported here, so that a second double-click need not load the web framework.
    from thdaw.web.server import serve

    def ready(config: Config) -> None:
        instance.announce(config.local_url)
        greeting.greet(words, config)
        say(words("hosting.launcher.keep_open"))
        greeting.open_browser(host_link(config.local_url, config.folder))

    ports = range(config.port, min(config.port + _PORTS_TO_TRY, 65536))
    for port in ports:
        try:
            serve(replace(config, port=port), ready, partial(greeting.tell_of_sharing, words))
        except Invalid as refusal:
            if refusal.code not in _PORT_TAKEN:
                raise
        else:
            return
    raise BadInput("hosting.launcher.no_port", first=ports[0], last=ports[-1])
