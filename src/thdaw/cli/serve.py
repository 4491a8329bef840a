"""`thdaw serve`: run the table."""

import os
import sys
import threading
import webbrowser
from dataclasses import replace
from typing import Annotated

import typer

from thdaw.store import locate
from thdaw.store.database import describe
from thdaw.web.config import DEFAULT_PORT, EVERY_INTERFACE, Config, clean_base_url, from_environment
from thdaw.words import Words

from .hosting import BaseUrl, Data, Database, place
from .shared import Json, Lang, words_of
from .terminal import say, say_json

Host = Annotated[str | None, typer.Option("--host", metavar="H", help="server.option.host")]
Port = Annotated[
    int,
    typer.Option(
        "--port", metavar="N", min=0, max=65535, envvar="THDAW_PORT", help="server.option.port"
    ),
]


def run(
    host: Host = None,
    port: Port = DEFAULT_PORT,
    lan: Annotated[bool, typer.Option("--lan", help="server.option.lan")] = False,
    data: Data = None,
    database: Database = None,
    base_url: BaseUrl = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="server.option.no_browser")
    ] = False,
    lang: Lang = None,
    as_json: Json = False,
) -> None:
    # Imported here, so that `--help` need not load the web framework.
    from thdaw.web.server import serve

    words = words_of(lang)
    data, database = place(data, database)
    host = host or (EVERY_INTERFACE if lan else os.environ.get("THDAW_HOST"))
    config = replace(
        from_environment(os.environ),
        host=(host or Config.host).strip("[]"),
        port=port,
        data=data,
        database=database,
        base_url=clean_base_url(base_url) if base_url else None,
    )

    def ready(config: Config) -> None:
        if as_json:
            say_json({"url": config.local_url, "phone_url": config.phone_url, "port": config.port})
        else:
            _greet(words, config)
        if not no_browser and _has_desktop():
            threading.Thread(target=webbrowser.open, args=[config.local_url], daemon=True).start()

    serve(config, ready)


def _greet(words: Words, config: Config) -> None:
    say(words("server.serve.open", url=config.local_url))
    if phone_url := config.phone_url:
        say(words("server.serve.phones", url=phone_url))
        _show_code(phone_url)
    elif config.host == EVERY_INTERFACE:
        say(words("server.serve.no_network"))
    else:
        say(words("server.serve.only_here"))
    say(words("server.serve.data", place=describe(locate(config.data, config.database))))
    say(words("server.serve.stop"))


def _show_code(url: str) -> None:
    if sys.stdout.isatty():
        import segno

        unicode = "utf" in (sys.stdout.encoding or "").lower()
        segno.make_qr(url).terminal(compact=unicode, border=2)


def _has_desktop() -> bool:
    """Without one, `webbrowser` would start a text browser in the server's own terminal."""
    return sys.platform in ("win32", "darwin") or bool(
        os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    )
