"""`thdaw import`: a new table from an exported campaign."""

from pathlib import Path
from typing import Annotated

import typer

from thdaw.tables import creating

from .hosting import BaseUrl, Data, Database, base_of_links, new_links, open_store
from .shared import Json, Lang, words_of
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
    base = base_of_links(base_url)
    # Before the store is opened: a refused file must not even leave an empty database behind.
    campaign = creating.from_file(file.read_bytes())
    with open_store(data, database, create=True) as store:
        table = creating.save(store, campaign)
    if as_json:
        say_json(table.as_json())
        return
    say(words("server.import.done", name=table.name, id=table.id))
    say(*new_links(words, base, table))
