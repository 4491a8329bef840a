"""`thdaw export`: one whole campaign, exactly, as a JSON file."""

from thdaw.errors import Invalid, excerpt
from thdaw.store import exports
from thdaw.store.files import replacing
from thdaw.store.salvage import whole_log

from .hosting import Data, Database, Output, TableId, damage_in_json, damage_in_words, open_store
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
        whole = whole_log(store, table)
    if whole.damaged is not None and output.exists():
        name, path = excerpt(whole.state.campaign.name), excerpt(output, 200)
        raise Invalid("server.backup.would_spoil", name=name, version=whole.damaged, path=path)
    with replacing(output) as draft:
        draft.write_bytes(exports.exact_from(whole))
    if as_json:
        say_json({"id": table, "file": str(output)} | damage_in_json(whole))
    else:
        say(words("server.export.done", file=output), *damage_in_words(words, whole))
