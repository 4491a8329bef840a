"""`thdaw serve`: run the table."""

import os
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

import typer

from thdaw.web.config import DEFAULT_PORT, EVERY_INTERFACE, Config
from thdaw.web.config_reading import read_config

from . import greeting
from .hosting import BaseUrl, Data, Database, place
from .shared import Json, Lang, words_of


def _option(flag: str, metavar: str | None, help: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=help)


Text = str | None
Port = Annotated[
    int,
    typer.Option(
        "--port", metavar="N", min=0, max=65535, envvar="THDAW_PORT", help="server.option.port"
    ),
]
_SSH = "USER@HOST"


def run(
    host: Annotated[Text, _option("--host", "H", "server.option.host")] = None,
    port: Port = DEFAULT_PORT,
    lan: Annotated[bool, _option("--lan", None, "server.option.lan")] = False,
    share: Annotated[bool, _option("--share", None, "hosting.option.share")] = False,
    service: Annotated[
        Text, _option("--share-service", "HOST", "hosting.option.share_service")
    ] = None,
    server: Annotated[Text, _option("--share-server", _SSH, "hosting.option.share_server")] = None,
    share_url: Annotated[Text, _option("--share-url", "URL", "hosting.option.share_url")] = None,
    share_port: Annotated[Text, _option("--share-port", "N", "hosting.option.share_port")] = None,
    data: Data = None,
    database: Database = None,
    base_url: BaseUrl = None,
    create_key: Annotated[Text, _option("--create-key", "KEY", "server.option.create_key")] = None,
    metrics_key: Annotated[
        Text, _option("--metrics-key", "KEY", "server.option.metrics_key")
    ] = None,
    allowed_hosts: Annotated[
        list[str] | None, _option("--allowed-hosts", "NAMES", "server.option.allowed_hosts")
    ] = None,
    trusted_proxies: Annotated[
        list[str] | None, _option("--trusted-proxies", "NETS", "server.option.trusted_proxies")
    ] = None,
    log_format: Annotated[
        Text, _option("--log-format", "text|json", "server.option.log_format")
    ] = None,
    log_level: Annotated[Text, _option("--log-level", "LEVEL", "server.option.log_level")] = None,
    limits: Annotated[list[str] | None, _option("--limit", "NAME=N", "server.option.limit")] = None,
    allow_sleep: Annotated[
        bool, _option("--allow-sleep", None, "hosting.option.allow_sleep")
    ] = False,
    backup_days: Annotated[
        Text, _option("--backup-days", "N", "hosting.option.backup_days")
    ] = None,
    no_browser: Annotated[bool, _option("--no-browser", None, "server.option.no_browser")] = False,
    lang: Lang = None,
    as_json: Json = False,
) -> None:
    # Imported here, so that `--help` need not load the web framework.
    from thdaw.web.server import serve

    words = words_of(lang)
    data, database = place(data, database)
    host = host or (EVERY_INTERFACE if lan else os.environ.get("THDAW_HOST"))
    flags = {
        # Naming a carrier on the command line is asking to share. In a variable it is not.
        "--share": "yes" if share or service or server else None,
        "--share-service": service,
        "--share-server": server,
        "--share-url": share_url,
        "--share-port": share_port,
        "--base-url": base_url,
        "--create-key": create_key,
        "--metrics-key": metrics_key,
        "--allowed-hosts": ",".join(allowed_hosts or ()),
        "--trusted-proxies": ",".join(trusted_proxies or ()),
        "--log-format": log_format,
        "--log-level": log_level,
        "--allow-sleep": "yes" if allow_sleep else None,
        "--backup-days": backup_days,
    }
    config = replace(
        read_config(os.environ, flags, limits or ()),
        host=(host or Config.host).strip("[]"),
        port=port,
        data=data,
        database=database,
    )

    def ready(config: Config) -> None:
        if as_json:
            greeting.greet_in_json(config)
        else:
            greeting.greet(words, config)
        if not no_browser:
            greeting.open_browser(greeting.host_page(config))

    tell = greeting.tell_of_sharing_in_json if as_json else greeting.tell_of_sharing
    serve(config, ready, partial(tell, words))
