"""`thdaw backup`: every campaign in one SQLite file."""

from .hosting import Data, Database, Output, open_store
from .shared import Json, Lang, words_of
from .terminal import say, say_json


def run(
    output: Output,
    data: Data = None,
    database: Database = None,
    lang: Lang = None,
    as_json: Json = False,
) -> None:
    words = words_of(lang)
    with open_store(data, database) as store:
        store.backup(output)
        count = store.count()
    if as_json:
        say_json({"file": str(output), "tables": count})
    else:
        say(words("server.backup.done", count=count, file=output))
