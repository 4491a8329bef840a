"""`thdaw import`: a new table from an exported campaign."""

import os
from pathlib import Path
from typing import Annotated

import typer

from thdaw.tables import creating
from thdaw.web.config_reading import read_limits

from .hosting import BaseUrl, Data, Database, base_of_links, new_links, open_store
from .shared import BadInput, Json, Lang, words_of
from .terminal import say, say_json


def run(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="server.option.file")],
    data: Data = None,
    database: Database = None,
    base_url: BaseUrl = None,
    lang: Lang = None,
    as_json: Json = False,
) -> None:
    words = words_of(lang)
    base = base_of_links(base_url, data, database)
    # Before the store is opened: a refused file must not even leave an empty database behind.
    campaign = creating.from_file(_content(file), words.language)
    with open_store(data, database, create=True) as store:
        table = creating.save(store, campaign)
    if as_json:
        say_json(table.as_json())
        return
    say(words("server.import.done", name=table.name, id=table.id))
    say(*new_links(words, base, table))


def _content(file: Path) -> bytes:
    """Read in pieces, since a pipe or a device has no size and may have no end."""
    most, content = read_limits(os.environ).import_bytes, bytearray()
    with file.open("rb") as source:
        while piece := source.read(2**20):
            content += piece
            if len(content) > most:
                raise BadInput("server.file_too_large", path=file, megabytes=f"{most / 2**20:g}")
    return bytes(content)
