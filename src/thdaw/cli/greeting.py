"""What the host is told in the terminal when the table opens, and when sharing changes."""

import os
import sys
import threading
import webbrowser

from thdaw.errors import Unavailable
from thdaw.hosting.secret import host_link
from thdaw.hosting.tunnels import State, Status
from thdaw.store import locate
from thdaw.store.database import describe
from thdaw.web.config import EVERY_INTERFACE, Config
from thdaw.words import Words

from .terminal import complain, say, say_json


def greet(words: Words, config: Config) -> None:
    say(words("server.serve.open", url=config.local_url))
    if phone_urls := config.phone_urls:
        say(words("server.serve.phones", url=phone_urls[0]))
        _show_code(phone_urls[0])
        if phone_urls[1:]:
            say(words("server.serve.other_addresses", urls="  ".join(phone_urls[1:])))
    elif config.host == EVERY_INTERFACE:
        say(words("server.serve.no_network"))
    elif not config.share:
        say(words("server.serve.only_here"))
    if sys.stdout.isatty():
        # Only to a person: a log must not hold the secret.
        say(words("server.serve.host_page", url=host_page(config)))
    say(words("server.serve.data", place=describe(locate(config.data, config.database))))
    say(words("server.serve.stop"))


def host_page(config: Config) -> str:
    """Or the first page, on a server whose data folder cannot be written."""
    try:
        return host_link(config.local_url, config.folder)
    except Unavailable:
        return config.local_url


def greet_in_json(config: Config) -> None:
    phones = {"phone_url": config.phone_url, "phone_urls": config.phone_urls}
    say_json({"url": config.local_url, **phones, "port": config.port})


def tell_of_sharing(words: Words, status: Status) -> None:
    if status.state is State.OPENING and status.carrier:
        say(status.carrier.notice(words))
    elif status.address:
        key = "hosting.share.moved" if status.moved else "hosting.share.open"
        say(words(key, url=status.address))
    elif status.failure:
        more = f" {words('hosting.share.still_here')}" if status.failure.final else ""
        complain(status.failure.text(words) + more)


def tell_of_sharing_in_json(words: Words, status: Status) -> None:
    failure = status.failure and {
        "code": status.failure.code.rpartition(".")[2],
        "message": status.failure.text(words),
    }
    carrier = status.carrier and status.carrier.name
    say_json(
        {
            "sharing": status.state,
            "carrier": carrier,
            "share_url": status.address,
            "failure": failure,
        }
    )


def open_browser(url: str) -> threading.Thread:
    """In a thread, since some browsers do not return until they are closed."""
    opening = threading.Thread(target=_browse, args=[url], daemon=True)
    opening.start()
    return opening


def _browse(url: str) -> None:
    # Without a desktop, `webbrowser` would start a text browser in the server's own terminal.
    signs = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    if sys.platform in ("win32", "darwin") or any(map(os.environ.get, signs)):
        webbrowser.open(url)


def _show_code(url: str) -> None:
    if sys.stdout.isatty():
        import segno

        unicode = "utf" in (sys.stdout.encoding or "").lower()
        segno.make_qr(url).terminal(compact=unicode, border=2)
