"""`thdaw tables`: the campaigns that this host keeps."""

from datetime import UTC, datetime

from thdaw.errors import Missing

from .hosting import Data, Database, open_store
from .shared import Json, Lang, words_of
from .terminal import say, say_json, say_table


def run(
    data: Data = None, database: Database = None, lang: Lang = None, as_json: Json = False
) -> None:
    words = words_of(lang)
    try:
        with open_store(data, database) as store:
            listings = store.listings()
    except Missing:
        listings = []
    if as_json:
        say_json(
            [
                {
                    "id": table.id,
                    "name": table.name,
                    "version": table.commands,
                    "created_at": datetime.fromtimestamp(table.created_at, UTC).isoformat(),
                    "played_at": datetime.fromtimestamp(table.played_at, UTC).isoformat(),
                }
                for table in listings
            ]
        )
    elif listings:
        header = [
            words("server.tables.id"),
            words("server.tables.name"),
            words("server.tables.played"),
            words("server.tables.moves"),
        ]
        rows = [
            (t.id, t.name, f"{datetime.fromtimestamp(t.played_at):%Y-%m-%d %H:%M}", t.commands)
            for t in listings
        ]
        say_table(header, rows, text=3)
    else:
        say(words("server.tables.none"))
