"""What the host's commands share: where the data is, and the address for links."""

import os
from pathlib import Path
from typing import Annotated

import typer

from thdaw.hosting import running
from thdaw.store import Store, locate
from thdaw.store.folder import data_folder
from thdaw.store.salvage import WholeLog
from thdaw.tables import NewTable, link
from thdaw.web.config import Config, clean_base_url
from thdaw.words import Words

from .shared import BadInput

Data = Annotated[Path | None, typer.Option("--data", metavar="DIR")]
Database = Annotated[str | None, typer.Option("--database", metavar="URL")]
BaseUrl = Annotated[
    str | None,
    typer.Option(
        "--base-url", metavar="URL", envvar="THDAW_BASE_URL", help="server.option.base_url"
    ),
]
TableId = Annotated[str, typer.Argument(metavar="ID", help="cli.option.table")]
Output = Annotated[Path, typer.Option("--output", "-o", metavar="FILE")]


def place(data: Path | None, database: str | None) -> tuple[Path | None, str | None]:
    """Either flag wins over both variables, so `--data` never means the production database."""
    if data and database:
        raise BadInput("server.data_or_database")
    if data or database:
        return data, database
    folder = os.environ.get("THDAW_DATA")
    return Path(folder) if folder else None, os.environ.get("THDAW_DATABASE") or None


def open_store(data: Path | None, database: str | None, *, create: bool = False) -> Store:
    return Store(locate(*place(data, database)), create=create)


def base_of_links(
    base_url: str | None, data: Path | None, database: str | None, *, any_database: bool = False
) -> str:
    """The one that is given, or that of a server which is running, or where one would start."""
    if base_url:
        return clean_base_url(base_url)
    port = os.environ.get("THDAW_PORT", "")
    usual = (Config(port=int(port)) if port.isdecimal() and len(port) < 6 else Config()).local_url
    data, database = place(data, database)
    found = running.addresses(data_folder(data), None if any_database else locate(data, database))
    return found[0] if found and usual not in found else usual


def new_links(words: Words, base: str, table: NewTable) -> list[str]:
    gm = words("server.import.gm")
    return [
        f"{gm if seat.role == 'gm' else seat.name}: {link(base, table.id, seat.token)}"
        for seat in table.seats
    ]


def damage_in_words(words: Words, whole: WholeLog) -> list[str]:
    said = [words("server.backup.writing_lost")] if whole.writing.damaged else []
    if whole.damaged is None:
        return said
    code = "story.rewound" if whole.rewound else "story.move_damaged"
    return [words(code, version=whole.damaged), *said]


def damage_in_json(whole: WholeLog) -> dict[str, object]:
    moves = {} if whole.damaged is None else {"damaged": whole.damaged, "rewound": whole.rewound}
    return {**moves, **({"writing_damaged": True} if whole.writing.damaged else {})}
