"""`thdaw backup`: every campaign in one SQLite file."""

from thdaw.store.backup import back_up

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
        checked = back_up(store, output)
    count = len(checked.campaigns)
    if as_json:
        damaged = [
            {"id": campaign.id, **({"writing": True} if move == "writing" else {"move": move})}
            for campaign, move in checked.damaged
        ]
        say_json({"file": str(output), "tables": count} | ({"damaged": damaged} if damaged else {}))
        return
    say(words("server.backup.done", count=count, file=output))
    for campaign, move in checked.damaged:
        if move == "writing":
            say(words("server.backup.damaged_writing", name=campaign.name))
        else:
            say(words("server.backup.damaged_move", name=campaign.name, version=move))
