"""`thdaw export`: one whole campaign, exactly, as a JSON file."""

from thdaw.store import exports
from thdaw.store.backup import refuse_other_kind, would_spoil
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
        refuse_other_kind(output, writing_backup=False)
        whole = whole_log(store, table)
    if whole.damage is not None and output.exists():
        raise would_spoil(whole.state.campaign.name, whole.damage, output)
    with replacing(output) as draft:
        draft.write_bytes(exports.exact_from(whole))
    if as_json:
        say_json({"id": table, "file": str(output)} | damage_in_json(whole))
    else:
        say(words("server.export.done", file=output), *damage_in_words(words, whole))
