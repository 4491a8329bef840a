"""`thdaw export`: one whole campaign, exactly, as a JSON file."""

from thdaw.store import exports
from thdaw.store.files import replacing

from .hosting import Data, Database, Output, TableId, open_store
from .shared import Json, Lang, words_of
from .terminal import say, say_json


def run(
    table: TableId,
    output: Output,
    data: Data = None,
    database: Database = None,
    lang: Lang = None,
    as_json: Json = False,
) -> None:
    words = words_of(lang)
    with open_store(data, database) as store:
        store.refuse_own_file(output)
        content = exports.exact(store, table)
    with replacing(output) as draft:
        draft.write_bytes(content)
    if as_json:
        say_json({"id": table, "file": str(output)})
    else:
        say(words("server.export.done", file=output))
